/* Finds by experiment which kernel fails a backend step, and which change cures it. */
#ifndef NARROW_NARROW_H
#define NARROW_NARROW_H

#include "narrow/specimen.h"

struct narrowing {
    const struct failed_step *failure; /* as it was last seen; NULL if no run failed */
    struct variant smallest;           /* that fails so */
    struct strs kernels;               /* the identities in that */
    size_t kernel_count;               /* at the start */
    bool others_fail;                  /* so do kernels that were left out */
    bool passes_now;                   /* unchanged */
    bool is_cut_short;                 /* by the deadline */
    const struct experiment *cure;     /* or NULL */
    struct strs good_devices, bad_devices;
    size_t runs;
};

/* SIGNATURE is that of the failure, or NULL to run the specimen for it. With SHOWS_PROGRESS, each
 * run gets a line on stderr. */
struct narrowing narrow(struct specimen *specimen, const char *signature, bool shows_progress);

/* Adds what was found to DIAG. TARGET is the word of -fsycl-targets, for the curing flag. */
void narrowing_describe(const struct narrowing *narrowing, const struct specimen *specimen,
                        const char *target, struct diag *diag);

#endif
