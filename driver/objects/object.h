/* The SYCL device code in one object, library or program. Results live in the arena. */
#ifndef OBJECTS_OBJECT_H
#define OBJECTS_OBJECT_H

#include "config/family.h"
#include "objects/binary.h"

/* The code for one target in an object, or one finished image. */
struct bundle {
    const char *triple;
    const struct family *family; /* NULL for a target that we do not know */
    const char *arch;            /* the device as an object spells it, or NULL */
    struct vec devices;          /* under the family's names */
    struct vec kernels;          /* mangled */
    bool has_kernels;            /* even where their names cannot be read */
    bool has_ptx;
    uint64_t size;
};

struct object {
    enum binary_kind kind;
    struct vec bundles; /* of struct bundle: the code that a link has yet to finish */
    bool new_driver;    /* compiled with --offload-new-driver */
    bool has_images;    /* finished ones; see linked.h */
};

/* False when BYTES are neither ELF nor an -flto object. */
bool object_read(struct object *object, struct view bytes);
/* Visits the symbols of the host code. */
void object_symbols(struct view bytes, symbol_visitor *visit, void *context);
bool object_has_kernels(const struct object *object);
/* The kernels of all the objects that went into a linked file, whether or not they got an image. */
struct vec object_compiled_kernels(const struct binary *binary);

/* ID is a triple, or its first part, with an optional device after it. */
struct bundle *bundle_new(const char *id, uint64_t size);
void bundle_add_device(struct bundle *bundle, const char *device);

#endif
