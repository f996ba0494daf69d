/* The result of an action, and its way into and out of a store.
 *
 * An action's key leads to a manifest: the names of a few results, of which each says what it
 * depends on.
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
    struct view bytes;       /* without them, those at the path or in a store */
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
/* The same for one whose blobs are there. */
bool result_list(const struct result *result, const struct action *action, struct store *store);

/* The name in a store of the result of ACTION that has these DEPENDENCIES. */
const char *result_name(const struct action *action, const struct dependencies *dependencies);

enum { RESULT_ITEMS = 8 };
/* Adds that many items to ENTRY, which hold all but the name and the blobs. */
void result_serialise(const struct result *result, struct container *entry);
bool result_parse(struct result *result, const struct container *entry);
/* Gives OUTPUT its bytes, from its blob in STORE; or without a store, from its path. */
bool output_load(struct output *output, struct store *store);

/* Finds the result that holds for ACTION now, with its blobs. Otherwise *CHANGED is what stands
 * against the latest one, or NULL. If it holds but for ROUTES (run/routes.h), it has a new name. */
bool result_find(struct result *result, struct strs *routes, const struct dependency **changed,
                 const struct action *action, struct store *store, const struct settings *settings);
/* Writes the outputs, from STORE unless they have their bytes. Sets the two STREAMS, with the paths
 * of this run. */
bool result_restore(const struct result *result, const struct action *action, struct store *store,
                    const char **streams);

#endif
