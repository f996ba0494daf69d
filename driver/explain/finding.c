#include "explain/finding.h"

#include "base/template.h"

#include <stdlib.h>

enum { SUBJECTS_SHOWN = 4, SUBJECT_BYTES = 120 };

static struct finding *finding_of(struct findings *findings, const struct rule *rule)
{
    VEC_EACH (struct finding, finding, findings)
        if (finding->rule == rule)
            return finding;
    struct finding *finding = NEW(struct finding);
    finding->rule = rule;
    vec_push(findings, finding);
    return finding;
}

static void add_sighting(struct finding *finding, const struct sighting *sighting)
{
    const struct sighting *first = finding->first;
    if (!first || (first->is_generic == sighting->is_generic ? sighting->line < first->line
                                                             : first->is_generic))
        finding->first = sighting;
    if (sighting->subject)
        strs_add(&finding->subjects, demangle(sighting->subject));
}

static void add_own_report(struct findings *findings, const struct sighting *sighting,
                           const struct catalogue *catalogue)
{
    const struct rule *rule = map_get(&catalogue->by_code, sighting->subject);
    if (!rule)
        return;
    struct finding *finding = finding_of(findings, rule);
    finding->headline = map_get(&sighting->captures, "headline");
    if (!finding->first)
        finding->first = sighting;
}

bool findings_hide(const struct findings *findings, const char *code)
{
    VEC_EACH (const struct finding, finding, findings)
        if (!str_equal(finding->rule->code, code) && strs_has(&finding->rule->hides, code))
            return true;
    return false;
}

static struct findings without_symptoms(const struct findings *findings)
{
    size_t errors = 0, specific = 0;
    VEC_EACH (const struct finding, finding, findings) {
        bool is_cause = finding->rule->severity == SEVERITY_ERROR && !finding->rule->last_resort;
        errors += is_cause;
        specific += is_cause && !finding->first->is_generic;
    }
    struct findings causes = {0};
    VEC_EACH (struct finding, finding, findings) {
        const char *code = finding->rule->code;
        if (!findings_hide(findings, code) && !(errors && finding->rule->last_resort) &&
            !(specific && finding->first->is_generic))
            vec_push(&causes, finding);
    }
    /* Rules that hide each other must not leave the failure unexplained. */
    return causes.count ? causes : *findings;
}

static int compare(const void *left, const void *right)
{
    const struct finding *a = *(void *const *)left, *b = *(void *const *)right;
    if (a->rule->severity != b->rule->severity)
        return a->rule->severity < b->rule->severity ? -1 : 1;
    if (a->first->line != b->first->line)
        return a->first->line < b->first->line ? -1 : 1;
    if (a->rule->rank != b->rule->rank)
        return a->rule->rank > b->rule->rank ? -1 : 1;
    return strcmp(a->rule->code, b->rule->code);
}

static void count_choices(struct finding *finding, const struct findings *findings)
{
    VEC_EACH (const struct finding, other, findings) {
        finding->choices += other->first->line == finding->first->line;
        if (other == finding)
            finding->choice = finding->choices;
    }
}

struct findings findings_from(const struct matchers *matchers, const struct catalogue *catalogue)
{
    struct findings all = {0};
    VEC_EACH (const struct matcher, matcher, matchers) {
        VEC_EACH (const struct sighting, sighting, &matcher->sightings) {
            if (matcher->rule)
                add_sighting(finding_of(&all, matcher->rule), sighting);
            else
                add_own_report(&all, sighting, catalogue);
        }
    }
    struct findings findings = without_symptoms(&all);
    vec_sort(&findings, compare);
    VEC_EACH (struct finding, finding, &findings)
        count_choices(finding, &findings);
    return findings;
}

struct strs finding_others(const struct finding *finding)
{
    const char *first = finding->first->subject ? demangle(finding->first->subject) : NULL;
    struct strs others = {0};
    STR_EACH (subject, &finding->subjects)
        if (!str_equal(subject, first))
            vec_push(&others, str_shorten(subject, SUBJECT_BYTES));
    return others;
}

struct diag *finding_diag(const struct finding *finding)
{
    struct diag *diag = NEW(struct diag);
    *diag = (struct diag){.severity = finding->rule->severity,
                          .code = finding->rule->code,
                          .headline = finding->headline};
    map_merge(&diag->values, &finding->first->captures);
    if (finding->choices > 1)
        diag_detail(diag, "ranked", "%zu of %zu possible causes of one message, likeliest first",
                    finding->choice, finding->choices);
    diag->is_uncertain =
        !finding->headline &&
        (finding->choices > 1 || (finding->first->is_generic && finding->rule->decide));
    if (diag->is_uncertain && finding->rule->decide && finding->choice <= 1)
        diag_detail(diag, "to decide", "%s", finding->rule->decide);
    struct strs others = finding_others(finding);
    /* The scanner stops counting, so no total can be given. */
    bool more = others.count > SUBJECTS_SHOWN;
    others.count = more ? SUBJECTS_SHOWN : others.count;
    if (others.count)
        diag_detail(diag, "also", "%s%s", strs_join(&others, ", "), more ? " and more" : "");
    return diag;
}
