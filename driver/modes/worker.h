/* sycl-cc as a worker on a node (remote/protocol.h). */
#ifndef MODES_WORKER_H
#define MODES_WORKER_H

/* Serves requests until stdin ends. */
_Noreturn void worker_main(void);

#endif
