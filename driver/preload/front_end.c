/* The recorder's view of two things on which a result depends, though the compiler asks the system
 * nothing about them. Both show in the text that it has the C library compare or copy. */
#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <errno.h>
#include <execinfo.h>
#include <limits.h>
#include <sys/param.h>
#include <sys/syscall.h>

/* It gives a program names that may hold any path, and spells them out of our sight. */
#define DUMP_BUILTIN "__builtin_dump_struct"

/* However macros have spelled a word, the compiler looks it up, and a lookup ends by comparing the
 * word with its equal. #pragma GCC dependency is two lookups in a row; it compares the times of
 * files that the compiler already knows. */
static void note_lookup(const char *word, size_t size)
{
    static bool follows_namespace;
    if (size == strlen(DUMP_BUILTIN))
        note(ACCESS_PLACE, strncmp(word, DUMP_BUILTIN, size) ? NULL : "", true);
    else if (size != strlen("dependency"))
        follows_namespace = !strncmp(word, size == strlen("GCC") ? "GCC" : "clang", size);
    else if (follows_namespace && !strncmp(word, "dependency", size))
        note(ACCESS_TIME, "of files, through a pragma", true);
}

static bool is_size_of_watched_word(size_t size)
{
    return size == strlen("GCC") || size == strlen("clang") || size == strlen("dependency") ||
           size == strlen(DUMP_BUILTIN);
}

/* These are called millions of times, so most calls must go straight on. */
#define COMPARE(name)                                                                              \
    int stand_in_##name(const void *a, const void *b, size_t size) __asm__(#name);                 \
    int stand_in_##name(const void *a, const void *b, size_t size)                                 \
    {                                                                                              \
        static union {                                                                             \
            function *found;                                                                       \
            int (*call)(const void *, const void *, size_t);                                       \
        } real;                                                                                    \
        if (!real.found)                                                                           \
            real.found = next("memcmp", FIRST);                                                    \
        if (!is_size_of_watched_word(size))                                                        \
            return real.call(a, b, size);                                                          \
        int order = real.call(a, b, size);                                                         \
        if (order == 0)                                                                            \
            note_lookup(a, size);                                                                  \
        return order;                                                                              \
    }

/* The name of an unnamed type holds its place, as in "(lambda at /PATH:1:2)", and the compiler
 * sometimes forgets the prefix maps there. It spells such a name piece by piece. */
#define BEFORE_PLACE " at "
#define MAP_OPTION "-fmacro-prefix-map="

static char **arguments;

__attribute__((constructor)) static void keep_arguments(int count, char **words)
{
    (void)count;
    arguments = words;
}

/* What precedes the first bytes of a mapping may be unreadable, so the kernel tries it first. */
static bool follows_sign(const char *text)
{
    enum { PAGE = 4096 };
    const char *sign = text - strlen(BEFORE_PLACE);
    return ((uintptr_t)text % PAGE >= strlen(BEFORE_PLACE) ||
            kernel(SYS_access, (long)sign, F_OK, 0, 0) != -EFAULT) &&
           !strncmp(sign, BEFORE_PLACE, strlen(BEFORE_PLACE));
}

static bool may_be_mapped(const char *path)
{
    for (char **word = arguments; word && *word; word++) {
        const char *from =
            strncmp(*word, MAP_OPTION, strlen(MAP_OPTION)) ? NULL : *word + strlen(MAP_OPTION);
        if (**word == '@' || (from && !strncmp(path, from, strcspn(from, "="))))
            return true;
    }
    return false;
}

/* One function makes the names for __func__ and its kin; other names serve only the compiler.
 * Finding a symbol is slow, so the other callers are remembered. */
static bool is_spelled_for_program(void)
{
    enum { MOST_CALLERS = 1024, KEPT = 4093 };
    static const void *others[KEPT];
    void *callers[MOST_CALLERS];
    int count = backtrace(callers, MOST_CALLERS);
    for (int i = 0; i < count; i++) {
        const void **other = &others[(uintptr_t)callers[i] % KEPT];
        Dl_info caller;
        if (*other != callers[i] && dladdr(callers[i], &caller) && caller.dli_sname &&
            strstr(caller.dli_sname, "PredefinedExpr11ComputeName"))
            return true;
        *other = callers[i];
    }
    return count == 0 || count == MOST_CALLERS;
}

__attribute__((noinline)) static void note_place(const char *text, size_t size)
{
    char path[PATH_MAX] = "";
    strncat(path, text, MIN(size, sizeof path - 1));
    if (may_be_mapped(path) && is_spelled_for_program())
        note(ACCESS_PLACE, path, true);
}

/* As for comparisons, most calls must go straight on. */
#define COPY(name)                                                                                 \
    void *stand_in_##name(char *to, const char *from, size_t size) __asm__(#name);                 \
    void *stand_in_##name(char *to, const char *from, size_t size)                                 \
    {                                                                                              \
        static union {                                                                             \
            function *found;                                                                       \
            void *(*call)(void *, const void *, size_t);                                           \
        } real;                                                                                    \
        if (!real.found)                                                                           \
            real.found = next("memmove", FIRST);                                                   \
        if (size && *from == '/' && follows_sign(to))                                              \
            note_place(from, size);                                                                \
        return real.call(to, from, size);                                                          \
    }

// clang-format off
COMPARE(memcmp) COMPARE(bcmp) COMPARE(__memcmpeq)
COPY(memcpy) COPY(memmove)
    // clang-format on
