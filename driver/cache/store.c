#include "cache/store.h"

#include "base/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* A holder that is stopped must not stop every build with it. */
enum { LOCK_WAIT_MS = 3000, LOCK_POLL_MS = 2 };
/* Trimming goes below the limit, so that the next store need not trim again. */
enum { TRIM_TO_PERCENT = 80 };

struct stored_file {
    const char *path;
    struct stat info;
};
struct stored_files VEC(struct stored_file);

static struct counters unwritten;

static const char *version_dir(const struct settings *settings)
{
    const char *root = settings->of[SET_CACHE_DIR].text;
    return root ? path_join(path_absolute(root), "v1") : NULL;
}

/* A folder that anyone can write to, such as /tmp, is no team's. */
static bool team_folder(const struct settings *settings, struct stat *info)
{
    const char *root = settings->of[SET_CACHE_DIR].text;
    return root && stat(root, info) == 0 && (info->st_mode & (S_IWGRP | S_IWOTH)) == S_IWGRP;
}

mode_t store_file_mode(const struct settings *settings)
{
    struct stat root;
    return team_folder(settings, &root) ? 0660 : 0600;
}

static bool make_common(const struct settings *settings, const char *dir)
{
    struct stat root;
    if (!team_folder(settings, &root))
        return fs_own_dir(dir, S_IWOTH);
    /* The set-group-ID bit hands the team's group down to every file. */
    if (mkdir(dir, 0700) == 0 && chown(dir, (uid_t)-1, root.st_gid) == 0)
        chmod(dir, 02770);
    return fs_is_dir(dir);
}

/* Gives back the space of what was stored under other salts, which nothing can hit any more. */
static void discard_outdated(const struct settings *settings, const char *top, const char *steps)
{
    const char *marker = path_join(top, "salt-" KEY_SALT);
    if (!fs_exists(marker) && fs_publish(marker, "", 0, store_file_mode(settings))) {
        struct strs entries = fs_glob(steps, "*");
        STR_EACH (entry, &entries)
            unlink(entry);
    }
    /* Each user of a team's folder may have precompiled headers of 0.2.0 there. */
    fs_remove_tree(str_format("%s/pch-%u", top, geteuid()));
}

const char *store_dir(const struct settings *settings)
{
    const char *top = version_dir(settings), *steps = top ? path_join(top, "steps") : NULL;
    if (!top || !make_common(settings, top) || !make_common(settings, steps))
        return NULL;
    discard_outdated(settings, top, steps);
    return steps;
}

void store_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

int store_try_lock(const char *path, mode_t mode)
{
    mode_t mask = umask(0);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, mode);
    umask(mask);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static int lock_counters(const struct settings *settings)
{
    const char *top = version_dir(settings);
    if (!top || !make_common(settings, top))
        return -1;
    const char *path = path_join(top, "lock");
    mode_t mode = store_file_mode(settings);
    for (int waited = 0;; waited += LOCK_POLL_MS) {
        int fd = store_try_lock(path, mode);
        if (fd >= 0 || errno != EWOULDBLOCK || waited >= LOCK_WAIT_MS)
            return fd;
        usleep(LOCK_POLL_MS * 1000);
    }
}

/* Drafts that a killed writer left are among them, and age out. */
static struct stored_files stored_files(const struct settings *settings, uint64_t *bytes)
{
    const char *top = version_dir(settings);
    struct stored_files files = {0};
    const char *dir = top ? path_join(top, "steps") : NULL;
    struct stat info;
    *bytes = 0;
    if (!dir || lstat(dir, &info) != 0 || !S_ISDIR(info.st_mode))
        return files;
    struct strs names = fs_list(dir);
    STR_EACH (name, &names) {
        struct stored_file *file = NEW(struct stored_file);
        file->path = path_join(dir, name);
        if (lstat(file->path, &file->info) != 0 || !S_ISREG(file->info.st_mode))
            continue;
        *bytes += (uint64_t)file->info.st_size;
        vec_push(&files, file);
    }
    return files;
}

void store_usage(const struct settings *settings, uint64_t *files, uint64_t *bytes)
{
    *files = stored_files(settings, bytes).count;
}

static int oldest_first(const void *left, const void *right)
{
    struct timespec a = (*(struct stored_file *const *)left)->info.st_mtim;
    struct timespec b = (*(struct stored_file *const *)right)->info.st_mtim;
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* Returns the true size, which replaces the running estimate. */
static uint64_t trim(const struct settings *settings)
{
    uint64_t bytes, limit = settings->of[SET_CACHE_SIZE].number;
    struct stored_files files = stored_files(settings, &bytes);
    if (bytes <= limit)
        return bytes;
    vec_sort(&files, oldest_first);
    VEC_EACH (const struct stored_file, file, &files)
        if (bytes > limit / 100 * TRIM_TO_PERCENT && unlink(file->path) == 0)
            bytes -= (uint64_t)file->info.st_size;
    return bytes;
}

static struct counter *counter_named(struct counters *counters, const char *name)
{
    VEC_EACH (struct counter, counter, counters)
        if (str_equal(counter->name, name))
            return counter;
    struct counter *added = NEW(struct counter);
    added->name = name;
    vec_push(counters, added);
    return added;
}

struct counters store_counters(const struct settings *settings)
{
    const char *top = version_dir(settings);
    struct strs words = {0};
    struct counters counters = {0};
    if (top && fs_load_strings(path_join(top, "stats"), &words))
        for (size_t i = 0; i + 1 < words.count; i += 2)
            counter_named(&counters, words.items[i])->value =
                strtoull(words.items[i + 1], NULL, 10);
    return counters;
}

void store_count(const char *name, uint64_t increment)
{
    counter_named(&unwritten, name)->value += increment;
}

void store_flush(const struct settings *settings)
{
    int lock = unwritten.count ? lock_counters(settings) : -1;
    if (lock < 0)
        return;
    const void *mark = mem_mark();
    struct counters counters = store_counters(settings);
    struct strs words = {0};
    bool size_lost = !counters.count;
    VEC_EACH (const struct counter, increment, &unwritten)
        counter_named(&counters, increment->name)->value += increment->value;
    unwritten = (struct counters){0};
    struct counter *size = counter_named(&counters, COUNT_BYTES);
    if (size_lost || size->value > settings->of[SET_CACHE_SIZE].number)
        size->value = trim(settings);
    VEC_EACH (const struct counter, counter, &counters)
        strs_append(&words, STRS(counter->name, str_format("%" PRIu64, counter->value)));
    fs_save_strings(path_join(version_dir(settings), "stats"), &words, store_file_mode(settings));
    mem_rewind(mark);
    close(lock);
}

const char *store_clear(const struct settings *settings)
{
    const char *top = version_dir(settings), *left = NULL;
    if (!top || !fs_is_dir(path_dir(top)))
        return NULL;
    store_dir(settings); /* for what earlier releases left */
    int lock = lock_counters(settings);
    uint64_t bytes;
    struct stored_files files = stored_files(settings, &bytes);
    /* The folders stay, so that builds which are running can go on storing. */
    VEC_EACH (const struct stored_file, file, &files)
        if (unlink(file->path) != 0 && errno != ENOENT)
            left = file->path;
    unlink(path_join(top, "stats"));

    if (lock >= 0)
        close(lock);
    return left;
}
