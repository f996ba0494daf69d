/* Whether a compiler gives equal bytes where we would share or skip a pass. It is tried once, by
 * compiling shipped sources under `verify`, and the answer is remembered for that very front end.
 */
#ifndef RUN_SELF_TEST_H
#define RUN_SELF_TEST_H

#include "base/reason.h"
#include "config/settings.h"
#include "run/scheduler.h"

enum self_test_state { SELF_TEST_UNTRIED, SELF_TEST_PASSED, SELF_TEST_FAILED };

struct self_test {
    enum self_test_state state;
    const char *digest;  /* of the front end's program; NULL if it cannot be identified */
    const char *why;     /* it failed */
    struct strs options; /* that it passed with, beyond those that parse/cc1.c knows */
};

/* Why PASS may be neither shared nor skipped, going by its front end and its options. */
struct refusal self_test_allows(const struct step *pass, const struct settings *settings);

/* Makes the probes on which that depends, for job_await_probes. */
void self_test_ask(const struct job *job);

/* What is known of FRONT_END, which the driver COMPILER runs. Runs the test if it is due, unless
 * another call is doing so and WAIT is false. */
struct self_test self_test_run(const char *compiler, const char *front_end, bool wait,
                               const struct settings *settings);

/* Whether a compile with PASS is one that may be delayed by the test. */
bool self_test_is_welcome(const struct step *pass, const char *output, double pass_seconds);

#endif
