#include "actions/actions.h"

#include "base/option.h"
#include "explain/report.h"

#include <stdio.h>

enum { ANY = 1 << 30 };

static int action_help(struct action_call *call);
static int action_version(struct action_call *call);

static const struct action_row {
    const char *name, *operands, *help;
    size_t least, most;
    bool has_json;
    int (*run)(struct action_call *call);
} actions[] = {
    {"--doctor", "[PROFILE]", "which targets this machine can build; prove PROFILE", 0, 1, true,
     action_doctor},
    {"--list-profiles", "", "the profiles on the profile path", 0, 0, true, action_list_profiles},
    {"--list-targets", "", "the target families and their devices", 0, 0, true,
     action_list_targets},
    {"--list-diagnostics", "", "every diagnostic code", 0, 0, true, action_list_diagnostics},
    {"--show-config", "", "each setting with its origin", 0, 0, true, action_show_config},
    {"--print-flags", "compile|link", "the plain compiler flags for the profile", 1, 1, true,
     action_print_flags},
    {"--compile-commands", "FILE", "that database as clangd and clang-tidy need it", 1, 1, true,
     action_compile_commands},
    {"--explain", "CODE", "the long form of a diagnostic", 1, 1, true, action_explain},
    {"--explain-log", "FILE|-", "diagnose a saved build log", 1, 1, true, action_explain_log},
    {"--inspect", "FILE...", "targets and kernels; --require PROFILE checks them", 1, ANY, true,
     action_inspect},
    {"--kernels", "FILE...", "what each kernel costs; --journal J, --group, --diff OLD", 1, ANY,
     true, action_kernels},
    {"--check-run", "FILE...", "whether it will run here; --limit SECONDS to try", 1, ANY, true,
     action_check_run},
    {"--bisect", "FOLDER", "narrow a failed backend step to a kernel and a cure", 1, 1, false,
     action_bisect},
    {"--time-report", "JOURNAL", "where the time went; --trace gives a timeline", 1, 1, true,
     action_time_report},
    {"--make-prefix", "DIR", "create aliases that look like a DPC++ install", 1, 1, false,
     action_make_prefix},
    {"--cache-stats", "", "hits, misses and time saved", 0, 0, true, action_cache_stats},
    {"--cache-clear", "", "empty the cache", 0, 0, false, action_cache_clear},
    {"--sycl-cc-help", "", "this text", 0, 0, false, action_help},
    {"--sycl-cc-version", "", "our version; --version is the compiler's", 0, 0, false,
     action_version},
};

void print_help(void)
{
    puts("usage: sycl-c++ ARGS...            in place of icpx -fsycl or clang++ -fsycl\n"
         "       sycl-cc ARGS...             the same, and C stays C\n"
         "       sycl-cc COMPILER ARGS...    as a launcher\n"
         "       sycl-cc ACTION [--json]\n\nActions:");
    for (const struct action_row *action = actions; action < actions + COUNT(actions); action++)
        printf("  %-28s %s\n", str_format("%s %s", action->name, action->operands), action->help);
    puts("\nSettings, as --sycl-cc-KEY=VALUE, SYCL_CC_KEY or a key in .sycl-cc.yaml:\n"
         "  profile, profile-path        what to build for, such as portable,pvc,sm_90,gfx90a\n"
         "  override-targets             let the profile beat the command's own targets\n"
         "  sycl                         always, or when-asked: only commands with -fsycl\n"
         "  compiler                     the DPC++ driver; searched for by default\n"
         "  cuda-path, rocm-path         the toolkits; searched for by default\n"
         "  launcher                     an object cache for compiles without SYCL\n"
         "  check, repair                try the tools and linked files; mend known clashes\n"
         "  depfile, rpath               list every header; let programs find libsycl\n"
         "  graph, jobs                  run steps side by side; how many at most\n"
         "  share-passes                 run fewer device passes\n"
         "  pch                          auto, on or off: keep the compiler paused after the "
         "headers\n"
         "  verify                       prove each shortcut by also working without it\n"
         "  cache, cache-dir, cache-size the cache of passes and link steps\n"
         "  remote-cache                 an http, https or s3 location behind that cache\n"
         "  remote-read-only             never upload to it\n"
         "  remote-run                   slurm, or a command that runs a step elsewhere\n"
         "  journal                      a file that records each step, for --time-report\n"
         "  rule-path                    more folders of diagnostic rules\n"
         "  verbose, dry-run, color      show each decision; print the command; colours\n"
         "--show-config shows their values; see sycl-cc(1) and sycl-cc(5).");
}

static int action_help(struct action_call *call)
{
    (void)call;
    print_help();
    return EXIT_FINE;
}

static int action_version(struct action_call *call)
{
    (void)call;
    puts("sycl-cc " VERSION);
    return EXIT_FINE;
}

/* Whether the word *AT is an option of ACTION. Moves on to its value, if it has one. */
static bool take_option(const struct action_row *action, const struct strs *words, size_t *at,
                        struct action_call *call)
{
    const struct option_row {
        const char *action, *name;
        bool *flag;
        const char **value;
    } options[] = {{"--list-diagnostics", "--man", &call->man, NULL},
                   {"--time-report", "--trace", &call->trace, NULL},
                   {"--inspect", "--require", NULL, &call->require},
                   {"--kernels", "--group", &call->group, NULL},
                   {"--kernels", "--journal", NULL, &call->journal},
                   {"--kernels", "--diff", NULL, &call->diff},
                   {"--kernels", "--threshold", NULL, &call->threshold},
                   {"--check-run", "--limit", NULL, &call->limit}};
    for (const struct option_row *one = options; one < options + COUNT(options); one++) {
        const char *value;
        if (!str_equal(action->name, one->action))
            continue;
        if (one->flag && str_equal(words->items[*at], one->name))
            return *one->flag = true;
        if (one->value &&
            (value = option_take(words, at, STRS(one->name, str_format("%s=", one->name)))))
            return (*one->value = value);
    }
    return false;
}

static int run(const struct action_row *action, struct strs words, struct strs flags)
{
    struct diags diags = {0};
    struct action_call call = {.diags = &diags};
    const char *stray = NULL;
    STR_EACH (word, &words) {
        if (str_equal(word, "--json") && action->has_json)
            call.json = true;
        else if (take_option(action, &words, &word_at, &call))
            continue;
        else if (str_after(word, "--"))
            stray = word;
        else
            vec_push(&call.operands, word);
    }
    call.settings = settings_load(&flags, NULL, &diags);
    trace_enable(call.settings->of[SET_VERBOSE].on);
    if (action->run == action_help || action->run == action_version || call.man)
        diags.count = 0; /* these must work whatever is in the settings files */
    if (stray || call.operands.count < action->least || call.operands.count > action->most)
        diag_error(&diags, "usage", "%susage: sycl-cc %s%s%s%s",
                   stray ? str_format("%s does not go with %s; ", stray, action->name) : "",
                   action->name, *action->operands ? " " : "", action->operands,
                   action->has_json ? " [--json]" : "");
    const struct diag *error = diags_failed(&diags);
    int status = !error                            ? action->run(&call)
                 : str_equal(error->code, "usage") ? EXIT_MISUSE
                                                   : EXIT_PROBLEM;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("sycl-cc: error: cannot write the result");
        status = status == EXIT_FINE ? EXIT_PROBLEM : status;
    }
    report_print(&diags, call.settings);
    return status;
}

int action_dispatch(struct strs args)
{
    const struct action_row *chosen = NULL;
    struct strs flags = {0}, words = {0};
    STR_EACH (arg, &args) {
        const struct action_row *named = NULL;
        for (size_t i = 0; !chosen && i < COUNT(actions); i++)
            named = str_equal(str_until(arg, "="), actions[i].name) ? &actions[i] : named;
        if (named && strchr(arg, '='))
            vec_push(&words, strchr(arg, '=') + 1);
        if (named)
            chosen = named;
        else if (str_after(arg, SETTING_FLAG_PREFIX))
            vec_push(&flags, arg);
        else if (chosen)
            vec_push(&words, arg);
        else
            return -1;
    }
    return chosen ? run(chosen, words, flags) : -1;
}
