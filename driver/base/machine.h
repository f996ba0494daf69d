/* What this process may use of the machine, given its affinity and its cgroups (v1 or v2). */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include "base/str.h"

#include <stdint.h>

unsigned usable_cores(void);
/* In bytes. */
uint64_t usable_memory(void);

/* Differs between machines, and when the kernel would show this process other cores, other memory
 * or other mounts under /proc and /sys. */
const char *machine_identity(void);

/* A digest of the processor's model and features; NULL if they are unknown. */
const char *host_cpu(void);
/* The same for the text of a /proc/cpuinfo. */
const char *cpu_in(const char *cpuinfo);
/* Less than that: what decides the results of a maths library here. NULL if it is unknown. */
const char *host_arithmetic(bool is_glibc);

#endif
