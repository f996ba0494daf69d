/* What must be undone however the program ends: temp files, child processes and job tokens. */
#ifndef BASE_CLEANUP_H
#define BASE_CLEANUP_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag, which the process loop and
 * cleanup_exit act on. */
void cleanup_arm(void);
/* The signal that is waiting, or 0. */
int cleanup_signal(void);
/* Readable once a signal is waiting. */
int cleanup_signal_fd(void);

/* A private folder that is removed at exit; NULL if it cannot be made. */
const char *temp_dir(void);
/* A fresh name in temp_dir that ends in NAME; NULL without one. */
const char *temp_path(const char *name);
/* Removes the regular file PATH at exit. With ONLY_ON_SIGNAL, only when a signal ends us and the
 * file has changed since this call. */
void cleanup_remove(const char *path, bool only_on_signal);
/* Calls UNDO at exit, once however often it is named. */
void cleanup_call(void (*undo)(void));

/* The memory that PID and everything below it hold now, in bytes. */
uint64_t tree_memory(pid_t pid);
/* Differs from an earlier answer if anything below PID has run since. NULL if nothing is there. */
const char *tree_progress(pid_t pid);
/* Signals PID and everything below it. */
void kill_tree(pid_t pid, int signal_number);

/* Cleans up, then exits with STATUS; dies by the signal if one is waiting. */
_Noreturn void cleanup_exit(int status);
/* Cleans up, then dies by the signal. */
_Noreturn void cleanup_die(int signal_number);
/* Cleans up before an exec. */
void cleanup_disarm(void);

#endif
