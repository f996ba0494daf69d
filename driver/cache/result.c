#include "cache/result.h"

#include "base/digest.h"
#include "cache/sighting.h"
#include "pass/depfile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Enough for a few branches that differ in their headers. */
enum { MOST_CANDIDATES = 8 };

/* The items of an entry. */
enum { ITEM_KIND, STATUS, MILLISECONDS, EMPTY_PASS, STDOUT, STDERR, OUTPUTS, DEPENDENCIES };
_Static_assert(DEPENDENCIES + 1 == RESULT_ITEMS, "the header counts these");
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

static struct strs manifest_of(const struct action *action, struct store *store)
{
    struct container manifest;
    return store_get(store, action->key, &manifest) == FETCH_FOUND &&
                   str_equal(container_text(&manifest, ITEM_KIND), MANIFEST_KIND)
               ? container_texts(&manifest, MANIFEST_NAMES)
               : (struct strs){0};
}

/* Two writers at once may lose one of their results, which only costs time. */
static bool add_to_manifest(const char *name, const struct action *action, struct store *store)
{
    struct container manifest = {0};
    struct strs names = STRS(name), earlier = manifest_of(action, store);
    STR_EACH (other, &earlier)
        if (names.count < MOST_CANDIDATES)
            strs_add(&names, other);
    container_add_text(&manifest, MANIFEST_KIND);
    container_add_texts(&manifest, &names);
    return store_put(store, action->key, &manifest);
}

void result_serialise(const struct result *result, struct container *entry)
{
    struct strs outputs = {0}, dependencies = {0};
    VEC_EACH (const struct output, output, &result->outputs)
        strs_append(&outputs, STRS(output->name, output->digest,
                                   output->has_placeholders ? WITH_PLACEHOLDERS : ""));
    dependencies_serialise(&result->dependencies, &dependencies);
    container_add_text(entry, RESULT_KIND);
    container_add_number(entry, (uint64_t)result->status);
    container_add_number(entry, (uint64_t)(result->seconds * 1000 + 0.5));
    container_add_number(entry, result->is_of_empty_pass);
    container_add_text(entry, result->streams[0]);
    container_add_text(entry, result->streams[1]);
    container_add_texts(entry, &outputs);
    container_add_texts(entry, &dependencies);
}

bool result_list(const struct result *result, const struct action *action, struct store *store)
{
    struct container entry = {0};
    result_serialise(result, &entry);
    return store_put(store, result->name, &entry) && add_to_manifest(result->name, action, store);
}

bool result_store(const struct result *result, const struct action *action, struct store *store)
{
    VEC_EACH (const struct output, output, &result->outputs)
        if (!store_blob(output, store))
            return false;
    return result_list(result, action, store);
}

bool result_parse(struct result *result, const struct container *entry)
{
    struct strs outputs = container_texts(entry, OUTPUTS),
                dependencies = container_texts(entry, DEPENDENCIES);
    *result =
        (struct result){.status = (int)container_number(entry, STATUS),
                        .seconds = (double)container_number(entry, MILLISECONDS) / 1000,
                        .is_of_empty_pass = container_number(entry, EMPTY_PASS),
                        .streams = {container_text(entry, STDOUT), container_text(entry, STDERR)},
                        .dependencies = dependencies_parse(&dependencies)};
    for (size_t at = 0; at + OUTPUT_WORDS <= outputs.count; at += OUTPUT_WORDS) {
        const char *const *words = outputs.items + at;
        struct output output = {words[OUTPUT_NAME], words[OUTPUT_DIGEST],
                                .has_placeholders =
                                    str_equal(words[OUTPUT_FORM], WITH_PLACEHOLDERS)};
        if (strchr(output.name, '/') || (*output.digest && !is_digest(output.digest)))
            return false;
        vec_push(&result->outputs, (struct output *)mem_copy(&output, sizeof output));
    }
    return str_equal(container_text(entry, ITEM_KIND), RESULT_KIND);
}

static bool load(struct result *result, const char *name, struct store *store)
{
    struct container entry;
    if (!is_digest(name) || store_get(store, name, &entry) != FETCH_FOUND ||
        !result_parse(result, &entry))
        return false;
    result->name = name;
    return true;
}

/* Fingerprints only save time, so equal results of two checkouts are one. */
const char *result_name(const struct action *action, const struct dependencies *dependencies)
{
    struct strs parts = STRS(action->key);
    VEC_EACH (const struct dependency, one, dependencies) {
        vec_push(&parts, one->subject);
        vec_push(&parts, one->state);
        vec_push(&parts, one->digest);
    }
    return digest_strings(&parts);
}

static bool has_blobs(const struct result *result, struct store *store)
{
    VEC_EACH (const struct output, output, &result->outputs)
        if (*output->digest && store_find_blob(store, output->digest) != FETCH_FOUND)
            return false;
    return true;
}

bool result_find(struct result *result, struct strs *routes, const struct dependency **changed,
                 const struct action *action, struct store *store, const struct settings *settings)
{
    struct strs names = manifest_of(action, store);
    struct result second_best = {0};
    *changed = NULL;
    STR_EACH (name, &names) {
        struct strs doubted;
        if (!load(result, name, store))
            continue;
        const struct dependency *first =
            dependencies_changed_but_routes(&result->dependencies, &doubted, action, settings);
        *changed = *changed ? *changed : first;
        if (first || (doubted.count && second_best.name))
            continue;
        *routes = doubted;
        if (!doubted.count)
            return has_blobs(result, store);
        second_best = *result;
    }
    if (!second_best.name)
        return false;
    *result = second_best;
    result->name = result_name(action, &result->dependencies);
    return has_blobs(result, store);
}

bool output_load(struct output *output, struct store *store)
{
    struct buf content = {0};
    struct container blob;
    if (output->bytes.data || !*output->digest)
        return true;
    if (store && store_get(store, output->digest, &blob) == FETCH_FOUND)
        output->bytes = container_item(&blob, 0);
    else if (!store && fs_read(output->path, SIZE_MAX, &content))
        output->bytes = (struct view){content.data, content.size};
    return output->bytes.data;
}

static bool write_text(struct output *output, const char *path, const struct action *action,
                       const struct bindings *bindings, struct store *store, int fd)
{
    if (!output_load(output, store))
        return false;
    bool is_depfile = action_role_of(action, path) == FILE_DEPFILE;
    struct bindings spelt = is_depfile ? bindings_spelt(bindings, depfile_escape) : *bindings;
    const char *text = with_paths(&spelt, output->bytes.data),
               *target = is_depfile ? map_get(&action->facts, FACT_DEPFILE_TARGET) : NULL;
    return text && (!target || fs_write_fd(fd, target, strlen(target))) &&
           fs_write_fd(fd, text, strlen(text));
}

static bool write_output(struct output *output, const char *path, const struct action *action,
                         const struct bindings *bindings, struct store *store)
{
    /* A call that is killed must not leave half an object. */
    struct draft draft = is_temporary(path) ? (struct draft){fs_open_anew(path), path, NULL}
                                            : draft_open(path, fs_usual_mode());
    if (draft.fd < 0)
        return false;
    bool is_whole =
        !*output->digest ||
        (output->has_placeholders ? write_text(output, path, action, bindings, store, draft.fd)
         : output->bytes.data     ? fs_write_fd(draft.fd, output->bytes.data, output->bytes.size)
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

bool result_restore(const struct result *result, const struct action *action, struct store *store,
                    const char **streams)
{
    struct bindings bindings = bindings_spelt(&action->bindings, NULL);
    struct strs paths = bind_outputs(result, &bindings);
    bool restored = paths.count == result->outputs.count;
    for (size_t i = 0; i < COUNT(result->streams); i++)
        restored = restored && (streams[i] = with_paths(&bindings, result->streams[i]));
    VEC_EACH (struct output, output, &result->outputs)
        restored =
            restored && write_output(output, paths.items[output_at], action, &bindings, store);
    /* The tool will run after all, and may leave an output as it finds it. */
    STR_EACH (path, &paths)
        if (!restored && is_temporary(path))
            fs_write(path, "", 0);
    return restored;
}
