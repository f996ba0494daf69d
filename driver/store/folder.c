#include "store/folder.h"

#include "base/container.h"
#include "base/fs.h"
#include "base/lock.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define LAYOUT "v2"
#define LIFELINE "in-use"
#define CURSOR "cursor"
/* The suffix of a file like "counters", with what a call could not add to that for want of the
 * lock. */
#define UNCOUNTED ".uncounted"

enum { LOCK_WAIT_SECONDS = 3, LOCK_LEASE_SECONDS = 60 };
/* Trimming goes below the limit, so that the next call need not trim again. */
enum { TRIM_TO_PERCENT = 80 };
/* Names are random, so the oldest of this many entries are among the oldest of all. */
enum { SAMPLE_SIZE = 4096 };
enum { FRESH_SECONDS = 600 };

struct entry {
    const char *path;
    size_t part;
    uint64_t size;
    struct timespec used;
};
struct entries VEC(struct entry);

const char *folder_path(const struct folder *folder, const char *name)
{
    return str_format("%s/" LAYOUT "/%s", folder->root, name);
}

size_t folder_part_of(const char *name)
{
    return strtoul((char[]){name[0], name[1], '\0'}, NULL, 16) % FAILURES_PART;
}

const char *folder_part_path(const struct folder *folder, size_t part)
{
    return part == FAILURES_PART
               ? path_join(folder->root, "failures")
               : str_format("%s/" LAYOUT "/%zx/%zx", folder->root, part / 16, part % 16);
}

mode_t folder_file_mode(const struct folder *folder)
{
    return folder->is_shared ? 0660 : 0600;
}

static bool make_folder(const struct folder *folder, const char *path)
{
    struct stat root;
    if (!folder->is_shared)
        return fs_own_dir(path, S_IWOTH);
    /* The set-group-ID bit hands the team's group down to every file. */
    if (mkdir(path, 0700) == 0 && stat(folder->root, &root) == 0 &&
        chown(path, (uid_t)-1, root.st_gid) == 0)
        chmod(path, 02770);
    return fs_is_dir(path);
}

bool folder_make_part(const struct folder *folder, size_t part)
{
    const char *path = folder_part_path(folder, part);
    /* A failed step's input is the user's code, so it is not for the team. */
    return part == FAILURES_PART ? fs_own_dir(path, 077)
                                 : make_folder(folder, path_dir(path)) && make_folder(folder, path);
}

/* Gives back the space of what releases before 0.3.0 stored. */
static void remove_old_layout(const struct folder *folder)
{
    fs_remove_tree(path_join(folder->root, "v1"));
    fs_remove_tree(str_format("%s/probes-%u", folder->root, geteuid()));
}

bool folder_open(struct folder *folder, const char *root, uint64_t limit)
{
    struct stat info;
    /* A folder that anyone can write to, such as /tmp, is no team's. */
    *folder = (struct folder){.limit = limit,
                              .is_shared = stat(root, &info) == 0 &&
                                           (info.st_mode & (S_IWGRP | S_IWOTH)) == S_IWGRP};
    snprintf(folder->root, sizeof folder->root, "%s", root);
    const char *top = path_join(root, LAYOUT);
    bool is_new = !fs_exists(top);
    errno = 0;
    if (!make_folder(folder, top)) {
        errno = !is_new || !errno ? EPERM : errno == EEXIST ? ENOTDIR : errno;
        return false;
    }
    if (is_new)
        remove_old_layout(folder);
    return true;
}

static uint64_t size_of_files(const char *path)
{
    struct strs names = fs_list(path);
    struct stat info;
    uint64_t size = 0;
    STR_EACH (name, &names)
        size += lstat(path_join(path, name), &info) == 0 ? (uint64_t)info.st_size : 0;
    return size;
}

/* Drafts that a killed writer left are among the entries, and age out. Returns their size. */
static uint64_t list_part(const struct folder *folder, size_t part, struct entries *entries)
{
    const char *path = folder_part_path(folder, part);
    struct stat info;
    bool is_folder = lstat(path, &info) == 0 && S_ISDIR(info.st_mode);
    struct strs names = is_folder ? fs_list(path) : (struct strs){0};
    uint64_t total = 0;
    STR_EACH (name, &names) {
        struct entry entry = {.path = path_join(path, name), .part = part};
        if (lstat(entry.path, &info) != 0)
            continue;
        entry.size = S_ISDIR(info.st_mode) ? size_of_files(entry.path) : (uint64_t)info.st_size;
        entry.used = info.st_mtim;
        total += entry.size;
        vec_push(entries, (struct entry *)mem_copy(&entry, sizeof entry));
    }
    return total;
}

static struct usage usage_of_part(const struct folder *folder, size_t part)
{
    const void *mark = mem_mark();
    struct entries entries = {0};
    struct usage usage = {.bytes = list_part(folder, part, &entries)};
    usage.files = entries.count;
    mem_rewind(mark);
    return usage;
}

struct usage folder_usage(const struct folder *folder)
{
    struct usage total = {0};
    for (size_t part = 0; part < PART_COUNT; part++) {
        struct usage usage = usage_of_part(folder, part);
        total.files += usage.files;
        total.bytes += usage.bytes;
    }
    return total;
}

static int oldest_first(const void *left, const void *right)
{
    struct timespec a = (*(struct entry *const *)left)->used,
                    b = (*(struct entry *const *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec > b.tv_sec) - (a.tv_sec < b.tv_sec)
                                : (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static uint64_t sum(const uint64_t *sizes)
{
    uint64_t total = 0;
    for (size_t part = 0; part < PART_COUNT; part++)
        total += sizes[part];
    return total;
}

/* Takes from the parts at *CURSOR their share of what must go. Returns how many it looked at. */
static size_t trim_sample(const struct folder *folder, uint64_t *sizes, uint64_t *cursor)
{
    const void *mark = mem_mark();
    struct entries sample = {0};
    uint64_t size = 0;
    size_t parts = 0;
    for (; parts < PART_COUNT && sample.count < SAMPLE_SIZE; parts++) {
        size_t part = (*cursor)++ % PART_COUNT;
        size += sizes[part] = list_part(folder, part, &sample);
    }
    uint64_t total = sum(sizes);
    double kept = total > folder->limit
                      ? (double)folder->limit / (double)total * TRIM_TO_PERCENT / 100 * (double)size
                      : (double)size;
    vec_sort(&sample, oldest_first);
    VEC_EACH (const struct entry, entry, &sample) {
        /* A report has just named the files of a fresh failure. */
        if ((double)size <= kept ||
            (entry->part == FAILURES_PART && time(NULL) - entry->used.tv_sec < FRESH_SECONDS))
            continue;
        fs_remove_tree(entry->path);
        size -= entry->size;
        sizes[entry->part] -= entry->size;
    }
    mem_rewind(mark);
    return parts;
}

struct counter *counter_named(struct counters *counters, const char *name)
{
    VEC_EACH (struct counter, counter, counters)
        if (str_equal(counter->name, name))
            return counter;
    struct counter *added = NEW(struct counter);
    added->name = name;
    vec_push(counters, added);
    return added;
}

/* The items of the file. */
enum { NAMES_AND_VALUES, PART_SIZES };

struct tally {
    struct counters counters;
    uint64_t sizes[PART_COUNT];
};

static void add_counters(struct tally *tally, const struct counters *increments)
{
    VEC_EACH (const struct counter, increment, increments)
        counter_named(&tally->counters, increment->name)->value += increment->value;
}

/* Adds the file PATH to TALLY. False if it has no sizes. */
static bool add_file(struct tally *tally, const char *path)
{
    struct container file = container_load(path);
    struct strs words = container_texts(&file, NAMES_AND_VALUES);
    struct view sizes = container_item(&file, PART_SIZES);
    for (size_t i = 0; i + 1 < words.count; i += 2)
        counter_named(&tally->counters, words.items[i])->value +=
            strtoull(words.items[i + 1], NULL, 10);
    if (sizes.size != sizeof tally->sizes)
        return false;
    for (size_t part = 0; part < PART_COUNT; part++)
        tally->sizes[part] += view_number(sizes, part * sizeof *tally->sizes, sizeof *tally->sizes);
    return true;
}

static bool save_tally(const struct folder *folder, const struct tally *tally, const char *name)
{
    struct container file = {0};
    struct strs words = {0};
    VEC_EACH (const struct counter, counter, &tally->counters)
        strs_append(&words, STRS(counter->name, str_format("%" PRIu64, counter->value)));
    container_add_texts(&file, &words);
    container_add(&file, (struct view){(const char *)tally->sizes, sizeof tally->sizes});
    return container_save(&file, folder_path(folder, name), folder_file_mode(folder));
}

static struct strs uncounted_files(const struct folder *folder)
{
    return fs_glob(folder_path(folder, ""), "*" UNCOUNTED);
}

struct counters folder_counters(const struct folder *folder)
{
    struct tally tally = {0};
    struct strs paths = uncounted_files(folder);
    vec_push(&paths, folder_path(folder, "counters"));
    STR_EACH (path, &paths)
        add_file(&tally, path);
    return tally.counters;
}

/* TALLY holds this call's own news. */
static void update_counters(const struct folder *folder, struct tally *tally)
{
    struct strs uncounted = uncounted_files(folder);
    STR_EACH (path, &uncounted) {
        add_file(tally, path);
        unlink(path);
    }
    if (!add_file(tally, folder_path(folder, "counters")))
        for (size_t part = 0; part < PART_COUNT; part++)
            tally->sizes[part] = usage_of_part(folder, part).bytes;
    uint64_t *cursor = &counter_named(&tally->counters, CURSOR)->value;
    for (size_t seen = 0; seen < PART_COUNT && sum(tally->sizes) > folder->limit;)
        seen += trim_sample(folder, tally->sizes, cursor);
    /* Without the file, the next call counts the entries anew. */
    if (!save_tally(folder, tally, "counters"))
        unlink(folder_path(folder, "counters"));
}

void folder_flush(struct folder *folder, const struct counters *increments)
{
    const char *lock = folder_path(folder, "lock");
    struct tally tally = {0};
    if (!folder->has_news && !increments->count)
        return;
    add_counters(&tally, increments);
    memcpy(tally.sizes, folder->added, sizeof tally.sizes);
    if (lock_take(lock, LOCK_WAIT_SECONDS, LOCK_LEASE_SECONDS)) {
        update_counters(folder, &tally);
        lock_release(lock);
    } else {
        save_tally(folder, &tally, str_format("%d-%f" UNCOUNTED, getpid(), clock_date()));
    }
    memset(folder->added, 0, sizeof folder->added);
    folder->has_news = false;
}

const char *folder_lifeline(const struct folder *folder)
{
    const char *path = folder_path(folder, LIFELINE);
    int fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0) {
        fchmod(fd, folder_file_mode(folder));
        close(fd);
    }
    return path;
}

/* The folders of the parts stay, so that builds which are running can go on storing. */
const char *folder_clear(struct folder *folder)
{
    static char left[PATH_MAX];
    const char *lock = folder_path(folder, "lock");
    bool is_locked = lock_take(lock, LOCK_WAIT_SECONDS, LOCK_LEASE_SECONDS);
    *left = '\0';
    for (size_t part = 0; part < PART_COUNT; part++) {
        const void *mark = mem_mark();
        struct entries entries = {0};
        list_part(folder, part, &entries);
        VEC_EACH (const struct entry, entry, &entries) {
            if (part == FAILURES_PART)
                fs_remove_tree(entry->path);
            else if (unlink(entry->path) != 0 && errno != ENOENT)
                snprintf(left, sizeof left, "%s", entry->path);
        }
        mem_rewind(mark);
    }
    struct strs files = uncounted_files(folder);
    strs_append(&files, STRS(folder_path(folder, "counters"), folder_path(folder, LIFELINE)));
    STR_EACH (file, &files)
        unlink(file);
    remove_old_layout(folder);
    if (is_locked)
        lock_release(lock);
    return *left ? left : NULL;
}
