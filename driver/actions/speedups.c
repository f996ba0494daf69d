#include "actions/speedups.h"

#include "actions/proof.h"
#include "base/reason.h"
#include "call/call.h"
#include "call/graph.h"
#include "config/layout.h"
#include "pass/options.h"
#include "plan/plan.h"
#include "plan/step.h"
#include "run/self_test.h"
#include "store/local.h"

static void add(struct speedups *speedups, const char *name, const char *title, struct refusal why)
{
    struct speedup_status *status = NEW(struct speedup_status);
    *status = (struct speedup_status){name, title, why.reason ? refusal_text(why) : NULL};
    vec_push(&speedups->list, status);
}

static struct refusal examine_passes(struct speedups *speedups, const struct call *call,
                                     const struct plan *plan)
{
    if (!call->settings->of[SET_SHARE_PASSES].on)
        return REFUSAL(SHARE_OFF, NULL);
    VEC_EACH (const struct step, pass, &plan->steps) {
        if (pass->kind != STEP_DEVICE_PASS)
            continue;
        if (!pass->passes || !pass_is_ordinary(pass))
            break;
        proof_progress("trying the compiler's passes");
        speedups->front_end_digest =
            self_test_run(call->argv.items[0], pass->argv.items[0], true, call->settings).digest;
        proof_progress(NULL);
        return self_test_allows(pass, call->settings);
    }
    return REFUSAL(SHARE_PASS, NULL);
}

struct speedups speedups_examine(const struct compiler *compiler, const struct settings *settings)
{
    struct speedups speedups = {0};
    struct strs argv = STRS(compiler->cxx, "-fsycl", alike_targets_option(), "-c",
                            data_path("configs/doctor.cpp"), "-o", "doctor.o");
    struct call call = call_of(argv, settings);
    struct plan *plan = call_plan(&call);
    plan_prepare(plan);
    struct refusal graph = !settings->of[SET_GRAPH].on ? REFUSAL(GRAPH_OFF, NULL)
                           : plan->refusal.reason      ? plan->refusal
                                                       : graph_script_refusal(&call);
    add(&speedups, "graph", "steps run side by side", graph);
    add(&speedups, "share-passes", "device passes are shared and skipped",
        graph.reason ? REFUSAL(SHARE_NO_GRAPH, NULL) : examine_passes(&speedups, &call, plan));
    add(&speedups, "cache", "passes and the steps of a link are cached",
        REFUSAL(!settings->of[SET_CACHE].on ? CACHE_OFF
                : !store_local(settings)    ? CACHE_NO_FOLDER
                                            : NO_REASON,
                NULL));
    return speedups;
}
