/* The back end on a server. Requests gather until http_poll sends them together. */
#ifndef STORE_HTTP_H
#define STORE_HTTP_H

#include "store/curl.h"
#include "store/store.h"

/* NULL if there is no server, or if it is being left alone after a failure. */
struct store *store_http(const struct settings *settings);
/* Whether that store takes entries. */
bool http_takes_uploads(const struct settings *settings);
/* The download of the entry NAME; NULL if nobody asked for it. */
const struct transfer *http_download(const char *name);

/* Starts what is queued, and notes what has ended. */
void http_poll(void);
/* Waits a bounded time for the uploads. */
void http_finish(void);

/* Writes and reads a small file, as far as the settings allow. A failure goes to DIAGS. */
void http_try(const struct settings *settings, struct diags *diags);

#endif
