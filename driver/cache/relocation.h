/* When the result of a pass serves in another folder or another checkout.
 *
 * The action of a pass has placeholders for the working folder, the build folder and each folder
 * that a prefix map names. A result may then be used wherever those are, for this reason. Given
 * only options with CC1_PATHLESS, a pass shows a program or an object the path of a file in two
 * ways: through a builtin such as __FILE__ at a place in that file, and in debug information. Both
 * apply the prefix maps, but for some names of unnamed types, which the recorder sees. So a result
 * depends on each path only as it is shown, and not at all on that of a file without code. Where we
 * cannot be sure of that, the result is tied to the folder itself. */
#ifndef CACHE_RELOCATION_H
#define CACHE_RELOCATION_H

#include "base/fs.h"
#include "cache/placeholder.h"
#include "config/settings.h"
#include "parse/cc1.h"

struct relocation {
    struct strs macro_maps, debug_maps; /* FROM=TO */
    struct strs search_folders;         /* from which the pass makes the paths that it seeks */
    const char *folders_digest;         /* of the folders that have placeholders */
    const char *unknown_option;         /* the first that is not CC1_PATHLESS, or NULL */
    bool has_maps, has_debug_info;
    bool wraps_messages;
};

/* Adds the folders of the pass COMMAND to BINDINGS. */
const struct relocation *relocation_of(const struct cc1 *command, struct bindings *bindings);

/* PATH as the pass would show it; by each map that applies, if it is unclear which one wins. */
const char *relocation_shown(const struct relocation *pass, const char *path);
bool relocation_maps(const struct relocation *pass, const char *path);

/* PATH with a placeholder, for each way in which the pass may have come to it. With -I for both a
 * folder and one inside it, a path in the second may have been found through either. */
struct strs relocation_origins(const struct relocation *pass, const struct bindings *bindings,
                               const char *path);

/* Whether TEXT is nothing but preprocessor directives and comments. */
bool has_only_directives(struct view text);

/* Whether TEXT has the first name of the absolute path FOLDER, outside literals and comments. */
bool may_begin_path(struct view text, const char *folder);
/* Whether TEXT has a #line that may name a file by an absolute path. A prefix map could match that
 * in one checkout and not in another. */
bool has_absolute_line(struct view text);

/* Whether FRONT_END applies the prefix maps as we expect, and the recorder sees where it does not.
 * It is tried once. */
bool relocation_is_sound(const char *front_end, const struct settings *settings);

#endif
