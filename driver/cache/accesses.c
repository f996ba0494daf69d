#include "cache/accesses.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "cache/searches.h"
#include "config/layout.h"
#include "preload/usher.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct strs accesses_variables(const char *log, const char *loader_log)
{
    /* One who debugs the loader keeps its output, and the log is then not complete. */
    bool is_ours = !getenv("LD_DEBUG");
    return STRS(preload_entry("recorder.so"), str_format(RECORDER_LOG "=%s", log),
                is_ours ? "LD_DEBUG=" LOADER_LOG_TOPICS : NULL,
                is_ours ? str_format("LD_DEBUG_OUTPUT=%s", loader_log) : NULL);
}

int accesses_record(struct strs *env)
{
    int log =
        preload_path("recorder.so") && temp_dir() ? memfd_create("accesses", MFD_CLOEXEC) : -1;
    if (log >= 0 && ftruncate(log, sizeof(struct access_log)) != 0) {
        close(log);
        return -1;
    }
    if (log >= 0)
        strs_append(env, accesses_variables(str_format("/proc/%d/fd/%d", getpid(), log),
                                            path_join(temp_dir(), "loader")));
    return log;
}

int accesses_record_behind(const char *program, struct strs *env)
{
    struct strs later = {0};
    const char *usher = preload_path("usher.so"), *own = getenv("LD_PRELOAD");
    int log = usher ? accesses_record(&later) : -1;
    if (log < 0)
        return log;
    later.items[0] = str_format("LD_PRELOAD=%s", preload_path("recorder.so"));
    STR_EACH (variable, &later)
        vec_push(env, str_format(USHER_LATER "%s", variable));
    strs_append(env, STRS(str_format("LD_PRELOAD=%s%s%s", usher, own ? ":" : "", own ? own : ""),
                          str_format(USHER_PROGRAM "=%s", program)));
    return log;
}

struct access *access_new(enum access_kind kind, const char *text)
{
    struct access *access = mem_alloc(sizeof *access + strlen(text) + 1);
    access->kind = (uint16_t)kind;
    memcpy(access->text, text, strlen(text) + 1);
    return access;
}

/* Returns why the log is not complete, or NULL. */
static const char *read_entries(struct accesses *accesses, const char *entries, size_t size)
{
    /* Each process must have loaded the recorder, and ended in its sight. */
    long expected = 1, started = 0, ended = 0;
    const char *unseen = NULL;
    const struct access *entry;
    for (size_t at = 0; at < size; at += entry->size) {
        entry = (const struct access *)(entries + at);
        if (entry->size <= sizeof *entry || entry->size % 8 || entry->size > size - at ||
            entries[at + entry->size - 1])
            return "its log is damaged";
        started += entry->kind == ACCESS_START;
        ended += entry->kind == ACCESS_END;
        expected += entry->kind != ACCESS_SPAWN ? 0 : entry->found ? 1 : -1;
        const char *used = entry->kind == ACCESS_UNSEEN ? entry->text : NULL;
        if (entry->kind == ACCESS_LOADER_LOG)
            used = searches_add(accesses, entry->text);
        else if (!used && entry->kind != ACCESS_START && entry->kind != ACCESS_END)
            vec_push(&accesses->list, entry);
        unseen = used ? str_format("it used %s", used) : unseen;
    }
    return started == expected && ended == expected
               ? unseen
               : "one of its programs did not load our library";
}

void accesses_read(struct accesses *accesses, int log, double started)
{
    struct accesses own = {.started = started, .unseen = "no log could be made"};
    uint64_t used;
    if (log >= 0 && pread(log, &used, sizeof used, 0) == sizeof used) {
        char *entries = used < ACCESS_LOG_SIZE - sizeof used ? mem_alloc(used) : NULL;
        own.unseen = entries && pread(log, entries, used, sizeof used) == (ssize_t)used
                         ? read_entries(&own, entries, used)
                         : "its log is full";
    }
    if (log >= 0)
        close(log);
    accesses_merge(accesses, &own);
}

void accesses_merge(struct accesses *accesses, const struct accesses *more)
{
    vec_append(&accesses->list, &more->list);
    if (more->unseen || more->started <= 0)
        accesses->unseen = more->unseen ? more->unseen : "a step before it was not recorded";
    if (accesses->started <= 0 || more->started < accesses->started)
        accesses->started = more->started;
}
