#include "cache/accesses.h"

#include "config/layout.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int accesses_record(struct strs *env)
{
    const char *preload = preload_entry("recorder.so");
    int log = preload ? memfd_create("accesses", MFD_CLOEXEC) : -1;
    if (log >= 0 && ftruncate(log, sizeof(struct access_log)) != 0) {
        close(log);
        return -1;
    }
    if (log >= 0)
        strs_append(env, STRS(preload, str_format(RECORDER_LOG "=/proc/%d/fd/%d", getpid(), log)));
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
        if (entry->kind == ACCESS_UNSEEN)
            unseen = str_format("it used %s", entry->text);
        else if (entry->kind != ACCESS_START && entry->kind != ACCESS_END)
            vec_push(&accesses->list, entry);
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
