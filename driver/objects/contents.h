/* All that one file holds, summed up by target. Results live in the arena. */
#ifndef OBJECTS_CONTENTS_H
#define OBJECTS_CONTENTS_H

#include "base/diag.h"
#include "objects/object.h"

/* Strings without repeats, in the order in which they came. */
struct names {
    struct strs list;
    struct map seen;
};

struct kernel {
    const char *symbol, *identity; /* mangled; see kernel_identity */
    struct bundles images;         /* in an object, the bundles that can become images */
    struct bundles compiled;       /* of a linked file: the bundles that its objects had it in */
    bool named;                    /* by the host code, which can therefore launch it */
};

struct kernels VEC(struct kernel);

struct target_contents {
    const char *name;
    const struct family *family; /* or NULL */
    struct names devices;
    struct names kernels;   /* their identities */
    struct bundles bundles; /* one for each image */
    uint64_t size;
    bool has_ptx;
    bool lacks_devices; /* some of its kernels are in code that names no device */
};

struct contents {
    const char *name, *kind;
    struct VEC(struct target_contents) targets;
    struct VEC(struct contents) members; /* those of an archive that have device code */
    struct names kernels;                /* of all targets */
    struct kernels index;                /* those, and the ones that have no image */
    struct map by_symbol;
    struct bundles compiled;      /* of a linked file: those of all its objects */
    struct strs needed, run_path; /* of a linked file */
    struct strs code_hashes;      /* for places_recall */
    const char *unlisted;         /* why its kernels cannot all be listed, or NULL */
    struct names libraries;       /* the SYCL and oneMKL ones that it needs */
    bool needs_link, new_driver, has_kernel_table;
};

/* The entry for SYMBOL, which is added if need be. */
struct kernel *contents_kernel(struct contents *contents, const char *symbol);
/* The identities of the kernels that have no image. */
struct strs contents_lost(const struct contents *contents);

/* NULL, with an error in DIAGS, for a file that cannot be read. */
struct contents *contents_read(const char *path, struct diags *diags);
/* The same for the BYTES of that file. */
struct contents *contents_parse(const char *path, struct view bytes, struct diags *diags);

#endif
