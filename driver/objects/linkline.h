/* The files that the linker will read for a command. */
#ifndef OBJECTS_LINKLINE_H
#define OBJECTS_LINKLINE_H

#include "parse/command.h"

struct link_file {
    const char *path;
    bool whole;      /* under --whole-archive */
    bool direct;     /* an input of the compiler's own, not one inside -Wl */
    bool in_script;  /* only a linker script names it */
    bool unsearched; /* an -l in a folder that only the linker searches */
};
struct link_files VEC(struct link_file);

struct link_line {
    struct link_files files; /* in order, with each -l that was found */
    struct strs folders;     /* that the linker searches */
    const char *depfile;     /* that the linker writes, or NULL */
    bool may_omit; /* an option may make the linker leave out an object, or some of its code */
};

struct link_line link_line(const struct command *command);

#endif
