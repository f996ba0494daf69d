/* Runs a pass on a node, in a shadow of the caller's files (preload/shadow.c), and with the
 * caller's loader and libraries. */
#include "base/cleanup.h"
#include "cache/sighting.h"
#include "preload/shadow.h"
#include "remote/delivery.h"
#include "remote/libraries.h"
#include "remote/testimony.h"
#include "remote/tree.h"
#include "run/slots.h"
#include "store/local.h"
#include "store/memo.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool build_shadow(const struct receipt *receipt, const struct strs *entries,
                         const char *root)
{
    bool is_built = true;
    for (size_t at = 0; is_built && at + WORDS_OF_ENTRY <= entries->count; at += WORDS_OF_ENTRY) {
        const char *const *words = entries->items + at, *target = words[WORD_VALUE],
                          *path = str_format("%s%s", root, words[WORD_PATH]);
        if (is_file_entry(words))
            is_built = delivery_write(receipt, words, path);
        else if (*words[WORD_KIND] == ENTRY_FOLDER)
            is_built = mkdir(path, 0700) == 0;
        else
            is_built =
                symlink(*target == '/' ? str_format("%s%s", root, target) : target, path) == 0;
    }
    return is_built;
}

static const char *lodged_path(const struct lodging *lodging, const char *path)
{
    return path_join(lodging->libraries, path_base(path));
}

/* Links to the LIBRARIES that this node has itself, and returns the entries of the others. */
static struct strs link_libraries(struct lodging *lodging, const struct strs *libraries,
                                  const struct settings *settings)
{
    struct strs others = {0};
    for (size_t at = 0; at + WORDS_OF_ENTRY <= libraries->count; at += WORDS_OF_ENTRY) {
        const char *const *words = libraries->items + at, *path = words[WORD_PATH];
        map_put(&lodging->originals, lodged_path(lodging, path),
                at < (size_t)LIBRARY_LOADER * WORDS_OF_ENTRY ? "" : path);
        if (*path != '/' ||
            !str_equal(words[WORD_VALUE], present_digest(path, DEPENDS_ON_CONTENT, settings)) ||
            symlink(path, lodged_path(lodging, path)) != 0)
            strs_append(&others, STRS(words[WORD_KIND], path, words[WORD_VALUE]));
    }
    return others;
}

static bool write_libraries(const struct receipt *receipt, const struct lodging *lodging,
                            const struct strs *entries)
{
    bool is_written = true;
    for (size_t at = 0; is_written && at < entries->count; at += WORDS_OF_ENTRY) {
        const char *path = lodged_path(lodging, entries->items[at + WORD_PATH]);
        is_written = delivery_write(receipt, entries->items + at, path) && access(path, X_OK) == 0;
    }
    return is_written;
}

static const char *library_at(const struct service *service, const struct lodging *lodging,
                              size_t number)
{
    struct strs libraries = container_texts(&service->request, PASS_LIBRARIES);
    const char *path = strs_at(&libraries, number * WORDS_OF_ENTRY + WORD_PATH);
    return lodged_path(lodging, path ? path : "");
}

static const char *program_link(const struct lodging *lodging)
{
    return path_join(lodging->libraries, ".program");
}

static bool lodge(struct service *service, struct lodging *lodging, const char *program)
{
    const struct container *request = &service->request;
    const char *root = temp_path("root"), *folder = temp_path("libraries");
    int fd = root && mkdir(folder, 0700) == 0 ? open(folder, O_PATH | O_CLOEXEC) : -1;
    if (fd < 0 || mkdir(root, 0700) != 0 || !(lodging->root = path_real(root)))
        return false;
    /* The loader's lists cannot hold a path with a space or a colon. */
    lodging->libraries = str_format("/proc/%d/fd/%d/", getpid(), fd);
    map_put(&lodging->originals, program_link(lodging), OWN_PROGRAM);
    struct receipt receipt = {.store = store_on_node()};
    struct strs tree = container_texts(request, PASS_TREE), wanted = strs_from(&tree, 0),
                libraries = container_texts(request, PASS_LIBRARIES),
                lacking = link_libraries(lodging, &libraries, service->settings);
    strs_append(&wanted, lacking);
    if (!delivery_fetch(&receipt, service, &wanted))
        cleanup_exit(1);
    return symlink(program, program_link(lodging)) == 0 &&
           write_libraries(&receipt, lodging, &lacking) &&
           build_shadow(&receipt, &tree, lodging->root) &&
           chdir(str_format("%s%s", lodging->root, container_text(request, PASS_FOLDER))) == 0;
}

/* The pass gets the caller's variables and no others. */
static void run(struct service *service, const struct lodging *lodging, struct accesses *accesses)
{
    const struct container *request = &service->request;
    struct strs variables = container_texts(request, PASS_VARIABLES), own = env_matching(STRS("*"));
    /* The program's own run path is turned off; to the loader, its name is empty. */
    struct process pass = {.argv =
                               STRS(library_at(service, lodging, LIBRARY_LOADER), "--inhibit-rpath",
                                    "", "--library-path", lodging->libraries)};
    strs_append(&pass.argv, container_texts(request, PASS_ARGV));
    STR_EACH (entry, &own)
        own.items[entry_at] = str_until(entry, "=");
    slots_await(service->settings);
    struct strs undo_clearing = env_change(&own), undo_setting = env_change(&variables),
                preloads = STRS(library_at(service, lodging, LIBRARY_SHADOW),
                                library_at(service, lodging, LIBRARY_RECORDER));
    struct strs theirs = strs_split(env_get("LD_PRELOAD"), ": ");
    /* One that was not sent is a second name of one that was. */
    STR_EACH (library, &theirs)
        if (map_get(&lodging->originals, lodged_path(lodging, library)))
            vec_push(&preloads, strchr(library, '/') ? lodged_path(lodging, library) : library);
    int log = accesses_record(&pass.env);
    if (log >= 0)
        pass.env.items[0] = str_format("LD_PRELOAD=%s", strs_join(&preloads, ":"));
    strs_append(&pass.env, STRS(str_format(SHADOW_ROOT "=%s", lodging->root),
                                str_format(SHADOW_PROGRAM "=%s", program_link(lodging)),
                                str_format(SHADOW_SHOWS "=%s",
                                           container_text(request, PASS_COMPILER_FOLDER))));
    service->outcome = process_capture_apart(&pass, service->streams);
    slots_trim(0);
    env_change(&undo_setting);
    env_change(&undo_clearing);
    accesses_read(accesses, log, service->outcome.started);
    /* It finds its own files from where it really is. */
    vec_push(&accesses->list, access_new(ACCESS_RESOLVE, container_text(request, REQUEST_PROGRAM)));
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
    struct lodging lodging = {0};
    if (!lodge(service, &lodging, real))
        return str_format("cannot write or run files in its temporary folder: %s", strerror(errno));
    struct accesses accesses = {0};
    run(service, &lodging, &accesses);
    struct strs testimony = testimony_give(&accesses, &lodging, service->settings);
    container_add_text(&service->body, accesses.unseen ? accesses.unseen : "");
    container_add_texts(&service->body, &testimony);
    add_outputs(service, &accesses, lodging.root);
    return NULL;
}
