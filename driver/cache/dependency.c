#include "cache/dependency.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/process.h"
#include "cache/loader.h"
#include "cache/path_lines.h"
#include "cache/relocation.h"
#include "store/memo.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* From this size on, a tool or an input of a link is judged by its times (fs_dates_next_write). */
enum { LARGE_FILE = 1 << 20 };

struct sighting {
    struct stat status;
    bool exists, is_link;
    bool is_faulty;
    const char *real, *fingerprint, *digest; /* each once it was asked for */
};

static struct map sightings, known_offers;

void path_status_forget(void)
{
    if (sightings.count || known_offers.count)
        sightings = known_offers = (struct map){0};
}

static struct sighting *sight(const char *path)
{
    static struct sighting absent, faulty = {.is_faulty = true};
    struct sighting *seen = map_get(&sightings, path);
    struct stat status;
    if (seen)
        return seen;
    bool exists = lstat(path, &status) == 0, is_link = exists && S_ISLNK(status.st_mode);
    if (exists && (!is_link || stat(path, &status) == 0))
        seen = mem_copy(&(struct sighting){status, true, .is_link = is_link}, sizeof *seen);
    else
        seen = errno == ENOENT || errno == EACCES ? &absent : &faulty;
    map_put(&sightings, path, seen);
    return seen;
}

const struct stat *path_status(const char *path)
{
    const struct sighting *seen = sight(path);
    return seen->exists ? &seen->status : NULL;
}

bool path_is_faulty(const char *path)
{
    return sight(path)->is_faulty;
}

/* By way of its folder, which it shares with many. */
const char *path_sighted(const char *path)
{
    struct sighting *seen = sight(path);
    if (seen->exists && !seen->real) {
        const char *folder =
            S_ISREG(seen->status.st_mode) && !seen->is_link ? path_sighted(path_dir(path)) : NULL;
        seen->real = folder ? path_join(folder, path_base(path)) : path_real(path);
    }
    return seen->real;
}

uint64_t changed_ns(const struct stat *status)
{
    return (uint64_t)(status->st_ctim.tv_sec * 1000000000 + status->st_ctim.tv_nsec);
}

bool written_after(const struct stat *status, double date)
{
    return (double)changed_ns(status) / 1e9 > date &&
           (double)changed_ns(status) / 1e9 < clock_date();
}

static bool is_read_each_time(const struct stat *status, enum dependency_kind kind)
{
    return kind != DEPENDS_ON_CONTENT || status->st_size < LARGE_FILE;
}

static const char *fingerprint_with(const struct stat *status, uint64_t hash)
{
    return str_format("%lx.%jx.%jx", status->st_ino, (uintmax_t)changed_ns(status),
                      (uintmax_t)hash);
}

const char *fingerprint_of(const struct stat *status, enum dependency_kind kind, uint64_t hash)
{
    return hash && is_read_each_time(status, kind) ? fingerprint_with(status, hash) : "";
}

static const char *present_fingerprint(const char *path)
{
    struct sighting *seen = sight(path);
    if (!seen->fingerprint)
        seen->fingerprint = fingerprint_with(&seen->status, hash_file(path));
    return seen->fingerprint;
}

/* Each image of a link brings the same libraries, and a fingerprint costs a fifth of a digest. */
static const char *digest_of_small(const char *path)
{
    static struct map known;
    const char *name = str_format("%s %s", present_fingerprint(path), path);
    if (map_get(&known, name))
        return map_get(&known, name);
    const void *mark = mem_mark();
    struct buf bytes = {0};
    char digest[DIGEST_LENGTH + 1] = "";
    if (fs_read(path, SIZE_MAX, &bytes) &&
        str_equal(fingerprint_with(path_status(path), XXH3_64bits(bytes.data, bytes.size)),
                  sight(path)->fingerprint))
        memcpy(digest, digest_bytes(buf_string(&bytes), bytes.size), sizeof digest);
    mem_rewind(mark);
    map_put(&known, name, *digest ? str_copy(digest) : NULL);
    return map_get(&known, name);
}

const char *present_digest(const char *path, enum dependency_kind kind,
                           const struct settings *settings)
{
    struct sighting *seen = sight(path);
    if (seen->exists && !seen->digest)
        seen->digest = kind != DEPENDS_ON_CONTENT ? digest_file(path)
                       : is_read_each_time(&seen->status, kind)
                           ? digest_of_small(path)
                           : memo_file_digest(settings, path_sighted(path));
    return seen->digest;
}

const char *path_existence(const struct stat *status)
{
    if (!status)
        return "absent";
    if (!S_ISREG(status->st_mode))
        return S_ISDIR(status->st_mode) ? "folder" : "special";
    return str_format("%ld bytes, %o", status->st_size, status->st_mode & (S_IRUSR | S_IXUSR));
}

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
                      is_shown ? relocation_shown(action->pass, path) : "");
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

const struct strs *library_offers(enum dependency_kind kind, const char *search)
{
    const char *name = str_format("%c%s", kind, search);
    struct strs *offers = map_get(&known_offers, name);
    if (!offers) {
        map_put(&known_offers, name, offers = NEW(struct strs));
        *offers = loader_offers(kind, search);
    }
    return offers;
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
    if (value && str_equal(name, "PWD"))
        value = with_folder_placeholder(&action->bindings, value);
    return value ? digest_bytes(value, strlen(value)) : "unset";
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
    case DEPENDS_ON_FACT:
        return map_get(&action->facts, subject);
    case DEPENDS_ON_FOLDER:
    case DEPENDS_ON_FILE_MACRO:
        return subject;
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
        [DEPENDS_ON_FOLDER] = ACCESS_FOLDER,
        [DEPENDS_ON_FILE_MACRO] = ACCESS_FILE_MACRO};
    struct accesses accesses = {.started = clock_date()};
    VEC_EACH (const struct dependency, dependency, dependencies) {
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
