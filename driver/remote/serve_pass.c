/* Runs a pass on a node, in a shadow of the caller's files (preload/shadow.c). */
#include "base/cleanup.h"
#include "base/digest.h"
#include "config/layout.h"
#include "preload/shadow.h"
#include "remote/service.h"
#include "remote/testimony.h"
#include "remote/tree.h"
#include "run/slots.h"
#include "store/local.h"
#include "store/memo.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct shadow {
    const char *root;
    struct store *store; /* of the files that have travelled; or NULL */
    struct strs entries;
    struct map arrived; /* views, by digest */
};

/* The node may have it itself, as it has the compiler's headers. */
static bool has_file(struct shadow *shadow, const char *digest, const char *path)
{
    struct buf content = {0};
    if (shadow->store && store_find_blob(shadow->store, digest) == FETCH_FOUND)
        return true;
    if (!fs_is_file(path) || !fs_read(path, SIZE_MAX, &content) ||
        !str_equal(digest, digest_bytes(content.data, content.size)))
        return false;
    struct view bytes = {buf_string(&content), content.size};
    map_put(&shadow->arrived, digest, mem_copy(&bytes, sizeof bytes));
    return true;
}

/* A file that has changed since its digest was taken stays absent. */
static bool fetch_files(struct service *service, struct shadow *shadow)
{
    struct strs wanted = {0};
    struct map seen = {0};
    for (size_t at = 0; at + WORDS_OF_ENTRY <= shadow->entries.count; at += WORDS_OF_ENTRY) {
        const char *const *words = shadow->entries.items + at;
        if (is_file_entry(words) && is_digest(words[WORD_VALUE]) &&
            map_add(&seen, words[WORD_VALUE]) &&
            !has_file(shadow, words[WORD_VALUE], words[WORD_PATH]))
            vec_push(&wanted, words[WORD_VALUE]);
    }
    struct container want = {0};
    struct view body = {"", 0};
    container_add_texts(&want, &wanted);
    service_beat(service, false);
    if (wanted.count && (!wire_send_items(&service->wire, FRAME_WANT, &want) ||
                         wire_receive(&service->wire, &body) != FRAME_BLOBS))
        return false;
    service_beat(service, true);
    struct container blobs = container_read(body);
    VEC_EACH (const struct view, bytes, &blobs)
        map_put(&shadow->arrived, digest_bytes(bytes->data, bytes->size), bytes);
    return true;
}

static bool make_file(const struct shadow *shadow, const char *const *words, const char *path)
{
    const char *digest = words[WORD_VALUE];
    const struct view *bytes = map_get(&shadow->arrived, digest);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                  *words[WORD_KIND] == ENTRY_PROGRAM ? 0700 : 0600);
    if (fd < 0)
        return false;
    bool is_written =
        bytes ? fs_write_fd(fd, bytes->data, bytes->size)
              : shadow->store && is_digest(digest) && store_read_blob(shadow->store, digest, fd);
    if (bytes && shadow->store)
        store_put_blob(shadow->store, digest, *bytes);
    return close(fd) == 0 && (is_written || (!bytes && unlink(path) == 0));
}

static bool build(const struct shadow *shadow)
{
    bool is_built = true;
    for (size_t at = 0; is_built && at + WORDS_OF_ENTRY <= shadow->entries.count;
         at += WORDS_OF_ENTRY) {
        const char *const *words = shadow->entries.items + at, *target = words[WORD_VALUE],
                          *path = str_format("%s%s", shadow->root, words[WORD_PATH]);
        if (is_file_entry(words))
            is_built = make_file(shadow, words, path);
        else if (*words[WORD_KIND] == ENTRY_FOLDER)
            is_built = mkdir(path, 0700) == 0;
        else
            is_built = symlink(*target == '/' ? str_format("%s%s", shadow->root, target) : target,
                               path) == 0;
    }
    return is_built;
}

/* The pass gets the caller's variables and no others. */
static void run(struct service *service, const char *root, struct accesses *accesses)
{
    const struct container *request = &service->request;
    struct strs variables = container_texts(request, PASS_VARIABLES), own = env_matching(STRS("*"));
    struct process pass = {.argv = container_texts(request, PASS_ARGV)};
    STR_EACH (entry, &own)
        own.items[entry_at] = str_until(entry, "=");
    slots_await(service->settings);
    struct strs undo_clearing = env_change(&own), undo_setting = env_change(&variables);
    int log = accesses_record(&pass.env);
    if (log >= 0)
        pass.env.items[0] = str_format("LD_PRELOAD=%s:%s", preload_path("shadow.so"),
                                       strchr(pass.env.items[0], '=') + 1);
    strs_append(&pass.env, STRS(str_format(SHADOW_ROOT "=%s", root),
                                str_format(SHADOW_SHOWS "=%s",
                                           container_text(request, PASS_COMPILER_FOLDER))));
    service->outcome = process_capture_apart(&pass, service->streams);
    slots_trim(0);
    env_change(&undo_setting);
    env_change(&undo_clearing);
    accesses_read(accesses, log, service->outcome.started);
    /* It finds its own files from where it really is. */
    vec_push(&accesses->list, access_new(ACCESS_RESOLVE, pass.argv.items[0]));
}

static void add_outputs(struct service *service, const struct accesses *accesses, const char *root)
{
    struct map seen = {0};
    VEC_EACH (const struct access, access, &accesses->list) {
        struct view bytes;
        if (access->kind != ACCESS_WRITE || !map_add(&seen, access->text) ||
            !fs_is_file(access->text) || !view_open(&bytes, access->text))
            continue;
        container_add_text(&service->body, path_outside(access->text, root));
        container_add(&service->body, bytes);
    }
}

const char *serve_pass(struct service *service)
{
    const struct container *request = &service->request;
    const char *program = container_text(request, REQUEST_PROGRAM), *real = path_real(program);
    if (!real)
        return str_format("lacks %s", program);
    if (!str_equal(memo_file_digest(service->settings, real), container_text(request, PASS_DIGEST)))
        return str_format("has another release of %s", program);
    if (!container_texts(request, PASS_ARGV).count)
        return NULL;
    const char *folder = temp_path("root");
    if (!folder || mkdir(folder, 0700) != 0)
        return str_format("cannot write to its temporary folder: %s", strerror(errno));
    struct shadow shadow = {path_real(folder), store_on_node(),
                            .entries = container_texts(request, PASS_TREE)};
    if (!fetch_files(service, &shadow))
        cleanup_exit(1);
    if (!shadow.root || !build(&shadow) ||
        chdir(str_format("%s%s", shadow.root, container_text(request, PASS_FOLDER))) != 0)
        return str_format("cannot write to its temporary folder: %s", strerror(errno));
    struct accesses accesses = {0};
    run(service, shadow.root, &accesses);
    struct strs testimony = testimony_give(&accesses, shadow.root, service->settings);
    container_add_text(&service->body, accesses.unseen ? accesses.unseen : "");
    container_add_texts(&service->body, &testimony);
    add_outputs(service, &accesses, shadow.root);
    return NULL;
}
