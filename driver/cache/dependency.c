#include "cache/dependency.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/process.h"
#include "cache/loader.h"
#include "cache/path_lines.h"
#include "cache/relocation.h"
#include "cache/sighting.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A pass takes two paths for one header, or for one folder of headers, if they lead to one file. So
 * that counts too. FILES holds the first subject of each file. */
static const char *twin_of(const struct dependency *dependency, const struct stat *status,
                           struct map *files)
{
    const char *file = str_format("%lx.%lx", status->st_dev, status->st_ino),
               *twin = map_get(files, file);
    if (!twin)
        map_put(files, file, dependency->subject);
    return twin ? twin : "";
}

static const char *place_of(const struct dependency *dependency, const char *path,
                            const struct action *action, struct map *files)
{
    const struct stat *status = path_status(path);
    const char *real = path_sighted(path);
    if (!real)
        return "absent";
    const char *twin = twin_of(dependency, status, files);
    bool is_shown = dependency->kind == DEPENDS_ON_CODE &&
                    (!str_equal(path, dependency->subject) || relocation_maps(action->pass, path));
    /* An option that we do not know may show even the inode. */
    if (action->pass->unknown_option)
        twin = str_format("%lx.%lx", status->st_dev, status->st_ino);
    return str_format("%s\n%s\n%s", with_folder_placeholder(&action->bindings, real), twin,
                      is_shown ? relocation_shown_but_tail(action->pass, &action->bindings, path)
                               : "");
}

static const char *listing_of(const char *path)
{
    struct strs names = fs_list(path);
    return path_status(path) ? digest_strings(&names) : "absent";
}

static const char *destination_of(const char *path, const struct action *action)
{
    char target[PATH_MAX];
    const char *real = path_sighted(path);
    ssize_t length = readlink(path, target, sizeof target);
    return str_format("%s\n%.*s", real ? with_folder_placeholder(&action->bindings, real) : "",
                      length < 0 ? 0 : (int)length, target);
}

enum dependency_kind dependency_of_search(enum access_kind kind)
{
    return kind == ACCESS_LIBRARY_PATH     ? DEPENDS_ON_LIBRARY_PATH
           : kind == ACCESS_LIBRARY_FOLDER ? DEPENDS_ON_LIBRARY_FOLDER
           : kind == ACCESS_LIBRARY_CACHE  ? DEPENDS_ON_LIBRARY_CACHE
                                           : 0;
}

static const char *offers_of(enum dependency_kind kind, const char *search,
                             const struct action *action)
{
    struct strs words = {0};
    const char *list = action_variable(action, LIBRARY_PATH);
    if (!strchr(search, '\n'))
        return NULL;
    if (kind == DEPENDS_ON_LIBRARY_PATH && list)
        search = str_format("%s%s", list, search);
    STR_EACH (word, library_offers(kind, search))
        vec_push(&words, with_folder_placeholder(&action->bindings, word));
    return words.count ? digest_strings(&words) : "none";
}

/* A digest, since a value may be a secret. */
static const char *value_of(const char *name, const struct action *action)
{
    const char *value = action_variable(action, name);
    if (value && variable_moves(action, name))
        value = with_folder_placeholder(&action->bindings, value);
    return value ? digest_bytes(value, strlen(value)) : "unset";
}

/* Ours differ in each call, and mean nothing to a tool. */
static const char *environment_of(const struct action *action)
{
    struct strs all = env_with(&action->changes), others = {0};
    STR_EACH (entry, &all)
        if (!str_after(entry, "SYCL_CC_"))
            vec_push(&others, entry);
    strs_sort(&others);
    return digest_strings(&others);
}

const char *maths_state(const char *library)
{
    return host_arithmetic(str_equal(library, MATHS_OF_SYSTEM));
}

/* A user can hide features of the processor from glibc. */
static const char *tuned_maths_state(const char *library)
{
    const char *tunables = env_get("GLIBC_TUNABLES"), *state = maths_state(library);
    return state && tunables && strstr(tunables, "hwcaps") ? str_format("%s %s", state, tunables)
                                                           : state;
}

/* NULL if it cannot be known. */
static const char *state_of(const struct dependency *dependency, const struct action *action,
                            struct map *files)
{
    const char *subject = with_paths(&action->bindings, dependency->subject);
    const struct stat *status;
    switch (subject ? dependency->kind : 0) {
    case DEPENDS_ON_PATH:
        status = path_status(subject);
        return action->pass && status && S_ISDIR(status->st_mode)
                   ? str_format("folder\n%s", twin_of(dependency, status, files))
                   : path_existence(status);
    case DEPENDS_ON_CODE:
    case DEPENDS_ON_DIRECTIVES:
        return action->pass ? place_of(dependency, subject, action, files) : NULL;
    case DEPENDS_ON_CONTENT:
        return "";
    case DEPENDS_ON_LISTING:
        return listing_of(subject);
    case DEPENDS_ON_LINKS:
        return destination_of(subject, action);
    case DEPENDS_ON_LIBRARY_PATH:
    case DEPENDS_ON_LIBRARY_FOLDER:
    case DEPENDS_ON_LIBRARY_CACHE:
        return offers_of(dependency->kind, subject, action);
    case DEPENDS_ON_VARIABLE:
        return value_of(subject, action);
    case DEPENDS_ON_ENVIRONMENT:
        return environment_of(action);
    case DEPENDS_ON_TIMES:
        return fs_identity(subject);
    case DEPENDS_ON_MATHS:
        return tuned_maths_state(subject);
    case DEPENDS_ON_FACT:
        return map_get(&action->facts, subject);
    case DEPENDS_ON_FOLDER:
    case DEPENDS_ON_FILE_MACRO:
        return subject;
    case DEPENDS_ON_TAIL:
        return action->pass ? relocation_tail(action->pass, subject) : NULL;
    case DEPENDS_ON_LENGTH:
        return str_format("%zu", strlen(str_replace(subject, "\"", "\\\"")));
    default:
        return NULL;
    }
}

struct dependency *dependency_add(struct dependencies *dependencies, struct map *seen,
                                  const struct action *action, enum dependency_kind kind,
                                  const char *subject)
{
    const char *name = str_format("%c %s", kind, subject);
    struct dependency *dependency = map_get(seen, name);
    if (dependency)
        return dependency;
    map_put(seen, name, dependency = NEW(struct dependency));
    *dependency = (struct dependency){kind, subject, NULL, "", .fingerprint = ""};
    const char *state = state_of(dependency, action, seen);
    dependency->state = state ? state : "unknown";
    vec_push(dependencies, dependency);
    return dependency;
}

static bool content_holds(const struct dependency *dependency, const struct action *action,
                          const struct settings *settings)
{
    const char *path = with_paths(&action->bindings, dependency->subject);
    const struct stat *status = path_status(path);
    struct buf text = {0};
    if (status && S_ISREG(status->st_mode) && digest_has_placeholders(dependency->digest))
        return fs_read(path, SIZE_MAX, &text) &&
               str_equal(dependency->digest,
                         path_lines_digest((struct view){text.data, text.size}, action));
    return status && S_ISREG(status->st_mode) &&
           ((str_after(dependency->fingerprint, str_format("%lx.", status->st_ino)) &&
             str_equal(dependency->fingerprint, present_fingerprint(path))) ||
            str_equal(dependency->digest, present_digest(path, dependency->kind, settings)));
}

static bool holds(const struct dependency *dependency, const struct action *action,
                  struct map *files, const struct settings *settings)
{
    return str_equal(dependency->state, state_of(dependency, action, files)) &&
           (!*dependency->digest || content_holds(dependency, action, settings));
}

const struct dependency *dependencies_changed(const struct dependencies *dependencies,
                                              const struct action *action,
                                              const struct settings *settings)
{
    struct map files = {0};
    VEC_EACH (const struct dependency, dependency, dependencies)
        if (!holds(dependency, action, &files, settings))
            return dependency;
    return NULL;
}

const struct dependency *dependencies_changed_but_routes(struct dependencies *dependencies,
                                                         struct strs *routes,
                                                         const struct action *action,
                                                         const struct settings *settings)
{
    struct dependencies kept = {0};
    struct map files = {0};
    const char *first = "";
    *routes = (struct strs){0};
    VEC_EACH (struct dependency, dependency, dependencies) {
        first = dependency->is_other_route ? first : dependency->subject;
        if (holds(dependency, action, &files, settings)) {
            vec_push(&kept, dependency);
            continue;
        }
        struct strs pair = STRS(with_paths(&action->bindings, first),
                                with_paths(&action->bindings, dependency->subject));
        if (!dependency->is_other_route || pair.count < 2)
            return dependency;
        strs_append(routes, pair);
    }
    *dependencies = kept;
    return NULL;
}

const char *dependency_shown(const struct dependency *dependency, const struct action *action)
{
    const char *subject = with_paths(&action->bindings, dependency->subject);
    if (dependency->kind == DEPENDS_ON_LIBRARY_PATH)
        return LIBRARY_PATH;
    if (dependency->kind == DEPENDS_ON_MATHS)
        return THE_PROCESSOR;
    return subject ? str_until(subject, "\n") : placeholders_shown(dependency->subject);
}

struct accesses dependencies_as_accesses(const struct dependencies *dependencies,
                                         const struct action *action)
{
    static const enum access_kind kinds[CHAR_MAX] = {
        [DEPENDS_ON_PATH] = ACCESS_LOOK,
        [DEPENDS_ON_CODE] = ACCESS_READ,
        [DEPENDS_ON_DIRECTIVES] = ACCESS_READ,
        [DEPENDS_ON_CONTENT] = ACCESS_LOAD,
        [DEPENDS_ON_LISTING] = ACCESS_LIST,
        [DEPENDS_ON_LINKS] = ACCESS_RESOLVE,
        [DEPENDS_ON_LIBRARY_PATH] = ACCESS_LIBRARY_PATH,
        [DEPENDS_ON_LIBRARY_FOLDER] = ACCESS_LIBRARY_FOLDER,
        [DEPENDS_ON_LIBRARY_CACHE] = ACCESS_LIBRARY_CACHE,
        [DEPENDS_ON_VARIABLE] = ACCESS_VARIABLE,
        [DEPENDS_ON_MATHS] = ACCESS_MATHS,
        [DEPENDS_ON_FOLDER] = ACCESS_FOLDER,
        [DEPENDS_ON_FILE_MACRO] = ACCESS_FILE_MACRO};
    struct accesses accesses = {.started = clock_date()};
    VEC_EACH (const struct dependency, dependency, dependencies) {
        if (dependency->kind == DEPENDS_ON_TAIL)
            vec_push(&accesses.list, access_new(ACCESS_FOLDER, dependency->state));
        if (dependency->kind >= COUNT(kinds) || !kinds[dependency->kind])
            continue;
        const char *path = with_paths(&action->bindings, dependency->subject);
        struct access *access = access_new(kinds[dependency->kind], path);
        const struct stat *status =
            access->kind == ACCESS_LOOK || access->kind == ACCESS_READ ? path_status(path) : NULL;
        access->found = status != NULL;
        access->inode = status ? status->st_ino : 0;
        access->changed_ns = status ? changed_ns(status) : 0;
        vec_push(&accesses.list, access);
    }
    return accesses;
}

enum { KIND, SUBJECT, STATE, DIGEST, FINGERPRINT, WORD_COUNT };
enum { OTHER_ROUTE = '?' };

void dependencies_serialise(const struct dependencies *dependencies, struct strs *words)
{
    VEC_EACH (const struct dependency, one, dependencies) {
        const char *const own[WORD_COUNT] = {
            mem_copy((char[]){(char)one->kind, OTHER_ROUTE}, 1 + one->is_other_route), one->subject,
            one->state, one->digest, one->fingerprint};
        for (size_t i = 0; i < WORD_COUNT; i++)
            vec_push(words, own[i]);
    }
}

struct dependencies dependencies_parse(const struct strs *words)
{
    struct dependencies dependencies = {0};
    for (size_t at = 0; at + WORD_COUNT <= words->count; at += WORD_COUNT) {
        const char *const *own = words->items + at;
        struct dependency one = {(enum dependency_kind)own[KIND][0],
                                 own[SUBJECT],
                                 own[STATE],
                                 own[DIGEST],
                                 own[FINGERPRINT],
                                 *own[KIND] && own[KIND][1] == OTHER_ROUTE};
        vec_push(&dependencies, (struct dependency *)mem_copy(&one, sizeof one));
    }
    return dependencies;
}
