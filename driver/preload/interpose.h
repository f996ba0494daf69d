/* For the libraries that stand in for many functions of the C library. On x86-64 all arguments of
 * those travel in integer registers, so one signature serves them all. */
#ifndef PRELOAD_INTERPOSE_H
#define PRELOAD_INTERPOSE_H

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

union word {
    long number;
    int integer;
    const char *text;
    void *pointer;
};
typedef union word function(union word, union word, union word, union word, union word, union word);

/* As getenv, which may be stood in for. */
static inline const char *value_of(const char *name)
{
    size_t length = strlen(name);
    for (char **variable = environ; variable && *variable; variable++)
        if (strncmp(*variable, name, length) == 0 && (*variable)[length] == '=')
            return *variable + length + 1;
    return NULL;
}

#define FIRST "GLIBC_2.2.5"

/* Without a VERSION, dlsym may give the oldest form of a function, or none of one that only old
 * programs can call. */
static inline function *next(const char *name, const char *version)
{
    union {
        void *object;
        function *code;
    } found = {version ? dlvsym(RTLD_NEXT, name, version) : dlsym(RTLD_NEXT, name)};
    return found.code;
}

/* Defines real_NAME(), which gives what SEARCH finds. The search takes the loader's lock, which a
 * library that waits for its own thread may hold. So it is done as we load, if not needed before.
 */
#define FIND_REAL(name, type, search)                                                              \
    static __typeof__(type) *real_##name(void)                                                     \
    {                                                                                              \
        static union {                                                                             \
            function *found;                                                                       \
            __typeof__(type) *call;                                                                \
        } real;                                                                                    \
        if (!real.found)                                                                           \
            real.found = search;                                                                   \
        return real.call;                                                                          \
    }                                                                                              \
    __attribute__((constructor)) static void find_##name(void)                                     \
    {                                                                                              \
        if (!real_##name())                                                                        \
            dlerror();                                                                             \
    }

#endif
