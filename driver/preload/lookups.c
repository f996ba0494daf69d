/* The part of the recorder that sees a pragma compare the times of files. The compiler asks the
 * system nothing for that, but it has the C library compare the pragma's words. */
#include "preload/interpose.h"
#include "preload/note.h"

/* However macros have spelled a word, the compiler looks it up, and a lookup ends by comparing the
 * word with its equal. #pragma GCC dependency is two lookups in a row; it compares the times of
 * files that the compiler already knows. */
static void note_lookup(const char *word, size_t size)
{
    static bool follows_namespace;
    if (size != strlen("dependency"))
        follows_namespace = !strncmp(word, size == strlen("GCC") ? "GCC" : "clang", size);
    else if (follows_namespace && !strncmp(word, "dependency", size))
        note(ACCESS_TIME, "of files, through a pragma", true);
}

static bool is_size_of_watched_word(size_t size)
{
    return size == strlen("GCC") || size == strlen("clang") || size == strlen("dependency");
}

/* These are called millions of times, so most calls must go straight on. */
#define COMPARE(name)                                                                              \
    int stand_in_##name(const void *a, const void *b, size_t size) __asm__(#name);                 \
    int stand_in_##name(const void *a, const void *b, size_t size)                                 \
    {                                                                                              \
        static NEXT_FUNCTION(memcmp) real;                                                         \
        if (!real.found)                                                                           \
            real.found = next("memcmp", FIRST);                                                    \
        if (!is_size_of_watched_word(size))                                                        \
            return real.call(a, b, size);                                                          \
        int order = real.call(a, b, size);                                                         \
        if (order == 0)                                                                            \
            note_lookup(a, size);                                                                  \
        return order;                                                                              \
    }

// clang-format off
COMPARE(memcmp) COMPARE(bcmp) COMPARE(__memcmpeq)
    // clang-format on
