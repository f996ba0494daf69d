/* The part of this machine's file system that goes to a node with a pass: folders, links and files
 * under their real paths. It only grows, so the passes of a call share the work. */
#ifndef REMOTE_TREE_H
#define REMOTE_TREE_H

#include "base/fs.h"
#include "base/map.h"

enum entry_kind {
    ENTRY_ABSENT,
    ENTRY_FOLDER = 'd',
    ENTRY_LINK = 'l',
    ENTRY_FILE = 'f',
    ENTRY_PROGRAM = 'x', /* a file that may be run */
};

struct entry {
    enum entry_kind kind;
    const char *path;
    const char *value;    /* the target of a link; the digest of a file, which the caller sets */
    struct entry *parent; /* the folder that holds it */
    struct map children;  /* those that were sought, by name */
    struct map listing;   /* the names in it, once many have been sought in vain */
    unsigned misses;
};

/* Adds all that lies on the way from the folder FROM, or from the working folder if that is NULL,
 * to PATH. Returns where it leads, or NULL. A temporary file that was absent is sought again. */
struct entry *tree_add(struct entry *from, const char *path);

/* Three words for each entry, in which a folder comes before what it holds. */
struct strs tree_entries(void);
enum { WORD_KIND, WORD_PATH, WORD_VALUE, WORDS_OF_ENTRY };
bool is_file_entry(const char *const *words);
/* The path of each file among such ENTRIES, by its digest. */
struct map tree_files(const struct strs *entries);

#endif
