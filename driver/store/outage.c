#include "store/outage.h"

#include "base/lock.h"
#include "config/handover.h"
#include "config/self_test_rules.h"
#include "store/memo.h"

#include <stdlib.h>
#include <time.h>

enum { RETRY_AFTER_SECONDS = 300 };

static const struct {
    enum setting_id place;
    const char *code, *says;
} services[] = {
    [SERVICE_DOWNLOAD] = {SET_REMOTE_CACHE, "remote-cache-failed", "cannot read the remote cache"},
    [SERVICE_UPLOAD] = {SET_REMOTE_CACHE, "remote-cache-failed",
                        "cannot write to the remote cache"},
    [SERVICE_RUN] = {SET_REMOTE_RUN, "remote-run-failed", "cannot run steps through"},
    [SERVICE_PASSES] = {SET_REMOTE_RUN, "remote-run-failed", "cannot compile through"},
    [SERVICE_BACKENDS] = {SET_REMOTE_RUN, "remote-run-failed", "cannot run backend steps through"},
    [SERVICE_FOLDER] = {SET_CACHE_DIR, "cache-unusable", "nothing is being stored in the cache"}};

static struct diags warnings;
static bool met[SERVICE_COUNT];

static const char *place_of(enum service service, const struct settings *settings)
{
    const char *place = settings->of[services[service].place].text;
    return place ? place : "";
}

static struct strs key_of(enum service service, const struct settings *settings)
{
    return STRS("outage", str_format("%d", service), place_of(service, settings));
}

static bool is_remembered(enum service service, const struct settings *settings)
{
    struct strs key = key_of(service, settings), began;
    /* A folder is tried on every call, so only its warning is held back, and for a day. */
    long long seconds = service == SERVICE_FOLDER ? 24 * 60 * 60 : RETRY_AFTER_SECONDS;
    return memo_load(settings, &key, &began) && began.count &&
           llabs(time(NULL) - strtoll(began.items[0], NULL, 10)) < seconds;
}

bool outage_is_on(enum service service, const struct settings *settings)
{
    static bool asked[SERVICE_COUNT];
    met[service] = met[service] || (!asked[service] && is_remembered(service, settings));
    asked[service] = true;
    return met[service];
}

struct diag *outage_error(enum service service, const char *why, const struct settings *settings,
                          struct diags *diags)
{
    struct diag *diag = diag_error(
        diags, services[service].code, "%s",
        str_trim(str_format("%s %s", services[service].says, place_of(service, settings))));
    diag_detail(diag, "reason", "%s", why);
    return diag;
}

void outage_begin(enum service service, const char *why, const struct settings *settings)
{
    /* A configure script may take any message for a failed check. */
    if (met[service] ||
        (service == SERVICE_FOLDER && is_configure_check(handover_get(HANDOVER_OUTPUT))))
        return;
    met[service] = true;
    struct strs key = key_of(service, settings), now = STRS(str_format("%ld", (long)time(NULL)));
    const char *lock = memo_lock(settings, &key, MEMO_LOCK_SECONDS);
    /* A missing cache is not worth a warning on every call. */
    if (!is_remembered(service, settings) &&
        (memo_store(settings, &key, &now, &(struct strs){0}) || service != SERVICE_FOLDER))
        outage_error(service, why, settings, &warnings)->severity = SEVERITY_WARNING;
    if (lock)
        lock_release(lock);
}

void outage_end(enum service service, const struct settings *settings)
{
    struct strs key = key_of(service, settings);
    memo_forget(settings, &key);
}

void outage_report(struct diags *diags)
{
    vec_append(diags, &warnings);
    warnings.count = 0;
}
