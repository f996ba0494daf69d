#include "store/http.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/process.h"
#include "store/account.h"
#include "store/local.h"
#include "store/outage.h"
#include "store/transfer.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MS = 10, LONGEST_WAIT_SECONDS = 30 };
/* Over the 1 MiB that nginx takes by default, as most entries of a compile are. */
enum { TRIAL_BYTES = 2 << 20 };

static const struct settings *settings_in_use;
static struct map downloads, last_uploads;
static uint64_t new_bytes;

static struct transfer *transfer_new(const char *name, bool is_upload)
{
    const char *file = temp_path("entry");
    struct transfer transfer = {.location = settings_in_use->of[SET_REMOTE_CACHE].text,
                                .name = name,
                                .file = file ? file : "",
                                .is_upload = is_upload};
    return mem_copy(&transfer, sizeof transfer);
}

static void give_up(bool uploads, const char *why)
{
    outage_begin(uploads ? SERVICE_UPLOAD : SERVICE_DOWNLOAD, why, settings_in_use);
    transfers_abandon(uploads);
}

static void on_end(const struct transfer *transfer)
{
    if (transfer->is_upload)
        unlink(transfer->file);
    if (transfer->state == TRANSFER_FAILED)
        give_up(transfer->is_upload, transfer->why);
    if (transfer->state != TRANSFER_DONE)
        return;
    store_count(transfer->is_upload ? COUNT_UPLOADED : COUNT_DOWNLOADED, transfer->bytes);
    new_bytes += transfer->is_upload ? 0 : transfer->bytes;
}

void http_want(const char *name, double seconds)
{
    if (map_get(&downloads, name))
        return;
    struct transfer *download = transfer_new(name, false);
    download->worth = seconds;
    download->on_end = on_end;
    map_put(&downloads, name, download);
    transfer_start(download);
}

uint64_t http_new_bytes(void)
{
    uint64_t bytes = new_bytes;
    new_bytes = 0;
    return bytes;
}

static enum fetch get(struct store *store, const char *name, const char **path)
{
    (void)store;
    http_want(name, 0);
    const struct transfer *download = map_get(&downloads, name);
    *path = download->file;
    return download->state == TRANSFER_WAITING ? FETCH_PENDING
           : download->state == TRANSFER_DONE  ? FETCH_FOUND
                                               : FETCH_ABSENT;
}

static bool put(struct store *store, const char *name, const struct container *entry)
{
    struct transfer *upload = transfer_new(name, true);
    (void)store;
    if (!container_save(entry, upload->file, 0600))
        return false;
    upload->on_end = on_end;
    map_put(&last_uploads, name, upload);
    transfer_start(upload);
    return true;
}

static void order(struct store *store, const char *first, const char *second)
{
    (void)store;
    ((struct transfer *)map_get(&last_uploads, second))->after = map_get(&last_uploads, first);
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
    static struct store store = {get, put, forget, .order = order};
    if (!settings->of[SET_REMOTE_CACHE].text || !settings->of[SET_CACHE].on ||
        outage_is_on(SERVICE_DOWNLOAD, settings))
        return NULL;
    settings_in_use = settings;
    return &store;
}

bool http_takes_uploads(const struct settings *settings)
{
    return store_http(settings) && !settings->of[SET_REMOTE_READ_ONLY].on &&
           !outage_is_on(SERVICE_UPLOAD, settings);
}

void http_poll(void)
{
    transfers_poll();
}

double http_await(bool uploads)
{
    double started = clock_seconds();
    for (transfers_poll(); transfers_are_open(uploads); transfers_poll()) {
        if (clock_seconds() - started > LONGEST_WAIT_SECONDS)
            give_up(uploads, str_format("it is too slow: a call has waited for %d s at its end",
                                        LONGEST_WAIT_SECONDS));
        process_poll(POLL_MS);
    }
    return clock_seconds() - started;
}

static const struct transfer *run_transfer(struct transfer *transfer)
{
    transfer_start(transfer);
    for (transfers_poll(); transfer->state == TRANSFER_WAITING; transfers_poll())
        process_poll(POLL_MS);
    return transfer;
}

/* Returns why it failed, or NULL. */
static const char *try_entry(void)
{
    /* A new folder on most days, and little litter. */
    const char *day = str_format("doctor %ld", (long)time(NULL) / (24L * 60 * 60)),
               *name = digest_bytes(day, strlen(day));
    struct buf noise = {0};
    for (struct view next = {name, strlen(name)}; noise.size < TRIAL_BYTES;) {
        next = digest_keyed(next, "");
        buf_add(&noise, next.data, next.size);
    }
    struct transfer *upload = transfer_new(name, true), *download = transfer_new(name, false);
    if (!fs_write(upload->file, noise.data, noise.size))
        return str_format("the temporary folder cannot be written: %s", strerror(errno));
    if (run_transfer(upload)->why || run_transfer(download)->why)
        return upload->why ? upload->why : download->why;
    return str_equal(digest_file(upload->file), digest_file(download->file))
               ? NULL
               : "it does not give back what was stored";
}

void http_try(const struct settings *settings, struct diags *diags)
{
    const char *moment = str_format("%f %d", clock_date(), getpid());
    settings_in_use = settings;
    const struct transfer *miss =
        run_transfer(transfer_new(digest_bytes(moment, strlen(moment)), false));
    const char *why = miss->state == TRANSFER_DONE
                          ? "it answers for an entry that it cannot have, as a login page would"
                          : miss->why;
    enum service service = why ? SERVICE_DOWNLOAD : SERVICE_UPLOAD;
    if (why || (!settings->of[SET_REMOTE_READ_ONLY].on && (why = try_entry()))) {
        outage_error(service, why, settings, diags);
        return;
    }
    for (service = SERVICE_DOWNLOAD; service <= SERVICE_UPLOAD; service++) {
        outage_end(service, settings);
        account_clear(service, settings);
    }
}
