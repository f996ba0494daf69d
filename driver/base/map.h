/* A hash table from strings to pointers. Keys are borrowed; zeroed is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

/* NULL when KEY is absent. */
void *map_get(const struct map *map, const char *key);
void map_put(struct map *map, const char *key, const void *value);
/* Use as a set: true when KEY is new. */
bool map_add(struct map *map, const char *key);
/* Adds the entries of FROM whose keys MAP lacks. */
void map_merge(struct map *map, const struct map *from);

#endif
