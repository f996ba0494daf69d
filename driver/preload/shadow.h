/* How the shadow library is told what to do. */
#ifndef PRELOAD_SHADOW_H
#define PRELOAD_SHADOW_H

#include <stdbool.h>
#include <string.h>

/* The folder that stands for /, by its real path. */
#define SHADOW_ROOT "SYCL_CC_INTERNAL_SHADOW_ROOT"
/* Below this folder, what the shadow lacks is taken from the machine itself. */
#define SHADOW_SHOWS "SYCL_CC_INTERNAL_SHADOW_SHOWS"
/* A link that stands for OWN_PROGRAM, which leads to the loader if that was run by name. */
#define SHADOW_PROGRAM "SYCL_CC_INTERNAL_SHADOW_PROGRAM"
#define OWN_PROGRAM "/proc/self/exe"

/* Whether PATH is one of the kernel's own files, which no shadow has. */
static inline bool is_kernel_path(const char *path)
{
    return strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
           strncmp(path, "/sys/", strlen("/sys/")) == 0 ||
           (strncmp(path, "/dev/", strlen("/dev/")) == 0 &&
            strncmp(path, "/dev/shm", strlen("/dev/shm")) != 0);
}

#endif
