#include "call/inquiry.h"

#include "base/regex.h"
#include "explain/evidence.h"
#include "explain/plain.h"
#include "pass/options.h"
#include "plan/passes.h"
#include "plan/rewrite.h"
#include "run/runners.h"
#include "run/scan.h"

#include <string.h>

static bool host_accepts(struct call *call, const char *source)
{
    struct plan *plan = call_plan(call);
    rewrite_passes(plan);
    VEC_EACH (struct step, pass, &plan->steps) {
        if (pass->kind != STEP_HOST_PASS || !pass->passes || !pass_reads_source(pass) ||
            !str_equal(pass->source, source) || !empty_file())
            continue;
        struct step *step = pass_redirected(pass, "/dev/null", "/dev/null", empty_file());
        step_add_options(step, STRS("-fsyntax-only"));
        step->role = ROLE_HELPER;
        return outcome_ok(run_alone(step, call->settings)->entry.outcome);
    }
    return false;
}

void inquiry_add_facts(struct call *call, struct map *facts)
{
    const struct step *failed = call->failed_step;
    if (!failed)
        return;
    map_put(facts, "step", step_kind_name(failed->kind == STEP_LOOP ? STEP_BACKEND : failed->kind));
    const char *line =
        regex_first("^(.*: error: .*)", plain_text(transcript_text(&call->transcript)));
    const char *place = line ? evidence_place(line) : NULL;
    if (failed->kind == STEP_DEVICE_PASS && place && !str_equal(place, "user") &&
        !strstr(line, "SYCL kernel") && host_accepts(call, failed->source))
        map_put(facts, "host-accepts", "");
}
