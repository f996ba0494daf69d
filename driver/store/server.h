/* The server that `remote-cache` names: where it keeps an entry, and what it wants to be told. */
#ifndef STORE_SERVER_H
#define STORE_SERVER_H

#include "base/str.h"

/* Why LOCATION, which is the value of the setting, names no server; or NULL. */
const char *server_fault(const char *location);
/* The URL of the entry NAME there. */
const char *server_url(const char *location, const char *name);
/* The headers that prove who we are, for a request to that server now. */
struct strs server_headers(const char *location, const char *method, const char *url);
/* Whether it takes a password from netrc instead. */
bool server_takes_password(const char *location);

/* The scheme, the host and the port. */
const char *url_origin(const char *url);
/* The folder that holds URL, with a slash at its end; NULL at the top. */
const char *url_folder(const char *url);

#endif
