#include "remote/outage.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/fs.h"
#include "base/hash.h"
#include "cache/store.h"
#include "config/remote_rules.h"

static struct diags warnings;
static bool met[SERVICE_RUN + 1];

static const char *place_of(enum service service, const struct settings *settings)
{
    return settings->of[service == SERVICE_RUN ? SET_REMOTE_RUN : SET_REMOTE_CACHE].text;
}

static const char *mark_of(enum service service, const struct settings *settings)
{
    const char *dir = store_dir(settings), *place = place_of(service, settings);
    return dir ? str_format("%s/outage-%u-%d-%s", path_dir(dir), geteuid(), service,
                            hash_bytes(place, strlen(place)))
               : NULL;
}

bool outage_is_on(enum service service, const struct settings *settings)
{
    const char *mark = mark_of(service, settings);
    struct stat info;
    if (met[service] || !mark || stat(mark, &info) != 0)
        return met[service];
    return llabs(time(NULL) - info.st_mtime) < (long long)remote_rules()->retry_after_seconds ||
           unlink(mark) != 0;
}

struct diag *outage_error(enum service service, const char *why, const struct settings *settings,
                          struct diags *diags)
{
    static const char *const says[] = {[SERVICE_DOWNLOAD] = "cannot read the remote cache",
                                       [SERVICE_UPLOAD] = "cannot write to the remote cache",
                                       [SERVICE_RUN] = "cannot run steps through"};
    struct diag *diag =
        diag_error(diags, service == SERVICE_RUN ? "remote-run-failed" : "remote-cache-failed",
                   "%s %s", says[service], place_of(service, settings));
    diag_detail(diag, "reason", "%s", why);
    return diag;
}

void outage_begin(enum service service, const char *why, const struct settings *settings)
{
    const char *mark = mark_of(service, settings);
    int fd = mark && !met[service] ? open(mark, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    if (!met[service] && (fd >= 0 || !mark || errno != EEXIST))
        outage_error(service, why, settings, &warnings)->severity = SEVERITY_WARNING;
    if (fd >= 0)
        close(fd);
    met[service] = true;
}

void outage_end(enum service service, const struct settings *settings)
{
    const char *mark = mark_of(service, settings);
    if (mark)
        unlink(mark);
}

void outage_report(struct diags *diags)
{
    vec_append(diags, &warnings);
}
