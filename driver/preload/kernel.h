/* System calls for the preloaded libraries, whose own calls must not come back to a stand-in. */
#ifndef PRELOAD_KERNEL_H
#define PRELOAD_KERNEL_H

/* Returns minus the errno value on failure. */
static inline long kernel(long number, long a, long b, long c, long d)
{
    long result;
    register long fourth __asm__("r10") = d;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(number), "D"(a), "S"(b), "d"(c), "r"(fourth)
                     : "rcx", "r11", "memory");
    return result;
}

#endif
