/* Results on a server, where each request costs a round trip. Those that are wanted together, such
 * as the passes over one source, lie on one shelf: an entry that lists the latest few results of
 * each, and for each result names a pack, the entry with the blobs of all that one call made. So
 * two requests serve them all, and a miss downloads no blob. */
#ifndef CACHE_SHELF_H
#define CACHE_SHELF_H

#include "cache/result.h"

struct shelved {
    const char *key, *name; /* of its action, and of the result */
    const char *pack;
    struct container items; /* as result_serialise gives them */
};

/* The caller sets the first two, and zeroes the rest. */
struct shelf {
    const char *name;
    bool is_of_source; /* so it is for several steps of a call */
    bool is_loaded;
    struct VEC(struct shelved) results; /* the newest first */
};

/* False while it is on its way. One that is absent or damaged is empty. */
bool shelf_load(struct shelf *shelf, struct store *store);
/* Whether it lists that result in a pack that is not known to be lost. */
bool shelf_has(const struct shelf *shelf, const char *name);
/* The packs that hold the result NAME. */
struct strs shelf_packs(const struct shelf *shelf, const char *name);

/* Gives the outputs of RESULT their bytes, from one of PACKS. */
enum fetch pack_fill(struct result *result, const struct strs *packs, struct store *store);

struct offer {
    const char *key;
    const struct result *result; /* whose outputs have their bytes */
};
struct offers VEC(struct offer);

/* Uploads one pack for all OFFERS, and the shelf with them in front. */
void shelf_store(struct shelf *shelf, const struct offers *offers, struct store *store);

#endif
