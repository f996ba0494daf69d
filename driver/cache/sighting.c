#include "cache/sighting.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/process.h"
#include "cache/loader.h"
#include "store/memo.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

/* From this size on, a tool or an input of a link is judged by its times (fs_dates_next_write).
 * So is a smaller library, which every step would read again. */
enum { LARGE_FILE = 1 << 20, LARGE_LIBRARY = 64 << 10 };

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
        const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : "",
                   *folder = *name && slash > path && !seen->is_link
                                 ? path_sighted(mem_copy(path, (size_t)(slash - path)))
                                 : NULL;
        seen->real = !folder                 ? path_real(path)
                     : str_equal(name, ".")  ? folder
                     : str_equal(name, "..") ? path_dir(folder)
                                             : path_join(folder, name);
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

static bool is_read_each_time(const char *path, enum dependency_kind kind)
{
    return kind != DEPENDS_ON_CONTENT ||
           sight(path)->status.st_size <
               (strstr(path_base(path), ".so.") ? LARGE_LIBRARY : LARGE_FILE);
}

const char *fingerprint_of(const struct stat *status, uint64_t hash)
{
    return str_format("%lx.%jx.%jx", status->st_ino, (uintmax_t)changed_ns(status),
                      (uintmax_t)hash);
}

const char *present_fingerprint(const char *path)
{
    struct sighting *seen = sight(path);
    if (!seen->fingerprint)
        seen->fingerprint = fingerprint_of(&seen->status, hash_file(path));
    return seen->fingerprint;
}

const char *content_fingerprint(const char *path)
{
    return is_read_each_time(path, DEPENDS_ON_CONTENT) ? present_fingerprint(path) : "";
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
        str_equal(fingerprint_of(path_status(path), XXH3_64bits(bytes.data, bytes.size)),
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
                       : is_read_each_time(path, kind)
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

struct strs offered_files(enum dependency_kind kind, const char *search)
{
    struct strs files = {0};
    if (kind == DEPENDS_ON_LIBRARY_FOLDER)
        STR_EACH (word, library_offers(kind, search))
            if (strchr(word, '/') && path_status(word) && S_ISREG(path_status(word)->st_mode))
                vec_push(&files, word);
    return files;
}
