#include "toolchain/repair.h"

#include "base/regex.h"
#include "base/template.h"
#include "toolchain/probe.h"

static bool matches_at(const struct strs *argv, size_t at, const struct strs *patterns,
                       struct map *captures)
{
    STR_EACH (pattern, patterns) {
        const char *word = strs_at(argv, at + pattern_at);
        if (!word || !regex_test(pattern, word, captures))
            return false;
    }
    return patterns->count > 0;
}

/* Returns whether anything matched. */
static bool rewrite(const struct strs *argv, const struct repair *repair, struct strs *result)
{
    struct strs from = repair->from;
    bool matched = false;
    *result = STRS(argv->items[0]);
    for (size_t at = 1; at < argv->count;) {
        struct map captures = {0};
        if (matches_at(argv, at, &from, &captures)) {
            strs_append(result, template_fill_all(repair->to, &captures));
            at += from.count;
            matched = true;
        } else {
            vec_push(result, argv->items[at]);
            at++;
        }
    }
    return matched;
}

bool repair_needed(const char *path, const struct tool *tool, const struct repair *repair,
                   const struct settings *settings)
{
    const struct question *when = repair->when;
    struct probe_result answer = probe_ask(path, tool, when->args, settings);
    return !answer.undecided && (!when->prints || regex_test(when->prints, answer.output, NULL)) &&
           !regex_test(when->lacks, answer.output, NULL);
}

static struct strs mend(struct strs argv, const struct tool *tool, const struct settings *settings,
                        struct strs *told)
{
    struct strs repaired;
    VEC_EACH (const struct repair, repair, &tool->repairs) {
        if (!rewrite(&argv, repair, &repaired) ||
            !repair_needed(argv.items[0], tool, repair, settings))
            continue;
        argv = repaired;
        strs_add(told, str_format("%s [%s]", repair->says, repair->code));
    }
    return argv;
}

void repair_ask(struct strs argv, const struct tool *tool, const struct settings *settings)
{
    mend(argv, tool, settings, &(struct strs){0});
}

struct strs repair_command(struct strs argv, const struct tool *tool,
                           const struct settings *settings)
{
    struct strs told = {0};
    argv = mend(argv, tool, settings, &told);
    STR_EACH (line, &told)
        trace("repair: %s", line);
    return argv;
}
