/* The journal: a file to which every call appends its steps, one JSON object a line. sycl-cc(5)
 * describes the fields. */
#ifndef JOURNAL_WRITER_H
#define JOURNAL_WRITER_H

#include "base/process.h"
#include "base/reason.h"
#include "cache/miss.h"

enum { JOURNAL_VERSION = 1 };

enum served {
    SERVED_RAN,
    SERVED_HIT,
    SERVED_REMOTE_HIT,
    SERVED_RAN_REMOTELY,
    SERVED_SHARED,
    SERVED_SKIPPED,
    SERVED_FORKED,
    SERVED_COUNT
};

/* What became of one step. */
struct journal_entry {
    const struct step *step;
    const char *id; /* from journal_id; NULL until the step has run or been served */
    struct outcome outcome;
    enum served served;
    bool is_of_empty_pass; /* it was skipped, in this call or in the one that stored it */
    bool has_paused;       /* it was forked from a process that it started itself */
    bool ran_ahead;        /* beside the device pass */
    bool is_interrupted;   /* it still ran when a signal ended the call */
    bool has_broken_image; /* its tool did not notice, and nor would the driver */
    double saved_seconds;  /* by a hit or by sharing: what the step took when it ran */
    uint64_t remote_bytes; /* downloaded */
    double waited_seconds; /* for the remote cache */
    const char *node;      /* on which it ran, or NULL */
    struct miss miss;
    struct refusal declined[SPEEDUP_COUNT];
};

/* Starts journalling, if SETTINGS ask for it, for a call that makes OUTPUT, which may be NULL. */
void journal_open(const struct settings *settings, const char *output);
/* A new id for an entry. */
const char *journal_id(void);
/* Notes in ENTRY that a speed-up was declined, unless REFUSAL is zeroed. */
void journal_decline(struct journal_entry *entry, struct refusal refusal);
/* Call it while the step's inputs exist: it names their kernels. */
void journal_add(const struct journal_entry *entry);
/* For a run of PROGRAM that is no step of a build, such as a probe. */
void journal_add_aside(const char *program, struct outcome outcome);
/* Appends a warning to DIAGS if an entry could not be written. */
void journal_report(struct diags *diags);
const char *served_name(enum served served);

#endif
