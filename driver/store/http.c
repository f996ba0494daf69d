#include "store/http.h"

#include "base/cleanup.h"
#include "store/local.h"
#include "store/outage.h"

#include <string.h>

enum { POLL_MS = 10 };
/* A server that makes a call wait longer than this for its uploads counts as failed. */
enum { SLOW_UPLOAD_SECONDS = 5 };

static const struct settings *settings_in_use;
static struct map downloads;
/* By service. One batch runs at a time, so that a server that hangs holds us up once. */
static struct transfers queued[SERVICE_UPLOAD + 1];
static struct batch *running[SERVICE_UPLOAD + 1];

static struct transfer *transfer_new(const char *name)
{
    struct transfer transfer = {.name = str_format("v3/%.2s/%s", name, name),
                                .file = temp_path("entry")};
    return transfer.file ? mem_copy(&transfer, sizeof transfer) : NULL;
}

const struct transfer *http_download(const char *name)
{
    return map_get(&downloads, name);
}

static enum fetch get(struct store *store, const char *name, const char **path)
{
    struct transfer *download = map_get(&downloads, name);
    (void)store;
    if (!download) {
        if (!(download = transfer_new(name)))
            return FETCH_ABSENT;
        map_put(&downloads, name, download);
        vec_push(&queued[SERVICE_DOWNLOAD], download);
    }
    *path = download->file;
    return download->state == TRANSFER_WAITING ? FETCH_PENDING
           : download->state == TRANSFER_DONE  ? FETCH_FOUND
                                               : FETCH_ABSENT;
}

static bool put(struct store *store, const char *name, const struct container *entry)
{
    struct transfer *upload = transfer_new(name);
    (void)store;
    if (!upload || !container_save(entry, upload->file, 0600))
        return false;
    vec_push(&queued[SERVICE_UPLOAD], upload);
    return true;
}

/* We never delete from a server; the next upload replaces the entry. */
static void forget(struct store *store, const char *name)
{
    struct transfer *download = map_get(&downloads, name);
    (void)store;
    if (download)
        download->state = TRANSFER_ABSENT;
}

struct store *store_http(const struct settings *settings)
{
    static struct store store = {get, put, forget, NULL};
    if (!settings->of[SET_REMOTE_CACHE].text || outage_is_on(SERVICE_DOWNLOAD, settings))
        return NULL;
    settings_in_use = settings;
    return &store;
}

bool http_takes_uploads(const struct settings *settings)
{
    return store_http(settings) && !settings->of[SET_REMOTE_READ_ONLY].on &&
           !outage_is_on(SERVICE_UPLOAD, settings);
}

static void conclude(const struct batch *batch, enum service service)
{
    VEC_EACH (const struct transfer, transfer, &batch->transfers) {
        store_count(service == SERVICE_UPLOAD ? COUNT_UPLOADED : COUNT_DOWNLOADED, transfer->bytes);
        if (transfer->state == TRANSFER_FAILED ||
            (transfer->state == TRANSFER_ABSENT && service == SERVICE_UPLOAD))
            outage_begin(service, transfer->why, settings_in_use);
    }
    if (service == SERVICE_DOWNLOAD)
        store_count(COUNT_WAITED_MS, (uint64_t)(batch->process.outcome.seconds * 1000));
}

void http_poll(void)
{
    for (enum service service = SERVICE_DOWNLOAD; service <= SERVICE_UPLOAD; service++) {
        struct batch *batch = running[service];
        if (batch && service == SERVICE_DOWNLOAD)
            batch_watch(batch);
        if (batch && batch->process.running)
            continue;
        running[service] = NULL;
        if (batch)
            conclude(batch, service);
        if (!queued[service].count)
            continue;
        if (outage_is_on(service, settings_in_use)) {
            VEC_EACH (struct transfer, transfer, &queued[service])
                transfer->state = TRANSFER_FAILED;
        } else {
            running[service] =
                batch_start(queued[service], service == SERVICE_UPLOAD, settings_in_use);
        }
        queued[service] = (struct transfers){0};
    }
}

void http_finish(void)
{
    double started = clock_seconds();
    if (!settings_in_use)
        return;
    for (http_poll(); running[SERVICE_UPLOAD] || running[SERVICE_DOWNLOAD]; http_poll()) {
        for (enum service service = SERVICE_DOWNLOAD; service <= SERVICE_UPLOAD; service++)
            if (running[service] && clock_seconds() - started > UPLOAD_SECONDS)
                process_stop(&running[service]->process);
        process_poll(POLL_MS);
    }
    double waited = clock_seconds() - started;
    store_count(COUNT_WAITED_MS, (uint64_t)(waited * 1000));
    if (waited > SLOW_UPLOAD_SECONDS)
        outage_begin(SERVICE_UPLOAD, str_format("it is too slow: the uploads took %.0f s", waited),
                     settings_in_use);
}

/* Returns why it failed, or NULL. */
static const char *try_transfer(const char *file, bool uploads, bool may_be_absent,
                                const struct settings *settings)
{
    struct transfer transfer = {.name = "v3/doctor", .file = file};
    struct transfers one = {0};
    vec_push(&one, &transfer);
    for (const struct batch *batch = batch_start(one, uploads, settings); batch->process.running;)
        process_poll(POLL_MS);
    return transfer.state == TRANSFER_ABSENT && may_be_absent ? NULL : transfer.why;
}

void http_try(const struct settings *settings, struct diags *diags)
{
    static const char text[] = "sycl-cc --doctor wrote this.\n";
    const char *sent = temp_path("sent"), *fetched = temp_path("fetched");
    const char *why = sent && fs_write(sent, text, strlen(text))
                          ? try_transfer(fetched, false, true, settings)
                          : "the temporary folder cannot be written";
    enum service service = SERVICE_DOWNLOAD;
    if (!why && !settings->of[SET_REMOTE_READ_ONLY].on) {
        service = SERVICE_UPLOAD;
        why = try_transfer(sent, true, false, settings);
        why = why ? why : try_transfer(fetched, false, false, settings);
        why = why || str_equal(fs_text(fetched), text) ? why
                                                       : "it does not give back what was stored";
    }
    if (why) {
        outage_error(service, why, settings, diags);
        return;
    }
    outage_end(SERVICE_DOWNLOAD, settings);
    outage_end(SERVICE_UPLOAD, settings);
}
