#include "cache/backend_action.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/option.h"
#include "cache/installation.h"
#include "cache/recorded_action.h"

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
        if (!env_name_matches(tool->cache->local_variables, variable) && !is_intel_path(variable))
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
    if ((made->sample = installation->sample))
        map_put(&made->facts, FACT_SAMPLE,
                str_format("%s %s", made->sample->digest, digest_strings(&made->sample->messages)));
    strs_append(&made->bindings.folders, installation->folders);
    map_put(&made->facts, FACT_TERMINAL, terminal_fact());
    struct refusal refusal = wrapped ? add_script(made, wrapped) : (struct refusal){0};
    if (!refusal.reason && !(refusal = add_cpu(made, wrapped ? wrapped->step : step)).reason)
        action_finish(*action = made);
    return refusal;
}
