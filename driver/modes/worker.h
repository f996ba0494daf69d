/* sycl-cc as a worker on a node (remote/protocol.h). */
#ifndef MODES_WORKER_H
#define MODES_WORKER_H

#include <stdbool.h>

/* Serves requests until stdin ends, or only the first. */
_Noreturn void worker_main(bool once);

#endif
