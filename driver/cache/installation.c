#include "cache/installation.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/option.h"
#include "base/regex.h"
#include "cache/placeholder.h"
#include "cache/sighting.h"
#include "store/memo.h"
#include "toolchain/probe.h"

#include <fnmatch.h>
#include <string.h>

/* A script in front of a tool names the install folder, which changes nothing. */
static const char *digest_without_folders(const char *script)
{
    const char *text = fs_text(script);
    struct strs pieces =
        text ? regex_all("(?:/[^\\s\"':=]*/)?([^/]*)", text, strlen(text)) : (struct strs){0};
    return text ? digest_strings(&pieces) : NULL;
}

static const char *digest_of(const char *path, const struct settings *settings)
{
    const char *real = path_real(path);
    if (!real)
        return NULL;
    return fs_is_script(real) ? digest_without_folders(real) : memo_file_digest(settings, real);
}

static size_t number_of_folder(struct installation *installation, const char *file)
{
    const char *folder = file ? path_dir(file) : "";
    if (!may_have_placeholder(folder))
        return SIZE_MAX;
    strs_add(&installation->folders, folder);
    size_t number = 0;
    while (!str_equal(installation->folders.items[number], folder))
        number++;
    return number;
}

/* The order of their digests numbers the folders, since that is the same for a copy elsewhere. A
 * tool may seek further files beside a link or beside its target, so both folders count. */
static bool add_files(struct installation *installation, const char *path,
                      const struct strs *loaded, const struct settings *settings)
{
    struct strs files = STRS(path), parts = {0};
    strs_append(&files, *loaded);
    STR_EACH (file, &files)
        if (path_sighted(file))
            memo_share_reading(settings, path_sighted(file));
    STR_EACH (file, &files) {
        const char *digest = digest_of(file, settings);
        if (!digest)
            return false;
        trace("cache: part of %s: %s %s", path_base(path), digest, file);
        files.items[file_at] = str_format("%s%s", digest, file);
    }
    strs_sort(&files);
    STR_EACH (entry, &files) {
        size_t spelt = number_of_folder(installation, entry + DIGEST_LENGTH),
               real = number_of_folder(installation, path_real(entry + DIGEST_LENGTH));
        strs_add(&parts, str_format("%.*s %zu %zu", DIGEST_LENGTH, entry, spelt, real));
    }
    installation->digest = digest_strings(&parts);
    return true;
}

static struct strs drivers_among(const struct cache_rule *rule, const struct strs *loaded)
{
    struct strs drivers = {0};
    STR_EACH (file, loaded)
        if (rule->driver && fnmatch(rule->driver, path_base(file), 0) == 0)
            vec_push(&drivers, file);
    return drivers;
}

/* The variables that name the one driver among LOADED; none if there is not just one. */
static struct strs naming_driver(const struct cache_rule *rule, const struct strs *loaded)
{
    struct strs drivers = drivers_among(rule, loaded), env = {0};
    /* The probe has not met one with a relative path, and the step would. */
    STR_EACH (file, loaded)
        if (*file != '/')
            return env;
    STR_EACH (name, &rule->driver_variables)
        if (drivers.count == 1)
            vec_push(&env, str_format("%s=%s", name, drivers.items[0]));
    return env;
}

/* A tool may load every installed driver only to find its own among them. What a GPU's driver does
 * meanwhile cannot be recorded, and differs between machines. So *ENV leads the tool straight to
 * its own, if a probe then says the same, loads nothing new and ends with the same variables. */
static struct probe_result probe_backend(const struct step *step, const struct settings *settings,
                                         struct strs *env)
{
    const char *path = step->argv.items[0];
    struct strs devices = strs_commas(option_value(&step->argv, step->tool->device_option));
    struct probe_result all = probe_for_key(path, step->tool, devices, *env, settings);
    struct strs naming = naming_driver(step->tool->cache, &all.loaded);
    if (!all.passed || all.wrapped || !naming.count)
        return all;
    struct probe_result alone = probe_for_key(path, step->tool, devices, naming, settings);
    bool is_same = alone.passed && str_equal(alone.output, all.output);
    STR_EACH (file, &alone.loaded)
        is_same &= strs_has(&all.loaded, file);
    *env = is_same ? naming : *env;
    return is_same || alone.undecided ? alone : all;
}

/* NULL unless the tool has passed PROBE with its own driver, and then builds its sample. */
static const struct sample *sample_of(const struct step *step, const struct probe_result *probe,
                                      struct strs env, const struct settings *settings)
{
    const struct tool *tool = step->tool;
    if (!probe->passed || !tool->cache->sample || !drivers_among(tool->cache, &probe->loaded).count)
        return NULL;
    struct probe_result built = probe_sample(step->argv.items[0], tool, env, settings);
    struct strs lines = strs_split(built.passed ? built.output : "", "\n");
    struct sample *sample = NEW(struct sample);
    sample->key = built.key;
    STR_EACH (line, &lines) {
        if ((sample->digest = str_after(line, SAMPLE_MARK)))
            return sample;
        if (!tool_prints_as_status(tool, line, NULL))
            vec_push(&sample->messages, line);
    }
    return NULL;
}

void installation_probe(const struct step *step, const struct settings *settings)
{
    struct strs env = {0};
    struct probe_result probe = probe_backend(step, settings, &env);
    sample_of(step, &probe, env, settings);
}

static struct installation examine(const struct step *step, const struct settings *settings)
{
    const char *path = step->argv.items[0];
    struct strs env = {0};
    struct probe_result probe = probe_backend(step, settings, &env);
    if (!probe.passed)
        return (struct installation){.refusal.reason = CACHE_PROBE};
    if (fs_is_script(path) && !probe.wrapped)
        return (struct installation){.refusal.reason = CACHE_SCRIPT};
    if (probe.wrapped && !probe.wrapped->by_exec)
        return (struct installation){.refusal.reason = CACHE_SCRIPT_GOES_ON};
    struct installation found = {.script_setup =
                                     probe.wrapped ? wrapper_setup(probe.wrapped) : NULL,
                                 .env = env,
                                 .sample = sample_of(step, &probe, env, settings)};
    if (!add_files(&found, path, &probe.loaded, settings))
        found.refusal.reason = CACHE_UNREADABLE;
    return found;
}

/* A link has many images for one tool, so the answer is kept for this call. */
const struct installation *installation_of(const struct step *step, const struct settings *settings)
{
    static struct map known;
    const char *path = step->argv.items[0],
               *devices = option_value(&step->argv, step->tool->device_option);
    const char *name = str_format("%s %s", devices ? devices : "", path);
    if (!map_get(&known, name)) {
        struct installation found = examine(step, settings);
        map_put(&known, name, mem_copy(&found, sizeof found));
    }
    return map_get(&known, name);
}
