/* The part of the recorder that finds the compiler's syntax tree and its scratch space.
 *
 * Both grow in slabs, and no piece is ever given back by itself. So each block that may be a slab
 * is read once: as it is freed, or at the end. */
#include "preload/interpose.h"
#include "preload/note.h"

#include <gnu/libc-version.h>
#include <malloc.h>
#include <sched.h>
#include <stdlib.h>

enum { SMALLEST_SLAB = 4096, MOST_SLABS = 1 << 16 };

static bool is_watching;
static bool has_unaligned_tree; /* as a compiler that was built as C++14 does */
/* The last word of each slab holds its index in this table. */
static struct slab {
    char *start;
    bool is_aligned;
} slabs[MOST_SLABS];
static size_t slab_count;
static volatile bool is_seeking;
static atomic_flag is_busy = ATOMIC_FLAG_INIT;

static bool is_in_c_library(function *code)
{
    union {
        function *code;
        void *address;
    } given = {code};
    Dl_info found, library;
    return dladdr(given.address, &found) && dladdr(gnu_get_libc_version(), &library) &&
           found.dli_fbase == library.dli_fbase;
}

/* Another allocator may follow us, and glibc's checking one is found only by its VERSION. */
static function *allocator(const char *name, const char *version)
{
    is_seeking = true;
    function *found = next(name, NULL);
    found = is_in_c_library(found) ? next(name, version) : found;
    is_seeking = false;
    return found;
}

FIND_REAL(malloc, malloc, allocator("malloc", FIRST))
FIND_REAL(realloc, realloc, allocator("realloc", FIRST))
/* A search may itself free the text of an earlier error, which is then lost. */
FIND_REAL(free, free, is_seeking ? NULL : allocator("free", FIRST))
FIND_REAL(posix_memalign, posix_memalign, allocator("posix_memalign", FIRST))
FIND_REAL(aligned_alloc, aligned_alloc, allocator("aligned_alloc", "GLIBC_2.16"))

void slabs_watch(void)
{
    union {
        void *object;
        void *(*code)(size_t size, size_t alignment);
    } allocate = {dlsym(RTLD_DEFAULT, "_ZN4llvm15allocate_bufferEmm")};
    /* Not every allocator lets us use all that malloc_usable_size promises. */
    is_watching =
        allocate.code && is_in_c_library(allocator("free", FIRST)) && literals_are_known();
    if (!is_watching)
        return;
    void *slab = allocate.code(SMALLEST_SLAB, _Alignof(max_align_t));
    has_unaligned_tree = !slab_count || !slabs[slab_count - 1].is_aligned;
    free(slab);
}

static size_t *index_in(char *slab)
{
    return (size_t *)slab + malloc_usable_size(slab) / sizeof(size_t) - 1;
}

/* The holder may never come back, as after a fork or in a signal's handler. Then we stop watching.
 */
static bool lock(void)
{
    enum { MOST_TRIES = 100000 };
    for (int i = 0; is_watching && i < MOST_TRIES; i++) {
        if (!atomic_flag_test_and_set(&is_busy))
            return true;
        sched_yield();
    }
    return is_watching = false;
}

static void read_slab(struct slab slab)
{
    const char *end = (const char *)index_in(slab.start);
    if (slab.is_aligned || has_unaligned_tree)
        read_literals(slab.start, end);
    read_scratch_space(slab.start, end);
}

void slabs_read(void)
{
    if (!slab_count || !lock()) {
        note_any_folder();
        return;
    }
    for (size_t i = 0; i < slab_count; i++)
        read_slab(slabs[i]);
    atomic_flag_clear(&is_busy);
}

static bool may_be_slab(size_t size)
{
    return is_watching && size >= SMALLEST_SLAB && size <= PTRDIFF_MAX;
}

/* A size must stay a multiple of its alignment. */
static size_t with_index(size_t size, size_t alignment)
{
    return size + (alignment > sizeof size ? alignment : sizeof size);
}

static void *added(char *slab, bool is_aligned)
{
    if (!lock())
        return slab;
    if (slab_count == MOST_SLABS) {
        note_any_folder();
    } else if (slab) {
        *index_in(slab) = slab_count;
        slabs[slab_count++] = (struct slab){slab, is_aligned};
    }
    atomic_flag_clear(&is_busy);
    return slab;
}

static void read_if_slab(char *block)
{
    if (!is_watching || !may_be_slab(malloc_usable_size(block)) || !lock())
        return;
    size_t *index = index_in(block);
    if (*index < slab_count && slabs[*index].start == block) {
        read_slab(slabs[*index]);
        slabs[*index] = slabs[--slab_count];
        *index_in(slabs[*index].start) = *index;
    }
    atomic_flag_clear(&is_busy);
}

void *malloc(size_t size)
{
    return may_be_slab(size) ? added(real_malloc()(with_index(size, 1)), false)
                             : real_malloc()(size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return may_be_slab(size)
               ? added(real_aligned_alloc()(alignment, with_index(size, alignment)), true)
               : real_aligned_alloc()(alignment, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    int error = real_posix_memalign()(memptr, alignment,
                                      may_be_slab(size) ? with_index(size, alignment) : size);
    if (!error && may_be_slab(size))
        added(*memptr, true);
    return error;
}

void *realloc(void *ptr, size_t size)
{
    read_if_slab(ptr);
    return real_realloc()(ptr, size);
}

void free(void *ptr)
{
    __typeof__(free) *real = real_free();
    read_if_slab(ptr);
    if (real)
        real(ptr);
}
