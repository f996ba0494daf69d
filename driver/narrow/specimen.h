/* A failed step whose inputs were kept (explain/keep.h), and runs of it with changes. Results live
 * in the arena, and their files in the temp folder. */
#ifndef NARROW_SPECIMEN_H
#define NARROW_SPECIMEN_H

#include "config/settings.h"
#include "explain/failed_step.h"

struct specimen {
    const struct tool *tool;
    const struct settings *settings;
    const char *folder;
    struct strs argv;
    const char *input;    /* the file with the kernels, or NULL */
    struct strs symbols;  /* of those */
    double deadline;      /* by clock_seconds; 0 for none */
    struct table modules; /* for bitcode, once it has been split: the file of each symbol */
};

/* A command that differs from the specimen's. */
struct variant {
    struct strs argv; /* none if the change does not apply */
    const char *input;
};

/* NULL if FOLDER holds no kept step. */
struct specimen *specimen_load(const char *folder, const struct settings *settings);

/* With only the kernels of these IDENTITIES. */
struct variant variant_with_only(struct specimen *specimen, const struct strs *identities);
struct variant variant_changed(struct variant base, const struct experiment *experiment);
struct variant variant_for_device(const struct specimen *specimen, struct variant base,
                                  const char *device);

/* NULL if the time ran out. */
const struct failed_step *variant_run(const struct specimen *specimen, struct variant variant);

#endif
