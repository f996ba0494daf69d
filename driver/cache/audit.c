#include "cache/audit.h"

#include "base/digest.h"
#include "base/overlay.h"
#include "base/process.h"
#include "cache/contents.h"
#include "cache/guests.h"
#include "cache/relocation.h"
#include "cache/searches.h"
#include "cache/sighting.h"
#include "cache/ties.h"
#include "objects/search.h"
#include "preload/pauser.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

/* Of the kernel's own files, these say nothing that reaches a result. A path under /proc/self/fd
 * gives the real path of a file that was read, which DEPENDS_ON_CODE covers. */
static const struct strs idle_files =
    LIST("/dev/null", "/dev/urandom", "/proc/self/exe", "/proc/self/fd");
static const struct strs kernel_folders = LIST("/dev/", "/proc/", "/sys/");

struct examination {
    struct audit *audit;
    const struct accesses *accesses;
    const struct action *action;
    const struct settings *settings;
    struct strs search_folders; /* of a pass: those of its command, and of the path lines so far */
    struct map read, loaded, written, done;
    struct map replaced; /* so far: what the step finds in these is its own work */
    bool has_guests;
    bool is_reading_overlay; /* the last file that it opened is that of rename.h */
};

bool is_own_variable(const char *name)
{
    return str_equal(name, "TMPDIR") || str_equal(name, "GLIBC_TUNABLES") ||
           str_equal(name, PAUSER_FOLDER);
}

bool output_names_inode(struct view bytes)
{
    return code_holds(bytes, "__omp_offloading_");
}

static void add(const struct examination *run, enum dependency_kind kind, const char *path,
                const char *digest, const char *fingerprint)
{
    const struct action *action = run->action;
    struct strs subjects = action->pass
                               ? relocation_origins(&run->search_folders, &action->bindings, path)
                               : STRS(with_folder_placeholder(&action->bindings, path));
    struct dependencies *all = &run->audit->dependencies;
    size_t before = all->count;
    bool starts_innermost =
        subjects.count > 1 &&
        str_equal(subjects.items[0], with_folder_placeholder(&action->bindings, path));
    STR_EACH (subject, &subjects) {
        struct dependency *dependency =
            dependency_add(all, &run->audit->seen, action, kind, subject);
        dependency->is_other_route |=
            starts_innermost && subject_at && all->count == before + subject_at + 1;
        dependency->digest = digest;
        dependency->fingerprint = fingerprint;
    }
    if (run->has_guests && fs_is_file(path))
        dependency_add(all, &run->audit->seen, action, DEPENDS_ON_TIMES, as_literal(path));
}

static bool changed_since_start(const struct examination *run, const struct stat *status)
{
    return written_after(status, run->accesses->started);
}

static void examine_text(struct examination *run, const struct contents_of_file *contents)
{
    tie_to(run->audit, run->action, contents ? contents->spelled : ALL_FOLDERS);
    if (!contents)
        return;
    run->audit->has_absolute_line |= contents->has_absolute_line;
    run->audit->moves_columns |= contents->path_lines.moves_columns;
    STR_EACH (path, &contents->path_lines.paths) {
        strs_add(&run->search_folders, fs_is_file(path) ? path_dir(path) : path);
        run->audit->in_path_lines |= folders_in_text(path, run->action);
    }
    run->audit->in_text |= run->audit->in_path_lines;
}

/* Device code names its source, whatever that holds. */
static bool may_be_shown(const struct relocation *pass, const char *path,
                         const struct contents_of_file *contents)
{
    return contents->has_code || pass->has_debug_info || str_equal(path, pass->source);
}

static struct refusal examine_read(struct examination *run, const struct access *access)
{
    const char *path = access->text;
    const struct stat *status = path_status(path);
    const struct relocation *pass = access->kind == ACCESS_READ ? run->action->pass : NULL;
    if (access->kind == ACCESS_READ ? !access->found : fs_is_script(path))
        return REFUSAL(CACHE_UNSEEN, str_format("it used %s", path));
    if (!status || (access->kind == ACCESS_READ ? access->inode != status->st_ino ||
                                                      access->changed_ns != changed_ns(status)
                                                : changed_since_start(run, status)))
        return REFUSAL(CACHE_CHANGED, path);

    const struct contents_of_file *contents =
        pass ? contents_of(path, access->found == FOUND_COPY ? access->content : 0, run->action)
             : NULL;
    const char *digest =
        pass ? contents->digest : present_digest(path, DEPENDS_ON_CONTENT, run->settings);
    /* Its digest and its hash are then of the same bytes, whatever has happened since. */
    bool is_hashed = pass && access->content;
    if (!digest ||
        (access->content && access->content != (pass ? contents->hash : hash_file(path))) ||
        (!is_hashed && !str_equal(fs_identity_of(status), fs_identity(path))))
        return REFUSAL(CACHE_CHANGED, path);
    /* Such a header checks the times of its sources. */
    if (pass && contents->is_precompiled)
        return REFUSAL(CACHE_TIME, str_format("of files, through %s", path_base(path)));

    enum dependency_kind kind = !pass                                ? DEPENDS_ON_CONTENT
                                : may_be_shown(pass, path, contents) ? DEPENDS_ON_CODE
                                                                     : DEPENDS_ON_DIRECTIVES;
    add(run, kind, path, digest,
        !pass                             ? content_fingerprint(path)
        : digest_has_placeholders(digest) ? ""
                                          : fingerprint_of(status, contents->hash));
    if (pass)
        examine_text(run, contents);
    if (kind == DEPENDS_ON_CODE)
        run->audit->with_code |= folder_holding(path, run->action);
    if (kind == DEPENDS_ON_CODE && !relocation_hides(pass, path))
        run->audit->in_text |= folders_in_text(path, run->action);
    return (struct refusal){0};
}

static bool has_path_lines(const struct examination *run, const char *path)
{
    return run->action->pass && map_get(&run->read, path) && S_ISREG(path_status(path)->st_mode) &&
           contents_of(path, 0, run->action)->path_lines.digest;
}

static struct refusal examine_look(const struct examination *run, const struct access *access)
{
    const struct stat *status = path_status(access->text);
    /* To the recorder, a path that is barred exists. */
    bool is_hidden =
        !status && access->found && stat(access->text, &(struct stat){0}) != 0 && errno == EACCES;
    if ((!status != !access->found && !is_hidden) ||
        (status && S_ISREG(status->st_mode) && changed_since_start(run, status)))
        return REFUSAL(CACHE_CHANGED, access->text);
    /* The size of a file with path lines counts only as that of its paths does. */
    if (!status || !has_path_lines(run, access->text))
        add(run, DEPENDS_ON_PATH, access->text, "", "");
    return (struct refusal){0};
}

/* Our own files for a pass follow from its action. Any other tool must read only its inputs. */
static struct refusal examine_temporary(const struct examination *run, const struct access *access)
{
    bool is_known = access->kind != ACCESS_READ || run->action->pass ||
                    map_get(&run->action->bindings.by_file, access->text) ||
                    map_get(&run->written, access->text);
    return REFUSAL(is_known ? NO_REASON : CACHE_UNSEEN, str_format("it read %s", access->text));
}

/* The key of a backend step holds what a probe has loaded on this machine, wherever from. */
static void examine_code(const struct examination *run, const char *path)
{
    if (!run->action->backend)
        tie_to_links(run->audit, run->action, path);
}

/* An input must be what the action says. Of an output, only the step's own work may be read. */
static struct refusal examine_own_file(struct examination *run, const struct access *access)
{
    const char *path = access->text;
    const struct action_file *file = action_file_of(run->action, path);
    if (access->kind == ACCESS_WRITE && !access->found)
        map_add(&run->replaced, path);
    if (file && file->role == FILE_INPUT && !map_get(&run->written, path)) {
        bool is_same = access->kind != ACCESS_READ ||
                       ((!access->content || access->content == hash_file(path)) &&
                        str_equal(file->digest, digest_file(path)));
        return REFUSAL(is_same ? NO_REASON : CACHE_CHANGED, path);
    }
    /* lld opens the empty file that the driver has made for its output. */
    bool reads_old = (access->kind == ACCESS_WRITE ||
                      (access->kind == ACCESS_READ && access->content != XXH3_64bits("", 0))) &&
                     !map_get(&run->replaced, path);
    return REFUSAL(reads_old ? CACHE_UNSEEN : NO_REASON, str_format("it changed %s", path));
}

/* A label is a word that we expected to change nothing. One that has led to a file counts. */
static void examine_labels(const struct examination *run, const char *path)
{
    const struct action *action = run->action;
    VEC_EACH (const struct action_file, file, &action->files) {
        const char *label = action->bindings.files.items[file_at];
        if (file->role == FILE_LABEL && str_after(path, label))
            dependency_add(&run->audit->dependencies, &run->audit->seen, action, DEPENDS_ON_FOLDER,
                           map_get(&action->bindings.by_file, label));
    }
}

static struct refusal examine_path(struct examination *run, const struct access *access)
{
    const char *path = access->text;
    /* A linker below the driver counts the cores there. */
    if (strs_has(&idle_files, path) || (!run->action->pass && str_equal(path, "/proc/cpuinfo")) ||
        (access->kind == ACCESS_RESOLVE && str_after(path, "/proc/self/fd/")))
        return (struct refusal){0};
    if (is_temporary(path))
        return examine_temporary(run, access);
    if (run->action->sample && !run->has_guests &&
        strs_match(run->action->backend->cache->machine_files, path)) {
        run->audit->has_seen_machine = true;
        return (struct refusal){0};
    }
    STR_EACH (folder, &kernel_folders)
        if (str_after(path, folder) && !str_after(path, "/dev/shm/"))
            return REFUSAL(CACHE_UNSEEN, str_format("it used %s", path));
    enum file_role role = action_role_of(run->action, path);
    if (map_get(&run->written, path) || (role && role != FILE_LABEL))
        return examine_own_file(run, access);
    if (run->action->backend)
        examine_labels(run, path);
    if (access->kind == ACCESS_LOOK)
        return examine_look(run, access);
    if (access->kind == ACCESS_LIST || access->kind == ACCESS_RESOLVE) {
        add(run, access->kind == ACCESS_LIST ? DEPENDS_ON_LISTING : DEPENDS_ON_LINKS, path, "", "");
        return (struct refusal){0};
    }
    if (access->kind == ACCESS_SPAWN && !access->found)
        return REFUSAL(CACHE_UNSEEN, "it could not start a program");
    if (access->kind != ACCESS_READ)
        examine_code(run, path);
    return examine_read(run, access);
}

/* A file that the loader was offered counts even if it was not loaded: its content may be why. */
static struct refusal examine_search(struct examination *run, const struct access *access)
{
    const struct action *action = run->action;
    enum dependency_kind kind = dependency_of_search(access->kind);
    const char *place = search_place(access->text);
    struct refusal refusal = {0};
    dependency_add(&run->audit->dependencies, &run->audit->seen, action, kind,
                   str_format("%s%s", with_folder_placeholder(&action->bindings, place),
                              as_literal(access->text + strlen(place))));
    struct strs offered = offered_files(kind, access->text);
    STR_EACH (file, &offered)
        if (!refusal.reason && !map_get(&run->loaded, file))
            refusal = examine_read(run, access_new(ACCESS_LOAD, file));
    return refusal;
}

static void examine_variable(const struct examination *run, const char *name)
{
    const struct action *action = run->action;
    /* ocloc asks for thousands that are in its action. */
    if (is_own_variable(name) || (action->backend && strs_match(action->backend->variables, name) &&
                                  !strs_match(action->backend->cache->local_variables, name)))
        return;
    dependency_add(&run->audit->dependencies, &run->audit->seen, action, DEPENDS_ON_VARIABLE,
                   as_literal(name));
    if (!variable_moves(action, name))
        tie_to(run->audit, action, folders_in_text(action_variable(action, name), action));
}

static struct refusal examine(struct examination *run, const struct access *access)
{
    switch (access->kind) {
    case ACCESS_TIME:
        /* The other tools ask only to name temporary files, and to time themselves. A pass dates
         * the folders of our overlay as it reads that, before any source. */
        return REFUSAL(run->action->pass && !run->is_reading_overlay ? CACHE_TIME : NO_REASON,
                       access->text);
    case ACCESS_VARIABLE:
        examine_variable(run, access->text);
        return (struct refusal){0};
    case ACCESS_MATHS:
        dependency_add(&run->audit->dependencies, &run->audit->seen, run->action, DEPENDS_ON_MATHS,
                       access->text);
        return (struct refusal){0};
    case ACCESS_TERMINAL:
        run->audit->asked_for_terminal = true;
        return (struct refusal){0};
    case ACCESS_LIBRARY_PATH:
    case ACCESS_LIBRARY_FOLDER:
    case ACCESS_LIBRARY_CACHE:
        return examine_search(run, access);
    case ACCESS_LINK:
    case ACCESS_SETTING:
        return (struct refusal){0};
    case ACCESS_FOLDER:
    case ACCESS_FILE_MACRO:
        tie_to_sighting(run->audit, run->action, access);
        return (struct refusal){0};
    default:
        return examine_path(run, access);
    }
}

/* Before 2025 the host pass reads a copy of its source, which is no dependency, and which starts
 * with the source's path. */
static void examine_copy(struct examination *run, const char *source)
{
    examine_text(run, path_status(source) ? contents_of(source, 0, run->action) : NULL);
    run->audit->in_text |= folders_in_text(source, run->action);
}

/* A mapped name may also have been sought, as by #include __FILE__. */
static void examine_tails(const struct examination *run)
{
    struct audit *audit = run->audit;
    folder_set in_use = tails_in_use(audit, run->action);
    VEC_EACH (const struct access, access, &run->accesses->list)
        if (in_use & ~audit->tails_seen &&
            (access->kind == ACCESS_LOOK || access->kind == ACCESS_READ))
            audit->tails_seen |= tails_in_text(
                with_folder_placeholder(&run->action->bindings, access->text), in_use, run->action);
    tie_to_tails(audit, run->action, audit->tails_seen, (struct view){0});
}

static struct refusal examine_guests(struct examination *run)
{
    const struct tool *backend = run->action->backend;
    struct strs guests =
        guests_of(run->accesses, backend ? backend->cache->loads : (struct strs){0});
    if ((run->has_guests = guests.count)) {
        dependency_add(&run->audit->dependencies, &run->audit->seen, run->action,
                       DEPENDS_ON_ENVIRONMENT, WHOLE_ENVIRONMENT);
        dependency_add(&run->audit->dependencies, &run->audit->seen, run->action, DEPENDS_ON_MATHS,
                       MATHS_OF_TOOL);
        tie_to(run->audit, run->action, ALL_FOLDERS);
    }
    return guests_examine(&guests);
}

struct refusal audit_accesses(struct audit *audit, const struct accesses *accesses,
                              const struct action *action, const struct settings *settings)
{
    struct examination run = {audit, accesses, action, .settings = settings};
    if (action->pass)
        run.search_folders = strs_from(&action->pass->search_folders, 0);
    if (accesses->unseen || accesses->started <= 0)
        return REFUSAL(CACHE_UNSEEN, accesses->unseen ? accesses->unseen : "it was not recorded");
    if (!accesses->is_sighted)
        path_status_forget();
    VEC_EACH (const struct access, access, &accesses->list) {
        if (access->kind == ACCESS_READ)
            map_add(&run.read, access->text);
        if (access->kind == ACCESS_LOAD && !is_temporary(access->text))
            map_add(&run.loaded, access->text);
        if (access->kind == ACCESS_WRITE && map_add(&run.written, access->text) &&
            fs_is_file(access->text))
            strs_append(&audit->written, STRS(access->text));
    }
    struct refusal refusal = examine_guests(&run);
    if (refusal.reason)
        return refusal;
    if (action->pass && action->copied_source)
        examine_copy(&run, action->copied_source);
    VEC_EACH (const struct access, access, &accesses->list) {
        const struct access *same = map_get(&run.done, access->text);
        if (access->kind == ACCESS_READ)
            run.is_reading_overlay =
                is_temporary(access->text) && str_ends(access->text, OVERLAY_NAME);
        if (same && access->kind != ACCESS_TIME && same->kind == access->kind &&
            same->found == access->found && same->changed_ns == access->changed_ns &&
            same->content == access->content)
            continue;
        map_put(&run.done, access->text, access);
        if ((refusal = examine(&run, access)).reason)
            return refusal;
    }
    if (action->backend)
        tie_to_words(audit, action);
    if (action->pass) {
        tie_to_command(audit, action, settings);
        tie_to_path_lines(audit, action, accesses);
        examine_tails(&run);
    }
    examine_code(&run, action->program);
    return (struct refusal){0};
}
