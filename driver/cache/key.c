#include "cache/key.h"

#include "base/diag.h"
#include "base/fs.h"
#include "base/hash.h"
#include "base/option.h"
#include "base/regex.h"
#include "base/words.h"
#include "cache/named.h"
#include "cache/store.h"
#include "cache/wrapped_step.h"
#include "config/remote_rules.h"
#include "toolchain/memo.h"
#include "toolchain/probe.h"

/* Enough of /proc/cpuinfo for one core; all of it is slow to read on a large machine. */
enum { CPUINFO_BYTES = 16384 };

enum reach { FOR_HERE, FOR_OTHERS };
static const char *const reach_names[] = {[FOR_HERE] = "cache", [FOR_OTHERS] = "remote key"};

static const char *first_match(const struct strs *argv, struct strs patterns)
{
    for (size_t i = 1; i < argv->count; i++)
        STR_EACH (pattern, &patterns)
            if (strs_match(STRS(pattern), argv->items[i]))
                return pattern;
    return NULL;
}

bool key_is_wanted(const struct step *step)
{
    if (!step->tool->cache || step->kind == STEP_BACKEND)
        return step->tool->cache;
    VEC_EACH (const struct place, input, &step->inputs)
        if (input->file->temporary)
            return false;
    return step->tool->kind == TOOL_OTHER && !step->tool_at && !key_refusal(step).reason;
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

struct refusal key_refusal(const struct step *step)
{
    return refusal_of(step, NULL);
}

static void add_content(struct strs *parts, const struct step *step, const char *path)
{
    const char *hash = hash_file(path);
    trace("cache: input of %s: %s %s", step->tool->name, hash ? hash : "unreadable", path);
    vec_push(parts, str_format("<%s.%s>", hash ? hash : "unreadable", path_suffix(path)));
}

static void add_arguments(struct strs *parts, const struct step *step, enum reach reach,
                          struct key *key)
{
    struct named_files named = {0};
    struct strs labels = strs_from(&step->tool->cache->labels, 0);
    if (reach == FOR_OTHERS)
        strs_append(&labels, remote_rules()->locating_options);
    const struct place *output = step->outputs.items[0];
    for (size_t at = 1; at < step->argv.count; at++) {
        const char *word = step->argv.items[at];
        const char *label = option_take(&step->argv, &at, labels);
        if (label || at == output->word) {
            /* The option counts, and its value does not. */
            size_t length = !label                         ? output->offset
                            : word == step->argv.items[at] ? (size_t)(label - word)
                                                           : strlen(word);
            if (length)
                vec_push(parts, mem_copy(word, length));
            continue;
        }
        /* Only a word that is surely a path loses its name: `pvc` may be a file here by chance. */
        if (!strchr(word, '/') || !fs_is_file(word))
            vec_push(parts, word);
        VEC_EACH (const struct place, input, &step->inputs)
            if (input->word == at)
                add_content(parts, step, input->file->path);
        named_files_add(&named, step, word);
    }
    STR_EACH (name, &step->tool->cache->reads)
        if (fs_is_file(name))
            vec_push(&named.paths, name);
    STR_EACH (path, &named.paths)
        add_content(parts, step, path);
    key->refusal = named.refusal;
    key->reads_more = named.paths.count;
}

/* A script in front of a tool names the install folder, which changes nothing. */
static const char *hash_without_folders(const char *script)
{
    const char *text = fs_text(script);
    struct strs pieces =
        text ? regex_all("(?:/[^\\s\"':=]*/)?([^/]*)", text, strlen(text)) : (struct strs){0};
    return text ? hash_strings(&pieces) : NULL;
}

/* Sorted and without folders, so that a copy of the tool elsewhere has the same key. */
static const char *hash_installation(struct strs files, const struct tool *tool, enum reach reach,
                                     const struct settings *settings)
{
    struct strs dirs = {0}, hashes = {0};
    STR_EACH (file, &files)
        strs_add(&dirs, path_dir(file));
    STR_EACH (dir, &dirs)
        STR_EACH (pattern, &tool->cache->companions)
            strs_append(&files, fs_glob(dir, pattern));
    STR_EACH (file, &files) {
        if (reach == FOR_OTHERS &&
            (!fs_is_file(file) || strs_match(remote_rules()->system_libraries, path_base(file))))
            continue;
        const char *hash = !fs_is_file(file) ? ""
                           : reach == FOR_OTHERS && fs_is_script(file)
                               ? hash_without_folders(file)
                               : memo_file_hash(settings, file);
        if (!hash)
            return NULL;
        if (*hash && !strs_has(&hashes, hash))
            trace("%s: part of %s: %s %s", reach_names[reach], tool->name, hash, file);
        strs_add(&hashes, hash);
    }
    strs_sort(&hashes);
    return hash_strings(&hashes);
}

/* The part of the key that stands for the installed tool. */
static struct key examine_tool(const char *path, const struct tool *tool, const char *devices,
                               enum reach reach, const struct settings *settings)
{
    struct probe_result probe = probe_tool(path, tool, strs_commas(devices), settings);
    if (!probe.passed)
        return (struct key){.refusal.reason = CACHE_PROBE};
    if (fs_is_script(path) && !probe.wrapped)
        return (struct key){.refusal.reason = CACHE_SCRIPT};
    if (probe.wrapped && !probe.wrapped->by_exec)
        return (struct key){.refusal.reason = CACHE_SCRIPT_GOES_ON};
    struct strs files = STRS(path);
    strs_append(&files, probe.loaded);
    const char *hash = hash_installation(files, tool, reach, settings);
    return (struct key){.refusal.reason = hash ? NO_REASON : CACHE_UNREADABLE,
                        .tool = hash,
                        .script_setup = probe.wrapped ? wrapper_setup(probe.wrapped) : NULL};
}

/* A link has many images for one tool, so the answer is kept for this call. */
static struct key tool_key(const struct step *step, enum reach reach,
                           const struct settings *settings)
{
    static struct map known;
    const char *path = step->argv.items[0],
               *devices = option_value(&step->argv, step->tool->device_option);
    const char *name = str_format("%d %s %s", reach, devices ? devices : "", path);
    if (!map_get(&known, name)) {
        struct key key = examine_tool(path, step->tool, devices, reach, settings);
        map_put(&known, name, mem_copy(&key, sizeof key));
    }
    return *(struct key *)map_get(&known, name);
}

static struct strs variables_of(const struct tool *tool, const struct wrapped_call *wrapped,
                                enum reach reach)
{
    struct strs variables = wrapper_variables(wrapped, tool->variables), kept = {0};
    STR_EACH (variable, &variables) {
        const char *name = str_until(variable, "=");
        if (!strs_match(tool->cache->ignore_variables, name) &&
            (reach == FOR_HERE || !strs_match(remote_rules()->locating_variables, name)))
            vec_push(&kept, variable);
    }
    return kept;
}

static bool add_host_cpu(struct strs *parts)
{
    struct buf info = {0};
    fs_read("/proc/cpuinfo", CPUINFO_BYTES, &info);
    struct strs fields = STRS("vendor_id", "cpu family", "model", "stepping", "flags");
    STR_EACH (field, &fields) {
        const char *value = regex_first(str_format("^%s\\s*:(.*)\n", field), buf_string(&info));
        if (!value)
            return false;
        vec_push(parts, value);
    }
    return true;
}

/* Completes KEY, which has its `tool`. WRAPPED is how a script ran STEP, or NULL. */
static struct key with_step(struct key key, const struct step *step,
                            const struct wrapped_call *wrapped, enum reach reach)
{
    struct strs parts = STRS(KEY_SALT, step->tool->name, key.tool),
                chooses_cpu = step->tool->cache->host_cpu_unless;
    struct strs variables = variables_of(step->tool, wrapped, reach);
    STR_EACH (variable, &variables)
        vec_push(&parts, str_format("$%s", variable));
    key.host_cpu = chooses_cpu.count && !first_match(&step->argv, chooses_cpu);
    if (key.host_cpu && !add_host_cpu(&parts))
        return (struct key){.refusal.reason = CACHE_UNKNOWN_CPU};
    add_arguments(&parts, step, reach, &key);
    key.digest = hash_strings(&parts);
    if (!key.refusal.reason && trace_enabled())
        trace("%s: %s is made of: %s", reach_names[reach], key.digest, words_shell(&parts));
    return key;
}

static struct key make_key(const struct step *step, enum reach reach,
                           const struct settings *settings)
{
    struct key key = {.refusal = key_refusal(step)};
    if (key.refusal.reason || (key = tool_key(step, reach, settings)).refusal.reason)
        return key;
    if (!key.script_setup)
        return with_step(key, step, NULL, reach);
    /* The files in the key are those that the probe loaded, so the script must run the same. */
    struct wrapped_step real = wrapped_step_observe(step);
    if (!real.step || !str_equal(wrapper_setup(real.call), key.script_setup))
        key.refusal = REFUSAL(CACHE_SCRIPT, NULL);
    else if (!(key.refusal = refusal_of(real.step, real.call)).reason) {
        key.tool = str_format("%s%s", key.tool, real.printed);
        key = with_step(key, real.step, real.call, reach);
    }
    if (real.folder)
        fs_remove_tree(real.folder);
    return key;
}

struct key key_of_step(const struct step *step, const struct settings *settings)
{
    return make_key(step, FOR_HERE, settings);
}

struct key key_for_others(const struct step *step, const struct settings *settings)
{
    return make_key(step, FOR_OTHERS, settings);
}

struct strs key_variables_for_others(const struct tool *tool)
{
    return variables_of(tool, NULL, FOR_OTHERS);
}
