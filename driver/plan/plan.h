/* The plan is the list of steps that the compiler would run, read from its -### output. Nothing in
 * plan/ starts a process or writes a file. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "base/reason.h"
#include "plan/step.h"

/* A depfile that the driver would let each pass overwrite. */
struct depfile_parts {
    const char *path;
    struct strs parts; /* each pass's own; the last is the one that the driver would have left */
    size_t unfinished;
    bool has_phony_rules; /* -MP */
};

struct plan {
    /* The caller sets these. */
    const char *temp_prefix;   /* what the path of each of the driver's temp files starts with */
    struct strs sources;       /* of the command */
    const char *host_compiler; /* of -fsycl-host-compiler, or NULL */
    const char *folder;        /* the working folder; with NULL, no names are pinned */
    struct strs arguments;     /* of the command */
    const char *output;        /* of the command, or NULL */
    bool has_script;           /* the command makes the driver write a linker script */
    bool verbose;              /* the command has -v, so the driver shows its banner and each job */
    bool whole_depfiles;       /* the `depfile` setting */

    struct steps steps;
    struct buf messages;    /* the driver's own warnings */
    struct refusal refusal; /* the first reason why only the driver can run it */
};

/* After a refusal, PLAN still holds the steps that could be read. */
void plan_read(struct plan *plan, const char *text);
void plan_refuse(struct plan *plan, enum reason reason, const char *detail);
/* Applies the rewrites of rewrite.h and then plan_connect, unless one of them refuses. */
void plan_prepare(struct plan *plan);
/* Joins each file to its writer and its readers, and sets `earlier`, `priority` and the triples
 * that follow from those. */
void plan_connect(struct plan *plan);

#endif
