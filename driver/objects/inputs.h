/* What the objects and archives on a link line hold. Results live in the arena. */
#ifndef OBJECTS_INPUTS_H
#define OBJECTS_INPUTS_H

#include "base/diag.h"
#include "objects/linkline.h"
#include "objects/object.h"

/* Why the compiler will not find the device code of an object that the linker does read. */
enum oversight {
    SEEN,
    UNSEEN_IN_LINKER_OPTION,
    UNSEEN_SUFFIX,
    UNSEEN_FOLDER,
    UNSEEN_THIN_MEMBER,
    UNSEEN_IN_SCRIPT
};

struct link_object {
    const char *name;       /* "a.o" or "libb.a(b.o)" */
    const char *archive;    /* the path of its archive, or NULL */
    bool certain;           /* to be linked in, which a member of an archive may not be */
    struct strs host_names; /* of a certain one: see linked_host_names */
    enum oversight oversight;
    struct object code;
};
struct link_objects VEC(struct link_object);

struct link_inputs {
    struct link_objects objects; /* those with device code, archive members too */
    bool has_device_code;        /* something was compiled with -fsycl */
    bool has_linked_code;        /* results of -fsycl-link or -r hold every kernel already */
    bool needs_cxx;              /* something refers to the C++ runtime */
    bool needs_sycl;             /* something refers to the SYCL runtime */
    bool has_unread_files; /* such as an intricate linker script, which may bring in more objects */
    bool has_library_images; /* a shared library among them has device images */
    bool has_sycl_library;   /* one of them needs libsycl */
    struct strs records;     /* the distinct `recorded` of the objects that count */
    struct strs code_hashes; /* of the objects that have kernels, for places_recall */
    struct link_line line;
};

/* Unreadable and foreign files are left for the linker to judge. */
struct link_inputs *inputs_scan(const struct command *command);

#endif
