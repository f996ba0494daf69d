/* Tries whether a forked pass gives the bytes of a plain one, with this compiler and these options.
 * The command runs both ways over a sample of ours, which has what a user's first source may lack;
 * and then over that source, which has what our sample may lack. The answer is remembered. */
#ifndef RUN_PAUSE_TEST_H
#define RUN_PAUSE_TEST_H

#include "run/scheduler.h"

/* Zeroed before the first call. */
struct pause_test {
    struct job *plain_sample, *forked_sample, *plain;
};

/* These return false if JOB must wait, and then call again. Else *REFUSAL is the answer. The first
 * is for before a pause, and the second for when a fork has left the job's outputs. */
bool pause_test_allows(struct job *job, struct pause_test *test, struct refusal *refusal);
bool pause_test_confirms(struct job *job, struct pause_test *test, struct refusal *refusal);

/* Whether PASS is the sample's. */
bool pause_test_is_sample(const struct step *pass);

#endif
