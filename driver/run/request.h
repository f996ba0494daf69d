/* What travels between sycl-cc and its copy on another machine. An engine, such as srun, starts
 * that copy with NODE_OPTION. It reads a request on stdin, and writes a response on stdout. Each is
 * a container with these items. */
#ifndef RUN_REQUEST_H
#define RUN_REQUEST_H

#define NODE_OPTION "--sycl-cc-run-step"

/* One without an action only asks for a response. The action's inputs come last, in their order. */
enum { REQUEST_VERSION, REQUEST_PROGRAM, REQUEST_ACTION, REQUEST_INPUTS };
/* The key is that of the action as the node would run it. The action's outputs come last. */
enum {
    RESPONSE_HOST,
    RESPONSE_KEY,
    RESPONSE_STATUS,
    RESPONSE_SIGNAL,
    RESPONSE_CPU_US,
    RESPONSE_PEAK_BYTES,
    RESPONSE_STDOUT,
    RESPONSE_STDERR,
    RESPONSE_OUTPUTS
};

/* While its tool runs, the node prints this every few seconds. An engine may wait for ever for a
 * node that has died. */
#define NODE_HEARTBEAT "sycl-cc: the step is running\n"
enum { NODE_HEARTBEAT_SECONDS = 2 };

#endif
