/* The recorder's view of two things on which a result depends, though the compiler asks the system
 * nothing about them. Both show in the text that it has the C library compare or copy. */
#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <errno.h>
#include <limits.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <xxhash.h>

/* #pragma GCC dependency compares the times of files that the compiler already knows, so it asks
 * the system nothing. But however macros have spelled a pragma, the compiler finds its handler by
 * looking up two words in a row, and a lookup ends by comparing the word with its equal. */
static void note_lookup(const char *word, size_t size)
{
    static bool follows_namespace;
    if (size != strlen("dependency"))
        follows_namespace = !strncmp(word, size == strlen("GCC") ? "GCC" : "clang", size);
    else if (follows_namespace && !strncmp(word, "dependency", size))
        note(ACCESS_TIME, "of files, through a pragma", true);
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
        if (size != strlen("GCC") && size != strlen("clang") && size != strlen("dependency"))      \
            return real.call(a, b, size);                                                          \
        int order = real.call(a, b, size);                                                         \
        if (order == 0)                                                                            \
            note_lookup(a, size);                                                                  \
        return order;                                                                              \
    }

/* The name of an unnamed type holds its place: "(lambda at /PATH:1:2)". The compiler spells that
 * piece by piece. A program sees it only once it is copied into a literal, as for __func__. */
#define PLACE_SIGN " at "

/* What lies in front of the target of a copy. */
struct __attribute__((packed, may_alias)) preceding {
    uint32_t literal_length; /* if the target is the text of a literal */
    char text[sizeof PLACE_SIGN - 1];
};

static const struct preceding *before(const void *target)
{
    return (const struct preceding *)target - 1;
}

static bool follows_sign(const char *target)
{
    const char *text = before(target)->text;
    return *target == '/' && text[0] == ' ' && text[1] == 'a' && text[2] == 't' && text[3] == ' ';
}

/* TEXT starts with the path of a place. Debug information repeats a few of them very often. */
static void note_place(const char *text, size_t size, bool is_in_literal)
{
    static uint64_t recent[256];
    char path[PATH_MAX];
    size_t length = 0;
    for (; length < MIN(size, sizeof path - 1) && text[length] != ':'; length++)
        path[length] = text[length];
    path[length] = '\0';
    uint64_t hash = XXH3_64bits_withSeed(path, length, is_in_literal);
    uint64_t *slot = &recent[hash % (sizeof recent / sizeof *recent)];
    if (*slot != hash)
        note(ACCESS_PLACE, path, is_in_literal);
    *slot = hash;
}

enum { PAGE_SIZE_OF_X86 = 4096 };

static bool starts_page(const void *target)
{
    return (uintptr_t)target % PAGE_SIZE_OF_X86 < sizeof(struct preceding);
}

/* What precedes the first bytes of a mapping may be unreadable, so the kernel tries it first. */
static bool can_look_before(const char *target)
{
    return !starts_page(target) || kernel(SYS_access, (long)before(target), F_OK, 0, 0) != -EFAULT;
}

static void note_places(const char *copy, size_t size)
{
    if (*copy == '/' && can_look_before(copy) && follows_sign(copy))
        note_place(copy, size, false);
    for (const char *at = copy, *end = copy + size;
         (at = memmem(at, (size_t)(end - at), PLACE_SIGN "/", sizeof PLACE_SIGN)) &&
         can_look_before(copy) && before(copy)->literal_length == size;) {
        at += strlen(PLACE_SIGN);
        note_place(at, (size_t)(end - at), true);
    }
}

/* As for comparisons, most calls must go straight on. */
#define COPY(name)                                                                                 \
    void *stand_in_##name(void *to, const char *from, size_t size) __asm__(#name);                 \
    void *stand_in_##name(void *to, const char *from, size_t size)                                 \
    {                                                                                              \
        static union {                                                                             \
            function *found;                                                                       \
            void *(*call)(void *, const void *, size_t);                                           \
        } real;                                                                                    \
        if (!real.found)                                                                           \
            real.found = next("memmove", FIRST);                                                   \
        if (!size || (!starts_page(to) && *from != '/' && before(to)->literal_length != size))     \
            return real.call(to, from, size);                                                      \
        note_places(real.call(to, from, size), size);                                              \
        return to;                                                                                 \
    }

// clang-format off
COMPARE(memcmp) COMPARE(bcmp) COMPARE(__memcmpeq)
COPY(memcpy) COPY(memmove)
    // clang-format on
