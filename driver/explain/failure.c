#include "explain/failure.h"

#include "explain/failed_step.h"
#include "explain/report.h"
#include "explain/scan.h"

enum { GROUPS_EXAMINED = 64, GROUPS_SHOWN = 4 };

/* Steps that failed alike. */
struct group {
    struct failed_steps steps;     /* one with a kept input comes first */
    const struct finding *finding; /* NULL: no known cause */
};
struct groups VEC(struct group);

struct inquiry {
    const struct catalogue *catalogue;
    const struct strs *command;
    const struct map *facts;
    struct findings findings; /* in the whole output */
    struct groups groups;
};

static struct findings scan_text(const struct inquiry *inquiry, const char *text)
{
    struct scanner *scanner = scanner_new(inquiry->catalogue);
    scanner_note(scanner, inquiry->command, inquiry->facts);
    scanner_feed(scanner, text, strlen(text));
    return scanner_finish(scanner);
}

static struct groups group_by_signature(struct failed_steps steps)
{
    struct groups groups = {0};
    struct map by_signature = {0};
    VEC_EACH (struct failed_step, failed, &steps) {
        struct group *group = map_get(&by_signature, failed->signature);
        if (!group) {
            map_put(&by_signature, failed->signature, group = NEW(struct group));
            vec_push(&groups, group);
        }
        vec_push(&group->steps, failed);
        if (*failed->reproduce) {
            group->steps.items[group->steps.count - 1] = group->steps.items[0];
            group->steps.items[0] = failed;
        }
    }
    return groups;
}

static bool is_cause(const struct finding *finding)
{
    return finding->rule->severity == SEVERITY_ERROR && !finding->rule->last_resort;
}

static const struct finding *cause_of(const struct inquiry *inquiry,
                                      const struct failed_step *failed)
{
    struct findings findings = scan_text(inquiry, failed_step_log(failed));
    VEC_EACH (const struct finding, finding, &findings)
        if (is_cause(finding) && !findings_hide(&inquiry->findings, finding->rule->code))
            return finding;
    return NULL;
}

static struct group *group_with(const struct groups *groups, const struct rule *rule)
{
    VEC_EACH (struct group, group, groups)
        if (group->finding && group->finding->rule == rule)
            return group;
    return NULL;
}

/* One cause in one tool is one report, whatever sizes and names the messages hold. */
static bool merge(const struct groups *groups, const struct group *group)
{
    struct group *same = group->finding ? group_with(groups, group->finding->rule) : NULL;
    if (!same ||
        !str_equal(same->steps.items[0]->step->tool->name, group->steps.items[0]->step->tool->name))
        return false;
    vec_append(&same->steps, &group->steps);
    return true;
}

static void examine_steps(struct inquiry *inquiry, struct failed_steps steps)
{
    struct groups groups = group_by_signature(steps);
    VEC_EACH (struct group, group, &groups) {
        if (group_at < GROUPS_EXAMINED)
            group->finding = cause_of(inquiry, group->steps.items[0]);
        if (!merge(&inquiry->groups, group))
            vec_push(&inquiry->groups, group);
    }
    /* A rule may need lines that another step printed. With one failure there is no doubt whose
     * cause it is. */
    struct group *only = inquiry->groups.count == 1 ? inquiry->groups.items[0] : NULL;
    VEC_EACH (const struct finding, finding, &inquiry->findings)
        if (only && !only->finding && is_cause(finding))
            only->finding = finding;
}

static struct diag *group_diag(const struct group *group)
{
    struct diag *diag = NEW(struct diag);
    diag->code = FALLBACK_CODE;
    if (group->finding) {
        /* The report lists the kernels of all the steps itself. */
        struct finding finding = *group->finding;
        if (map_get(&finding.first->captures, "kernel") == finding.first->subject)
            finding.subjects.count = 0;
        diag = finding_diag(&finding);
    }
    failed_steps_describe(&group->steps, diag);
    return diag;
}

static struct diags conclude(const struct inquiry *inquiry)
{
    struct diags diags = {0};
    size_t untold = 0;
    VEC_EACH (const struct group, group, &inquiry->groups) {
        if (group_at < GROUPS_SHOWN)
            vec_push(&diags, group_diag(group));
        else
            untold += group->steps.count;
    }
    VEC_EACH (const struct finding, finding, &inquiry->findings) {
        /* A headline means that a stand-in has printed this report already. */
        bool told = finding->headline || group_with(&inquiry->groups, finding->rule) ||
                    (inquiry->groups.count && finding->rule->last_resort);
        if (!told)
            vec_push(&diags, finding_diag(finding));
    }
    if (untold)
        diag_error(&diags, FALLBACK_CODE, "failed in other ways, as shown above: %zu more image%s",
                   untold, untold > 1 ? "s" : "")
            ->severity = SEVERITY_NOTE;
    return diags;
}

void failure_explain(const struct strs *argv, const struct transcript *transcript,
                     const struct failed_steps *failures, const struct map *values,
                     const struct settings *settings, struct diags *diags)
{
    struct inquiry inquiry = {report_catalogue(settings), argv, values, {0}, {0}};
    inquiry.findings = scan_text(&inquiry, transcript_text(transcript));
    examine_steps(&inquiry, *failures);
    struct diags found = conclude(&inquiry);
    VEC_EACH (struct diag, diag, &found) {
        map_merge(&diag->values, values);
        vec_push(diags, diag);
    }
}
