#include "toolchain/probe.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/process.h"
#include "base/template.h"
#include "base/words.h"
#include "cache/accesses.h"
#include "cache/recorded_action.h"
#include "config/handover.h"
#include "journal/writer.h"
#include "run/slots.h"
#include "store/memo.h"
#include "toolchain/loader_log.h"
#include "toolchain/probe_record.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TIMEOUT_MS = 10000, OUTPUT_LIMIT = 256 << 10, RETRY_HUNG_AFTER_S = 600, UNDECIDED = -1 };

static const struct probe_result no_answer = {.undecided = true, .status = UNDECIDED, .output = ""};

/* A link such as ccache's finds the real tool through PATH. */
static bool is_alias(const char *program)
{
    const char *real = path_follow(program);
    return !real || !str_after(path_base(real), str_until(path_base(program), "+-"));
}

static struct strs key_of(const struct probe *probe)
{
    const char *program = probe->argv.items[0];
    struct strs key = STRS("probe 7", fs_identity(program)),
                patterns = STRS("LD_LIBRARY_PATH", "LD_PRELOAD");
    strs_append(&patterns, probe->variables);
    if (is_alias(program))
        vec_push(&patterns, "PATH");
    strs_append(&key, STRS(probe->folders));
    /* A driver may have something to say about the processor. */
    strs_append(&key, STRS(probe->loads_drivers ? host_cpu() : NULL));
    strs_append(&key, STRS(probe->is_sample ? machine_identity() : NULL));
    strs_append(&key, probe->argv);
    strs_append(&key, probe->env);
    strs_append(&key, env_matching(patterns));
    return key;
}

static bool write_input(const char *path, const char *hex_words)
{
    struct strs words = strs_split(hex_words, " ");
    struct buf bytes = {0};
    STR_EACH (word, &words) {
        uint32_t value = (uint32_t)strtoul(word, NULL, 16);
        buf_add(&bytes, &value, sizeof value);
    }
    return fs_write(path, bytes.data, bytes.size);
}

/* An answer has these words, then that many of dependencies, then the loaded files. */
enum { STATUS, DATE, OUTPUT, ESCAPED, DEPENDENCY_WORDS, FIRST_DEPENDENCY };

static size_t first_loaded(const struct strs *answer)
{
    size_t count = strtoul(answer->items[DEPENDENCY_WORDS], NULL, 10),
           left = answer->count - FIRST_DEPENDENCY;
    return FIRST_DEPENDENCY + (count < left ? count : left);
}

static struct strs env_of(const struct probe *probe)
{
    struct strs env = STRS("LC_ALL=C");
    strs_append(&env, probe->env);
    return env;
}

static struct probe_result result_of(const struct strs *answer, const struct probe *probe)
{
    int status = (int)strtol(answer->items[STATUS], NULL, 10);
    return (struct probe_result){.passed = status == probe->passes,
                                 .undecided = status == UNDECIDED,
                                 .status = status,
                                 .output = answer->items[OUTPUT],
                                 .loaded = strs_from(answer, first_loaded(answer))};
}

static bool still_good(const struct strs *answer, const struct probe *probe)
{
    if (answer->count < FIRST_DEPENDENCY || (probe->decides_key && *answer->items[ESCAPED]))
        return false;
    struct dependencies dependencies = dependencies_parse(&(struct strs){
        answer->items + FIRST_DEPENDENCY, first_loaded(answer) - FIRST_DEPENDENCY, 0});
    return probe_record_holds(&dependencies, env_of(probe)) &&
           (!result_of(answer, probe).undecided ||
            (!probe->patient &&
             time(NULL) - strtol(answer->items[DATE], NULL, 10) < RETRY_HUNG_AFTER_S));
}

/* Its own folder, because ocloc leaves files where it runs. NULL if that cannot be made. */
static const char *make_folder(const struct probe *probe)
{
    const char *dir = temp_path("probe");
    return dir && mkdir(dir, 0700) == 0 &&
                   (!probe->input || write_input(path_join(dir, "probe.spv"), probe->input))
               ? dir
               : NULL;
}

static struct process process_of(const struct probe *probe, const char *dir)
{
    struct process process = {.argv = strs_from(&probe->argv, 0),
                              .env = STRS(handover_entry(HANDOVER_PROBING, "1"),
                                          dir ? str_format("TMPDIR=%s", dir) : NULL),
                              .cwd = dir,
                              .timeout_ms = probe->patient ? 0 : TIMEOUT_MS};
    process.argv.items[0] = path_absolute(process.argv.items[0]);
    strs_append(&process.env, env_of(probe));
    if (probe->in_place && fs_is_script(process.argv.items[0]))
        process.cwd = NULL;
    return process;
}

static struct strs answer_of(const struct probe *probe, struct outcome outcome, const char *output)
{
    journal_add_aside(probe->argv.items[0], outcome);
    trace("probe: %s: %s", words_shell(&probe->argv),
          outcome.timed_out ? "no answer in time" : str_format("status %d", outcome.status));
    return STRS(str_format("%d", outcome.signal ? UNDECIDED : outcome.status),
                str_format("%ld", (long)time(NULL)), output, "", "0");
}

enum stage { NOT_BEGUN, SCRIPT_RUNS, TOOL_RUNS, ANSWERED };

struct probing {
    struct probe probe;
    const struct settings *settings;
    struct strs key;
    enum stage stage;
    const char *dir; /* NULL if none can be made */
    struct process process;
    struct watch watch;
    bool is_recorded;
    int access_log;
    const struct wrapped_call *wrapped;
    struct probe_result result;
};

static struct process *finish(struct probing *probing, struct probe_result result)
{
    probing->stage = ANSWERED;
    probing->result = result;
    probing->result.wrapped = probing->wrapped;
    probing->result.key = probing->key;
    return NULL;
}

/* Under the key of a script alone only a hang is remembered, which decides nothing. */
static struct process *recall_or_start(struct probing *probing, enum stage stage)
{
    const struct probe *probe = &probing->probe;
    struct strs answer = {0};
    if (memo_load(probing->settings, &probing->key, &answer) && still_good(&answer, probe))
        return finish(probing, result_of(&answer, probe));
    const char *dir = probing->dir = make_folder(probe);
    if (!dir && (!probe->patient || probe->input))
        return finish(probing, no_answer);
    probing->process = process_of(probe, dir);
    probing->stage = dir ? stage : TOOL_RUNS;
    probing->is_recorded = dir && probing->stage == TOOL_RUNS &&
                           (probe->folders || (probe->loads_drivers && !probing->wrapped));
    if (probing->stage == SCRIPT_RUNS)
        probing->watch = wrapper_watch(&probing->process, probe->names, WRAPPER_STOP);
    else if (probing->is_recorded)
        probing->access_log = accesses_record(&probing->process.env);
    else if (dir)
        strs_append(&probing->process.env, loader_log_variables(dir));
    strs_append(&probing->process.env, STRS(probe->folders));
    return &probing->process;
}

/* These count as part of its output. */
static const char *sightings_of(const struct accesses *accesses)
{
    struct buf seen = {0};
    VEC_EACH (const struct access, access, &accesses->list)
        if (access->kind == ACCESS_FOLDER || access->kind == ACCESS_FILE_MACRO ||
            access->kind == ACCESS_SETTING)
            buf_format(&seen, "[%s]", access->text);
    return buf_string(&seen);
}

/* The answer cannot be remembered with no folder for the loader's log. */
static struct process *after_tool(struct probing *probing, const char *output)
{
    const struct probe *probe = &probing->probe;
    struct outcome outcome = probing->process.outcome;
    struct accesses accesses = {0};
    if (probing->is_recorded)
        accesses_read(&accesses, probing->access_log, outcome.started);
    const char *image = probe->is_sample ? digest_file(path_join(probing->dir, "probe.out")) : NULL;
    output = image ? str_format("%s\n" SAMPLE_MARK "%s\n", output, image) : output;
    struct probe_record record = probe_record_of(&accesses, env_of(probe), probe->loads);
    struct strs watch = STRS("/etc/ld.so.cache"), words = {0},
                answer =
                    answer_of(probe, outcome, str_format("%s%s", output, sightings_of(&accesses)));
    if (probing->dir && !probing->is_recorded)
        loader_log_read(probing->dir, &record.loaded, &record.watch);
    strs_append(&watch, probe->watch);
    strs_append(&watch, record.watch);
    dependencies_serialise(&record.dependencies, &words);
    if (probe->loads_drivers && !record.is_complete && !outcome.timed_out)
        answer.items[ESCAPED] = "a driver has escaped the recorder";
    answer.items[DEPENDENCY_WORDS] = str_format("%zu", words.count);
    vec_append(&answer, &words);
    strs_append(&answer, record.loaded);
    struct probe_result result = result_of(&answer, probe);
    if (probing->dir &&
        (result.passed || outcome.timed_out || (probe->keep_failure && !result.undecided)))
        memo_store(probing->settings, &probing->key, &answer, &watch);
    return finish(probing, result);
}

static struct process *after_script(struct probing *probing, const char *output)
{
    struct outcome outcome = probing->process.outcome;
    const struct wrapped_call *call = wrapper_seen(probing->watch, &probing->process).call;
    if (!call) {
        struct strs answer = answer_of(&probing->probe, outcome, output);
        if (outcome.timed_out)
            memo_store(probing->settings, &probing->key, &answer, &(struct strs){0});
        return finish(probing, result_of(&answer, &probing->probe));
    }
    probing->wrapped = call;
    /* What the script printed before it is part of the answer. */
    strs_append(&probing->key, STRS(wrapper_setup(call), str_replace(output, probing->dir, "")));
    STR_EACH (word, &call->argv)
        vec_push(&probing->key, str_replace(word, probing->dir, ""));
    return recall_or_start(probing, TOOL_RUNS);
}

struct process *probe_next(struct probing *probing, const char *output)
{
    if (probing->stage == NOT_BEGUN) {
        bool is_script = fs_is_script(probing->probe.argv.items[0]);
        return recall_or_start(probing, is_script ? SCRIPT_RUNS : TOOL_RUNS);
    }
    if (probing->stage == ANSWERED)
        return NULL;
    return probing->stage == SCRIPT_RUNS ? after_script(probing, output)
                                         : after_tool(probing, output);
}

static struct open_probes *postponed;

void probes_postpone(struct open_probes *into)
{
    postponed = into;
}

struct probe_result probe_run(const struct probe *probe, const struct settings *settings)
{
    /* A link asks the same for each of its images. */
    static struct map asked;
    struct strs key = key_of(probe);
    const char *name = str_format("%d%s", probe->decides_key, digest_strings(&key));
    struct open_probe *asking = map_get(&asked, name);
    if (!asking || (!postponed && asking->probing->stage != ANSWERED)) {
        asking = NEW(struct open_probe);
        asking->probing = NEW(struct probing);
        *asking->probing = (struct probing){*probe, settings, .key = key};
        asking->process = probe_next(asking->probing, NULL);
        if (postponed || probe->loads_drivers || fs_is_script(probe->argv.items[0]))
            map_put(&asked, name, asking);
    }
    if (postponed && asking->probing->stage != ANSWERED) {
        vec_push(postponed, asking);
        return no_answer;
    }
    bool takes_slot = asking->probing->stage != ANSWERED && slots_are_scarce(settings);
    if (takes_slot) {
        slots_await(settings);
        /* Another call may have found the answer meanwhile. */
        *asking->probing = (struct probing){*probe, settings, .key = key_of(probe)};
        asking->process = probe_next(asking->probing, NULL);
    }
    while (asking->probing->stage != ANSWERED) {
        struct buf output = {0};
        process_capture(asking->process, &output, OUTPUT_LIMIT);
        asking->process = probe_next(asking->probing, buf_string(&output));
    }
    if (takes_slot)
        slots_trim(0);
    return asking->probing->result;
}

static struct probe probe_of(const char *path, const struct tool *tool, struct strs args)
{
    struct map values = {0};
    map_put(&values, "root", path_dir(path_dir(path)));
    struct probe probe = {
        .argv = STRS(path), .names = tool_patterns(tool), .variables = tool->variables};
    strs_append(&probe.argv, args);
    struct strs watched = template_fill_all(tool->watch, &values);
    STR_EACH (place, &watched) {
        vec_push(&probe.watch, place);
        strs_append(&probe.watch, fs_glob(place, "*"));
    }
    return probe;
}

struct probe_result probe_ask(const char *path, const struct tool *tool, struct strs args,
                              const struct settings *settings)
{
    struct probe probe = probe_of(path, tool, args);
    probe.keep_failure = true;
    return probe_run(&probe, settings);
}

/* A probe runs in another folder, from which a relative one would not lead to the drivers. */
static struct strs absolute_folders(const struct tool *tool)
{
    struct strs env = {0};
    if (tool->cache && tool->cache->driver)
        STR_EACH (name, &tool->cache->local_variables) {
            const char *folder = env_get(name);
            if (folder && *folder != '/' && fs_is_dir(folder))
                vec_push(&env, str_format("%s=%s", name, path_absolute(folder)));
        }
    return env;
}

static struct probe own_probe_of(const char *path, const struct tool *tool, struct strs devices)
{
    const struct probe_rule *spec = tool->probe;
    struct map values = {0};
    if (devices.count) {
        map_put(&values, "device", devices.items[0]);
        map_put(&values, "devices", strs_join(&devices, ","));
    }
    struct probe probe =
        probe_of(path, tool, spec ? template_fill_all(spec->args, &values) : STRS("--version"));
    probe.keep_failure = !spec;
    if (!spec)
        return probe;
    probe.env = absolute_folders(tool);
    probe.loads_drivers = tool->cache && tool->cache->driver;
    probe.loads = tool->cache ? tool->cache->loads : probe.loads;
    probe.input = spec->input;
    probe.passes = (int)spec->passes;
    return probe;
}

struct probe_result probe_tool(const char *path, const struct tool *tool, struct strs devices,
                               const struct settings *settings)
{
    struct probe probe = own_probe_of(path, tool, devices);
    return probe_run(&probe, settings);
}

struct probe_result probe_for_key(const char *path, const struct tool *tool, struct strs devices,
                                  struct strs env, const struct settings *settings)
{
    struct probe probe = own_probe_of(path, tool, devices);
    probe.env = env.count ? env : probe.env;
    probe.decides_key = probe.loads_drivers;
    return probe_run(&probe, settings);
}

struct probe_result probe_sample(const char *path, const struct tool *tool, struct strs env,
                                 const struct settings *settings)
{
    struct probe probe = own_probe_of(path, tool, (struct strs){0});
    probe.argv = STRS(path);
    strs_append(&probe.argv, tool->cache->sample->args);
    probe.input = tool->cache->sample->input;
    probe.passes = 0;
    probe.env = strs_from(env.count ? &env : &probe.env, 0);
    /* The runtime of 2022.2 copies memory into its image that it has not set. */
    vec_push(&probe.env, "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=255");
    probe.variables = strs_from(&probe.variables, 0);
    strs_append(&probe.variables, hidden_variables);
    probe.is_sample = true;
    return probe_run(&probe, settings);
}
