#include "cache/searches.h"

#include "base/fs.h"
#include "base/map.h"
#include "cache/sighting.h"
#include "config/layout.h"

#include <string.h>

#define BETWEEN_NAMES "\t"

const struct strs loader_variants =
    LIST("glibc-hwcaps/x86-64-v2", "glibc-hwcaps/x86-64-v3", "glibc-hwcaps/x86-64-v4", "tls",
         "haswell", "xeon_phi", "avx512_1", "x86_64");

struct site {
    enum access_kind kind;
    const char *place;
    struct strs names;
};

struct searches {
    struct VEC(struct site) sites;
    struct map by_place;
    struct strs names;
    const char *name;   /* that is being sought */
    const char *loader; /* the file that has asked for it */
    bool is_opened;     /* by dlopen */
    const char *tried;  /* the last path for it */
    const char *own_folder;
    struct accesses *accesses;
};

static void add_name(struct searches *searches, enum access_kind kind, const char *place,
                     const char *name)
{
    struct site *site = map_get(&searches->by_place, place);
    if (!site) {
        map_put(&searches->by_place, place, site = NEW(struct site));
        *site = (struct site){kind, .place = place};
        vec_push(&searches->sites, site);
    }
    strs_add(&site->names, name);
}

/* Another processor would try other subfolders, so the folder itself stands for them all. */
static const char *without_variants(const char *folder)
{
    size_t length = strlen(folder), before;
    do {
        before = length;
        STR_EACH (variant, &loader_variants) {
            size_t size = strlen(variant);
            if (size <= length && memcmp(folder + length - size, variant, size) == 0 &&
                (size == length || folder[length - size - 1] == '/'))
                length -= size + (size < length);
        }
    } while (length < before);
    return length ? mem_copy(folder, length) : *folder == '/' ? "/" : ".";
}

static void add_attempt(struct searches *searches, const char *path)
{
    searches->tried = path;
    add_name(searches, ACCESS_LIBRARY_FOLDER, without_variants(path_dir(path)), path_base(path));
}

/* TEXT is "NAME [NAMESPACE];" and a remark. Returns NULL for another namespace, which has a C
 * library of its own and no recorder. */
static const char *requested_name(const char *text)
{
    const char *end = strstr(text, " [0];");
    return end ? mem_copy(text, (size_t)(end - text)) : NULL;
}

/* REMARK follows the name of a file. */
static void read_remark(struct searches *searches, const char *remark)
{
    const char *opener = str_after(remark, "dynamically loaded by "),
               *loader = opener ? opener : str_after(remark, "needed by ");
    if (loader) {
        searches->loader = str_replace(loader, " [0]", "");
        searches->is_opened = opener;
    } else if (str_equal(remark, "generating link map") && searches->loader && searches->tried) {
        struct access *link =
            access_new(ACCESS_LINK, str_format("%s\n%s", searches->tried, searches->loader));
        link->found = searches->is_opened;
        vec_push(&searches->accesses->list, link);
    }
}

static const char *read_line(struct searches *searches, const char *line)
{
    const char *rest;
    if ((rest = str_after(line, "  trying file="))) {
        add_attempt(searches, rest);
    } else if ((rest = str_after(line, " search cache=")) && searches->name) {
        add_name(searches, ACCESS_LIBRARY_CACHE, rest, searches->name);
    } else if ((rest = str_after(line, "find library=")) || (rest = str_after(line, "file="))) {
        const char *name = searches->name = requested_name(rest);
        if (!name)
            return "a second namespace of libraries";
        if (strpbrk(name, "$" BETWEEN_NAMES))
            return str_format("the library %s", name);
        if (str_after(line, "find"))
            strs_add(&searches->names, name);
        else if (strchr(name, '/') && str_equal(path_dir(name), searches->own_folder))
            return NULL;
        else if (strchr(name, '/'))
            add_attempt(searches, name);
        read_remark(searches, str_trim(rest + strlen(name) + strlen(" [0];")));
    }
    return NULL;
}

static void add_access(struct accesses *accesses, enum access_kind kind, const char *place,
                       struct strs *names)
{
    strs_sort(names);
    vec_push(&accesses->list,
             access_new(kind, str_format("%s\n%s", place, strs_join(names, BETWEEN_NAMES))));
}

/* The loader does not try a missing folder again, and so its log has only the first name. */
static bool was_missing(const char *folder, double started)
{
    struct stat status;
    return stat(folder, &status) != 0 || !S_ISDIR(status.st_mode) ||
           written_after(&status, started);
}

const char *searches_add(struct accesses *accesses, const char *log)
{
    struct searches searches = {.own_folder = path_dir(preload_path("recorder.so")),
                                .accesses = accesses};
    struct strs lines = strs_split(log, "\n");
    STR_EACH (line, &lines) {
        const char *text = str_after(line + strspn(line, " 0123456789"), ":\t"),
                   *unseen =
                       text ? read_line(&searches, text) : "a library with a line end in its path";
        if (unseen)
            return unseen;
    }
    /* It reads this file without a word. */
    add_attempt(&searches, "/etc/ld.so.preload");
    if (searches.names.count)
        add_access(accesses, ACCESS_LIBRARY_PATH, "", &searches.names);
    VEC_EACH (struct site, site, &searches.sites) {
        if (site->kind == ACCESS_LIBRARY_FOLDER && was_missing(site->place, accesses->started))
            STR_EACH (name, &searches.names)
                strs_add(&site->names, name);
        add_access(accesses, site->kind, site->place, &site->names);
    }
    return NULL;
}

const char *search_place(const char *text)
{
    return mem_copy(text, (size_t)(strrchr(text, '\n') - text));
}

struct strs search_names(const char *text)
{
    return strs_split(strrchr(text, '\n') + 1, BETWEEN_NAMES);
}

const char *link_library(const char *text)
{
    return str_until(text, "\n");
}

const char *link_loader(const char *text)
{
    return strchr(text, '\n') ? strchr(text, '\n') + 1 : "";
}
