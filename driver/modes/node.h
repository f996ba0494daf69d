/* sycl-cc on another machine, running one backend step for run/request.h. */
#ifndef MODES_NODE_H
#define MODES_NODE_H

_Noreturn void node_main(void);

#endif
