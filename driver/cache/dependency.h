/* What a result depends on beyond its action: each file that the tool read, each that it sought and
 * did not find, each variable that it asked for.
 *
 * A tool is a function of its program, its arguments and the answers that the system gave it. So if
 * the system would give the same answers today, the tool would ask the same questions, and write
 * the same bytes. The time is no answer that can recur, so a pass that asks for it is not stored.
 */
#ifndef CACHE_DEPENDENCY_H
#define CACHE_DEPENDENCY_H

#include "cache/accesses.h"
#include "cache/action.h"
#include "config/settings.h"

enum dependency_kind {
    DEPENDS_ON_PATH = 'p',       /* whether it exists, and as what */
    DEPENDS_ON_CODE = 'c',       /* a file's content, where it really is, and how a pass shows it */
    DEPENDS_ON_DIRECTIVES = 'd', /* the same, for a file whose name a pass cannot show */
    DEPENDS_ON_CONTENT = 'b',    /* only its content */
    DEPENDS_ON_LISTING = 'l',    /* the names in a folder */
    DEPENDS_ON_LINKS = 'r',      /* where a path leads */
    /* What these offer of some libraries: cache/loader.h. */
    DEPENDS_ON_LIBRARY_PATH = 's',
    DEPENDS_ON_LIBRARY_FOLDER = 'u',
    DEPENDS_ON_LIBRARY_CACHE = 'S',
    DEPENDS_ON_VARIABLE = 'v',
    /* What a guest can learn past the recorder (cache/guests.h): all variables;
     * a file's inode and times. */
    DEPENDS_ON_ENVIRONMENT = 'E',
    DEPENDS_ON_TIMES = 't',
    DEPENDS_ON_MATHS = 'm',  /* what this processor makes of a maths library: preload/maths.c */
    DEPENDS_ON_FACT = 'f',   /* of the action */
    DEPENDS_ON_FOLDER = 'F', /* the path for which a placeholder stands */
    DEPENDS_ON_LENGTH = 'L', /* only the length of that */
    DEPENDS_ON_TAIL = 'T',   /* only its relocation_tail */
    /* The path of the compiler's folder, where only __FILE__ has shown it: run/assertions.h. */
    DEPENDS_ON_FILE_MACRO = 'C',
};

#define WHOLE_ENVIRONMENT "the environment"
#define THE_PROCESSOR "the kind of processor"

struct dependency {
    enum dependency_kind kind;
    const char *subject; /* a path with placeholders, or a name */
    const char *state;   /* of the subject, but for a file's content */
    const char *digest;  /* of that content, or "" */
    /* Of a file that had this digest, or "". It saves computing the digest again. */
    const char *fingerprint;
    /* It is another route to the file of the last one without this mark. The pass may have taken
     * either: run/routes.h. */
    bool is_other_route;
};
struct dependencies VEC(struct dependency);

/* Adds one with its present state, unless it is a file's content; then the caller sets the digest
 * and the fingerprint. SEEN is the same for all of one list. */
struct dependency *dependency_add(struct dependencies *dependencies, struct map *seen,
                                  const struct action *action, enum dependency_kind kind,
                                  const char *subject);

/* The first of DEPENDENCIES that no longer holds, or NULL. */
const struct dependency *dependencies_changed(const struct dependencies *dependencies,
                                              const struct action *action,
                                              const struct settings *settings);
/* The same, but first takes out the other routes that do not hold. For each of those, ROUTES gets
 * the path of the first route and its own. */
const struct dependency *dependencies_changed_but_routes(struct dependencies *dependencies,
                                                         struct strs *routes,
                                                         const struct action *action,
                                                         const struct settings *settings);
/* For people: its subject. */
const char *dependency_shown(const struct dependency *dependency, const struct action *action);
/* For DEPENDENCIES that have just held: the accesses that a run would have made. Those of a guest
 * are lost, but no other step builds on a pass with a plug-in. */
struct accesses dependencies_as_accesses(const struct dependencies *dependencies,
                                         const struct action *action);

/* For the text of an ACCESS_MATHS; NULL if it is unknown. */
const char *maths_state(const char *library);
/* The kind of dependency that a search for libraries gives; 0 for any other access. */
enum dependency_kind dependency_of_search(enum access_kind kind);

void dependencies_serialise(const struct dependencies *dependencies, struct strs *words);
struct dependencies dependencies_parse(const struct strs *words);

#endif
