/* Runs steps side by side, as far as their order and the slots (slots.h) allow. It knows no
 * feature: each job goes down a chain of runners until one gives its result, and back up through
 * those that passed. runners.h has the chains. */
#ifndef RUN_SCHEDULER_H
#define RUN_SCHEDULER_H

#include "explain/failed_step.h"
#include "journal/writer.h"
#include "run/spool.h"

enum job_state {
    JOB_WAITING, /* for other jobs, or to try again */
    JOB_READY,   /* for the scheduler's attention, or for a slot */
    JOB_RUNNING,
    JOB_DONE,
};

enum progress {
    PROGRESS_PASS, /* on to the next runner */
    PROGRESS_WAIT, /* call again, once what the runner has asked for has happened */
    PROGRESS_DONE, /* the job has its outcome, its output and its files */
};

struct identity;
struct job;
struct standins;

/* Any member may be NULL. STATE is the runner's own for this job: STATE_SIZE bytes, first zeroed.
 */
struct runner {
    size_t state_size;
    enum progress (*start)(struct job *job, void *state);
    /* In place of `start`, for a job that was cancelled while it waited here. */
    void (*cancel)(struct job *job, void *state);
    /* On the way back, if `start` passed. PROGRESS_DONE means the same as PROGRESS_PASS. */
    enum progress (*finish)(struct job *job, void *state);
    /* For all jobs: before the scheduler sleeps, and when it has run the last. */
    void (*poll)(void);
    void (*close)(void);
};

/* Ends with NULL. Its last runner never passes. */
typedef const struct runner *const *chain;

struct jobs VEC(struct job);

/* Its first group of members is final once it is done. */
struct job {
    struct step *step;
    struct journal_entry entry; /* the outcome, and how it was reached */
    struct spool output;
    struct identity *identity; /* run/identify.h; NULL if it has none */
    struct accesses accesses;  /* of all that ran for its result */
    struct jobs parts;         /* such as its images or devices; they do not outlive it */
    struct job *whole;         /* of which it is a part, or NULL */

    enum job_state state;
    bool is_cancelled;
    struct scheduler *scheduler;
    void (*on_done)(struct job *job); /* optional; not called for a cancelled job */
    struct schedule *schedule;        /* the scheduler's own */
};

/* The caller sets the first group of members. */
struct scheduler {
    const struct settings *settings;
    chain runners;
    struct failed_steps *failures;             /* gets the backend steps that fail; or NULL */
    const struct standins *standins;           /* for a step that starts tools itself; or NULL */
    void (*tick)(struct scheduler *scheduler); /* optional; at least ten times a second */
    void *owner;

    size_t added, done, with_slot, without_slot;
    const char *unwritable; /* a file of our own that could not be written, or NULL */
    struct jobs due, slot_queue, retries, exited;
};

/* With NULL for RUNNERS, the job takes the scheduler's. */
struct job *scheduler_add(struct scheduler *scheduler, struct step *step, chain runners);
/* Returns when every job is done. */
void scheduler_run(struct scheduler *scheduler);

/* Adds STEP as a part of WHOLE, which waits for it. */
struct job *job_add_part(struct job *whole, struct step *step);
/* Stops JOB and its parts, or keeps them from starting. A failure cancels nothing by itself. */
void job_cancel(struct job *job);

/* The one that JOB runs now, or NULL. */
const struct process *job_process(const struct job *job);

/* What a runner can ask for before it returns PROGRESS_WAIT. */

/* Returns whether OTHER is done; if not, JOB now waits for it. */
bool job_await(struct job *job, struct job *other);
/* Returns whether JOB has a slot; if not, it now waits for one. It keeps the slot only for a
 * process that it starts at once. */
bool job_await_slot(struct job *job);
/* Starts PROCESS, whose owner becomes JOB. Without an on_output, it prints into the job's output.
 */
void job_run(struct job *job, struct process *process);
/* For something that sends us no event: the runner is called again in a moment. */
void job_retry(struct job *job);

#endif
