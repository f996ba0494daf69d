/* sycl-cc as the client of a paused pass. It lives as long as the copy that it has asked for, so
 * the scheduler can wait for it and stop it like any tool. */
#ifndef MODES_RESUME_H
#define MODES_RESUME_H

/* Starts the pass if FOLDER holds its command. Prints a struct pauser_reply. */
_Noreturn void resume_main(const char *folder);

#endif
