#include "cache/result.h"

#include "base/digest.h"
#include "pass/depfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Enough for a few branches that differ in their headers. */
enum { MOST_CANDIDATES = 8 };

/* The items of an entry. */
enum { ITEM_KIND, STATUS, MILLISECONDS, EMPTY_PASS, STDOUT, STDERR, OUTPUTS, DEPENDENCIES };
enum { MANIFEST_NAMES = ITEM_KIND + 1 };
#define RESULT_KIND "result"
#define MANIFEST_KIND "manifest"
/* The words of an output. */
enum { OUTPUT_NAME, OUTPUT_DIGEST, OUTPUT_FORM, OUTPUT_WORDS };
#define WITH_PLACEHOLDERS "text"

static bool store_blob(const struct output *output, struct store *store)
{
    struct view bytes = output->bytes;
    if (!*output->digest)
        return true;
    if (bytes.data)
        return store_put_blob(store, output->digest, bytes);
    bool stored = view_open(&bytes, output->path) && store_put_blob(store, output->digest, bytes);
    int cause = errno;
    view_close(&bytes);
    errno = cause;
    return stored;
}

static enum fetch get_entry(struct store *store, const char *name, const char *kind,
                            struct container *entry)
{
    enum fetch answer = store_get(store, name, entry);
    return answer == FETCH_FOUND && !str_equal(container_text(entry, ITEM_KIND), kind)
               ? FETCH_ABSENT
               : answer;
}

/* Two writers at once may lose one of their results, which only costs time. */
static bool add_to_manifest(const char *name, const struct action *action, struct store *store)
{
    struct container old = {0}, manifest = {0};
    struct strs names = STRS(name);
    if (get_entry(store, action->key, MANIFEST_KIND, &old) == FETCH_FOUND) {
        struct strs earlier = container_texts(&old, MANIFEST_NAMES);
        STR_EACH (other, &earlier)
            if (names.count < MOST_CANDIDATES)
                strs_add(&names, other);
    }
    container_add_text(&manifest, MANIFEST_KIND);
    container_add_texts(&manifest, &names);
    return store_put(store, action->key, &manifest);
}

bool result_store(const struct result *result, const struct action *action, struct store *store)
{
    struct strs outputs = {0}, dependencies = {0};
    VEC_EACH (const struct output, output, &result->outputs) {
        if (!store_blob(output, store))
            return false;
        strs_append(&outputs, STRS(output->name, output->digest,
                                   output->has_placeholders ? WITH_PLACEHOLDERS : ""));
    }
    dependencies_serialise(&result->dependencies, &dependencies);
    struct container entry = {0};
    container_add_text(&entry, RESULT_KIND);
    container_add_number(&entry, (uint64_t)result->status);
    container_add_number(&entry, (uint64_t)(result->seconds * 1000 + 0.5));
    container_add_number(&entry, result->is_of_empty_pass);
    container_add_text(&entry, result->streams[0]);
    container_add_text(&entry, result->streams[1]);
    container_add_texts(&entry, &outputs);
    container_add_texts(&entry, &dependencies);
    return store_put(store, result->name, &entry) &&
           (!action->is_recorded || add_to_manifest(result->name, action, store));
}

static bool is_digest(const char *text)
{
    return strlen(text) == DIGEST_LENGTH && !text[strspn(text, "0123456789abcdef")];
}

static enum fetch load(struct result *result, const char *name, struct store *store)
{
    struct container entry;
    enum fetch answer =
        is_digest(name) ? get_entry(store, name, RESULT_KIND, &entry) : FETCH_ABSENT;
    if (answer != FETCH_FOUND)
        return answer;
    struct strs outputs = container_texts(&entry, OUTPUTS),
                dependencies = container_texts(&entry, DEPENDENCIES);
    *result =
        (struct result){.name = name,
                        .status = (int)container_number(&entry, STATUS),
                        .seconds = (double)container_number(&entry, MILLISECONDS) / 1000,
                        .is_of_empty_pass = container_number(&entry, EMPTY_PASS),
                        .streams = {container_text(&entry, STDOUT), container_text(&entry, STDERR)},
                        .dependencies = dependencies_parse(&dependencies)};
    for (size_t at = 0; at + OUTPUT_WORDS <= outputs.count; at += OUTPUT_WORDS) {
        const char *const *words = outputs.items + at;
        struct output output = {words[OUTPUT_NAME], words[OUTPUT_DIGEST],
                                .has_placeholders =
                                    str_equal(words[OUTPUT_FORM], WITH_PLACEHOLDERS)};
        if (strchr(output.name, '/') || (*output.digest && !is_digest(output.digest)))
            return FETCH_ABSENT;
        vec_push(&result->outputs, (struct output *)mem_copy(&output, sizeof output));
    }
    return FETCH_FOUND;
}

static enum fetch find_candidate(struct result *result, const struct dependency **changed,
                                 const struct action *action, struct store *store,
                                 const struct settings *settings)
{
    struct container manifest;
    enum fetch answer = get_entry(store, action->key, MANIFEST_KIND, &manifest);
    if (answer != FETCH_FOUND)
        return answer;
    struct strs names = container_texts(&manifest, MANIFEST_NAMES);
    STR_EACH (name, &names) {
        if ((answer = load(result, name, store)) == FETCH_PENDING)
            return answer;
        const struct dependency *first =
            answer == FETCH_FOUND ? dependencies_changed(&result->dependencies, action, settings)
                                  : NULL;
        if (answer == FETCH_FOUND && !first)
            return answer;
        *changed = *changed ? *changed : first;
    }
    return FETCH_ABSENT;
}

enum fetch result_find(struct result *result, const struct dependency **changed,
                       const struct action *action, struct store *store,
                       const struct settings *settings)
{
    *changed = NULL;
    enum fetch answer = action->is_recorded
                            ? find_candidate(result, changed, action, store, settings)
                            : load(result, action->key, store);
    if (answer != FETCH_FOUND)
        return answer;
    VEC_EACH (const struct output, output, &result->outputs) {
        enum fetch blob = *output->digest ? store_find_blob(store, output->digest) : FETCH_FOUND;
        if (blob == FETCH_ABSENT)
            return blob;
        answer = blob == FETCH_PENDING ? blob : answer;
    }
    return answer;
}

static bool write_text(const struct output *output, const char *path, const struct action *action,
                       const struct bindings *bindings, struct store *store, int fd)
{
    struct buf stored = {0};
    int memory = memfd_create("blob", MFD_CLOEXEC);
    bool was_read = memory >= 0 && store_read_blob(store, output->digest, memory) &&
                    lseek(memory, 0, SEEK_SET) == 0 && fs_read_fd(memory, SIZE_MAX, &stored);
    if (memory >= 0)
        close(memory);
    if (!was_read)
        return false;
    bool is_depfile = action_role_of(action, path) == FILE_DEPFILE;
    struct bindings spelt = is_depfile ? bindings_spelt(bindings, depfile_escape) : *bindings;
    const char *text = with_paths(&spelt, stored.data),
               *target = is_depfile ? map_get(&action->facts, FACT_DEPFILE_TARGET) : NULL;
    return text && (!target || fs_write_fd(fd, target, strlen(target))) &&
           fs_write_fd(fd, text, strlen(text));
}

static bool write_output(const struct output *output, const char *path, const struct action *action,
                         const struct bindings *bindings, struct store *store)
{
    /* A call that is killed must not leave half an object. */
    struct draft draft =
        is_temporary(path)
            ? (struct draft){open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), path, NULL}
            : draft_open(path, fs_usual_mode());
    if (draft.fd < 0)
        return false;
    bool is_whole =
        !*output->digest ||
        (output->has_placeholders ? write_text(output, path, action, bindings, store, draft.fd)
                                  : store_read_blob(store, output->digest, draft.fd));
    if (draft.own_path) {
        path_status_forget();
        return draft_close(draft, is_whole);
    }
    is_whole &= close(draft.fd) == 0;
    if (is_whole && *output->digest && !output->has_placeholders)
        content_remember(path, output->digest);
    return is_whole;
}

/* The files that the tool added get a folder of their own, and the next placeholders. */
static struct strs bind_outputs(const struct result *result, struct bindings *bindings)
{
    struct strs paths = {0};
    const char *folder = NULL;
    VEC_EACH (const struct output, output, &result->outputs) {
        const char *path = with_paths(bindings, output->name);
        if (str_equal(path, output->name)) {
            folder = folder ? folder : mkdtemp(path_join(temporary_root(), "restored-XXXXXX"));
            path = folder ? str_format("%s/%zu-%s", folder, output_at, output->name) : NULL;
            if (path)
                bindings_add(bindings, path);
        }
        strs_append(&paths, STRS(path));
    }
    return paths;
}

bool result_restore(struct result *result, const struct action *action, struct store *store)
{
    struct bindings bindings = bindings_spelt(&action->bindings, NULL);
    struct strs paths = bind_outputs(result, &bindings);
    bool restored = paths.count == result->outputs.count;
    for (size_t i = 0; i < COUNT(result->streams); i++)
        restored = restored && (result->streams[i] = with_paths(&bindings, result->streams[i]));
    VEC_EACH (const struct output, output, &result->outputs)
        restored =
            restored && write_output(output, paths.items[output_at], action, &bindings, store);
    /* The tool will run after all, and may leave an output as it finds it. */
    STR_EACH (path, &paths)
        if (!restored && is_temporary(path))
            fs_write(path, "", 0);
    return restored;
}
