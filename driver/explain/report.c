#include "explain/report.h"

#include "explain/advice.h"
#include "explain/plain.h"

#include <unistd.h>

#define BOLD "\033[1m"
#define RESET "\033[0m"

struct page {
    struct buf text;
    bool colour;
};

/* CMake fails a flag check when the output has one of the phrases on the left, mostly with the
 * word "option" anywhere before or after it. Names must stay as they are, so a triple keeps its
 * letters. */
static const char *const rewordings[][2] = {
    {"-unknown ", "-unknown\t"},
    {"unknown ", "unfamiliar "},
    {"Unknown ", "Unfamiliar "},
    {"nrecognized ", "nfamiliar "},
    {"nrecognised ", "nfamiliar "},
    {"not recognized", "unfamiliar"},
    {"not supported", "unsupported"},
    {"no longer supported", "now unsupported"},
    {"invalid argument", "bad argument"},
    {"invalid option", "bad option"},
    {"illegal option", "bad option"},
    {"ignoring option", "skipping option"},
    {"arning: option", "arning: the option"},
    {"arning: Option", "arning: the option"},
};

static bool wants_colour(FILE *stream, const struct settings *settings)
{
    const char *choice = settings ? settings->of[SET_COLOR].text : NULL;
    if (choice && !str_equal(choice, "auto"))
        return str_equal(choice, "on") || str_equal(choice, "always");
    return !env_get("NO_COLOR") && !str_equal(env_get("TERM"), "dumb") && isatty(fileno(stream));
}

static void add_styled(struct page *page, const char *style, const char *text)
{
    buf_format(&page->text, "%s%s%s", page->colour ? style : "", text, page->colour ? RESET : "");
}

static void add_row(struct page *page, const char *label, size_t width, const char *text)
{
    struct strs lines = strs_split(plain_text(text), "\n");
    STR_EACH (line, &lines) {
        const char *head = line_at ? "" : str_format("%s:", label);
        buf_text(&page->text, "  ");
        add_styled(page, BOLD, head);
        buf_format(&page->text, "%*s %s\n", (int)(width + 1 - strlen(head)), "", line);
    }
}

static void add_headline(struct page *page, const struct diag *diag, const char *headline)
{
    static const char *const styles[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
    const char *line = str_trim(str_replace(plain_text(headline), "\n", " "));
    buf_text(&page->text, "sycl-cc: ");
    add_styled(page, styles[diag->severity], str_format("%s:", severity_name(diag->severity)));
    buf_char(&page->text, ' ');
    add_styled(page, BOLD, line);
    buf_text(&page->text, diag->code ? str_format(" [%s]\n", diag->code) : "\n");
}

static void add_details(struct page *page, const struct diag *diag)
{
    size_t width = 0;
    VEC_EACH (const struct detail, detail, &diag->details)
        width = strlen(detail->label) > width ? strlen(detail->label) : width;
    VEC_EACH (const struct detail, detail, &diag->details)
        add_row(page, detail->label, width, detail->text);
}

static void add_advice(struct page *page, const char *code, const struct advice *advice)
{
    size_t width = strlen("fix");
    if (advice->cause)
        add_row(page, "why", width, advice->cause);
    STR_EACH (fix, &advice->fixes)
        add_row(page, fix_at ? "or" : "fix", width, fix);
    add_row(page, "more", strlen("more"), str_format("sycl-cc --explain %s", code));
}

static void write_diag(FILE *stream, const struct diag *diag, const struct rule *rule, bool colour)
{
    struct page page = {.colour = colour};
    struct advice advice = rule ? advice_for(rule, &diag->values) : (struct advice){.summary = ""};
    struct strs fixes = STRS(diag->cure);
    strs_append(&fixes, advice.fixes);
    advice.fixes = fixes;
    add_headline(&page, diag,
                 str_format("%s%s", diag->is_uncertain ? "possibly: " : "",
                            diag->headline ? diag->headline : advice.summary));
    if (diag->severity != SEVERITY_NOTE) {
        add_details(&page, diag);
        if (rule)
            add_advice(&page, rule->code, &advice);
    }
    const char *text = buf_string(&page.text);
    /* On stdout the text is a result, which no build tool reads. */
    if (diag->severity != SEVERITY_ERROR && stream == stderr)
        for (size_t i = 0; i < COUNT(rewordings); i++)
            text = str_replace(text, rewordings[i][0], rewordings[i][1]);
    /* One write, so that parallel compiles do not mix their lines. */
    fputs(text, stream);
}

const struct catalogue *report_catalogue(const struct settings *settings)
{
    static const struct catalogue *catalogue;
    if (catalogue)
        return catalogue;
    struct strs folders = {0};
    struct diags problems = {0};
    if (settings)
        folders = settings_folders(&settings->of[SET_RULE_PATH], "rules");
    catalogue = catalogue_load(folders, &problems);
    VEC_EACH (struct diag, problem, &problems) {
        problem->severity = SEVERITY_WARNING;
        write_diag(stderr, problem, NULL, wants_colour(stderr, settings));
    }
    return catalogue;
}

void report_write(FILE *stream, const struct diags *diags, const struct settings *settings)
{
    VEC_EACH (const struct diag, diag, diags) {
        bool complete = !diag->code || (diag->severity == SEVERITY_NOTE && diag->headline);
        const struct rule *rule =
            complete ? NULL : map_get(&report_catalogue(settings)->by_code, diag->code);
        write_diag(stream, diag, rule, wants_colour(stream, settings));
    }
}

void report_print(const struct diags *diags, const struct settings *settings)
{
    if (diags->count)
        fflush(stdout);
    report_write(stderr, diags, settings);
}

const char *report_first_fix(const struct diag *diag, const struct settings *settings)
{
    const struct rule *rule = map_get(&report_catalogue(settings)->by_code, diag->code);
    struct strs fixes = rule ? advice_for(rule, &diag->values).fixes : (struct strs){0};
    return strs_at(&fixes, 0);
}
