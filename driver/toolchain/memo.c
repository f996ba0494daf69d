#include "toolchain/memo.h"

#include "base/fs.h"
#include "base/hash.h"
#include "config/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_ENTRIES = 2000 };

/* An entry is: the number of files, each file and its identity, then the answer. */

static const char *cache_folder(const struct settings *settings)
{
    const char *cache = settings->of[SET_CACHE_DIR].text;
    return cache ? str_format("%s/probes-%u", cache, geteuid()) : NULL;
}

static const char *entry_name(const struct strs *key)
{
    struct strs versioned = STRS("memo 1");
    strs_append(&versioned, *key);
    return hash_strings(&versioned);
}

/* Answers decide what we run, so in a shared cache only our own count. */
static bool load_from(const char *folder, const char *name, struct strs *answer)
{
    struct strs entry = {0};
    struct stat info;
    if (!folder || stat(folder, &info) != 0 || info.st_uid != geteuid() ||
        !fs_load_strings(path_join(folder, name), &entry) || !entry.count)
        return false;
    size_t end = 1 + 2 * strtoul(entry.items[0], NULL, 10);
    for (size_t i = 1; i < end; i += 2)
        if (i + 1 >= entry.count || !str_equal(fs_identity(entry.items[i]), entry.items[i + 1]))
            return false;
    *answer = strs_from(&entry, end);
    return true;
}

bool memo_load(const struct settings *settings, const struct strs *key, struct strs *answer)
{
    const char *name = entry_name(key);
    return load_from(cache_folder(settings), name, answer) ||
           load_from(private_dir(), name, answer);
}

static struct strs entries_in(const char *folder)
{
    return folder ? fs_glob(folder, "????????????????????????????????*") : (struct strs){0};
}

/* An answer costs little to get again, so any will do. */
static void trim(const char *folder)
{
    struct strs entries = entries_in(folder);
    for (size_t i = 0; entries.count >= MOST_ENTRIES && i < entries.count; i++)
        if (i % 2 == (size_t)getpid() % 2)
            unlink(entries.items[i]);
}

void memo_clear(const struct settings *settings)
{
    struct strs entries = entries_in(cache_folder(settings));
    strs_append(&entries, entries_in(private_dir()));
    STR_EACH (entry, &entries)
        unlink(entry);
}

static bool store_in(const char *folder, const char *name, const struct strs *entry)
{
    if (!folder || !fs_make_dirs(folder, 0700))
        return false;
    trim(folder);
    return fs_save_strings(path_join(folder, name), entry, 0600);
}

void memo_store(const struct settings *settings, const struct strs *key, const struct strs *answer,
                const struct strs *files)
{
    struct strs entry = STRS(str_format("%zu", files->count));
    STR_EACH (file, files)
        strs_append(&entry, STRS(file, fs_identity(file)));
    strs_append(&entry, *answer);
    /* Package builds have no writable home, and would probe on every call. */
    if (!store_in(cache_folder(settings), entry_name(key), &entry))
        store_in(private_dir(), entry_name(key), &entry);
}

int memo_lock(const struct settings *settings, const struct strs *key, bool wait)
{
    const char *folders[] = {cache_folder(settings), private_dir()};
    for (size_t i = 0; i < COUNT(folders); i++) {
        if (!folders[i] || !fs_make_dirs(folders[i], 0700))
            continue;
        int fd = open(str_format("%s/%s.lock", folders[i], entry_name(key)),
                      O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
        if (fd >= 0 && flock(fd, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0)
            return fd;
        /* A cluster's file system may have no locks, and then the next folder decides. */
        bool is_taken = fd >= 0 && (errno == EWOULDBLOCK || errno == EINTR);
        if (fd >= 0)
            close(fd);
        if (is_taken)
            break;
    }
    return -1;
}

const char *memo_file_hash(const struct settings *settings, const char *path)
{
    struct strs key = STRS("content", path, fs_identity(path)), answer = {0};
    if (memo_load(settings, &key, &answer))
        return strs_at(&answer, 0);
    answer = STRS(hash_file(path));
    if (answer.count)
        memo_store(settings, &key, &answer, &(struct strs){0});
    return strs_at(&answer, 0);
}
