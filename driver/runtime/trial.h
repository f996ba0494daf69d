/* Has each device's driver take the images that the runtime would choose for it. */
#ifndef RUNTIME_TRIAL_H
#define RUNTIME_TRIAL_H

#include "runtime/devices.h"

/* Kernels that have the same images, so that one of them stands for all. */
struct batch {
    const struct contents *file;
    struct kernels kernels;
    uint64_t size; /* of its largest image */
    size_t turn;
};
struct batches VEC(struct batch);

enum verdict {
    VERDICT_RUNS,      /* as far as the time allowed */
    VERDICT_PRESUMED,  /* by our tables, since this runtime cannot be asked to build */
    VERDICT_NO_IMAGE,  /* for some kernel */
    VERDICT_UNFIT,     /* a kernel of the program's own needs what the device lacks */
    VERDICT_REFUSED,   /* the driver failed or crashed */
    VERDICT_UNCHECKED, /* too little could be tried */
};

struct trial {
    enum verdict verdict;
    struct twin *twin; /* NULL if none ran */
    struct batches imageless, unfit;
    size_t built, buildable;  /* batches */
    const struct batch *last; /* the one that the driver did not finish, or NULL */
};

/* The kernels of FILES, in the order in which to try them. */
struct batches batches_of(const struct libraries *files);
size_t batches_kernel_count(const struct batches *batches);

/* Gives each device of MACHINE its trial, side by side, within SECONDS unless that is 0. */
void trials_run(const struct machine *machine, const struct likeness *likeness,
                const struct batches *batches, double seconds);
bool trial_passed(const struct trial *trial);

#endif
