/* What the pauser library and sycl-cc agree on. All lies in the folder of one pause. */
#ifndef PRELOAD_PAUSER_H
#define PRELOAD_PAUSER_H

#include <linux/limits.h>
#include <stdint.h>

/* The variable that names the folder. */
#define PAUSER_FOLDER "SYCL_CC_INTERNAL_PAUSE"

#define PAUSER_SETUP "setup"   /* a struct pauser_setup */
#define PAUSER_TEXT "text"     /* of the source, for the next copy */
#define PAUSER_SOCKET "socket" /* a connection asks for a copy, which lives no longer than it */
/* Each copy finds the files whose names start so as they were at the pause. */
#define PAUSER_OUTPUT "out-"

/* The process starts with the socket as this descriptor, listening. */
enum { PAUSER_LISTENER = 3 };
/* The status of a process that did something with its source that we cannot imitate. */
enum { PAUSER_GAVE_UP = 125 };

struct pauser_setup {
    uint64_t preamble_size; /* the leading bytes that it may read before it pauses */
    uint64_t padded_size;   /* the size that it is told the source has */
    int idle_ms;            /* after which it ends */
    char source[PATH_MAX];
    char lifelines[3][PATH_MAX]; /* it ends when one of these goes, or its socket */
};

/* Sent when a copy has ended. */
struct pauser_reply {
    int wait_status, paused_process;
    uint64_t cpu_us, peak_kib;
};

#endif
