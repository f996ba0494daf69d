#include "cache/backend_action.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/option.h"
#include "base/regex.h"
#include "cache/recorded_action.h"
#include "store/memo.h"
#include "toolchain/probe.h"

#include <fnmatch.h>
#include <string.h>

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

struct installation {
    struct refusal refusal;
    const char *digest, *script_setup;
    struct strs folders, env;
};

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
    STR_EACH (file, &files) {
        const char *real = path_real(file), *digest = !real ? NULL
                                                      : fs_is_script(real)
                                                          ? digest_without_folders(real)
                                                          : memo_file_digest(settings, real);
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

/* The variables that name the one driver among LOADED; none if there is not just one. */
static struct strs naming_driver(const struct cache_rule *rule, const struct strs *loaded)
{
    struct strs drivers = {0}, env = {0};
    STR_EACH (file, loaded) {
        /* The probe has not met this one, and the step would. */
        if (*file != '/')
            return env;
        if (rule->driver && fnmatch(rule->driver, path_base(file), 0) == 0)
            vec_push(&drivers, file);
    }
    STR_EACH (name, &rule->driver_variables)
        if (drivers.count == 1)
            vec_push(&env, str_format("%s=%s", name, drivers.items[0]));
    return env;
}

/* A tool may load every installed driver only to find its own among them. What a GPU's driver does
 * meanwhile cannot be recorded, and differs between machines. So *ENV leads the tool straight to
 * its own, if a probe then says the same and loads nothing new. */
static struct probe_result probe_backend(const struct step *step, const struct settings *settings,
                                         struct strs *env)
{
    const char *path = step->argv.items[0];
    struct strs devices = strs_commas(option_value(&step->argv, step->tool->device_option));
    struct probe_result all = probe_tool(path, step->tool, devices, settings);
    struct strs naming = naming_driver(step->tool->cache, &all.loaded);
    if (!all.passed || all.wrapped || !naming.count)
        return all;
    struct probe_result alone = probe_tool_with(path, step->tool, devices, naming, settings);
    bool is_same = alone.passed && str_equal(alone.output, all.output);
    STR_EACH (file, &alone.loaded)
        is_same &= strs_has(&all.loaded, file);
    *env = is_same ? naming : *env;
    return is_same ? alone : all;
}

void backend_probe(const struct step *step, const struct settings *settings)
{
    probe_backend(step, settings, &(struct strs){0});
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
    struct installation found = {
        .script_setup = probe.wrapped ? wrapper_setup(probe.wrapped) : NULL, .env = env};
    if (!add_files(&found, path, &probe.loaded, settings))
        found.refusal.reason = CACHE_UNREADABLE;
    return found;
}

/* A link has many images for one tool, so the answer is kept for this call. */
static const struct installation *installation_of(const struct step *step,
                                                  const struct settings *settings)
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

struct refusal backend_examine(const struct step *step, const struct settings *settings,
                               const char **script_setup)
{
    const struct installation *installation = installation_of(step, settings);
    *script_setup = installation->script_setup;
    return installation->refusal;
}

/* setvars.sh names its folder in some. Intel's runtime takes only switches past the recorder. */
static bool is_intel_path(const char *variable)
{
    return fnmatch("INTEL_*=/*", variable, 0) == 0;
}

static struct strs variables_of(const struct tool *tool, const struct wrapped_call *wrapped)
{
    struct strs patterns = strs_from(&hidden_variables, 0), kept = {0};
    strs_append(&patterns, tool->variables);
    struct strs variables = wrapper_variables(wrapped, patterns);
    STR_EACH (variable, &variables)
        if (!env_name_matches(tool->cache->ignore_variables, variable) && !is_intel_path(variable))
            vec_push(&kept, variable);
    return kept;
}

struct strs backend_variables(const struct tool *tool)
{
    return variables_of(tool, NULL);
}

static const char *with_inputs(struct action *action, const struct step *step, size_t at)
{
    const char *word = step->argv.items[at];
    struct buf out = {0};
    size_t done = 0;
    VEC_EACH (const struct place, input, &step->inputs) {
        const char *path = input->file->path;
        /* Only what is surely a path loses its name. If another word names a file that is read,
         * that is recorded. */
        if (input->word != at || !strchr(path, '/'))
            continue;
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

static void add_arguments(struct action *action, const struct step *step, struct strs labels)
{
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
    }
}

struct action *action_of_command(const struct step *step)
{
    struct action *action = action_new(step);
    action->backend = step->tool;
    add_arguments(action, step, (struct strs){0});
    return action;
}

static struct action *action_of(const struct step *step, const struct wrapped_call *wrapped)
{
    struct action *action = action_new(step);
    action->backend = step->tool;
    action->is_portable = true;
    action->variables = variables_of(step->tool, wrapped);
    add_arguments(action, step, step->tool->cache->labels);
    return action;
}

static struct refusal add_cpu(struct action *action, const struct step *step)
{
    struct strs options = step->tool->cache->host_cpu_unless;
    if (!options.count || first_match(&step->argv, options))
        return (struct refusal){0};
    if (!host_cpu())
        return REFUSAL(CACHE_UNKNOWN_CPU, NULL);
    vec_push(&action->context, str_format("tied to this CPU: %s", host_cpu()));
    action->is_portable = false;
    return (struct refusal){0};
}

/* The command stays the script's, which is what another machine must run. What the script made of
 * it is the context. */
static struct refusal add_script(struct action *action, const struct wrapped_step *wrapped)
{
    struct refusal refusal = refusal_of(wrapped->step, wrapped->call);
    if (refusal.reason)
        return refusal;
    struct action *real = action_of(wrapped->step, wrapped->call);
    action->is_portable = real->is_portable;
    action->changes = wrapped->call->changes;
    action->behind_script = wrapped->call->program;
    vec_push(&action->context, wrapped->printed);
    strs_append(&action->context, action_serialise(real));
    return refusal;
}

struct refusal backend_action(const struct step *step, const struct wrapped_step *wrapped,
                              const struct settings *settings, struct action **action)
{
    const struct installation *installation = installation_of(step, settings);
    if (installation->refusal.reason)
        return installation->refusal;
    /* The files of the installation are those that the probe loaded, so the script must run the
     * same. */
    if (wrapped &&
        (!wrapped->step || !str_equal(wrapper_setup(wrapped->call), installation->script_setup)))
        return REFUSAL(CACHE_SCRIPT, NULL);
    struct action *made = action_of(step, NULL);
    made->tool_digest = installation->digest;
    made->env = installation->env;
    strs_append(&made->bindings.folders, installation->folders);
    map_put(&made->facts, FACT_TERMINAL, terminal_fact());
    struct refusal refusal = wrapped ? add_script(made, wrapped) : (struct refusal){0};
    if (!refusal.reason && !(refusal = add_cpu(made, wrapped ? wrapped->step : step)).reason)
        action_finish(*action = made, "cache");
    return refusal;
}
