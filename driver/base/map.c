#include "base/map.h"

#include "base/mem.h"

#include <string.h>
#include <xxhash.h>

struct map_entry {
    const char *key;
    const void *value;
};

static struct map_entry *find(const struct map *map, const char *key)
{
    size_t mask = map->capacity - 1, at = XXH3_64bits(key, strlen(key)) & mask;
    while (map->entries[at].key && strcmp(map->entries[at].key, key) != 0)
        at = (at + 1) & mask;
    return &map->entries[at];
}

void *map_get(const struct map *map, const char *key)
{
    return map->entries ? (void *)find(map, key)->value : NULL;
}

void map_put(struct map *map, const char *key, const void *value)
{
    if (2 * map->count >= map->capacity) {
        struct map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 16;
        map->entries = mem_alloc(map->capacity * sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *find(map, old.entries[i].key) = old.entries[i];
    }
    struct map_entry *entry = find(map, key);
    map->count += !entry->key;
    *entry = (struct map_entry){key, value};
}

bool map_add(struct map *map, const char *key)
{
    if (map_get(map, key))
        return false;
    map_put(map, key, key);
    return true;
}

void map_merge(struct map *map, const struct map *from)
{
    for (size_t i = 0; i < from->capacity; i++)
        if (from->entries[i].key && !map_get(map, from->entries[i].key))
            map_put(map, from->entries[i].key, from->entries[i].value);
}
