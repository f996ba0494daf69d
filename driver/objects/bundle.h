/* Device code for one target. Results live in the arena. */
#ifndef OBJECTS_BUNDLE_H
#define OBJECTS_BUNDLE_H

#include "config/family.h"
#include "objects/imports.h"

/* The code for one target in an object, or one finished image. */
struct bundle {
    const char *triple;
    const struct family *family; /* NULL for a target that we do not know */
    const char *arch;            /* the device as an object spells it, or NULL */
    struct strs devices;         /* under the family's names */
    struct strs kernels;         /* mangled */
    struct strs functions;       /* the other symbols that code in an object defines */
    struct imports imports;      /* of a finished image */
    unsigned level;              /* of the instructions in a finished image for a CPU, or 0 */
    bool has_ptx;
    bool finished; /* an image already, which every link keeps */
    bool broken;   /* a finished image that is cut short */
    uint64_t size;
    struct view stored;  /* of a finished image, as long as its file is open */
    uint64_t descriptor; /* of a finished image: the address of what the runtime is given */
};
struct bundles VEC(struct bundle);

/* ID is a triple, or its first part, with an optional device after it. */
struct bundle *bundle_new(const char *id, uint64_t size);
void bundle_add_device(struct bundle *bundle, const char *device);
/* SYMBOL is borrowed. */
void bundle_add_symbol(struct bundle *bundle, const char *symbol);
/* Adds those that the CODE of a bundle defines. */
void bundle_read_symbols(struct bundle *bundle, struct view code);

#endif
