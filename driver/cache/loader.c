#include "cache/loader.h"

#include "base/machine.h"
#include "base/process.h"
#include "base/regex.h"
#include "cache/relocation.h"
#include "config/compilers.h"
#include "objects/binary.h"

#include <string.h>

/* A subject is names with this between them. For a run path, a line with the folder comes first. */
#define BETWEEN_NAMES "\t"

/* For some processors the loader tries these subfolders first, and nests them. */
static const struct strs variants =
    LIST("glibc-hwcaps/x86-64-v2", "glibc-hwcaps/x86-64-v3", "glibc-hwcaps/x86-64-v4", "tls",
         "haswell", "xeon_phi", "avx512_1", "x86_64");
enum { DEEPEST_VARIANT = 4 };

struct search {
    struct strs names, run_path;
    struct map loaded;  /* the paths */
    struct map by_name; /* the real path of each library */
    const char *environment_reader;
};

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

/* A fault such as a loop of links counts, because it ends the search. */
static void add_offers(struct strs *offers, const char *folder, const struct strs *names, int depth)
{
    STR_EACH (name, names) {
        const char *path = path_join(folder, name);
        if (path_status(path) || path_is_faulty(path) || has_token(folder))
            strs_append(offers, STRS(path, path_existence(path_status(path))));
    }
    size_t count = offers->count;
    STR_EACH (variant, &variants)
        if (depth && path_status(path_join(folder, variant)))
            add_offers(offers, path_join(folder, variant), names, depth - 1);
    if (offers->count > count)
        strs_append(offers, STRS(host_cpu(), env_get("GLIBC_TUNABLES")));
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

static void add_system_offers(struct strs *offers, const struct strs *names)
{
    struct strs unlisted = {0};
    struct view cache;
    view_open(&cache, "/etc/ld.so.cache");
    STR_EACH (name, names) {
        struct strs paths = listed_paths(cache, name);
        strs_append(offers, paths);
        if (paths.count > 1)
            strs_append(offers, STRS(host_cpu(), env_get("GLIBC_TUNABLES")));
        if (!paths.count)
            vec_push(&unlisted, name);
    }
    view_close(&cache);
    STR_EACH (folder, &compiler_rules()->system_library_folders)
        add_offers(offers, folder, &unlisted, unlisted.count ? DEEPEST_VARIANT : 0);
}

struct strs loader_offers(enum dependency_kind kind, const char *subject)
{
    const char *line_end = kind == DEPENDS_ON_RUN_PATH ? strrchr(subject, '\n') : NULL;
    struct strs offers = {0}, names = strs_split(line_end ? line_end + 1 : subject, BETWEEN_NAMES),
                folders = line_end ? STRS(mem_copy(subject, (size_t)(line_end - subject)))
                                   : folders_of(env_get(LIBRARY_PATH), ":;");
    if (kind == DEPENDS_ON_SYSTEM_LIBRARIES)
        add_system_offers(&offers, &names);
    else
        STR_EACH (folder, &folders)
            add_offers(&offers, folder, &names, DEEPEST_VARIANT);
    return offers;
}

static void find_environment(struct symbol symbol, void *found)
{
    *(bool *)found |= symbol.role == SYMBOL_NEEDED && str_ends(symbol.name, "environ");
}

/* The compiler's own files take only variables from `environ` that are part of every action. */
static bool reads_environment(const struct binary *binary, const char *path,
                              const struct action *action)
{
    bool found = false;
    if (action->pass && action->pass->unknown_option && binary->kind == BINARY_LIBRARY &&
        !(action->compiler_folder && str_after(path, action->compiler_folder)))
        binary_symbols(binary, find_environment, &found);
    return found;
}

/* PATH is as the loader knows it, which takes $ORIGIN from there. */
static void add_file(struct search *search, const char *path, const struct action *action)
{
    struct view bytes;
    struct binary binary;
    if (!path || !map_add(&search->loaded, path))
        return;
    if (view_open(&bytes, path) && binary_open(&binary, bytes)) {
        struct strs names = binary_sought(&binary),
                    folders = folders_of(binary_raw_run_path(&binary), ":");
        STR_EACH (name, &names)
            strs_add(&search->names, with_origin(name, path));
        STR_EACH (folder, &folders)
            strs_add(&search->run_path, with_origin(folder, path));
        if (reads_environment(&binary, path, action))
            search->environment_reader = path;
        binary_close(&binary);
    }
    view_close(&bytes);
}

static struct search search_of(const struct accesses *accesses, const struct action *action)
{
    struct search search = {0};
    struct strs preloaded = strs_split(env_get("LD_PRELOAD"), ": ");
    STR_EACH (name, &preloaded)
        strs_add(&search.names, name);
    add_file(&search, path_sighted(action->program), action);
    VEC_EACH (const struct access, access, &accesses->list) {
        if (access->kind == ACCESS_SPAWN)
            add_file(&search, path_sighted(access->text), action);
        if (access->kind != ACCESS_LOAD)
            continue;
        /* This covers dlopen, also where the C library calls it. */
        strs_add(&search.names, path_base(access->text));
        map_put(&search.by_name, path_base(access->text), path_sighted(access->text));
        add_file(&search, access->text, action);
    }
    strs_sort(&search.names);
    return search;
}

/* Adds the dependency on NAMES in one place, and the files that it offers to OFFERED. */
static void depend_on(struct audit *audit, const struct action *action, enum dependency_kind kind,
                      const char *folder, const struct strs *names, struct strs *offered)
{
    const char *subject = as_literal(strs_join(names, BETWEEN_NAMES));
    if (folder)
        subject = str_format("%s\n%s", with_folder_placeholder(&action->bindings, folder), subject);
    dependency_add(&audit->dependencies, &audit->seen, action, kind, subject);
    STR_EACH (word, library_offers(kind, with_paths(&action->bindings, subject)))
        if (strchr(word, '/') && path_status(word) && S_ISREG(path_status(word)->st_mode))
            strs_add(offered, word);
}

struct refusal loader_audit(struct audit *audit, const struct accesses *accesses,
                            const struct action *action, struct strs *others)
{
    struct search search = search_of(accesses, action);
    struct strs places = folders_of(env_get(LIBRARY_PATH), ":;"), offered = {0}, found = {0},
                rest = {0};
    if (search.environment_reader)
        return REFUSAL(CACHE_UNSEEN, str_format("%s reads the whole environment",
                                                path_base(search.environment_reader)));
    strs_append(&places, search.run_path);
    strs_append(&places, search.names);
    STR_EACH (place, &places)
        if (has_token(place))
            return REFUSAL(CACHE_UNSEEN, str_format("it sought libraries in %s", place));

    depend_on(audit, action, DEPENDS_ON_LIBRARY_PATH, NULL, &search.names, &offered);
    STR_EACH (folder, &search.run_path)
        depend_on(audit, action, DEPENDS_ON_RUN_PATH, folder, &search.names, &offered);
    STR_EACH (path, &offered)
        if (map_get(&search.loaded, path))
            vec_push(&found, path_base(path));
    STR_EACH (name, &search.names)
        if (!strs_has(&found, name))
            vec_push(&rest, name);
    depend_on(audit, action, DEPENDS_ON_SYSTEM_LIBRARIES, NULL, &rest, &offered);
    dependency_add(&audit->dependencies, &audit->seen, action, DEPENDS_ON_PATH,
                   "/etc/ld.so.preload");
    STR_EACH (path, &offered)
        if (!str_equal(map_get(&search.by_name, path_base(path)), path_sighted(path)))
            vec_push(others, path);
    return (struct refusal){0};
}
