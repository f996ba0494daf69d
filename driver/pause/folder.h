/* Each paused process has a private folder, and ends when that is removed. A call locks the folder
 * while it uses the process. */
#ifndef PAUSE_FOLDER_H
#define PAUSE_FOLDER_H

#include "base/str.h"

#include <stdint.h>

struct pause_folder {
    const char *path; /* NULL if there is none */
    int lock;
    bool is_busy; /* another call has it, and we have not */
};

/* Finds the folder for KEY and locks it, or makes a new one. */
struct pause_folder pause_folder_find(const char *key);
struct pause_folder pause_folder_make(const char *key);
/* Says that PROCESS has just served from FOLDER. WHAT is for the list. */
void pause_folder_note_use(const struct pause_folder *folder, int process, const char *what);
/* The paused process of the folder PATH, which leads the group of its copies; or 0. */
int pause_folder_process(const char *path);
/* Both release the lock. */
void pause_folder_keep(struct pause_folder *folder);
void pause_folder_remove(struct pause_folder *folder);

struct paused {
    const char *folder, *what;
    int process;
    uint64_t bytes;   /* of memory */
    double last_used; /* seconds since 1970 */
};
struct paused_list VEC(struct paused);

/* Whether there may be any; this is cheap. */
bool pauses_exist(void);
/* This user's, the most recently used first. */
struct paused_list pauses_list(void);
/* Ends the least recently used until the rest are within their share of memory. */
void pauses_trim(void);
/* Ends them all. */
void pauses_end(void);

#endif
