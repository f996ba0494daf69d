#include "resolve/build_state.h"

#include "base/ancestors.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/json.h"
#include "base/process.h"
#include "config/build_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* The digest, and then a line for each file: its time of change and its path. */
#define STATE_FILE "state"
/* Names the run of the build tool that must stop. */
#define STOPPED_FILE "stopped"

/* The start of a process is known only to a tick of the clock. */
static const double CLOCK_SLACK_SECONDS = 0.01;

/* Those that decide the code. The rest, such as `verbose`, hold for one run. */
static const enum setting_id kept_ids[] = {
    SET_COMPILER,  SET_PROFILE,   SET_PROFILE_PATH,     SET_SYCL,
    SET_CUDA_PATH, SET_ROCM_PATH, SET_OVERRIDE_TARGETS, SET_RPATH};

const char *settings_digest(const struct settings *settings, const struct profile *profile)
{
    static const enum setting_id plain_ids[] = {
        SET_COMPILER, SET_SYCL, SET_CUDA_PATH, SET_ROCM_PATH, SET_OVERRIDE_TARGETS, SET_RPATH};
    struct strs parts =
        STRS(profile->detect ? "detect" : "", strs_join(&profile->compile_flags, "\n"),
             strs_join(&profile->link_flags, "\n"));
    for (size_t i = 0; i < COUNT(plain_ids); i++) {
        const struct setting *setting = &settings->of[plain_ids[i]];
        vec_push(&parts, setting->on ? "on" : setting->text ? setting->text : "");
    }
    VEC_EACH (const struct target, target, &profile->targets)
        strs_append(&parts, STRS(target_label(target), strs_join(&target->options, "\n")));
    VEC_EACH (const struct exception, exception, &profile->exceptions) {
        struct strs patterns = yaml_strings(exception->sources);
        strs_append(&parts, STRS(strs_join(&patterns, "\n"), targets_label(&exception->left_out)));
    }
    return digest_strings(&parts);
}

static const char *own_file(const char *name)
{
    return build_folder_file(build_folder(), name);
}

/* A folder that cannot be written only forgets. */
static void write_file(const char *name, const char *text, double date)
{
    struct timespec time = {(time_t)date, (long)((date - (double)(time_t)date) * 1e9)};
    if (fs_make_dirs(path_dir(own_file(name)), 0777) &&
        fs_publish(own_file(name), text, strlen(text), 0644))
        utimensat(AT_FDCWD, own_file(name), (struct timespec[]){time, time}, 0);
}

/* 0 for a file that is gone. */
static double date_of(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? (double)info.st_mtim.tv_sec + (double)info.st_mtim.tv_nsec / 1e9
                                  : 0;
}

/* JSON's strings are YAML's too. */
static void add_line(struct buf *text, const char *key, const char *value)
{
    if (value)
        buf_format(text, "%s: %s\n", key, json_quoted(value));
}

/* Returns whether that changed anything. The file is left alone if not, since people edit it. */
static bool keep_variables(const struct settings *settings, double date)
{
    struct settings *kept = settings_kept();
    const char *config = env_get(CONFIG_VARIABLE) ? settings->config : kept->config;
    bool changed = config && !str_equal(config, kept->config);
    struct buf text = {0};
    buf_text(&text, "# Settings that this build folder keeps from SYCL_CC_ variables.\n"
                    "# Edit this file to change them, or delete it to forget them.\n");
    add_line(&text, KEPT_CONFIG_KEY, config);
    for (size_t i = 0; i < COUNT(kept_ids); i++) {
        const struct setting *setting = &settings->of[kept_ids[i]];
        const char *old = kept->of[kept_ids[i]].text,
                   *value = setting->source == FROM_VARIABLE ? setting->text : old;
        changed |= value && !str_equal(value, old);
        add_line(&text, setting->key, value);
    }
    if (changed)
        write_file(KEPT_SETTINGS, text.data, date);
    else if (build_folder()->is_new)
        unlink(own_file(KEPT_SETTINGS));
    return changed;
}

#define OBJECT_FOLDERS STRS("*CMakeFiles/*.dir/*", "*.p/*")

/* A command that somebody types in the folder must not change the build. */
static bool is_part_of_build(const struct request *request)
{
    VEC_EACH (const struct arg, arg, &request->command->args)
        if ((arg->kind == ARG_INPUT || arg->kind == ARG_OUTPUT || arg->kind == ARG_DEPFILE) &&
            strs_match(OBJECT_FOLDERS, arg->value))
            return true;
    return request->asked_by_cache && build_folder_tool();
}

static bool has_object_before(const char *dir, double date)
{
    struct strs names = fs_list(dir);
    STR_EACH (name, &names) {
        const char *path = path_join(dir, name);
        struct stat info;
        if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode)
                ? has_object_before(path, date)
                : str_ends(name, ".o") && strs_match(OBJECT_FOLDERS, path) &&
                      date_of(path) < date && build_folder_holds(path))
            return true;
    }
    return false;
}

static const char *state_line(const char *path)
{
    return str_format("%.6f %s", date_of(path), path);
}

/* Whether a file in OLD_STATE had changed when the build tool STARTED. It has then found every
 * object out of date. */
static bool tool_saw_change(const char *old_state, double started)
{
    struct strs lines = strs_split(old_state, "\n");
    STR_EACH (line, &lines) {
        const char *path = strchr(line, ' ') ? strchr(line, ' ') + 1 : NULL;
        if (path && !str_equal(line, state_line(path)) && date_of(path) <= started)
            return true;
    }
    return false;
}

/* Whether the call has read a file beyond the COMMON ones that no earlier build knew. Only the
 * sources near such a file depend on it. */
static bool meets_new_file(const struct settings *settings, const struct settings *common)
{
    bool is_new = false;
    STR_EACH (path, &settings->files) {
        const char *stamp = str_format("read-%s", digest_bytes(path, strlen(path)));
        struct stat info;
        if (strs_has(&common->files, path) || fs_exists(own_file(stamp)) || stat(path, &info) != 0)
            continue;
        is_new |= (double)info.st_ctim.tv_sec + (double)info.st_ctim.tv_nsec / 1e9 >
                  date_of(own_file(STATE_FILE));
        write_file(stamp, path, clock_date());
    }
    return is_new;
}

/* Calls of one build take turns here, so that each sees all or nothing of another's changes. */
static int lock_folder(void)
{
    const char *path = own_file("lock");
    int fd =
        fs_make_dirs(path_dir(path), 0777) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (fd >= 0)
        flock(fd, LOCK_EX);
    return fd;
}

/* Returns whether this run of the build must stop. */
static bool update_state(struct request *request, const char *tool)
{
    struct diags faults = {0};
    double started = tool ? ancestor_started(tool) + CLOCK_SLACK_SECONDS : clock_date();
    const char *old = fs_text(own_file(STATE_FILE)),
               *run = tool ? str_format("%s %s", tool, ancestor_start_ticks(tool)) : NULL;
    bool was_seen = old && tool_saw_change(old, started);
    const struct settings *common = settings_of_build(&faults);
    if (keep_variables(common, started - CLOCK_SLACK_SECONDS))
        common = settings_of_build(&faults);
    const struct profile *profile = profile_resolve(common, &faults);
    if (diags_failed(&faults) || build_folder()->configuring)
        return false;

    struct strs lines = STRS(request->state = settings_digest(common, profile));
    struct strs files = strs_from(&common->files, 0);
    strs_append(&files, profile->files);
    STR_EACH (file, &files)
        vec_push(&lines, state_line(file));
    const char *state = strs_join(&lines, "\n");
    bool differs =
        meets_new_file(request->settings, common) || (old && !str_after(old, request->state));
    if (old && differs && !was_seen && has_object_before(build_folder()->path, started)) {
        write_file(STATE_FILE, state, clock_date());
        write_file(STOPPED_FILE, run ? run : "", clock_date());
        return true;
    }
    /* Dated so that the objects of this run are up to date. */
    if (!old || differs || was_seen)
        write_file(STATE_FILE, state, started - CLOCK_SLACK_SECONDS);
    else if (!str_equal(old, state))
        write_file(STATE_FILE, state, date_of(own_file(STATE_FILE)));
    return run && str_equal(fs_text(own_file(STOPPED_FILE)), run);
}

void build_state_update(struct request *request)
{
    if (!build_folder() || request->settings->of[SET_DRY_RUN].on ||
        !(build_folder()->configuring || is_part_of_build(request)))
        return;
    int lock = lock_folder();
    bool stops = update_state(request, build_folder_tool());
    if (lock >= 0)
        close(lock);
    if (stops && request->settings->of[SET_DEPFILE].on)
        diag_error(request->diags, "settings-changed",
                   "the settings have changed since the objects in %s were compiled",
                   build_folder()->path);
}

/* Make and ninja agree on how to write spaces, # and $, and on little else. */
static bool suits_depfile(const char *path)
{
    return !strpbrk(path, ":;&'\"`|<>*?\\^%=\n\t");
}

struct strs build_dependencies(const struct request *request)
{
    struct strs files = strs_from(&request->settings->files, 0), spelt = {0},
                sources = command_sources(request->command);
    if (request->profile)
        strs_append(&files, request->profile->files);
    if (request->state && fs_exists(own_file(STATE_FILE)))
        vec_push(&files, own_file(STATE_FILE));
    /* A project that names its sources by relative paths can be copied, with its own files. */
    const char *project =
        sources.count && *sources.items[0] != '/' ? request->settings->project : NULL;
    STR_EACH (file, &files) {
        const char *near = path_relative(file), *real = path_real(path_dir(file));
        bool is_projects =
            project && real && str_after(path_join(real, ""), path_join(project, ""));
        const char *first = is_projects ? near : file, *second = is_projects ? file : near;
        if (suits_depfile(first) || suits_depfile(second))
            strs_add(&spelt, suits_depfile(first) ? first : second);
    }
    return spelt;
}
