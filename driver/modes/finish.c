#include "modes/finish.h"

#include "base/cleanup.h"
#include "call/depfiles.h"
#include "call/inquiry.h"
#include "call/kernel_places.h"
#include "call/link_depfile.h"
#include "config/handover.h"
#include "explain/report.h"
#include "journal/writer.h"
#include "kernels/places.h"
#include "modes/call_out.h"
#include "narrow/reports.h"
#include "resolve/build_state.h"
#include "resolve/recorded.h"
#include "run/verify.h"
#include "store/outage.h"
#include "verify/definitions.h"
#include "verify/verdict.h"

#include <unistd.h>

/* Otherwise the next run of the build would take them for done. */
static void remove_files(struct strs paths)
{
    STR_EACH (path, &paths)
        if (fs_is_file(path))
            unlink(path);
}

static void after_success(const struct request *request, const struct link_inputs *inputs,
                          struct call *call, struct diags *diags)
{
    struct strs objects = command_objects(request->command);
    depfiles_complete(call, diags);
    if (inputs)
        link_depfile_mend(&inputs->line);
    recorded_write(request, &objects, diags);
    kernel_places_keep(call);
    if (diags_failed(diags))
        remove_files(objects);
    if (inputs)
        verdict_on_link(request, inputs, true, call->ran_as_graph, diags);
}

void run_and_finish(const struct request *request, const struct link_inputs *inputs,
                    struct call *call)
{
    const char *output = command_output(request->command);
    /* Build tools cannot see a profile, so they must be told which files it came from. */
    if (request->settings->of[SET_DEPFILE].on)
        call->dependencies = build_dependencies(request);
    strs_append(&call->dependencies, STRS(request->cache_guard));
    handover_set(HANDOVER_OUTPUT, output ? path_absolute(output) : NULL);
    if (output)
        cleanup_remove(output, true);

    if (inputs)
        places_recall(&inputs->code_hashes, NULL, request->settings);
    struct outcome outcome = call_run(call);
    struct diags diags = {0};
    verify_report(&diags);
    if (outcome_ok(outcome) && diags_failed(&diags)) {
        remove_files(joined(command_objects(request->command), STRS(output)));
        outcome.status = 1;
    } else if (outcome_ok(outcome)) {
        after_success(request, inputs, call, &diags);
        outcome.status = diags_failed(&diags) ? 1 : 0;
    } else {
        struct map values = request_facts(request);
        inquiry_add_facts(call, &values);
        failure_explain(&call->argv, &call->transcript, &call->failures, &values, request->settings,
                        &diags);
        reports_narrow(request, &diags);
    }
    if (inputs)
        definitions_look_up(inputs, command_sources(request->command).count, &diags);
    vec_append(&diags, request->diags);
    outage_report(&diags);
    journal_report(&diags);
    request_add_facts(request, &diags);
    report_print(&diags, request->settings);
    process_end_as(outcome);
}
