/* Turns the accesses of a step that has just run into the dependencies of its result. */
#ifndef CACHE_AUDIT_H
#define CACHE_AUDIT_H

#include "base/fs.h"
#include "base/reason.h"
#include "cache/dependency.h"

/* A bit for each folder of an action. */
typedef uint64_t folder_set;

struct audit {
    struct dependencies dependencies;
    struct map seen;     /* for dependency_add */
    struct strs written; /* the files that it left */
    folder_set in_text;  /* those whose paths may stand in the text that a pass has read */
    folder_set in_path_lines;
    folder_set with_code;   /* those that hold a file which can ask for its name */
    folder_set tails_seen;  /* those whose relocation_tail was in the program's text, or in a path
                               that it sought */
    bool moves_columns;     /* one of those lines does, as path_lines.h says */
    bool has_absolute_line; /* in a file that it read, as source_text.h judges */
    bool asked_for_terminal;
    bool has_seen_machine; /* through its `machine-files` */
};

/* Refuses if the accesses are not all that the step did, or no longer hold. */
struct refusal audit_accesses(struct audit *audit, const struct accesses *accesses,
                              const struct action *action, const struct settings *settings);

/* Whether we set the variable NAME for each step ourselves. */
bool is_own_variable(const char *name);
/* OpenMP names a target region after the inode of its file, which is no dependency. */
bool output_names_inode(struct view bytes);

#endif
