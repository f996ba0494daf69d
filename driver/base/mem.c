#include "base/mem.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One malloc for each allocation, so that sanitizers still see every bound. */
struct block {
    alignas(max_align_t) struct block *previous;
    void (*release)(void *);
};

static struct block *newest;

void *mem_alloc(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);
    if (!block) {
        fputs("sycl-cc: error: out of memory\n", stderr);
        exit(1);
    }
    block->previous = newest;
    newest = block;
    return block + 1;
}

void *mem_copy(const void *data, size_t size)
{
    char *copy = mem_alloc(size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

void mem_adopt(void *object, void (*release)(void *))
{
    *NEW(void *) = object;
    newest->release = release;
}

const void *mem_mark(void)
{
    return newest;
}

void mem_rewind(const void *mark)
{
    while (newest && newest != mark) {
        struct block *block = newest;
        newest = block->previous;
        if (block->release)
            block->release(*(void **)(block + 1));
        free(block);
    }
}

void vec_push(struct vec *vec, const void *item)
{
    /* The spare zeroed slot keeps a vector of strings a valid argv. */
    if (vec->count + 1 >= vec->capacity) {
        vec->capacity = vec->capacity ? 2 * vec->capacity : 4;
        void **items = mem_alloc(vec->capacity * sizeof *items);
        if (vec->count)
            memcpy(items, vec->items, vec->count * sizeof *items);
        vec->items = items;
    }
    vec->items[vec->count++] = (void *)item;
}
