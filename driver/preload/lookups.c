/* The part of the recorder that sees the compiler look up words: those of a pragma that compares
 * the times of files or shows the compiler's insides, and those that macros.c follows. The compiler
 * asks the system nothing for that, but has the C library compare the words. */
#include "preload/interpose.h"
#include "preload/note.h"

/* However macros have spelled a word, the compiler looks it up, and a lookup ends by comparing the
 * word with its equal. #pragma GCC dependency is two lookups in a row; it compares the times of
 * files that the compiler already knows. */
static void note_lookup(const char *word, size_t size)
{
    static bool follows_namespace;
    if (size && has_folders())
        read_mention(word, size);
    if (size == strlen("GCC") || size == strlen("clang"))
        follows_namespace = !strncmp(word, size == strlen("GCC") ? "GCC" : "clang", size);
    else if (follows_namespace && size == strlen("dependency") &&
             !strncmp(word, "dependency", size))
        note(ACCESS_TIME, "of files, through a pragma", true);
    else if (follows_namespace && size == strlen("__debug") && !strncmp(word, "__debug", size))
        note(ACCESS_UNSEEN, "#pragma clang __debug", true);
}

static bool is_size_of_watched_word(size_t size)
{
    uint64_t own = size_bit(strlen("GCC")) | size_bit(strlen("clang")) |
                   size_bit(strlen("define")) | size_bit(strlen("undef")) |
                   size_bit(strlen("dependency")) | size_bit(strlen("__debug"));
    return (own | sizes_of_mentions) & size_bit(size);
}

FIND_REAL(memcmp, memcmp, next("memcmp", FIRST))

/* These are called millions of times, so most calls must go straight on. */
#define COMPARE(name)                                                                              \
    int stand_in_##name(const void *a, const void *b, size_t size) __asm__(#name);                 \
    int stand_in_##name(const void *a, const void *b, size_t size)                                 \
    {                                                                                              \
        if (!is_size_of_watched_word(size))                                                        \
            return real_memcmp()(a, b, size);                                                      \
        int order = real_memcmp()(a, b, size);                                                     \
        if (order == 0)                                                                            \
            note_lookup(a, size);                                                                  \
        return order;                                                                              \
    }

// clang-format off
COMPARE(memcmp) COMPARE(bcmp) COMPARE(__memcmpeq)
    // clang-format on
