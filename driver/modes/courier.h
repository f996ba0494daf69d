/* sycl-cc as a courier (remote/protocol.h). */
#ifndef MODES_COURIER_H
#define MODES_COURIER_H

/* Takes the request on stdin, which is of that KIND, to a worker of the engine SETTING, and prints
 * the response. Otherwise it says on stderr what went wrong, and ends with status 1. */
_Noreturn void courier_main(const char *setting, const char *kind);

#endif
