/* Make-style dependency files. */
#ifndef EXEC_DEPFILE_H
#define EXEC_DEPFILE_H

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

/* Replaces PATH with the depfile_merge of the files PARTS, in one step. */
bool depfile_unite(const char *path, const struct strs *parts, const struct strs *hidden);

/* These change the first rule of the depfile at PATH, and keep its time of modification. */
bool depfile_add_part(const char *path, const char *part, const struct strs *hidden);
bool depfile_add(const char *path, const struct strs *files, bool phony);
/* False unless it had a file whose path ends in ENDING. */
bool depfile_remove(const char *path, const char *ending);

#endif
