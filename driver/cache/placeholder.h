/* Placeholders stand for paths that differ between two runs of one action. */
#ifndef CACHE_PLACEHOLDER_H
#define CACHE_PLACEHOLDER_H

#include "base/map.h"
#include "base/str.h"

/* What each placeholder stands for in this run. Zeroed is empty. */
struct bindings {
    struct strs files;
    struct map by_file;
    struct strs folders; /* the first is the folder of temporary files */
};

/* The folder below which the files of this call are temporary; "" without one. */
const char *temporary_root(void);
bool is_temporary(const char *path);
/* Only an absolute path that the compiler prints as it is, in messages and in depfiles, may stand
 * in for another. */
bool may_have_placeholder(const char *folder);

/* Returns the placeholder of the file PATH, which is added if it is new. */
const char *bindings_add(struct bindings *bindings, const char *path);
/* A copy, for text in which paths are spelt by SPELL. That may be NULL. */
struct bindings bindings_spelt(const struct bindings *bindings, const char *(*spell)(const char *));

/* TEXT with no placeholders in it. */
const char *as_literal(const char *text);
/* TEXT with placeholders for the temporary files, and for their folder. */
const char *with_file_placeholders(const struct bindings *bindings, const char *text);
/* The same with the other folders too, wherever a path starts in one. */
const char *with_all_placeholders(const struct bindings *bindings, const char *text);
/* The innermost folder that holds PATH, but for that of temporary files; or NULL. */
const char *innermost_folder(const struct bindings *bindings, const char *path);
/* PATH with a placeholder for the innermost folder that holds it. */
const char *with_folder_placeholder(const struct bindings *bindings, const char *path);
/* The inverse of all these. NULL if TEXT has a placeholder that is not bound. */
const char *with_paths(const struct bindings *bindings, const char *text);
/* For people: with placeholders in braces. */
const char *placeholders_shown(const char *text);

/* The existing temporary files that TEXT names. Tools hand each other such lists. */
struct strs temporary_files_in(const char *text);

#endif
