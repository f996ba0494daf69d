/* Finding the SYCL compiler and learning what it is. */
#ifndef TOOLCHAIN_COMPILER_H
#define TOOLCHAIN_COMPILER_H

#include "config/compilers.h"
#include "config/settings.h"
#include "toolchain/wrapper.h"

struct compiler {
    const char *path; /* as found or named */
    const char *cxx;  /* the C++ driver */
    struct strs c;    /* the words that start its C driver */
    const char *origin;
    const struct flavour *flavour; /* with no name when it would not say */
    bool foreign;                  /* certainly not DPC++: gcc, or a stock clang */
    bool tried;                    /* a release that our tables by version are known to describe */
    const char *banner;
    const char *version;    /* on oneAPI's scale; the newest when it would not say */
    const char *driver_dir; /* of the raw clang */
    const char *root;       /* above lib/ and include/ */
    const char *config_file;
    const struct wrapped_call
        *wrapped; /* how it ran the real compiler, if it is a script; or NULL */
};

/* The compiler of the `compiler` setting, or the first on the search path. NULL with an error. */
const struct compiler *compiler_find(const struct settings *settings, struct diags *diags);
/* The program NAME, looked up on PATH unless it has a slash. It may be foreign. */
const struct compiler *compiler_named(const char *name, const char *origin,
                                      const struct settings *settings, struct diags *diags);
void compiler_report_foreign(const struct compiler *compiler, struct diags *diags);
/* Whether the first argument WORD is a compiler that we are to launch. */
bool compiler_is_launched(const char *word);
/* Whether a driver with this name is for C++. */
bool compiler_name_is_cxx(const char *name);
/* The folder of libsycl, or NULL. */
const char *compiler_lib_dir(const struct compiler *compiler);
/* Values for templates: compiler and compiler-version. */
struct map compiler_values(const struct compiler *compiler);

#endif
