/* --cache-stats and --cache-clear */
#include "actions/actions.h"
#include "base/diag.h"
#include "base/json.h"
#include "config/settings.h"
#include "pause/folder.h"
#include "store/folder.h"
#include "store/local.h"
#include "store/store.h"

#include <inttypes.h>
#include <stdio.h>

struct summary {
    const char *folder;
    struct usage usage;
    uint64_t limit;
    struct counters counters;
    struct counters bypasses; /* named by their reason */
};

static struct summary summarize(const struct settings *settings)
{
    struct summary summary = {.folder = settings->of[SET_CACHE_DIR].text,
                              .limit = settings->of[SET_CACHE_SIZE].number};
    struct store *store = store_local(settings);
    if (!store)
        return summary;
    summary.usage = folder_usage(store_folder(store));
    summary.counters = folder_counters(store_folder(store));
    VEC_EACH (const struct counter, counter, &summary.counters)
        if (str_after(counter->name, COUNT_BYPASS_PREFIX))
            counter_named(&summary.bypasses, str_after(counter->name, COUNT_BYPASS_PREFIX))->value =
                counter->value;
    return summary;
}

static uint64_t count_of(const struct summary *summary, const char *name)
{
    struct counters counters = {0};
    vec_append(&counters, &summary->counters);
    return counter_named(&counters, name)->value;
}

static uint64_t hits_of(const struct summary *summary)
{
    return count_of(summary, COUNT_COMPILE_HITS) + count_of(summary, COUNT_LINK_HITS);
}

static uint64_t misses_of(const struct summary *summary)
{
    return count_of(summary, COUNT_COMPILE_MISSES) + count_of(summary, COUNT_LINK_MISSES);
}

static void add_counts(json *counts, uint64_t hits, uint64_t misses)
{
    json_add_number(counts, "hits", hits);
    json_add_number(counts, "misses", misses);
}

static void print_json(const struct summary *summary)
{
    json *root = json_add_object(NULL, NULL);
    json_add_text(root, "folder", summary->folder);
    json_add_number(root, "files", summary->usage.files);
    json_add_number(root, "bytes", summary->usage.bytes);
    json_add_number(root, "limit", summary->limit);
    add_counts(root, hits_of(summary), misses_of(summary));
    add_counts(json_add_object(root, "compiles"), count_of(summary, COUNT_COMPILE_HITS),
               count_of(summary, COUNT_COMPILE_MISSES));
    add_counts(json_add_object(root, "links"), count_of(summary, COUNT_LINK_HITS),
               count_of(summary, COUNT_LINK_MISSES));
    json_add_number(root, "milliseconds_saved", count_of(summary, COUNT_SAVED_MS));
    json_add_number(root, "remote_hits", count_of(summary, COUNT_REMOTE_HITS));
    json_add_number(root, "remote_runs", count_of(summary, COUNT_REMOTE_RUNS));
    json_add_number(root, "bytes_downloaded", count_of(summary, COUNT_DOWNLOADED));
    json_add_number(root, "bytes_uploaded", count_of(summary, COUNT_UPLOADED));
    json_add_number(root, "milliseconds_waited", count_of(summary, COUNT_WAITED_MS));
    json *bypasses = json_add_object(root, "bypasses");
    VEC_EACH (const struct counter, bypass, &summary->bypasses)
        json_add_number(bypasses, bypass->name, bypass->value);
    json *paused = json_add_array(root, "paused");
    struct paused_list list = pauses_list();
    VEC_EACH (const struct paused, one, &list) {
        json *entry = json_add_object(paused, NULL);
        json_add_text(entry, "pass", one->what);
        json_add_number(entry, "process", (uint64_t)one->process);
        json_add_number(entry, "bytes", one->bytes);
    }
    json_print(root);
}

static void print_text(const struct summary *summary)
{
    uint64_t bypassed = 0;
    VEC_EACH (const struct counter, bypass, &summary->bypasses)
        bypassed += bypass->value;
    printf("folder:     %s\n", summary->folder ? summary->folder : "none; set HOME or cache-dir");
    printf("size:       %s of %s\n", str_bytes(summary->usage.bytes), str_bytes(summary->limit));
    printf("files:      %" PRIu64 "\n", summary->usage.files);
    printf("hits:       %" PRIu64 " (%" PRIu64 " passes of compiles, %" PRIu64 " steps of links)\n",
           hits_of(summary), count_of(summary, COUNT_COMPILE_HITS),
           count_of(summary, COUNT_LINK_HITS));
    printf("misses:     %" PRIu64 " (%" PRIu64 " passes of compiles, %" PRIu64 " steps of links)\n",
           misses_of(summary), count_of(summary, COUNT_COMPILE_MISSES),
           count_of(summary, COUNT_LINK_MISSES));
    printf("time saved: %.1f s\n", (double)count_of(summary, COUNT_SAVED_MS) / 1000);
    if (count_of(summary, COUNT_REMOTE_HITS) || count_of(summary, COUNT_UPLOADED) ||
        count_of(summary, COUNT_WAITED_MS))
        printf("remote:     %" PRIu64
               " of the misses came from the server; %s down, %s up, %.1f s of waiting\n",
               count_of(summary, COUNT_REMOTE_HITS), str_bytes(count_of(summary, COUNT_DOWNLOADED)),
               str_bytes(count_of(summary, COUNT_UPLOADED)),
               (double)count_of(summary, COUNT_WAITED_MS) / 1000);
    if (count_of(summary, COUNT_REMOTE_RUNS))
        printf("sent away:  %" PRIu64 "\n", count_of(summary, COUNT_REMOTE_RUNS));
    printf("bypassed:   %" PRIu64 "\n", bypassed);
    VEC_EACH (const struct counter, bypass, &summary->bypasses)
        printf("%6" PRIu64 "  %s\n", bypass->value, bypass->name);
    struct paused_list list = pauses_list();
    printf("paused:     %zu\n", list.count);
    VEC_EACH (const struct paused, one, &list)
        printf("%10s  %s (process %d)\n", str_bytes(one->bytes), one->what, one->process);
}

int action_cache_stats(struct action_call *call)
{
    struct summary summary = summarize(call->settings);
    (call->json ? print_json : print_text)(&summary);
    return EXIT_FINE;
}

int action_cache_clear(struct action_call *call)
{
    struct summary before = summarize(call->settings);
    struct store *store = store_local(call->settings), *fallback = store_fallback();
    pauses_end();
    const char *left = store ? folder_clear(store_folder(store)) : NULL;
    if (fallback && !left)
        folder_clear(store_folder(fallback));
    if (left) {
        diag_error(call->diags, "cache-not-cleared", "cannot remove %s", left);
        return EXIT_PROBLEM;
    }
    printf("removed %s\n", str_bytes(before.usage.bytes));
    return EXIT_FINE;
}
