/* Ties a result to folders of its action, so that it serves only where they have the same paths.
 * relocation.h says when a pass needs that. */
#ifndef CACHE_TIES_H
#define CACHE_TIES_H

#include "cache/audit.h"

#define ALL_FOLDERS UINT64_MAX

/* The folders of ACTION that NAMES finds in BYTES. */
folder_set folders_where(bool (*names)(struct view bytes, const char *folder), struct view bytes,
                         const struct action *action);
/* Those that BYTES or TEXT may name. TEXT may be NULL. */
folder_set folders_in(struct view bytes, const struct action *action);
folder_set folders_in_text(const char *text, const struct action *action);
/* The innermost one that holds PATH. */
folder_set folder_holding(const char *path, const struct action *action);
/* Those AMONG some whose relocation_tail is in TEXT; and those whose tail the pass could have used.
 */
folder_set tails_in_text(const char *text, folder_set among, const struct action *action);
folder_set tails_in_use(const struct audit *audit, const struct action *action);

/* Ties it to each such tail that is that of one of FOLDERS, or that BYTES hold. */
void tie_to_tails(struct audit *audit, const struct action *action, folder_set folders,
                  struct view bytes);
void tie_to(struct audit *audit, const struct action *action, folder_set folders);
/* For a result that shows offsets into the text: ties it to the lengths of the paths there. */
void tie_to_offsets(struct audit *audit, const struct action *action);
/* For an ACCESS_FOLDER or an ACCESS_FILE_MACRO. */
void tie_to_sighting(struct audit *audit, const struct action *action, const struct access *access);
/* For a backend step: a path in a folder may have come from a word or a variable that kept its
 * name. */
void tie_to_words(struct audit *audit, const struct action *action);
/* For the paths that the program or library PATH has built into it. The loader's log does not show
 * which of its paths came from $ORIGIN, and so would move. */
void tie_to_links(struct audit *audit, const struct action *action, const char *path);
/* For what the command of a pass does with its folders, once AUDIT has seen all that it read. */
void tie_to_command(struct audit *audit, const struct action *action,
                    const struct settings *settings);
/* For a pass that may have used the very bytes of a file with path lines (path_lines.h). */
void tie_to_path_lines(struct audit *audit, const struct action *action,
                       const struct accesses *accesses);
/* For what the BYTES of a pass's output may hold in another form than a plain path. */
void tie_to_hidden(struct audit *audit, const struct action *action, struct view bytes);
/* For a pass with debug information that has printed messages. To place one of the optimiser, it
 * seeks a mapped name from the working folder, and the overlay of run/rename.h makes that absolute
 * before the recorder sees it. So for each path that it sought after its last read, the result
 * depends on where the relative name leads too. */
void tie_to_late_looks(struct audit *audit, const struct action *action,
                       const struct accesses *accesses);

#endif
