/* All that must hold for a file to start and run its kernels, followed to its first broken link. */
#ifndef RUNTIME_CHAIN_H
#define RUNTIME_CHAIN_H

#include "config/settings.h"
#include "runtime/trial.h"

/* Members stay zeroed from the broken link on. */
struct chain {
    const char *path, *kind;
    const struct settings *settings;
    struct loading loading;
    struct libraries files; /* with kernels: the file itself, extensions, and needed libraries */
    struct strs left_out;   /* libraries that choose their kernels by the device */
    struct batches batches;
    struct likeness likeness;
    const char *wanted_type; /* the only type of device that the program asks for, or NULL */
    struct machine machine;  /* whose `chosen` is the device that the program would take */
    struct diags diags;      /* with an error if a link is broken */
};

/* Spends about SECONDS on the devices; with 0, as long as it takes. */
struct chain *chain_follow(const char *path, double seconds, const struct settings *settings);

#endif
