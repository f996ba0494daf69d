#include "pause/folder.h"

#include "base/container.h"
#include "base/fs.h"
#include "base/machine.h"
#include "config/layout.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define USE "use"
enum { USE_PROCESS, USE_WHAT };
enum { MOST_MEMORY_MB = 2000, MEMORY_SHARE = 10 };

static struct strs folders_matching(const char *key)
{
    const char *top = private_dir();
    return top ? fs_glob(top, str_format("paused-%s-*", key)) : (struct strs){0};
}

static struct pause_folder take(const char *path)
{
    int lock = path ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return (struct pause_folder){path, lock, false};
    if (lock >= 0)
        close(lock);
    return (struct pause_folder){.is_busy = lock >= 0};
}

struct pause_folder pause_folder_find(const char *key)
{
    struct strs found = folders_matching(key);
    return take(strs_at(&found, 0));
}

/* No name comes back, so a process that is about to end cannot write into its successor's. */
struct pause_folder pause_folder_make(const char *key)
{
    const char *top = private_dir();
    return take(top ? mkdtemp(str_format("%s/paused-%s-XXXXXX", top, key)) : NULL);
}

void pause_folder_note_use(const struct pause_folder *folder, int process, const char *what)
{
    struct container use = {0};
    container_add_number(&use, (uint64_t)process);
    container_add_text(&use, what);
    container_save(&use, path_join(folder->path, USE), 0600);
}

void pause_folder_keep(struct pause_folder *folder)
{
    if (folder->path)
        close(folder->lock);
    folder->path = NULL;
}

/* NULL if its process is gone, or has not paused yet. */
static struct paused *paused_in(const char *folder)
{
    struct container use = container_load(path_join(folder, USE));
    struct paused paused = {folder, container_text(&use, USE_WHAT),
                            .process = (int)container_number(&use, USE_PROCESS)};
    const char *entry = str_format("/proc/%d", paused.process);
    struct strs pages = strs_split(fs_text(path_join(entry, "statm")), " ");
    struct stat status;
    if (pages.count < 2 || !str_equal(path_real(path_join(entry, "cwd")), path_real(folder)) ||
        stat(path_join(folder, USE), &status) != 0)
        return NULL;
    paused.bytes = strtoull(pages.items[1], NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    paused.last_used = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
    return mem_copy(&paused, sizeof paused);
}

int pause_folder_process(const char *path)
{
    const struct paused *paused = paused_in(path);
    return paused ? paused->process : 0;
}

/* One that was stopped would not notice. */
static void end(const char *path)
{
    int process = pause_folder_process(path);
    fs_remove_tree(path);
    if (process)
        kill(process, SIGCONT);
}

void pause_folder_remove(struct pause_folder *folder)
{
    if (folder->path)
        end(folder->path);
    pause_folder_keep(folder);
}

static int latest_first(const void *left, const void *right)
{
    const struct paused *a = *(struct paused *const *)left, *b = *(struct paused *const *)right;
    return (a->last_used < b->last_used) - (a->last_used > b->last_used);
}

bool pauses_exist(void)
{
    return folders_matching("*").count;
}

struct paused_list pauses_list(void)
{
    struct paused_list list = {0};
    struct strs folders = folders_matching("*");
    STR_EACH (folder, &folders) {
        struct paused *paused = paused_in(folder);
        if (paused)
            vec_push(&list, paused);
    }
    vec_sort(&list, latest_first);
    return list;
}

void pauses_trim(void)
{
    uint64_t room = usable_memory() / MEMORY_SHARE, most = MOST_MEMORY_MB * UINT64_C(1000000),
             used = 0;
    struct strs folders = folders_matching("*"), kept = {0};
    struct paused_list list = pauses_list();
    VEC_EACH (const struct paused, paused, &list)
        if ((used += paused->bytes) <= (room < most ? room : most))
            vec_push(&kept, paused->folder);
    /* One that is in use is left to the call that has it, which trims after itself. */
    STR_EACH (path, &folders) {
        struct pause_folder folder = take(strs_has(&kept, path) ? NULL : path);
        pause_folder_remove(&folder);
    }
}

void pauses_end(void)
{
    struct strs folders = folders_matching("*");
    STR_EACH (folder, &folders)
        end(folder);
}
