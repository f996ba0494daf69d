#include "narrow/reports.h"

#include "base/fs.h"
#include "explain/keep.h"
#include "explain/report.h"
#include "kernels/names.h"
#include "kernels/places.h"
#include "narrow/narrow.h"

#include <stdlib.h>
#include <string.h>

static const double STEP_TIMES = 3, MOST_SECONDS = 30;

static const char *target_of(const struct request *request, const struct tool *tool)
{
    VEC_EACH (const struct target, target, &request->targets)
        if (target->family == tool->family)
            return target->word;
    return tool->family ? tool->family->triple : NULL;
}

void reports_narrow(const struct request *request, const struct diags *diags)
{
    double end = clock_seconds() + MOST_SECONDS;
    VEC_EACH (struct diag, diag, diags) {
        const char *folder = map_get(&diag->values, KEPT_FOLDER);
        struct specimen *specimen = folder ? specimen_load(folder, request->settings) : NULL;
        if (!specimen)
            continue;
        struct strs identities = kernel_identities(&specimen->symbols);
        const char *places = places_text(&identities);
        fs_write(path_join(folder, KEPT_PLACES), places, strlen(places));
        const struct rule *rule =
            map_get(&report_catalogue(request->settings)->by_code, diag->code);
        if (!rule || !rule->narrow || !request->settings->of[SET_CHECK].on)
            continue;
        double deadline =
            clock_seconds() + STEP_TIMES * strtod(map_get(&diag->values, STEP_SECONDS), NULL);
        specimen->deadline = deadline < end ? deadline : end;
        struct narrowing narrowing =
            narrow(specimen, map_get(&diag->values, STEP_SIGNATURE), false);
        narrowing_describe(&narrowing, specimen, target_of(request, specimen->tool), diag);
    }
}
