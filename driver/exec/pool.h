/* Runs steps side by side, as far as their dependencies and the slots (slots.h) allow. */
#ifndef EXEC_POOL_H
#define EXEC_POOL_H

#include "exec/journal.h"
#include "exec/spool.h"
#include "remote/cache.h"

struct jobs VEC(struct job);

enum job_stage {
    STAGE_NEW,
    STAGE_PARTS,
    STAGE_READY,
    STAGE_ASKING,
    STAGE_AWAY,
    STAGE_HOME,
    STAGE_SKIPPING,
    STAGE_PLAIN,
    STAGE_TO_VERIFY,
    STAGE_VERIFYING,
    STAGE_SETTLING
};

/* A step in a pool. Its result and output are final once it is over. */
struct job {
    struct step *step;
    struct result result;
    struct spool output;
    struct jobs parts; /* the images of a loop, or the devices of a list */
    struct job *whole; /* of which this is a part, or NULL */
    bool over, cancelled;
    bool is_scan;            /* no step of the plan, so its failure is none */
    bool joined;             /* its output was put together from those of its parts */
    bool wrote_broken_image; /* its tool did not notice, and nor would the driver */

    enum job_stage stage; /* run_step's */
    struct process process;
    struct entry *entry;
    struct lookup lookup;
    struct errand *errand;
    struct sharing *sharing;
    struct verification *verification;

    struct pool *pool; /* the pool's */
    struct jobs dependents;
    uint64_t priority;
    size_t serial, waiting;
    bool queued;
    bool slotless; /* it was advanced without a slot, so it must not start a tool here */
};

/* The caller sets the first group of members. One pool runs at a time. */
struct pool {
    const struct settings *settings;
    const char *failures;            /* the folder for failure_record, or NULL */
    const struct jobs *planned;      /* by the index of its step, each job of a plan; or NULL */
    void (*ended)(struct job *job);  /* optional; for each job that was not cancelled */
    void (*tick)(struct pool *pool); /* optional; called at least ten times a second */
    void *owner;

    size_t added, over, running;
    size_t away;            /* jobs on other machines, which hold no slot */
    const char *unwritable; /* a file of our own that could not be written, or NULL */
    struct jobs fresh, heap, slotless, later, exited, sent;
};

struct job *pool_add(struct pool *pool, struct step *step);
/* Adds STEP as a part of WHOLE, which then waits for it. */
struct job *job_add_part(struct job *whole, struct step *step);
/* Makes JOB wait until EARLIER is over. EARLIER must not be over yet. */
void job_after(struct job *job, struct job *earlier);
/* Stops JOB and its parts, or keeps them from starting. A failure cancels nothing by itself. */
void job_cancel(struct job *job);
/* Returns when every job is over. */
void pool_run(struct pool *pool);

#endif
