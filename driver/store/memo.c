#include "store/memo.h"

#include "base/container.h"
#include "base/digest.h"
#include "base/fs.h"
#include "base/lock.h"
#include "store/local.h"
#include "store/store.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Calls that start together would each read the same compiler. */
enum { HUGE_FILE = 16 << 20, DIGEST_WAIT_SECONDS = 5 };

/* The items of a memo. The first holds each file, followed by its identity. */
enum { FILES, ANSWER };

/* Package builds have no writable home, and would otherwise probe on every call. */
enum { IN_CACHE, IN_FALLBACK, PLACE_COUNT };

static struct store *store_at(size_t place, const struct settings *settings)
{
    return place == IN_CACHE ? store_personal(settings) : store_fallback();
}

static const char *name_of(const struct strs *key)
{
    struct strs salted = STRS(str_format("memo of %u", geteuid()));
    strs_append(&salted, *key);
    return digest_strings(&salted);
}

static bool is_current(const struct container *memo)
{
    struct strs files = container_texts(memo, FILES);
    for (size_t i = 0; i < files.count; i += 2)
        if (!str_equal(fs_identity(files.items[i]), strs_at(&files, i + 1)))
            return false;
    return true;
}

bool memo_load(const struct settings *settings, const struct strs *key, struct strs *answer)
{
    const char *name = name_of(key);
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        struct store *store = store_at(place, settings);
        struct container memo;
        if (store && store_get(store, name, &memo) == FETCH_FOUND && is_current(&memo)) {
            *answer = container_texts(&memo, ANSWER);
            return true;
        }
    }
    return false;
}

bool memo_store(const struct settings *settings, const struct strs *key, const struct strs *answer,
                const struct strs *files)
{
    struct container memo = {0};
    struct strs identities = {0};
    STR_EACH (file, files)
        strs_append(&identities, STRS(file, fs_identity(file)));
    container_add_texts(&memo, &identities);
    container_add_texts(&memo, answer);
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        struct store *store = store_at(place, settings);
        if (store && store_put(store, name_of(key), &memo))
            return true;
    }
    return false;
}

void memo_forget(const struct settings *settings, const struct strs *key)
{
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        struct store *store = store_at(place, settings);
        if (store)
            store->remove(store, name_of(key));
    }
}

const char *memo_lock(const struct settings *settings, const struct strs *key, unsigned seconds)
{
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        struct store *store = store_at(place, settings);
        const char *path = store ? store_lock_path(store, name_of(key)) : NULL;
        if (path && lock_take(path, seconds, MEMO_LOCK_SECONDS))
            return path;
        if (path && errno == EEXIST)
            break;
    }
    return NULL;
}

/* NULL also if another call is reading it, unless we WAIT for that. */
static const char *file_digest(const struct settings *settings, const char *path, bool waits)
{
    static struct map known;
    struct stat info;
    if (stat(path, &info) != 0)
        return NULL;
    const char *identity = fs_identity_of(&info), *name = str_format("%s %s", identity, path);
    struct strs key = STRS("content 2", path, identity), answer = {0};
    if (!map_get(&known, name) && memo_load(settings, &key, &answer))
        map_put(&known, name, strs_at(&answer, 0));
    if (map_get(&known, name))
        return map_get(&known, name);
    const char *lock = info.st_size >= HUGE_FILE
                           ? memo_lock(settings, &key, waits ? DIGEST_WAIT_SECONDS : 0)
                           : NULL;
    if (!lock && !waits)
        return NULL;
    if (!lock || !memo_load(settings, &key, &answer)) {
        bool is_dated = fs_dates_next_write(path, &info);
        answer = STRS(digest_file(path));
        if (answer.count && is_dated && str_equal(identity, fs_identity(path)))
            memo_store(settings, &key, &answer, &(struct strs){0});
    }
    if (lock)
        lock_release(lock);
    return strs_at(&answer, 0);
}

const char *memo_file_digest(const struct settings *settings, const char *path)
{
    return file_digest(settings, path, true);
}

void memo_share_reading(const struct settings *settings, const char *path)
{
    file_digest(settings, path, false);
}
