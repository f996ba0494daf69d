/* --list-diagnostics, whose --man form is sycl-cc-diagnostics(7). */
#include "actions/actions.h"

#include "base/json.h"
#include "explain/advice.h"
#include "explain/glossary.h"
#include "explain/report.h"

enum { ROFF_WIDTH = 72 };

/* The date is fixed so that the page is reproducible. */
static const char page_head[] =
    ".TH SYCL-CC-DIAGNOSTICS 7 2026-12-25 \"sycl-cc " VERSION "\"\n"
    ".SH NAME\n"
    "sycl-cc-diagnostics \\- the SYCL failures that sycl-cc explains\n"
    ".SH DESCRIPTION\n"
    "Each report ends its first line with a stable code in brackets.\n"
    ".B sycl\\-cc \\-\\-explain\n"
    ".I CODE\n"
    "prints the entry below, with the packages of your distribution.\n"
    ".PP\n"
    "Evidence says how well an entry is tested:\n"
    ".I fix-tried\n"
    "if the failure was reproduced on real tools and a listed fix cured it,\n"
    ".I reproduced\n"
    "if only the failure was, and\n"
    ".I reported\n"
    "if it is known from public reports or from the tools' sources alone.\n"
    ".SH DIAGNOSTICS\n";

static const char *roff(const char *text)
{
    text = str_replace(str_replace(text, "\\", "\\e"), "-", "\\-");
    text = str_replace(str_replace(text, "'", "\\(aq"), "`", "\\(ga");
    return *text == '.' ? str_format("\\&%s", text) : text;
}

static void print_filled(const char *text)
{
    struct strs words = strs_split(text, " \t\n");
    size_t column = 0;
    STR_EACH (word, &words) {
        const char *escaped = roff(word);
        if (column && column + strlen(escaped) > ROFF_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += (size_t)printf("%s%s", column ? " " : "", escaped);
    }
    putchar('\n');
}

/* Blank lines separate paragraphs, and an indented one keeps its layout. */
static void print_explanation(const char *text)
{
    struct strs paragraphs = strs_split(str_replace(text, "\n\n", "\f"), "\f");
    STR_EACH (paragraph, &paragraphs) {
        puts(".PP");
        if (*paragraph != ' ') {
            print_filled(paragraph);
            continue;
        }
        struct strs lines = strs_split(paragraph, "\n");
        puts(".nf");
        STR_EACH (line, &lines)
            puts(roff(line));
        puts(".fi");
    }
}

static void print_entry(const struct rule *rule)
{
    struct advice advice = advice_in_general(rule, true);
    printf(".SS %s\n", roff(rule->code));
    print_filled(str_format("%s: %s", severity_name(rule->severity), advice.summary));
    if (advice.cause)
        print_explanation(advice.cause);
    STR_EACH (fix, &advice.fixes) {
        printf(".TP 5\n.B %s:\n", fix_at ? "or" : "fix");
        print_filled(fix);
    }
    if (rule->explain)
        print_explanation(rule->explain);
    if (rule->evidence)
        printf(".PP\nEvidence: %s.\n", roff(rule->evidence));
}

static void print_glossary(void)
{
    puts(".SH NAMES IN THE JOURNAL AND THE TIME REPORT");
    for (const struct chapter *chapter = glossary; chapter->title; chapter++) {
        printf(".SS %s\n", roff(chapter->title));
        for (const struct term *term = chapter->terms; term->name; term++) {
            printf(".TP\n.B %s\n", roff(term->name));
            print_filled(term->meaning);
        }
    }
}

static int print_page(struct diags *diags)
{
    const struct catalogue *shipped = catalogue_load((struct strs){0}, diags);
    struct strs codes = catalogue_codes(shipped);
    fputs(page_head, stdout);
    STR_EACH (code, &codes)
        print_entry(map_get(&shipped->by_code, code));
    print_glossary();
    puts(".SH SEE ALSO\n.BR sycl-cc (1),\n.BR sycl-cc (5)");
    return diags_failed(diags) ? EXIT_PROBLEM : EXIT_FINE;
}

static void add_entry(json *list, const struct rule *rule, const char *summary)
{
    json *entry = json_add_object(list, NULL);
    json_add_text(entry, "code", rule->code);
    json_add_text(entry, "severity", severity_name(rule->severity));
    json_add_text(entry, "summary", summary);
    json_add_text(entry, "evidence", rule->evidence);
    json_add_bool(entry, "matches_logs", rule->matches.count > 0);
}

int action_list_diagnostics(struct action_call *call)
{
    if (call->man)
        return print_page(call->diags);
    const struct catalogue *catalogue = report_catalogue(call->settings);
    struct strs codes = catalogue_codes(catalogue);
    json *list = call->json ? json_add_array(NULL, NULL) : NULL;
    size_t width = 0;
    STR_EACH (code, &codes)
        width = strlen(code) > width ? strlen(code) : width;
    STR_EACH (code, &codes) {
        const struct rule *rule = map_get(&catalogue->by_code, code);
        const char *summary = advice_in_general(rule, true).summary;
        if (list)
            add_entry(list, rule, summary);
        else
            printf("%-*s  %s\n", (int)width, code, summary);
    }
    if (list)
        json_print(list);
    return EXIT_FINE;
}
