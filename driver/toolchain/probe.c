#include "toolchain/probe.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/process.h"
#include "base/regex.h"
#include "base/template.h"
#include "base/words.h"
#include "config/handover.h"
#include "journal/writer.h"
#include "store/memo.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TIMEOUT_MS = 10000, OUTPUT_LIMIT = 256 << 10, RETRY_HUNG_AFTER_S = 600, UNDECIDED = -1 };

/* A link such as ccache's finds the real tool through PATH. */
static bool is_alias(const char *program)
{
    const char *real = path_follow(program);
    return !real || !str_after(path_base(real), str_until(path_base(program), "+-"));
}

static struct strs key_of(const struct probe *probe)
{
    const char *program = probe->argv.items[0];
    struct strs key = STRS("probe 2", fs_identity(program)),
                patterns = STRS("LD_LIBRARY_PATH", "LD_PRELOAD");
    strs_append(&patterns, probe->variables);
    if (is_alias(program))
        vec_push(&patterns, "PATH");
    strs_append(&key, probe->argv);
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

/* The loader's own log shows what the tool really is, even behind a script. */
static void read_loader_logs(const char *dir, struct strs *loaded, struct strs *watch)
{
    struct strs logs = fs_glob(dir, "loader.*");
    STR_EACH (path, &logs) {
        const char *log = fs_text(path) ? fs_text(path) : "";
        struct strs files =
            regex_all("(?:calling init|initialize program): (/.*)", log, strlen(log));
        struct strs tried = regex_all("trying file=(/.*)/", log, strlen(log));
        STR_EACH (file, &files)
            if (fs_is_file(file))
                strs_add(loaded, path_real(file));
        STR_EACH (file, &files)
            strs_add(watch, file);
        STR_EACH (folder, &tried)
            if (fs_is_dir(folder) ||
                !regex_test("/(tls|x86_64|haswell|avx512_1|glibc-hwcaps)(/|$)", folder, NULL))
                strs_add(watch, folder);
    }
    strs_sort(loaded);
}

/* An answer is: the exit status, the time, the output, then the loaded files. */
static struct probe_result result_of(const struct strs *answer, const struct probe *probe)
{
    int status = (int)strtol(answer->items[0], NULL, 10);
    return (struct probe_result){.passed = status == probe->passes,
                                 .undecided = status == UNDECIDED,
                                 .status = status,
                                 .output = answer->items[2],
                                 .loaded = strs_from(answer, 3)};
}

static bool still_good(const struct strs *answer, const struct probe *probe)
{
    return answer->count >= 3 &&
           (!result_of(answer, probe).undecided ||
            (!probe->patient &&
             time(NULL) - strtol(answer->items[1], NULL, 10) < RETRY_HUNG_AFTER_S));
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
                              .env = STRS("LC_ALL=C", handover_entry(HANDOVER_PROBING, "1"),
                                          dir ? str_format("TMPDIR=%s", dir) : NULL),
                              .cwd = dir,
                              .timeout_ms = probe->patient ? 0 : TIMEOUT_MS};
    process.argv.items[0] = path_absolute(process.argv.items[0]);
    if (probe->in_place && fs_is_script(process.argv.items[0]))
        process.cwd = NULL;
    return process;
}

static struct strs answer_of(const struct probe *probe, struct outcome outcome, struct buf output)
{
    journal_add_aside(probe->argv.items[0], outcome);
    trace("probe: %s: %s", words_shell(&probe->argv),
          outcome.timed_out ? "no answer in time" : str_format("status %d", outcome.status));
    return STRS(str_format("%d", outcome.signal ? UNDECIDED : outcome.status),
                str_format("%ld", (long)time(NULL)), buf_string(&output));
}

/* With no folder for the loader's log, the answer cannot be remembered. */
static struct probe_result run_without_folder(const struct probe *probe)
{
    if (!probe->patient || probe->input)
        return (struct probe_result){.undecided = true, .status = UNDECIDED, .output = ""};
    struct process process = process_of(probe, NULL);
    struct buf output = {0};
    process_capture(&process, &output, OUTPUT_LIMIT);
    struct strs answer = answer_of(probe, process.outcome, output);
    return result_of(&answer, probe);
}

static struct probe_result recall_or_run(const struct probe *probe, const struct strs *key,
                                         const struct settings *settings)
{
    struct strs answer = {0};
    if (memo_load(settings, key, &answer) && still_good(&answer, probe))
        return result_of(&answer, probe);
    const char *dir = make_folder(probe);
    if (!dir)
        return run_without_folder(probe);
    struct process process = process_of(probe, dir);
    strs_append(&process.env, STRS("LD_DEBUG=libs", str_format("LD_DEBUG_OUTPUT=%s/loader", dir)));
    struct buf output = {0};
    struct outcome outcome = process_capture(&process, &output, OUTPUT_LIMIT);

    struct strs loaded = {0}, watch = STRS("/etc/ld.so.cache");
    strs_append(&watch, probe->watch);
    read_loader_logs(dir, &loaded, &watch);
    answer = answer_of(probe, outcome, output);
    strs_append(&answer, loaded);
    struct probe_result result = result_of(&answer, probe);
    if (result.passed || outcome.timed_out || (probe->keep_failure && !result.undecided))
        memo_store(settings, key, &answer, &watch);
    return result;
}

/* KEY is that of the script alone. Only a hang is remembered under it, which decides nothing. */
static struct probe_result run_script(const struct probe *probe, struct strs key,
                                      const struct settings *settings)
{
    struct strs answer = {0};
    if (memo_load(settings, &key, &answer) && still_good(&answer, probe))
        return result_of(&answer, probe);
    const char *dir = make_folder(probe);
    if (!dir)
        return run_without_folder(probe);
    struct process process = process_of(probe, dir);
    struct buf output = {0};
    const struct wrapped_call *call =
        wrapper_observe(&process, probe->names, WRAPPER_STOP, &output, OUTPUT_LIMIT).call;
    if (!call) {
        answer = answer_of(probe, process.outcome, output);
        if (process.outcome.timed_out)
            memo_store(settings, &key, &answer, &(struct strs){0});
        return result_of(&answer, probe);
    }
    key = strs_from(&key, 0);
    /* What the script printed before it is part of the answer. */
    strs_append(&key, STRS(wrapper_setup(call), str_replace(buf_string(&output), dir, "")));
    STR_EACH (word, &call->argv)
        vec_push(&key, str_replace(word, dir, ""));
    struct probe_result result = recall_or_run(probe, &key, settings);
    result.wrapped = call;
    return result;
}

struct probe_result probe_run(const struct probe *probe, const struct settings *settings)
{
    static struct map of_scripts;
    struct strs key = key_of(probe);
    if (!fs_is_script(probe->argv.items[0]))
        return recall_or_run(probe, &key, settings);
    /* A link asks the same for each of its images. */
    const char *name = digest_strings(&key);
    if (!map_get(&of_scripts, name)) {
        struct probe_result result = run_script(probe, key, settings);
        map_put(&of_scripts, name, mem_copy(&result, sizeof result));
    }
    return *(struct probe_result *)map_get(&of_scripts, name);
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

struct probe_result probe_tool(const char *path, const struct tool *tool, struct strs devices,
                               const struct settings *settings)
{
    const struct probe_rule *spec = tool->probe;
    if (!spec)
        return probe_ask(path, tool, STRS("--version"), settings);
    struct map values = {0};
    if (devices.count) {
        map_put(&values, "device", devices.items[0]);
        map_put(&values, "devices", strs_join(&devices, ","));
    }
    struct probe probe = probe_of(path, tool, template_fill_all(spec->args, &values));

    probe.input = spec->input;
    probe.passes = (int)spec->passes;
    return probe_run(&probe, settings);
}
