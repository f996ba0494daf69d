/* The SYCL device code in one object, library or program. Results live in the arena. */
#ifndef OBJECTS_OBJECT_H
#define OBJECTS_OBJECT_H

#include "objects/binary.h"
#include "objects/bundle.h"

#define RECORD_SECTION ".sycl_cc.targets"

struct object {
    enum binary_kind kind;
    struct bundles bundles; /* what it brings to a SYCL link */
    bool new_driver;        /* compiled with --offload-new-driver */
    bool has_images;        /* it has been through a SYCL link; see linked.h */
    bool has_kernel_table;  /* .tgtsym, which a link keeps; -flto and the new driver write none */
    bool opaque;            /* it has device code in a form that we cannot read */
    bool stripped_bare;     /* of even the sections that GNU strip keeps */
    const char *recorded; /* the targets that its compile recorded (resolve/recorded.h), or NULL */
};

/* False when BYTES are neither ELF nor an -flto object. */
bool object_read(struct object *object, struct view bytes);
/* Visits the symbols of the host code. */
void object_symbols(struct view bytes, symbol_visitor *visit, void *context);
/* Tells the device code of one file from that of another, stripped or not. NULL if it has none. */
const char *object_code_hash(struct view bytes);
/* Whether BYTES are an ELF object with no section of any kind of offloading. */
bool object_is_plain(struct view bytes);
bool object_has_kernels(const struct object *object);
/* The bundles of all the objects that went into a linked file, whether or not they became images.
 */
struct bundles object_compiled_bundles(const struct binary *binary);

#endif
