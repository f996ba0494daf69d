/* The back end on a server. Its entries come and go while the caller goes on. */
#ifndef STORE_HTTP_H
#define STORE_HTTP_H

#include "config/settings.h"
#include "store/store.h"

/* NULL if there is no server, or if it is being left alone after a failure. */
struct store *store_http(const struct settings *settings);
/* Whether that store takes entries. */
bool http_takes_uploads(const struct settings *settings);
/* Asks for the entry NAME, and allows it the SECONDS more that it would save. */
void http_want(const char *name, double seconds);
/* The bytes that were downloaded since the last call of this. */
uint64_t http_new_bytes(void);

/* Moves the transfers on. */
void http_poll(void);
/* Waits for the downloads, or for the uploads. Returns the seconds that it took. */
double http_await(bool uploads);

/* Misses, writes and reads an entry like a build's, as far as the settings allow. A failure goes to
 * DIAGS. */
void http_try(const struct settings *settings, struct diags *diags);

#endif
