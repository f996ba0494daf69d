#include "cache/shelf.h"

#include "base/digest.h"
#include "store/transfer.h"

/* Enough for a few branches that differ in their headers. */
enum { MOST_CALLS = 4 };

/* A shelf has these items for each result. A pack has a digest and the bytes for each blob. */
enum { KEY, NAME, PACK, RESULT, SHELVED_ITEMS = RESULT + RESULT_ITEMS };

/* The blobs of the packs that have come, by digest; and the packs that came, or failed to. */
static struct map blobs, opened_packs, lost_packs;

bool shelf_load(struct shelf *shelf, struct store *store)
{
    struct container entry = {0};
    if (shelf->is_loaded || store_get(store, shelf->name, &entry) == FETCH_PENDING)
        return shelf->is_loaded;
    for (size_t at = 0; at + SHELVED_ITEMS <= entry.count; at += SHELVED_ITEMS) {
        struct shelved one = {container_text(&entry, at + KEY),
                              container_text(&entry, at + NAME),
                              container_text(&entry, at + PACK),
                              {entry.items + at + RESULT, RESULT_ITEMS, 0}};
        if (is_digest(one.pack))
            vec_push(&shelf->results, (struct shelved *)mem_copy(&one, sizeof one));
    }
    return shelf->is_loaded = true;
}

struct strs shelf_packs(const struct shelf *shelf, const char *name)
{
    struct strs packs = {0};
    VEC_EACH (const struct shelved, one, &shelf->results)
        if (str_equal(one->name, name) && !map_get(&lost_packs, one->pack))
            strs_add(&packs, one->pack);
    return packs;
}

bool shelf_has(const struct shelf *shelf, const char *name)
{
    return shelf_packs(shelf, name).count;
}

/* False while it is on its way. */
static bool open_pack(const char *name, struct store *store)
{
    struct container pack = {0};
    if (map_get(&opened_packs, name) || store_get(store, name, &pack) == FETCH_PENDING)
        return map_get(&opened_packs, name);
    map_add(&opened_packs, name);
    for (size_t at = 0; at + 1 < pack.count; at += 2) {
        const struct view *bytes = pack.items[at + 1];
        if (str_equal(container_text(&pack, at), digest_bytes(bytes->data, bytes->size)))
            map_put(&blobs, container_text(&pack, at), bytes);
    }
    return true;
}

enum fetch pack_fill(struct result *result, const struct strs *packs, struct store *store)
{
    bool have_all_come = true, is_whole = true;
    STR_EACH (pack, packs)
        have_all_come &= open_pack(pack, store);
    VEC_EACH (struct output, output, &result->outputs) {
        const struct view *bytes = map_get(&blobs, output->digest);
        output->bytes = bytes ? *bytes : output->bytes;
        is_whole &= bytes || !*output->digest;
    }
    if (is_whole || !have_all_come)
        return is_whole ? FETCH_FOUND : FETCH_PENDING;
    STR_EACH (pack, packs)
        map_add(&lost_packs, pack);
    return FETCH_ABSENT;
}

/* Returns its name, or NULL. */
static const char *store_pack(const struct offers *offers, struct store *store)
{
    struct container pack = {0};
    struct strs digests = STRS("pack");
    struct map seen = {0};
    uint64_t size = 0;
    VEC_EACH (const struct offer, offer, offers) {
        VEC_EACH (const struct output, output, &offer->result->outputs) {
            if (!*output->digest || !map_add(&seen, output->digest))
                continue;
            vec_push(&digests, output->digest);
            container_add_text(&pack, output->digest);
            container_add(&pack, output->bytes);
            size += output->bytes.size;
        }
    }
    const char *name = digest_strings(&digests);
    map_put(&lost_packs, name, NULL);
    return size <= LARGEST_TRANSFER && store_put(store, name, &pack) ? name : NULL;
}

static struct shelved *shelved_of(const struct offer *offer, const char *pack)
{
    struct shelved *one = NEW(struct shelved);
    struct result result = *offer->result;
    *one = (struct shelved){offer->key, result.name, .pack = pack};
    /* Fingerprints hold on one machine only. */
    result.dependencies = (struct dependencies){0};
    VEC_EACH (const struct dependency, dependency, &offer->result->dependencies) {
        struct dependency *copy = mem_copy(dependency, sizeof *copy);
        copy->fingerprint = "";
        vec_push(&result.dependencies, copy);
    }
    result_serialise(&result, &one->items);
    return one;
}

/* Two writers at once may lose one's results, which only costs time. */
void shelf_store(struct shelf *shelf, const struct offers *offers, struct store *store)
{
    const char *pack = store_pack(offers, store);
    struct shelf renewed = {shelf->name, shelf->is_of_source, .is_loaded = true};
    struct container entry = {0};
    if (!pack)
        return;
    VEC_EACH (const struct offer, offer, offers)
        vec_push(&renewed.results, shelved_of(offer, pack));
    VEC_EACH (struct shelved, one, &shelf->results) {
        struct strs packs = shelf_packs(&renewed, one->name);
        if (renewed.results.count < MOST_CALLS * offers->count && !strs_has(&packs, one->pack) &&
            !map_get(&lost_packs, one->pack))
            vec_push(&renewed.results, one);
    }
    *shelf = renewed;
    VEC_EACH (const struct shelved, one, &shelf->results) {
        container_add_text(&entry, one->key);
        container_add_text(&entry, one->name);
        container_add_text(&entry, one->pack);
        vec_append(&entry, &one->items);
    }
    /* Whoever finds a result on the shelf does not upload it, so its pack must be there. */
    if (store_put(store, shelf->name, &entry) && store->order)
        store->order(store, pack, shelf->name);
}
