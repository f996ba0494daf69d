/* The result of an action, and its way into and out of a store.
 *
 * A result lies under its action's key. For an action whose inputs are found by running it, the key
 * leads to a manifest instead: the names of a few results, of which each says what it depends on.
 */
#ifndef CACHE_RESULT_H
#define CACHE_RESULT_H

#include "base/fs.h"
#include "base/reason.h"
#include "cache/dependency.h"
#include "store/store.h"

struct output {
    const char *name;   /* its placeholder; or, for a file that the tool added, its base name */
    const char *digest; /* of its blob; "" for an empty file */
    bool has_placeholders;
    const char *path, *text; /* of one that was gathered; the text is the form with placeholders */
    struct view bytes;       /* to store; without them, those at the path */
};

struct result {
    const char *name; /* in a store */
    int status;
    double seconds;        /* that it took to make */
    double ended;          /* seconds since 1970, of one that is to be gathered */
    bool is_of_empty_pass; /* a pass over an empty source stood in */
    const char *streams[2];
    struct VEC(struct output) outputs;
    struct dependencies dependencies;
};

/* Completes RESULT, in which the caller has set all up to the streams, from the files that ACTION
 * has just left. */
struct refusal result_gather(struct result *result, const struct action *action,
                             const struct accesses *accesses, const struct settings *settings);
/* False leaves the cause in errno. */
bool result_store(const struct result *result, const struct action *action, struct store *store);

/* Finds the result that holds for ACTION now, and asks for its blobs. Otherwise *CHANGED is what
 * stands against the latest one, or NULL. */
enum fetch result_find(struct result *result, const struct dependency **changed,
                       const struct action *action, struct store *store,
                       const struct settings *settings);
/* Writes the outputs of a result that was found, and puts the paths of this run into its streams.
 */
bool result_restore(struct result *result, const struct action *action, struct store *store);

#endif
