/* The libraries that the loader would take for a file. The file itself is never run. */
#ifndef RUNTIME_LOADER_H
#define RUNTIME_LOADER_H

#include "base/diag.h"
#include "base/schema.h"

struct loading {
    struct table libraries; /* the path of each, by soname; NULL for one that is not found */
    struct strs
        inherited; /* folders of a DT_RPATH, which libraries that are opened later search too */
};

/* How a library gets into a process. Zeroed, it is a program, or is loaded by one that adds
 * nothing. */
struct host {
    const char *program; /* that opens it, or NULL */
    struct strs earlier; /* libraries that are loaded before it */
    struct strs folders; /* searched as if they were that program's run path */
};

/* What would keep PATH from loading goes to DIAGS. */
void loading_add(struct loading *loading, const char *path, const struct host *host,
                 struct diags *diags);
/* The path of libsycl, or NULL. */
const char *loading_runtime(const struct loading *loading);
/* The sonames that the file at PATH names itself. */
struct strs needed_by(const char *path);

/* The path of the library whose soname starts with STEM and ".so", or NULL. */
const char *loading_find(const struct loading *loading, const char *stem);

/* Adds an error for a library that is there in two releases. */
void loading_check_releases(const struct loading *loading, struct diags *diags);

/* The diagnostic for a library that lacks this VERSION of its symbols. */
const char *code_for_version(const char *version);

/* The oneAPI release that has the libsycl with this SONAME, or NULL. */
const char *release_of_soname(const char *soname);

#endif
