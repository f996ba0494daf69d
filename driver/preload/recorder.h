/* The access log, which the recorder library writes and cache/accesses.c reads. It is a file in
 * memory that all processes of a step map, so it survives their crashes and needs no disk. */
#ifndef PRELOAD_RECORDER_H
#define PRELOAD_RECORDER_H

#include <stdatomic.h>
#include <stdint.h>

/* The path of the log. */
#define RECORDER_LOG "SYCL_CC_INTERNAL_ACCESS_LOG"
/* For a pass: the folders for ACCESS_FOLDER and ACCESS_FILE_MACRO, in ASCII, one on each line. */
#define RECORDER_FOLDERS "SYCL_CC_INTERNAL_WATCHED_FOLDERS"

/* If it is set, stderr is written a line at a time. */
#define RECORDER_WHOLE_LINES "SYCL_CC_INTERNAL_WHOLE_LINES"

/* Where a path ends in a string that has more than a path. */
#define PATH_SEPARATORS " =,:;')"

/* The value of LD_DEBUG. LD_DEBUG_OUTPUT must be set too. */
#define LOADER_LOG_TOPICS "libs,files"

#define MATHS_OF_SYSTEM "the system's"
#define MATHS_OF_TOOL "its own"

enum { ACCESS_LOG_SIZE = 64 << 20 };

enum access_kind {
    ACCESS_START = 1, /* a process has loaded the recorder */
    ACCESS_END,       /* it has ended, or become another program, and listed its libraries */
    ACCESS_SPAWN,     /* it is about to start a program; `found` is 0 if that has failed */
    ACCESS_LOAD,      /* a library, or that program */
    ACCESS_LOOK,      /* it asked whether a path exists, or could not open it */
    ACCESS_READ,
    ACCESS_LIST,
    ACCESS_RESOLVE, /* it asked where a path really leads; "." for the working folder */
    ACCESS_WRITE,
    ACCESS_VARIABLE,
    ACCESS_TIME,       /* its text says which: "of day", for example */
    ACCESS_PAUSE,      /* all entries before this one are those of a paused process */
    ACCESS_UNSEEN,     /* it called a function whose effect the log cannot show */
    ACCESS_FOLDER,     /* text of the program names this folder; "" for any */
    ACCESS_FILE_MACRO, /* the same, where that text is one token and a path, as __FILE__ gives */
    ACCESS_TERMINAL,   /* it asked whether a stream is one */
    ACCESS_SETTING,    /* a hash of what it has changed in its own environment */
    ACCESS_MATHS,      /* it may have used a maths library, of one of the two kinds above */
    ACCESS_LOADER_LOG, /* the next part of it; cache/searches.h turns it into the kinds below */
    ACCESS_LIBRARY_PATH,
    ACCESS_LIBRARY_FOLDER,
    ACCESS_LIBRARY_CACHE,
    ACCESS_LINK,
};

struct access {
    uint32_t size; /* with its text, and a multiple of 8 */
    uint16_t kind, found;
    /* Of a file that was read, when it was opened. */
    uint64_t inode, changed_ns;
    uint64_t content; /* its XXH3 hash, or 0 if that is not known */
    char text[];      /* the path, the variable or the function */
};

struct access_log {
    _Atomic uint64_t used; /* more than there is room for, after an overflow */
    char entries[ACCESS_LOG_SIZE - sizeof(uint64_t)];
};

/* For the pauser library. The first is called as a process pauses. The second is called in each
 * copy of it, whose entries then replace those of the copy before. */
void sycl_cc_suspend_recording(void);
void sycl_cc_resume_recording(void);

#endif
