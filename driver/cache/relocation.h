/* When the result of a pass serves in another folder or another checkout.
 *
 * The action of a pass has placeholders for the working folder, the build folder, the compiler's
 * and each that a prefix map names. A result may be used wherever those are, for this reason. Given
 * only options with CC1_PATHLESS, a pass does four things with the path of a file, besides reading:
 *
 *   It maps it, or describes it for a debugger. The result depends on what comes of that.
 *   It gives it to the program, which may compute with it. The recorder sees every such text.
 *   It copies it to an output or a message. We look at those, and the recorder sees who wrote it.
 *   It counts its length into offsets of the text. We look for those in outputs and messages.
 *
 * In the last case the result is tied to that length. In the two before it is tied to the folder
 * itself, unless the path is the compiler's own in a message or a depfile: that one gets a
 * placeholder. run/assertions.h shows of some texts that the program cannot compute with them.
 *
 * A path that a macro holds counts as given once the macro may have been used (preload/macros.c).
 */
#ifndef CACHE_RELOCATION_H
#define CACHE_RELOCATION_H

#include "base/fs.h"
#include "cache/action.h"
#include "config/settings.h"
#include "parse/cc1.h"

struct relocation {
    struct strs macro_maps, debug_maps; /* FROM=TO */
    struct strs search_folders;         /* from which the pass makes the paths that it seeks */
    struct strs predefined_paths;       /* option values that go into the text before the source */
    const char *source;
    const char *folders_digest; /* of the folders that have placeholders */
    const char *unknown_option; /* the first that is not CC1_PATHLESS, or NULL */
    bool has_debug_info;        /* remarks and -fstack-usage bring some too */
    bool may_move;              /* else its result is tied to all its folders */
    bool has_maps;
    bool measures_messages; /* it wraps them, or gives the columns where their ranges end */
    bool sums_files;        /* its debug information has a checksum of each */
};

/* Adds the folders of the pass COMMAND to BINDINGS. */
const struct relocation *relocation_of(const struct cc1 *command, struct bindings *bindings);

/* Each format escapes other characters in its own way, so a folder is sought up to the first. */
const char *folder_stem(const char *folder);
/* The variable that has the recorder watch the folders of ACTION; NULL if it need not. */
const char *relocation_watch(const struct action *action);

/* What the maps and the debug information make of PATH; by each map that applies, if it is unclear
 * which one wins. */
const char *relocation_shown(const struct relocation *pass, const char *path);
/* Whether any map applies to PATH, and whether one does so in __FILE__. */
bool relocation_maps(const struct relocation *pass, const char *path);
bool relocation_hides(const struct relocation *pass, const char *path);

/* What the maps leave of the path of FOLDER, such as "debug" of /top/debug where only /top is
 * mapped; or NULL. Without debug information a pass uses that part as it uses an unmapped path, so
 * the recorder watches it too. */
const char *relocation_tail(const struct relocation *pass, const char *folder);
/* relocation_shown for PATH, which lies in one of BINDINGS' folders, but for such a tail. */
const char *relocation_shown_but_tail(const struct relocation *pass,
                                      const struct bindings *bindings, const char *path);

/* PATH with a placeholder, for each way in which a pass may have come to it. With -I for both a
 * folder and one inside it, a path in the second may have been found through either. The one with
 * the innermost placeholder comes first. */
struct strs relocation_origins(const struct strs *search_folders, const struct bindings *bindings,
                               const char *path);

/* Whether FRONT_END applies the prefix maps as we expect, and the recorder sees its program's text.
 * It is tried once. */
bool relocation_is_sound(const char *front_end, const struct settings *settings);

#endif
