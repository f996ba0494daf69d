/* Remembers that a server, an engine or the cache folder has failed, so that a whole build waits
 * for it once and warns once. */
#ifndef STORE_OUTAGE_H
#define STORE_OUTAGE_H

#include "config/settings.h"

enum service {
    SERVICE_DOWNLOAD,
    SERVICE_UPLOAD,
    SERVICE_RUN, /* the engine; the nodes may also be unfit for one kind of step */
    SERVICE_FOLDER,
    SERVICE_PASSES,
    SERVICE_BACKENDS,
    SERVICE_COUNT
};

bool outage_is_on(enum service service, const struct settings *settings);

/* Of all the calls that meet one outage, only the first gets a warning from outage_report. */
void outage_begin(enum service service, const char *why, const struct settings *settings);
void outage_end(enum service service, const struct settings *settings);
void outage_report(struct diags *diags);

/* The error for a SERVICE that fails. */
struct diag *outage_error(enum service service, const char *why, const struct settings *settings,
                          struct diags *diags);

#endif
