#include "run/shelves.h"

#include "base/digest.h"
#include "config/handover.h"
#include "config/self_test_rules.h"
#include "run/identify.h"
#include "store/http.h"

struct shelf *shelf_of(const struct job *job)
{
    static struct map shelves;
    const struct step *step = job->step;
    const struct action *action = job->identity->may_leave ? job->identity->action : NULL;
    /* A configure check has a random name or folder, so nobody would ask for it again. */
    if (!action || !step_is_built(step) || !store_http(job->scheduler->settings) ||
        handover_get(HANDOVER_SELF_TEST) || is_configure_check(handover_get(HANDOVER_OUTPUT)))
        return NULL;
    const char *source = action->pass                                      ? step->source
                         : step->origin && map_get(&shelves, step->origin) ? step->origin
                                                                           : NULL,
               *owner = source ? source : action->key;
    struct shelf *shelf = map_get(&shelves, owner);
    if (!shelf) {
        struct strs parts = STRS("shelf", action->key);
        map_put(&shelves, owner, shelf = NEW(struct shelf));
        *shelf = (struct shelf){digest_strings(&parts), .is_of_source = source};
    }
    return shelf;
}
