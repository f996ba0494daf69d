/* What the processes of a step asked of the system, as the recorder library logged it. */
#ifndef CACHE_ACCESSES_H
#define CACHE_ACCESSES_H

#include "base/str.h"
#include "preload/recorder.h"

/* As `found` of a file that was read: the tool ran on a node, and read a copy. */
enum { FOUND_COPY = 2 };

struct accesses {
    struct VEC(const struct access) list;
    double started;     /* seconds since 1970, of the earliest process; 0 if there was none */
    const char *unseen; /* why the list is not complete, or NULL */
    bool is_sighted;    /* all sightings (sighting.h) are newer than its processes */
};

/* Makes a log for one run of a process, and adds to ENV what has the process write to it. Returns a
 * descriptor for accesses_read, or -1. */
int accesses_record(struct strs *env);
/* The same for a script, from the moment that it becomes PROGRAM. */
int accesses_record_behind(const char *program, struct strs *env);
/* The variables for a LOG that the caller has made, with that of LD_PRELOAD first. The loader
 * writes to files whose names start with LOADER_LOG. */
struct strs accesses_variables(const char *log, const char *loader_log);
/* Adds the log LOG of a process that STARTED then, and closes it. LOG may be -1. */
void accesses_read(struct accesses *accesses, int log, double started);
void accesses_merge(struct accesses *accesses, const struct accesses *more);
struct access *access_new(enum access_kind kind, const char *text);

#endif
