/* Whose file a piece of preprocessed text comes from. */
#ifndef PASS_ORIGIN_H
#define PASS_ORIGIN_H

#include "base/fs.h"
#include "plan/step.h"

enum origin {
    ORIGIN_USER,
    ORIGIN_PREDEFINED, /* the compiler's own macros, and those of the command */
    ORIGIN_SYSTEM,     /* a folder that the compiler searches by itself */
    ORIGIN_COMPILER,   /* the headers that it ships */
};

/* A line `# NUMBER "PATH" FLAGS`. */
struct marker {
    size_t line;
    struct view path; /* with its escapes */
    bool enters, leaves;
};

/* False when LINE, which has no line end, is no marker. */
bool marker_read(struct view line, struct marker *marker);
const char *marker_path(struct marker marker);
/* The files that the markers of TEXT name, and that exist. */
struct strs marker_files(struct view text);

/* The folders that PASS searches unasked, with links resolved and a slash at the end. */
struct strs origin_folders(const struct step *pass);
enum origin origin_of(const char *path, const struct strs *folders);

#endif
