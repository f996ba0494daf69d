#include "store/libcurl.h"

#include "base/str.h"

#include <dlfcn.h>

const struct libcurl *libcurl_load(const char **why)
{
    static struct libcurl curl;
    void *library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
    bool is_whole = library;
#define LOAD(name) is_whole = is_whole && (*(void **)&curl.name = dlsym(library, "curl_" #name));
    LIBCURL_FUNCTIONS(LOAD)
    if (!is_whole)
        *why = str_format("libcurl is not installed: %s", dlerror());
    return is_whole ? &curl : NULL;
}
