/* What the objects and archives on a link line hold. */
#ifndef OBJECTS_INPUTS_H
#define OBJECTS_INPUTS_H

#include "base/diag.h"
#include "parse/command.h"

struct link_inputs {
    struct vec objects;   /* of struct link_object: those with device code, archive members too */
    bool has_device_code; /* something was compiled with -fsycl */
    bool has_linked_code; /* an input is the result of -fsycl-link */
    bool needs_cxx;       /* something refers to the C++ runtime */
};

/* Unreadable and foreign files are left for the linker to judge. */
struct link_inputs *inputs_scan(const struct command *command);

#endif
