#include "store/local.h"

#include "base/cleanup.h"
#include "config/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FALLBACK_LIMIT = 32 << 20, NODE_LIMIT = 256 << 20 };

struct local {
    struct store store;
    struct folder *folder;
    bool is_personal;
};

static struct folder cache_folder, fallback_folder, node_folder;
static int cache_fault; /* an errno value; 0 if cache_folder is open */
static struct counters increments;

static const char *path_of(const struct local *local, const char *name)
{
    return path_join(folder_part_path(local->folder, folder_part_of(name)), name);
}

/* Also marks the entry as just used. */
static enum fetch get(struct store *store, const char *name, const char **path)
{
    const struct local *local = (struct local *)store;
    struct stat info;
    *path = path_of(local, name);
    if (lstat(*path, &info) != 0 || !S_ISREG(info.st_mode) ||
        (local->is_personal && info.st_uid != geteuid()))
        return FETCH_ABSENT;
    utimensat(AT_FDCWD, *path, NULL, 0);
    return FETCH_FOUND;
}

static bool has(struct store *store, const char *name)
{
    const char *path;
    return get(store, name, &path) == FETCH_FOUND;
}

static void flush(void)
{
    if (*cache_folder.root && !cache_fault)
        folder_flush(&cache_folder, &increments);
    folder_flush(&fallback_folder, &(struct counters){0});
    folder_flush(&node_folder, &(struct counters){0});
    increments = (struct counters){0};
}

static void note_added(struct folder *folder, size_t part, uint64_t size)
{
    folder->added[part] += size;
    folder->has_news = true;
    cleanup_call(flush);
}

static bool put(struct store *store, const char *name, const struct container *entry)
{
    const struct local *local = (struct local *)store;
    const char *path = path_of(local, name);
    size_t part = folder_part_of(name);
    /* Even a personal entry may be a blob that the team's results need. */
    mode_t mode = folder_file_mode(local->folder) & (local->is_personal ? 0640 : 0777);
    struct stat info;
    if (!folder_make_part(local->folder, part) || !container_save(entry, path, mode))
        return false;
    if (stat(path, &info) != 0)
        return true;
    /* It would only push all others out. */
    if ((uint64_t)info.st_size > local->folder->limit) {
        unlink(path);
        errno = EMSGSIZE;
        return false;
    }
    note_added(local->folder, part, (uint64_t)info.st_size);
    return true;
}

static void remove_entry(struct store *store, const char *name)
{
    unlink(path_of((struct local *)store, name));
}

static struct local shared = {{get, put, remove_entry, .has = has}, &cache_folder, false},
                    personal = {{get, put, remove_entry, .has = has}, &cache_folder, true},
                    fallback = {{get, put, remove_entry, .has = has}, &fallback_folder, true},
                    on_node = {{get, put, remove_entry, .has = has}, &node_folder, true};

static bool open_cache_folder(const struct settings *settings)
{
    const char *given = settings->of[SET_CACHE_DIR].text;
    if (given && !*cache_folder.root)
        cache_fault =
            folder_open(&cache_folder, path_absolute(given), settings->of[SET_CACHE_SIZE].number)
                ? 0
                : errno;
    return given && !cache_fault;
}

struct store *store_local(const struct settings *settings)
{
    return open_cache_folder(settings) ? &shared.store : NULL;
}

struct store *store_personal(const struct settings *settings)
{
    return open_cache_folder(settings) ? &personal.store : NULL;
}

struct store *store_fallback(void)
{
    static bool is_open;
    const char *root = is_open ? NULL : private_dir();
    is_open = is_open || (root && folder_open(&fallback_folder, root, FALLBACK_LIMIT));
    return is_open ? &fallback.store : NULL;
}

struct store *store_on_node(void)
{
    const char *root = private_dir();
    return root && folder_open(&node_folder, path_join(root, "travelled"), NODE_LIMIT)
               ? &on_node.store
               : NULL;
}

const char *store_local_fault(const struct settings *settings)
{
    return !settings->of[SET_CACHE_DIR].text ? "neither HOME nor cache-dir is set"
           : cache_fault == EPERM ? "it belongs to another user, or anyone can write to it"
                                  : strerror(cache_fault);
}

struct folder *store_folder(struct store *store)
{
    return ((struct local *)store)->folder;
}

const char *store_lock_path(struct store *store, const char *name)
{
    return folder_path(store_folder(store), str_format("%s.lock", name));
}

const char *store_failure_folder(const struct settings *settings, const char *name)
{
    struct store *stores[] = {store_local(settings), store_fallback()};
    for (size_t i = 0; i < COUNT(stores); i++) {
        if (!stores[i] || !folder_make_part(store_folder(stores[i]), FAILURES_PART))
            continue;
        const char *path =
            path_join(folder_part_path(store_folder(stores[i]), FAILURES_PART), name);
        if (fs_make_dirs(path, 0700) && utimensat(AT_FDCWD, path, NULL, 0) == 0)
            return path;
    }
    return NULL;
}

void store_failure_filled(const char *path)
{
    bool is_in_cache = str_equal(path_dir(path), folder_part_path(&cache_folder, FAILURES_PART));
    struct strs names = fs_list(path);
    struct stat info;
    STR_EACH (name, &names)
        if (stat(path_join(path, name), &info) == 0)
            note_added(is_in_cache ? &cache_folder : &fallback_folder, FAILURES_PART,
                       (uint64_t)info.st_size);
}

void store_count(const char *name, uint64_t increment)
{
    counter_named(&increments, name)->value += increment;
    cleanup_call(flush);
}
