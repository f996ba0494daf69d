#include "plan/plan.h"

#include "base/fs.h"
#include "base/regex.h"
#include "config/plan_tools.h"
#include "plan/command_record.h"

#include <string.h>

/* Lines that are neither jobs nor messages: the banner, and what the driver ran to make its plan.
 */
#define NOISE                                                                                      \
    "^(Intel\\(R\\) oneAPI|Intel SYCL compiler|DPC\\+\\+ compiler|.*clang version |Target: "       \
    "|Thread model: |InstalledDir: |Configuration file: |Build config: | \\(in-process\\)"         \
    "|.*clang-offload-bundler\"? \"?-type=)"
#define MESSAGE "^[^ ]*: \\S*(warning|remark|note|command line (warning|remark)[^:]*): "

void plan_refuse(struct plan *plan, enum reason reason, const char *detail)
{
    if (!plan->refusal.reason)
        plan->refusal = REFUSAL(reason, detail);
}

/* Reads the quoted word at *AT and moves past it. NULL when it does not end. */
static const char *read_word(const char **at)
{
    const char *start = *at + 1, *end = start;
    for (; *end != '"'; end++)
        if (!*end || (*end == '\\' && !*++end))
            return NULL;
    char *word = mem_alloc((size_t)(end - start) + 1), *to = word;
    for (const char *from = start; from < end; from++) {
        from += *from == '\\';
        *to++ = *from;
    }
    *at = end + 1;
    /* The driver records its command line in debug info, and -### was our addition. */
    return strstr(word, " -###") ? command_record_replace(word, " -###", "") : word;
}

/* Empty when the line is quoted in another way. */
static struct strs read_command(const char **at)
{
    struct strs argv = {0};
    for (const char *word; str_after(*at, " \"");) {
        ++*at;
        if (!(word = read_word(at)))
            return (struct strs){0};
        vec_push(&argv, word);
    }
    return **at == '\n' ? argv : (struct strs){0};
}

/* Before 2025 the host pass compiles a temp file, so its source is that of the pass before it. */
static const char *source_of(const struct plan *plan, const struct step *pass)
{
    for (size_t at = pass->argv.count; at--;)
        if (strs_has(&plan->sources, pass->argv.items[at]))
            return pass->argv.items[at];
    for (size_t at = plan->steps.count; at--;)
        if (plan->steps.items[at]->source)
            return plan->steps.items[at]->source;
    return NULL;
}

static void add_step(struct plan *plan, struct strs argv)
{
    struct step *step = step_new(argv, NULL, plan->temp_prefix);
    const char *program = path_base(argv.items[step->tool_at]);
    if (plan->host_compiler && str_equal(path_base(plan->host_compiler), program) &&
        !step_is_cc1(step))
        step->kind = STEP_HOST_PASS;
    else if (!tool_named(program))
        plan_refuse(plan, GRAPH_UNKNOWN_TOOL, program);
    if (step_is_pass(step))
        step->source = source_of(plan, step);
    step->index = plan->steps.count;
    vec_push(&plan->steps, step);
}

void plan_read(struct plan *plan, const char *text)
{
    const char *error;
    struct regex *noise = regex_compile(NOISE, &error);
    struct regex *message = regex_compile(MESSAGE, &error);
    if (!str_after(text, " \"") && !strstr(text, "\n \""))
        plan_refuse(plan, GRAPH_EMPTY_PLAN, NULL);
    for (const char *at = text; *at; at += *at == '\n') {
        if (str_after(at, " \"")) {
            struct strs argv = read_command(&at);
            if (!argv.count) {
                plan_refuse(plan, GRAPH_QUOTING, NULL);
                return;
            }
            add_step(plan, argv);
            continue;
        }
        const char *line = str_until(at, "\n");
        size_t length = strlen(line);
        if (regex_search(message, line, length) || (plan->verbose && !plan->steps.count))
            buf_format(&plan->messages, "%s\n", line);
        else if (length && !regex_search(noise, line, length))
            plan_refuse(plan, GRAPH_UNKNOWN_LINE, str_shorten(line, 200));
        at += length;
    }
}
