#include "modes/call_out.h"

#include "actions/actions.h"
#include "base/cleanup.h"
#include "base/fs.h"
#include "base/words.h"
#include "call/call.h"
#include "config/handover.h"
#include "explain/report.h"
#include "run/verify.h"
#include "store/outage.h"

#include <stdio.h>

void stop_on_error(const struct request *request)
{
    const struct diag *error = diags_failed(request->diags);
    if (!error)
        return;
    request_add_facts(request, request->diags);
    report_print(request->diags, request->settings);
    cleanup_exit(str_equal(error->code, "usage") ? EXIT_MISUSE : EXIT_PROBLEM);
}

struct strs joined(struct strs program, struct strs args)
{
    struct strs argv = strs_from(&program, 0);
    strs_append(&argv, args);
    return argv;
}

bool announce(const struct request *request, const struct strs *argv)
{
    if (trace_enabled())
        trace("command: %s", words_shell(argv));
    if (request->settings->of[SET_DRY_RUN].on)
        puts(words_shell(argv));
    return !request->settings->of[SET_DRY_RUN].on;
}

void run_or_end(const struct request *request, struct strs argv)
{
    struct call call = call_of(argv, request->settings);
    struct outcome outcome = call_run_plain(&call);
    if (!outcome_ok(outcome))
        process_end_as(outcome);
}

void compile_or_end(const struct request *request, struct strs argv, struct diags *diags)
{
    struct call call = call_of(argv, request->settings);
    const char *output = command_output(call.command);
    call.is_plain = true;
    handover_set(HANDOVER_OUTPUT, output ? path_absolute(output) : NULL);
    if (output)
        cleanup_remove(output, true);
    struct outcome outcome = call_run(&call);
    verify_report(diags);
    outage_report(diags);
    if (outcome_ok(outcome) && !diags_failed(diags))
        return;
    if (outcome_ok(outcome) && output)
        cleanup_remove(output, false);
    report_print(diags, request->settings);
    process_end_as(outcome_ok(outcome) ? (struct outcome){.status = EXIT_PROBLEM} : outcome);
}
