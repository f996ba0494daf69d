#include "cache/loader.h"

#include "base/fs.h"
#include "base/machine.h"
#include "base/process.h"
#include "base/regex.h"
#include "cache/searches.h"
#include "cache/sighting.h"

#include <string.h>

enum { DEEPEST_VARIANT = 6 };

static bool has_token(const char *folder)
{
    return strchr(folder, '$') && regex_test("\\$\\{?(ORIGIN|LIB|PLATFORM)", folder, NULL);
}

/* An empty entry is the working folder. */
static struct strs folders_of(const char *list, const char *separators)
{
    struct strs folders = {0};
    for (char *rest = list && *list ? str_copy(list) : NULL; rest;) {
        const char *folder = strsep(&rest, separators);
        vec_push(&folders, *folder ? folder : ".");
    }
    return folders;
}

/* These decide which variants of a library the loader takes. */
static void add_processor(struct strs *offers)
{
    strs_append(offers, STRS(host_cpu(), env_get("GLIBC_TUNABLES")));
}

/* A fault such as a loop of links counts, because it ends the search. */
static void add_offers(struct strs *offers, const char *folder, const struct strs *names, int depth)
{
    STR_EACH (name, names) {
        const char *path = path_join(folder, name);
        if (path_status(path) || path_is_faulty(path))
            strs_append(offers, STRS(path, path_existence(path_status(path))));
    }
    size_t count = offers->count;
    STR_EACH (variant, &loader_variants)
        if (depth && path_status(path_join(folder, variant)))
            add_offers(offers, path_join(folder, variant), names, depth - 1);
    if (offers->count > count)
        add_processor(offers);
}

/* The paths that ldconfig has listed for NAME in CACHE. */
static struct strs listed_paths(struct view cache, const char *name)
{
    enum { COUNT_AT = 20, HEADER_SIZE = 48, ENTRY_SIZE = 24, NAME_AT = 4, PATH_AT = 8 };
    enum { FOR_X86_64 = 0x303, FIELD_SIZE = 4 };
    static const char magic[] = "glibc-ld.so.cache1.1";
    /* Before glibc 2.32, a table in an older format comes first. */
    const char *start = memmem(cache.data, cache.size, magic, strlen(magic));
    struct view table = view_from(cache, start ? (size_t)(start - cache.data) : cache.size),
                entries = view_slice(table, HEADER_SIZE,
                                     view_number(table, COUNT_AT, FIELD_SIZE) * ENTRY_SIZE),
                wanted = {name, strlen(name) + 1};
    struct strs paths = {0};
    for (size_t at = 0; at < entries.size; at += ENTRY_SIZE) {
        uint64_t name_at = view_number(entries, at + NAME_AT, FIELD_SIZE);
        if (view_equal(view_slice(table, name_at, wanted.size), wanted) &&
            view_number(entries, at, FIELD_SIZE) == FOR_X86_64)
            vec_push(&paths, view_string(table, view_number(entries, at + PATH_AT, FIELD_SIZE)));
    }
    return paths;
}

static void add_listed(struct strs *offers, const char *path, const struct strs *names)
{
    struct view cache;
    view_open(&cache, path);
    STR_EACH (name, names) {
        struct strs paths = listed_paths(cache, name);
        strs_append(offers, paths);
        STR_EACH (listed, &paths)
            if (paths.count > 1 || strstr(listed, "/glibc-hwcaps/"))
                add_processor(offers);
    }
    view_close(&cache);
}

static void add_library_path(struct strs *offers, const char *list, const struct strs *names)
{
    struct strs folders = folders_of(list, ":;");
    STR_EACH (folder, &folders) {
        add_offers(offers, folder, names, DEEPEST_VARIANT);
        /* Only the loader can expand it, and where that led is among the folders that it tried. */
        if (has_token(folder)) {
            vec_push(offers, list);
            add_processor(offers);
        }
    }
}

struct strs loader_offers(enum dependency_kind kind, const char *search)
{
    struct strs offers = {0}, names = search_names(search);
    if (kind == DEPENDS_ON_LIBRARY_CACHE)
        add_listed(&offers, search_place(search), &names);
    else if (kind == DEPENDS_ON_LIBRARY_PATH)
        add_library_path(&offers, search_place(search), &names);
    else
        add_offers(&offers, search_place(search), &names, DEEPEST_VARIANT);
    return offers;
}
