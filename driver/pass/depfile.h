/* Make-style dependency files. */
#ifndef PASS_DEPFILE_H
#define PASS_DEPFILE_H

#include "base/map.h"
#include "base/str.h"

/* Names are kept as make spells them. Zeroed is empty. */
struct depfile {
    const char *targets; /* of the first rule */
    struct strs files;   /* its prerequisites */
    struct strs rules;   /* the lines after it */
    struct map seen;
};

/* Adds what is new in TEXT, but for files whose paths start with one of HIDDEN. The first text
 * names the targets. False when TEXT has no rule. */
bool depfile_merge(struct depfile *depfile, const char *text, const struct strs *hidden);
/* With PHONY each of FILES gets an empty rule. */
void depfile_add_files(struct depfile *depfile, const struct strs *files, bool phony);
const char *depfile_text(const struct depfile *depfile);

/* PATH as make spells it. */
const char *depfile_escape(const char *path);

struct depfile_sources {
    struct strs parts;  /* depfiles, such as each pass's own */
    struct strs hidden; /* see depfile_merge */
    struct strs files;  /* to add */
    bool has_phony_rules;
};

/* The one way in which we write a depfile: replaces PATH with the union of SOURCES, in one step. If
 * PATH is among the parts, it keeps its time of modification. */
bool depfile_unite(const char *path, const struct depfile_sources *sources);
/* The same, to add FILES to an existing one. */
bool depfile_add(const char *path, const struct strs *files, bool phony);

#endif
