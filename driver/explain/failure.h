/* Explains a failed call from its output and from the records of its failed backend steps. */
#ifndef EXPLAIN_FAILURE_H
#define EXPLAIN_FAILURE_H

#include "config/settings.h"
#include "explain/failed_step.h"

/* The start and the end of what a call printed, in bounded memory; zeroed is empty. */
struct transcript {
    struct buf head;
    char *ring;
    uint64_t ring_total;
};

/* A spool_sink. Both streams go into the one TRANSCRIPT. */
void transcript_add(void *transcript, int fd, const char *data, size_t size);
const char *transcript_text(const struct transcript *transcript);

/* Adds to FAILURES that STEP failed, and keeps its inputs. */
void failure_record(struct failed_steps *failures, const struct step *step, struct outcome outcome,
                    const char *output, const struct settings *settings);
/* Appends to DIAGS what the rules and FAILURES say about the failed compiler command ARGV. VALUES
 * are facts that the output may lack, such as `compiler`. */
void failure_explain(const struct strs *argv, const struct transcript *transcript,
                     const struct failed_steps *failures, const struct map *values,
                     const struct settings *settings, struct diags *diags);

#endif
