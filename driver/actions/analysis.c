#include "actions/analysis.h"

#include "base/fs.h"
#include "base/process.h"
#include "base/regex.h"
#include "base/words.h"
#include "config/handover.h"
#include "config/layout.h"
#include "config/target.h"
#include "parse/command.h"
#include "toolchain/compiler.h"

struct answer {
    struct strs words; /* of the last line on stdout */
    const char *failure;
};

static struct answer *ask(const char *folder, struct strs argv)
{
    struct buf streams[2] = {0};
    struct process process = {.argv = argv,
                              .env = STRS(handover_entry(HANDOVER_ANALYSIS, "1")),
                              .cwd = fs_is_dir(folder) ? folder : NULL};
    bool ok = outcome_ok(process_capture_apart(&process, streams));
    struct strs lines = strs_split(buf_string(&streams[0]), "\n");
    struct answer *answer = NEW(struct answer);
    if (ok && lines.count)
        answer->words = words_unshell(lines.items[lines.count - 1]);
    else
        answer->failure = str_trim(buf_string(&streams[1]));
    return answer;
}

/* The program of ours that WORD leads to, or NULL. */
static const char *our_program(const char *word, const char *folder)
{
    const char *path = strchr(word, '/') ? path_join(folder, word) : NULL;
    struct strs folders = path_list("PATH");
    STR_EACH (dir, &folders)
        if (!path && fs_is_program(path_join(dir, word)))
            path = path_join(dir, word);
    if (path && is_self(path))
        return path;
    /* The database may come from a machine that has sycl-cc elsewhere. */
    return strs_match(STRS("sycl-cc", "sycl-c++"), path_base(word))
               ? path_join(path_dir(self_path()), path_base(word))
               : NULL;
}

static struct strs with_program(struct strs program, const struct strs *argv, size_t first)
{
    program = strs_from(&program, 0);
    strs_append(&program, strs_from(argv, first));
    return program;
}

/* ARGV as a call of sycl-cc, or empty if the command does not reach it. */
static struct strs as_our_call(struct analysis *analysis, const char *folder, struct strs argv)
{
    if (argv.count > 1 && strs_match(STRS("ccache", "sccache"), path_base(argv.items[0])))
        argv = strs_from(&argv, 1);
    const char *word = argv.items[0];
    if (strs_match(STRS("mpic*", "mpiCC*", "mpiic*"), path_base(word))) {
        if (!map_get(&analysis->answers, word))
            map_put(&analysis->answers, word, ask(folder, STRS(word, "-show")));
        struct strs shown = ((const struct answer *)map_get(&analysis->answers, word))->words;
        argv = shown.count ? with_program(shown, &argv, 1) : argv;
    }
    const char *ours = our_program(argv.items[0], folder);
    if (ours)
        return with_program(STRS(ours), &argv, 1);
    /* CMake leaves launchers out of the database. */
    const char *launcher =
        analysis->cmake_cache && compiler_is_launched(word) && str_equal(word, argv.items[0])
            ? regex_first(str_format("^CMAKE_%s_COMPILER_LAUNCHER:\\w+=(.+)",
                                     compiler_name_is_cxx(path_base(word)) ? "CXX" : "C"),
                          analysis->cmake_cache)
            : NULL;
    struct strs words = strs_split(launcher, ";");
    if (!words.count || !(words.items[0] = our_program(words.items[0], folder)))
        return (struct strs){0};
    return with_program(words, &argv, 0);
}

/* An analyser parses one pass, and clangd cannot set up one for NVIDIA or AMD. */
static struct strs targets_to_parse(const struct arg *arg)
{
    struct strs words = strs_commas(arg->value), kept = {0};
    STR_EACH (word, &words) {
        const struct target *target = target_parse(word, "the database");
        if (!target || !target->family || !target->family->each_options.count)
            vec_push(&kept, word);
    }
    return kept.count ? STRS(str_format("-fsycl-targets=%s", strs_join(&kept, ","))) : kept;
}

static bool hinders_analysis(const struct arg *arg)
{
    return arg->properties & OPT_CHOOSES_TARGETS || arg->kind == ARG_LIBRARY ||
           arg->kind == ARG_LIBRARY_DIR || arg->kind == ARG_LINKER ||
           str_after(arg->word, "-fsycl-host-compiler") ||
           (arg->kind == ARG_PREFIX && str_ends(arg->value, "libexec/sycl-cc/tools"));
}

static struct strs for_analysers(const struct strs *argv)
{
    struct strs plain = STRS(argv->items[0]);
    struct command *command = command_parse(strs_from(argv, 1));
    bool is_sycl = command_switch(command, ARG_SYCL) == CHOSEN_ON;
    VEC_EACH (const struct arg, arg, &command->args) {
        if (arg->kind == ARG_TARGETS)
            strs_append(&plain, targets_to_parse(arg));
        else if (!is_sycl || !hinders_analysis(arg))
            strs_append(&plain, arg_words(arg));
    }
    return plain;
}

/* The files of one target differ only in their names, so one answer serves them all. This gives
 * each source and output in CALL a neutral name. A source keeps its folder, by which a project's
 * settings are found. */
static void name_files(const struct strs *call, struct map *to_neutral, struct map *to_real)
{
    struct strs sources = command_sources(command_parse(strs_from(call, 1)));
    for (size_t at = 1; at < call->count; at++) {
        const char *word = call->items[at], *name = NULL;
        if (strs_match(STRS("-o", "-MF", "-MT", "-MQ"), call->items[at - 1]))
            name = str_format("\n%zu", at);
        else if (strs_has(&sources, word))
            name = str_format("\n%zu %s %s", at, path_dir(word), path_suffix(word));
        if (name) {
            map_put(to_neutral, word, name);
            map_put(to_real, name, word);
        }
    }
}

static struct strs renamed(const struct strs *words, const struct map *names)
{
    struct strs result = {0};
    STR_EACH (word, words) {
        const char *name = map_get(names, word);
        vec_push(&result, name ? name : word);
    }
    return result;
}

enum analysed analysis_command(struct analysis *analysis, const char *folder, struct strs *argv,
                               const char **why)
{
    struct strs given = as_our_call(analysis, folder, *argv);
    if (!given.count)
        return ANALYSED_FOREIGN;
    /* The machine of an editor may lack the backend tools. */
    struct strs call = STRS(given.items[0], "--sycl-cc-dry-run", "--sycl-cc-check=off",
                            "--sycl-cc-launcher=", "--sycl-cc-journal=");
    strs_append(&call, analysis->flags);
    STR_EACH (word, &given)
        if (word_at && !str_after(word, "--sycl-cc-launcher"))
            vec_push(&call, word);

    struct map to_neutral = {0}, to_real = {0};
    name_files(&call, &to_neutral, &to_real);
    struct strs neutral = renamed(&call, &to_neutral);
    const char *key = str_format("%s\n%s", folder, words_shell(&neutral));
    struct answer *answer = map_get(&analysis->answers, key);
    if (!answer) {
        answer = ask(folder, call);
        *why = answer->failure;
        if (!answer->words.count)
            return ANALYSED_FAILED;
        struct strs plain = for_analysers(&answer->words);
        answer->words = renamed(&plain, &to_neutral);
        map_put(&analysis->answers, key, answer);
    }
    *argv = renamed(&answer->words, &to_real);
    return ANALYSED_PLAIN;
}
