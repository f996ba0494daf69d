#include "remote/testimony.h"

#include "base/digest.h"
#include "cache/dependency.h"
#include "cache/searches.h"
#include "cache/sighting.h"
#include "preload/shadow.h"

#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

/* The words for one access. The first holds its kind, whether it was found, and its hash. */
enum { NUMBERS, TEXT, DESCRIPTION, WORD_COUNT };

static const struct strs secret_variables =
    LIST("AWS_*", "*SECRET*", "*TOKEN*", "*PASSW*", "*_KEY", "*CREDENTIAL*", "*_proxy", "*_PROXY");

bool variable_is_withheld(const char *entry)
{
    return env_name_matches(secret_variables, entry);
}

const char *path_outside(const char *path, const char *root)
{
    const char *rest = *root ? str_after(path, root) : NULL;
    return !rest ? path : *rest ? rest : "/";
}

struct witness {
    const char *root;
    const struct settings *settings;
    struct map files; /* the first path of each, by its inode */
};

/* A pass takes two paths for one header if they lead to one file. */
static const char *twin_of(struct witness *witness, const char *path, const struct stat *status)
{
    const char *file = str_format("%lx.%lx", status->st_dev, status->st_ino),
               *twin = map_get(&witness->files, file);
    if (!twin)
        map_put(&witness->files, file, path);
    return twin && !str_equal(twin, path) ? path_outside(twin, witness->root) : "";
}

static const char *link_of(const struct witness *witness, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return path_outside(mem_copy(target, length < 0 ? 0 : (size_t)length), witness->root);
}

static const char *describe(struct witness *witness, enum access_kind kind, const char *path)
{
    if (kind == ACCESS_LIBRARY_FOLDER || kind == ACCESS_LIBRARY_CACHE)
        return digest_strings(library_offers(dependency_of_search(kind), path));
    if (kind == ACCESS_MATHS) {
        const char *state = maths_state(path);
        return state ? state : "";
    }
    if (is_kernel_path(path) || kind == ACCESS_WRITE || kind == ACCESS_VARIABLE ||
        kind == ACCESS_TIME || kind == ACCESS_TERMINAL || kind == ACCESS_FOLDER ||
        kind == ACCESS_FILE_MACRO || kind == ACCESS_LIBRARY_PATH || kind == ACCESS_LINK ||
        kind == ACCESS_SETTING)
        return "";
    const struct stat *status = path_status(path);
    const char *real = kind == ACCESS_LOOK ? "" : path_sighted(path);
    if (!status || !real)
        return "absent";
    real = path_outside(real, witness->root);
    switch (kind) {
    case ACCESS_LOOK:
        return str_format("%s %s", path_existence(status), twin_of(witness, path, status));
    case ACCESS_READ:
        return str_format("%s %s", real, twin_of(witness, path, status));
    case ACCESS_RESOLVE:
        return str_format("%s %s", real, link_of(witness, path));
    case ACCESS_LIST: {
        struct strs names = fs_list(path);
        return digest_strings(&names);
    }
    default:
        real = present_digest(path, DEPENDS_ON_CONTENT, witness->settings);
        return real ? real : "unreadable";
    }
}

struct strs testimony_give(struct accesses *accesses, const struct lodging *lodging,
                           const struct settings *settings)
{
    struct witness witness = {lodging->root, .settings = settings};
    struct strs words = {0};
    VEC_EACH (const struct access, access, &accesses->list) {
        const char *text = access->text, *original = map_get(&lodging->originals, text);
        bool is_own_program = str_equal(original, OWN_PROGRAM);
        if (access->kind == ACCESS_LIBRARY_FOLDER
                ? str_after(path_join(search_place(text), ""), lodging->libraries) != NULL
                : str_equal(original, ""))
            continue;
        if (access->kind != ACCESS_LOAD && access->kind != ACCESS_LINK && !is_own_program &&
            strstr(text, lodging->libraries))
            accesses->unseen = "it looked beside a library";
        uint64_t content = access->kind == ACCESS_READ && access->found && !access->content
                               ? hash_file(text)
                               : access->content;
        vec_push(&words, str_format("%u %u %" PRIx64, access->kind, access->found, content));
        vec_push(&words, original ? original : path_outside(text, lodging->root));
        vec_push(&words, is_own_program
                             ? ""
                             : describe(&witness, access->kind,
                                        original && path_real(text) ? path_real(text) : text));
    }
    return words;
}

static struct access *access_of(const char *const *words)
{
    char *rest;
    struct access *access =
        access_new((enum access_kind)strtoul(words[NUMBERS], &rest, 10), words[TEXT]);
    access->found = (uint16_t)strtoul(rest, &rest, 10);
    access->content = strtoull(rest, NULL, 16);
    const struct stat *status = access->kind == ACCESS_READ ? path_status(access->text) : NULL;
    access->found = status && access->found ? FOUND_COPY : access->found;
    access->inode = status ? status->st_ino : 0;
    access->changed_ns = status ? changed_ns(status) : 0;
    return access;
}

static struct refusal difference_in(const struct access *access)
{
    const char *text = access->text;
    /* With the system's maths library, every pass would fare alike. */
    if (access->kind == ACCESS_MATHS)
        return str_equal(text, MATHS_OF_SYSTEM) ? REFUSAL(REMOTE_LIBRARY, "kind of processor")
                                                : REFUSAL(REMOTE_DIFFERENCE, THE_PROCESSOR);
    if (!dependency_of_search(access->kind))
        return REFUSAL(access->kind == ACCESS_LOAD ? REMOTE_LIBRARY : REMOTE_UNSENT, text);
    struct strs names = search_names(text);
    return REFUSAL(REMOTE_LIBRARY,
                   str_format("%s in %s", strs_join(&names, " or "), search_place(text)));
}

struct refusal testimony_check(const struct strs *testimony, const struct map *outputs,
                               struct accesses *accesses, const struct settings *settings)
{
    struct witness witness = {"", .settings = settings};
    struct map written = {0};
    map_merge(&written, outputs);
    path_status_forget();
    accesses->is_sighted = true;
    for (size_t at = 0; at + WORD_COUNT <= testimony->count; at += WORD_COUNT) {
        const char *const *words = testimony->items + at;
        const struct access *access = access_of(words);
        const char *text = access->text;
        if (access->kind == ACCESS_WRITE)
            map_add(&written, text);
        if (access->kind == ACCESS_SPAWN)
            return REFUSAL(REMOTE_UNSEEN, str_format("it ran %s", text));
        if (access->kind == ACCESS_VARIABLE && variable_is_withheld(text) && getenv(text))
            return REFUSAL(REMOTE_UNSENT, text);
        if (dependency_of_search(access->kind) && !strchr(text, '\n'))
            return REFUSAL(REMOTE_UNSEEN, "its answer is damaged");
        if (!str_equal(words[DESCRIPTION], describe(&witness, access->kind, text)) &&
            !map_get(&written, text))
            return difference_in(access);
        vec_push(&accesses->list, access);
    }
    return (struct refusal){0};
}
