/* The part of the recorder that follows the dynamic loader, whose own calls do not reach us. It
 * passes on the loader's log, and lists the libraries that came of it. */
#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>

static char log_path[PATH_MAX];
static long log_offset; /* up to which it has been passed on */
static const char *own_path;

void loading_start(void)
{
    const char *topics = value_of("LD_DEBUG"), *stem = value_of("LD_DEBUG_OUTPUT");
    Dl_info own;
    if (topics && stem && strcmp(topics, LOADER_LOG_TOPICS) == 0)
        snprintf(log_path, sizeof log_path, "%s.%d", stem, getpid());
    own_path = dladdr(&own_path, &own) ? own.dli_fname : NULL;
}

static int note_library(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    /* The program has no name here, and the kernel's own library no file. */
    if (*library->dlpi_name &&
        (uintptr_t)library->dlpi_phdr != getauxval(AT_SYSINFO_EHDR) + sizeof(ElfW(Ehdr)) &&
        strcmp(library->dlpi_name, own_path) != 0)
        note(ACCESS_LOAD, library->dlpi_name, true);
    return 0;
}

void note_libraries(void)
{
    rebind_next(false);
    if (own_path)
        dl_iterate_phdr(note_library, NULL);
}

/* The loader ignores a full disk, so we try whether a write could have failed. */
static bool note_log(long fd)
{
    long size = kernel(SYS_lseek, fd, 0, SEEK_END, 0) + 1;
    if (size <= 1 || kernel(SYS_write, fd, (long)"", 1, 0) != 1)
        return false;
    char *text = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, (int)fd, 0);
    if (text == MAP_FAILED)
        return false;
    bool is_whole = log_offset < size && text[size - 2] == '\n';
    if (is_whole)
        note(ACCESS_LOADER_LOG, text + log_offset, true);
    munmap(text, (size_t)size);
    log_offset = size - 1;
    return kernel(SYS_ftruncate, fd, log_offset, 0, 0) == 0 && is_whole;
}

void note_loading(void)
{
    if (!own_path)
        return;
    note_libraries();
    long fd = kernel(SYS_open, (long)log_path, O_RDWR | O_APPEND | O_CLOEXEC, 0, 0);
    if (fd < 0 || !note_log(fd))
        note(ACCESS_UNSEEN, "a loader that kept no log", true);
    kernel(SYS_close, fd, 0, 0, 0);
}

void loading_end(void)
{
    kernel(SYS_unlink, (long)log_path, 0, 0, 0);
}

__attribute__((used, visibility("hidden"))) function *before_dlopen(const char *name, int flags);
function *before_dlopen(const char *name, int flags)
{
    (void)name;
    start();
    rebind_next(own_path && flags & RTLD_DEEPBIND);
    return next("dlopen", NULL);
}

/* The search depends on the caller, so the stand-in must jump to the function and leave no frame.
 */
__attribute__((naked)) void stand_in_dlopen(void) __asm__("dlopen");
__attribute__((naked)) void stand_in_dlopen(void)
{
    __asm__("push %rdi; push %rsi; push %rdx; call before_dlopen;"
            "pop %rdx; pop %rsi; pop %rdi; jmp *%rax");
}
LIST_STAND_IN(dlopen)
