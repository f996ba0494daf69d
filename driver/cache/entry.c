#include "cache/entry.h"

#include "base/fs.h"
#include "base/hash.h"
#include "cache/store.h"
#include "objects/structure.h"

#include <endian.h>
#include <errno.h>
#include <unistd.h>

/* The layout is in sycl-cc(5). */
#define MAGIC "sycl-cc entry 2\n"
enum {
    KEY_AT = HASH_LENGTH,
    MILLISECONDS_AT = KEY_AT + HASH_LENGTH,
    OUT_SIZE_AT = MILLISECONDS_AT + 8,
    ERR_SIZE_AT = OUT_SIZE_AT + 8,
    BODY_AT = ERR_SIZE_AT + 8
};

static const char *output_path(const struct entry *entry)
{
    return entry->step->outputs.items[0]->file->path;
}

static struct refusal count_bypass(const struct entry *entry, struct refusal refusal)
{
    const char *name = entry->step->tool->name;
    if (entry->step->kind != STEP_BACKEND)
        return refusal;
    trace("cache: bypass for %s: %s", name, refusal_text(refusal));
    store_count(str_format(COUNT_BYPASS_PREFIX "%s: %s", name, refusal_text(refusal)), 1);
    return refusal;
}

struct entry *entry_open(const struct step *step, const struct settings *settings)
{
    struct entry *entry = NEW(struct entry);
    *entry = (struct entry){.step = step, .settings = settings, .key.refusal.reason = CACHE_OFF};
    if (!settings->of[SET_CACHE].on)
        return entry;
    const char *dir = store_dir(settings);
    entry->key =
        dir ? key_of_step(step, settings) : (struct key){.refusal.reason = CACHE_NO_FOLDER};
    if (entry->key.refusal.reason)
        count_bypass(entry, entry->key.refusal);
    else
        entry->path = path_join(dir, entry->key.digest);
    return entry;
}

/* Returns the output file in STORED, which is empty if anything is wrong with the entry. */
static struct view unpack(struct entry *entry, struct view stored, const char *digest)
{
    stored = view_from(stored, view_starts(stored, MAGIC) ? strlen(MAGIC) : stored.size);
    struct view checked = view_from(stored, KEY_AT), body = view_from(stored, BODY_AT);
    uint64_t out_size = view_number(stored, OUT_SIZE_AT, 8),
             err_size = view_number(stored, ERR_SIZE_AT, 8);
    struct view result = view_from(view_from(body, out_size), err_size);
    if (!result.size || !view_starts(stored, hash_bytes(checked.data, checked.size)) ||
        !view_starts(checked, digest) || structure_of(result) == STRUCTURE_BROKEN)
        return (struct view){"", 0};
    buf_add(&entry->out, body.data, out_size);
    buf_add(&entry->err, body.data + out_size, err_size);
    entry->seconds = (double)view_number(stored, MILLISECONDS_AT, 8) / 1000;
    return result;
}

bool entry_restore(struct entry *entry)
{
    struct view stored;
    bool found = view_open(&stored, entry->path);
    struct view result = unpack(entry, stored, entry->key.digest);
    bool hit = result.size && fs_write(output_path(entry), result.data, result.size);
    view_close(&stored);
    if (found && !result.size)
        unlink(entry->path);
    /* People read hits and misses as images that were or were not built again. */
    if (entry->step->kind == STEP_BACKEND) {
        trace("cache: %s for %s, key %s%s", hit ? "hit" : "miss", entry->step->tool->name,
              entry->key.digest, entry->key.host_cpu ? ", tied to this CPU" : "");
        store_count(hit ? COUNT_HITS : COUNT_MISSES, 1);
    }
    if (hit) {
        store_touch(entry->path);
        store_count(COUNT_SAVED_MS, (uint64_t)(entry->seconds * 1000 + 0.5));
    } else {
        entry->out.size = entry->err.size = 0;
    }
    return hit;
}

/* Returns the size of the entry, or 0 with the cause in errno. */
static size_t publish(const struct entry *entry, struct view result, const char *digest,
                      const char *path)
{
    const void *mark = mem_mark();
    uint64_t numbers[] = {htole64((uint64_t)(entry->seconds * 1000)), htole64(entry->out.size),
                          htole64(entry->err.size)};
    struct buf bytes = {0};
    buf_format(&bytes, MAGIC "%*s%s", HASH_LENGTH, "", digest);
    buf_add(&bytes, numbers, sizeof numbers);
    buf_add(&bytes, entry->out.data, entry->out.size);
    buf_add(&bytes, entry->err.data, entry->err.size);
    buf_add(&bytes, result.data, result.size);
    char *checksum = bytes.data + strlen(MAGIC);
    memcpy(checksum, hash_bytes(checksum + KEY_AT, bytes.size - strlen(MAGIC) - KEY_AT),
           HASH_LENGTH);
    bool ok = fs_publish(path, bytes.data, bytes.size, store_file_mode(entry->settings));
    int cause = errno;
    mem_rewind(mark);
    errno = cause;
    return ok ? bytes.size : 0;
}

struct refusal entry_store(const struct entry *entry)
{
    struct view result;
    const char *problem = NULL;
    size_t size = 0;
    if (!view_open(&result, output_path(entry)) || !result.size)
        problem = "it wrote no output";
    else if (result.size > entry->settings->of[SET_CACHE_SIZE].number)
        problem = "larger than cache-size";
    else if (!(size = publish(entry, result, entry->key.digest, entry->path)))
        problem = strerror(errno);
    view_close(&result);
    store_count(COUNT_BYTES, size);
    return problem ? count_bypass(entry, REFUSAL(CACHE_NOT_STORED, problem)) : (struct refusal){0};
}

bool entry_import(struct entry *entry, const char *path, const char *digest)
{
    struct view stored;
    view_open(&stored, path);
    struct view result = unpack(entry, stored, digest);
    bool ok = result.size && fs_write(output_path(entry), result.data, result.size);
    view_close(&stored);
    if (!ok)
        entry->out.size = entry->err.size = 0;
    return ok;
}

bool entry_export(const struct entry *entry, const char *path, const char *digest)
{
    struct view result;
    bool ok = view_open(&result, output_path(entry)) && result.size &&
              publish(entry, result, digest, path);
    view_close(&result);
    return ok;
}
