#include "cache/backend_action.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/option.h"
#include "base/regex.h"
#include "cache/named.h"
#include "store/memo.h"
#include "toolchain/probe.h"

#include <fnmatch.h>
#include <string.h>

static const char *const reach_names[] = {[FOR_HERE] = "cache", [FOR_OTHERS] = "remote key"};

/* What an action for other machines leaves out: libraries that cannot change a tool's output, and
 * variables and options that only lead to files, which count themselves, or are another program's.
 */
static const struct strs system_libraries =
    LIST("ld-linux*", "libc.so*", "libc-2*", "libdl*", "libpthread*", "librt.so*", "librt-2*",
         "libgcc_s*", "libstdc++*", "libz.so*", "libzstd*", "liblzma*", "libtinfo*", "libedit*",
         "libbsd*", "libmd.so*", "libffi*", "libxml2*", "libicu*", "libudev*", "libcap*",
         "libnuma*", "libhwloc*", "libOpenCL*", "dash", "bash", "sh");
static const struct strs locating_variables = LIST("OCL_ICD_*", "OPENCL_VENDOR_PATH", "NEO[!_R]*");
static const struct strs locating_options =
    LIST("-resource-dir", "-internal-isystem", "-internal-externc-isystem");

bool is_system_library(const char *path)
{
    return strs_match(system_libraries, path_base(path));
}

static const char *first_match(const struct strs *argv, struct strs patterns)
{
    for (size_t i = 1; i < argv->count; i++)
        STR_EACH (pattern, &patterns)
            if (fnmatch(pattern, argv->items[i], 0) == 0)
                return pattern;
    return NULL;
}

static struct refusal refusal_of(const struct step *step, const struct wrapped_call *wrapped)
{
    const struct cache_rule *rule = step->tool->cache;
    STR_EACH (word, &rule->required)
        if (!first_match(&step->argv, STRS(word)))
            return REFUSAL(CACHE_OPTION_MISSING, word);
    const char *option = first_match(&step->argv, rule->bypass_options);
    if (option)
        return REFUSAL(CACHE_OPTION, option);
    struct strs variables = wrapper_variables(wrapped, rule->bypass_variables);
    if (variables.count)
        return REFUSAL(CACHE_VARIABLE, str_until(variables.items[0], "="));
    const char *output = step->outputs.count == 1 ? step->outputs.items[0]->file->path : NULL;
    return REFUSAL(output && fs_is_replaceable(output) ? NO_REASON : CACHE_OUTPUT, NULL);
}

struct refusal backend_refusal(const struct step *step)
{
    return refusal_of(step, NULL);
}

/* A script in front of a tool names the install folder, which changes nothing. */
static const char *digest_without_folders(const char *script)
{
    const char *text = fs_text(script);
    struct strs pieces =
        text ? regex_all("(?:/[^\\s\"':=]*/)?([^/]*)", text, strlen(text)) : (struct strs){0};
    return text ? digest_strings(&pieces) : NULL;
}

/* Sorted and without folders, so that a copy of the tool elsewhere has the same digest. */
static const char *digest_installation(struct strs files, const struct tool *tool, enum reach reach,
                                       const struct settings *settings)
{
    struct strs dirs = {0}, digests = {0};
    STR_EACH (file, &files)
        strs_add(&dirs, path_dir(file));
    STR_EACH (dir, &dirs)
        STR_EACH (pattern, &tool->cache->companions)
            strs_append(&files, fs_glob(dir, pattern));
    STR_EACH (file, &files) {
        if (!fs_is_file(file) || (reach == FOR_OTHERS && is_system_library(file)))
            continue;
        const char *digest = reach == FOR_OTHERS && fs_is_script(file)
                                 ? digest_without_folders(file)
                                 : memo_file_digest(settings, file);
        if (!digest)
            return NULL;
        if (!strs_has(&digests, digest))
            trace("%s: part of %s: %s %s", reach_names[reach], tool->name, digest, file);
        strs_add(&digests, digest);
    }
    strs_sort(&digests);
    return digest_strings(&digests);
}

struct installation {
    struct refusal refusal;
    const char *digest, *script_setup;
};

static struct installation examine(const char *path, const struct tool *tool, const char *devices,
                                   enum reach reach, const struct settings *settings)
{
    struct probe_result probe = probe_tool(path, tool, strs_commas(devices), settings);
    if (!probe.passed)
        return (struct installation){.refusal.reason = CACHE_PROBE};
    if (fs_is_script(path) && !probe.wrapped)
        return (struct installation){.refusal.reason = CACHE_SCRIPT};
    if (probe.wrapped && !probe.wrapped->by_exec)
        return (struct installation){.refusal.reason = CACHE_SCRIPT_GOES_ON};
    struct strs files = STRS(path);
    strs_append(&files, probe.loaded);
    const char *digest = digest_installation(files, tool, reach, settings);
    return (struct installation){REFUSAL(digest ? NO_REASON : CACHE_UNREADABLE, NULL), digest,
                                 probe.wrapped ? wrapper_setup(probe.wrapped) : NULL};
}

/* A link has many images for one tool, so the answer is kept for this call. */
static const struct installation *installation_of(const struct step *step, enum reach reach,
                                                  const struct settings *settings)
{
    static struct map known;
    const char *path = step->argv.items[0],
               *devices = option_value(&step->argv, step->tool->device_option);
    const char *name = str_format("%d %s %s", reach, devices ? devices : "", path);
    if (!map_get(&known, name)) {
        struct installation found = examine(path, step->tool, devices, reach, settings);
        map_put(&known, name, mem_copy(&found, sizeof found));
    }
    return map_get(&known, name);
}

struct refusal backend_examine(const struct step *step, const struct settings *settings,
                               const char **script_setup)
{
    const struct installation *installation = installation_of(step, FOR_HERE, settings);
    *script_setup = installation->script_setup;
    return installation->refusal;
}

static struct strs variables_of(const struct tool *tool, const struct wrapped_call *wrapped,
                                enum reach reach)
{
    struct strs variables = wrapper_variables(wrapped, tool->variables), kept = {0};
    STR_EACH (variable, &variables)
        if (!env_name_matches(tool->cache->ignore_variables, variable) &&
            (reach == FOR_HERE || !env_name_matches(locating_variables, variable)))
            vec_push(&kept, variable);
    return kept;
}

struct strs backend_variables(const struct tool *tool)
{
    return variables_of(tool, NULL, FOR_OTHERS);
}

/* For a file that keeps its name, so that the action does not travel. */
static void add_content(struct action *action, const char *path)
{
    const char *digest = digest_file(path);
    vec_push(&action->context, str_format("%s.%s", digest ? digest : "", path_suffix(path)));
    action->is_portable = false;
}

static const char *with_inputs(struct action *action, const struct step *step, size_t at)
{
    const char *word = step->argv.items[at];
    struct buf out = {0};
    size_t done = 0;
    VEC_EACH (const struct place, input, &step->inputs) {
        const char *path = input->file->path;
        if (input->word != at)
            continue;
        /* Only what is surely a path loses its name: `pvc` may be a file here by chance. */
        if (!strchr(path, '/')) {
            add_content(action, path);
            continue;
        }
        if (!str_equal(path, word) && !is_temporary(path)) {
            vec_push(&action->context, path);
            action->is_portable = false;
        }
        buf_text(&out, as_literal(mem_copy(word + done, input->offset - done)));
        buf_text(&out, action_add_file(action, FILE_INPUT, path));
        done = input->offset + strlen(path);
    }
    return done ? str_format("%s%s", out.data, as_literal(word + done)) : as_literal(word);
}

/* WORD, with a placeholder for the VALUE that it ends in. */
static const char *with_value(struct action *action, const char *word, const char *value,
                              enum file_role role)
{
    return str_format("%s%s", as_literal(mem_copy(word, (size_t)(value - word))),
                      action_add_file(action, role, value));
}

/* Returns the words that may name further files. */
static struct strs add_arguments(struct action *action, const struct step *step, struct strs labels)
{
    struct strs others = {0};
    for (size_t at = 1; at < step->argv.count; at++) {
        size_t first = at;
        const char *label = option_take(&step->argv, &at, labels), *word = step->argv.items[at],
                   *output = NULL;
        VEC_EACH (const struct place, place, &step->outputs)
            output = place->word == at ? word + place->offset : output;
        if (first != at)
            vec_push(&action->argv, as_literal(step->argv.items[first]));
        action->is_portable &= !label;
        vec_push(&action->argv, label    ? with_value(action, word, label, FILE_LABEL)
                                : output ? with_value(action, word, output, FILE_OUTPUT)
                                         : with_inputs(action, step, at));
        if (!label && !output)
            vec_push(&others, word);
    }
    return others;
}

struct action *action_of_command(const struct step *step)
{
    struct action *action = action_new(step);
    add_arguments(action, step, (struct strs){0});
    return action;
}

static struct refusal describe(struct action *action, const struct step *step,
                               const struct wrapped_call *wrapped, enum reach reach)
{
    const struct cache_rule *rule = step->tool->cache;
    struct strs labels = strs_from(&rule->labels, 0);
    if (reach == FOR_OTHERS && rule->labels.count)
        strs_append(&labels, locating_options);
    action->is_portable = true;
    action->variables = variables_of(step->tool, wrapped, reach);
    struct strs words = add_arguments(action, step, labels);
    struct named_files named = {0};
    STR_EACH (word, &words)
        named_files_add(&named, step, word);
    STR_EACH (name, &rule->reads)
        if (fs_is_file(name))
            vec_push(&named.paths, name);
    STR_EACH (path, &named.paths)
        add_content(action, path);
    if (!rule->host_cpu_unless.count || first_match(&step->argv, rule->host_cpu_unless))
        return named.refusal;
    if (!host_cpu())
        return REFUSAL(CACHE_UNKNOWN_CPU, NULL);
    vec_push(&action->context, str_format("tied to this CPU: %s", host_cpu()));
    action->is_portable = false;
    return named.refusal;
}

/* The command stays the script's, which is what another machine must run. What the script made of
 * it is the context. */
static struct refusal describe_script(struct action *action, const struct step *step,
                                      const struct wrapped_step *wrapped, enum reach reach)
{
    struct action *real = action_new(step);
    struct refusal refusal = refusal_of(wrapped->step, wrapped->call);
    if (refusal.reason || (refusal = describe(real, wrapped->step, wrapped->call, reach)).reason)
        return refusal;
    action->is_portable = real->is_portable;
    action->variables = variables_of(step->tool, NULL, reach);
    add_arguments(action, step, step->tool->cache->labels);
    vec_push(&action->context, wrapped->printed);
    strs_append(&action->context, action_serialise(real));
    return refusal;
}

struct refusal backend_action(const struct step *step, const struct wrapped_step *wrapped,
                              enum reach reach, const struct settings *settings,
                              struct action **action)
{
    const struct installation *installation = installation_of(step, reach, settings);
    if (installation->refusal.reason)
        return installation->refusal;
    /* The files of the installation are those that the probe loaded, so the script must run the
     * same. */
    if (wrapped &&
        (!wrapped->step || !str_equal(wrapper_setup(wrapped->call), installation->script_setup)))
        return REFUSAL(CACHE_SCRIPT, NULL);
    struct action *made = action_new(step);
    made->tool_digest = installation->digest;
    struct refusal refusal =
        wrapped ? describe_script(made, step, wrapped, reach) : describe(made, step, NULL, reach);
    if (!refusal.reason)
        action_finish(*action = made, reach_names[reach]);
    return refusal;
}
