/* libcurl, loaded on first use: it and its libraries take 7 ms to load, and most calls need no
 * server. */
#ifndef STORE_LIBCURL_H
#define STORE_LIBCURL_H

#include <curl/curl.h>

#define LIBCURL_FUNCTIONS(X)                                                                       \
    X(easy_cleanup)                                                                                \
    X(easy_getinfo)                                                                                \
    X(easy_init)                                                                                   \
    X(easy_setopt)                                                                                 \
    X(easy_strerror)                                                                               \
    X(multi_add_handle)                                                                            \
    X(multi_info_read)                                                                             \
    X(multi_init)                                                                                  \
    X(multi_remove_handle)                                                                         \
    X(multi_setopt)                                                                                \
    X(multi_socket_action)                                                                         \
    X(multi_timeout)                                                                               \
    X(slist_append)                                                                                \
    X(slist_free_all)

#define LIBCURL_MEMBER(name) __typeof__(curl_##name) *(name);
struct libcurl {
    LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
};

/* NULL, with the loader's words in *WHY, if it is not installed. */
const struct libcurl *libcurl_load(const char **why);

#endif
