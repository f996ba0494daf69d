/* --explain and --explain-log. */
#include "actions/actions.h"

#include "base/json.h"
#include "explain/advice.h"
#include "explain/glossary.h"
#include "explain/report.h"
#include "explain/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static void add_advice(json *entry, const struct rule *rule, const struct advice *advice)
{
    json_add_text(entry, "code", rule->code);
    json_add_text(entry, "severity", severity_name(rule->severity));
    json_add_text(entry, "summary", advice->summary);
    json_add_text(entry, "cause", advice->cause);
    json_add_texts(entry, "fixes", &advice->fixes);
}

static void print_rule(const struct rule *rule, const struct advice *advice)
{
    printf("%s: %s\n", rule->code, advice->summary);
    if (advice->cause)
        printf("\n%s\n", advice->cause);
    STR_EACH (fix, &advice->fixes)
        printf("%s %s\n", fix_at ? "  or: " : "\n  fix:", fix);
    if (rule->explain)
        printf("\n%s\n", str_trim(rule->explain));
}

/* Adds the names of all other terms to OTHERS. */
static bool explain_term(const char *name, bool as_json, struct strs *others)
{
    for (const struct chapter *chapter = glossary; chapter->title; chapter++) {
        for (const struct term *term = chapter->terms; term->name; term++) {
            vec_push(others, term->name);
            if (!str_equal(term->name, name))
                continue;
            if (!as_json) {
                printf("%s: %s\n\n%s\n", name, chapter->kind, term->meaning);
                return true;
            }
            json *root = json_add_object(NULL, NULL);
            json_add_text(root, "code", name);
            json_add_text(root, "summary", chapter->kind);
            json_add_text(root, "explanation", term->meaning);
            json_print(root);
            return true;
        }
    }
    return false;
}

int action_explain(struct action_call *call)
{
    const struct catalogue *catalogue = report_catalogue(call->settings);
    /* People paste the code with its brackets. */
    struct strs words = strs_split(str_lower(call->operands.items[0]), "[] ");
    const char *code = strs_join(&words, "-");
    const struct rule *rule = map_get(&catalogue->by_code, code);
    if (!rule) {
        struct strs codes = catalogue_codes(catalogue);
        if (explain_term(code, call->json, &codes))
            return EXIT_FINE;
        const char *nearest = strs_nearest(&codes, code);
        diag_error(call->diags, "usage", "no diagnostic has the code '%s'; %s", code,
                   nearest ? str_format("did you mean '%s'?", nearest)
                           : "--list-diagnostics shows them all");
        return EXIT_MISUSE;
    }
    struct advice advice = advice_in_general(rule, false);
    if (!call->json) {
        print_rule(rule, &advice);
        return EXIT_FINE;
    }
    json *root = json_add_object(NULL, NULL);
    add_advice(root, rule, &advice);
    json_add_text(root, "explanation", rule->explain);
    json_add_text(root, "evidence", rule->evidence);
    json_print(root);
    return EXIT_FINE;
}

/* Leaves the cause of a failure in errno. */
static bool scan_file(struct scanner *scanner, const char *path)
{
    static char chunk[128 << 10];
    int fd = str_equal(path, "-") ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t got;
    while ((got = read(fd, chunk, sizeof chunk)) > 0)
        scanner_feed(scanner, chunk, (size_t)got);
    return got == 0;
}

static void print_findings_json(const char *path, const struct findings *findings)
{
    json *root = json_add_object(NULL, NULL);
    json_add_text(root, "file", path);
    json *list = json_add_array(root, "findings");
    VEC_EACH (const struct finding, finding, findings) {
        json *entry = json_add_object(list, NULL);
        struct advice advice = advice_for(finding->rule, &finding->first->captures);
        struct strs others = finding_others(finding);
        advice.summary = finding->headline ? finding->headline : advice.summary;
        add_advice(entry, finding->rule, &advice);
        json_add_number(entry, "line", finding->first->line);
        json_add_text(entry, "text", finding->first->text);
        json_add_texts(entry, "also", &others);
        json_add_number(entry, "rank", finding->choice);
        json_add_number(entry, "causes_of_line", finding->choices);
        bool is_uncertain = finding_diag(finding)->is_uncertain;
        json_add_bool(entry, "certain", !is_uncertain);
        json_add_text(entry, "decide", is_uncertain ? finding->rule->decide : NULL);
    }
    json_print(root);
}

static void print_findings(const struct findings *findings, const struct settings *settings)
{
    struct diags diags = {0};
    VEC_EACH (const struct finding, finding, findings) {
        struct diag *diag = finding_diag(finding);
        struct diag later = *diag;
        memset(&diag->details, 0, sizeof diag->details);
        diag_detail(diag, str_format("line %ju", (uintmax_t)finding->first->line), "%s",
                    finding->first->text);
        vec_append(&diag->details, &later.details);
        vec_push(&diags, diag);
    }
    report_write(stdout, &diags, settings);
}

int action_explain_log(struct action_call *call)
{
    const char *path = call->operands.items[0];
    struct scanner *scanner = scanner_new(report_catalogue(call->settings));
    if (!scan_file(scanner, path)) {
        diag_error(call->diags, "usage", "cannot read %s: %s", path, strerror(errno));
        return EXIT_MISUSE;
    }
    struct findings findings = scanner_finish(scanner);
    if (call->json)
        print_findings_json(path, &findings);
    else if (findings.count)
        print_findings(&findings, call->settings);
    else
        fputs("sycl-cc: nothing in this log is a known SYCL failure\n", stderr);
    return findings.count ? EXIT_PROBLEM : EXIT_FINE;
}
