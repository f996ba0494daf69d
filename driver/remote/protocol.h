/* What travels between sycl-cc and its copy on another machine.
 *
 * An engine, such as srun, starts that copy as a worker, which serves one request after another on
 * its stdin and stdout. The workers of all of a user's calls are kept in a pool (pool.h). For each
 * request a courier (modes/courier.h) borrows one:
 *
 *   worker:  GREETING, once
 *   courier: FRAME_REQUEST
 *   worker:  FRAME_WANT, with the digests of the files that it lacks; only for a pass
 *   courier: FRAME_BLOBS, with their bytes in that order
 *   worker:  FRAME_RESPONSE
 *
 * A command of the user's may hold a stream back until it ends. So a backend step, which needs no
 * conversation, gets a worker of its own from such an engine, with ONCE as a further argument.
 *
 * The body of a frame (wire.h) is a container, with the items below. */
#ifndef REMOTE_PROTOCOL_H
#define REMOTE_PROTOCOL_H

#define WORKER_OPTION "--sycl-cc-serve-steps"
#define ONCE "once"
#define COURIER_OPTION "--sycl-cc-send-step"

#define GREETING_START "sycl-cc worker of "
#define GREETING GREETING_START VERSION ", protocol 7\n"

enum frame_kind {
    FRAME_REQUEST = 'q',
    FRAME_WANT = 'w',
    FRAME_BLOBS = 'b',
    FRAME_RESPONSE = 'r',
    /* From a busy worker, since an engine may wait for ever for a node that has died. */
    FRAME_HEARTBEAT = 'h',
};
enum { HEARTBEAT_SECONDS = 2, SILENT_SECONDS = 30 };

enum { REQUEST_KIND, REQUEST_PROGRAM, REQUEST_BODY };
/* The action's inputs come last, in their order. */
#define BACKEND_REQUEST "backend"
enum { BACKEND_ACTION = REQUEST_BODY, BACKEND_VARIABLES, BACKEND_INPUTS };
/* Without arguments it only asks whether the node has the compiler. */
#define PASS_REQUEST "pass"
enum {
    PASS_DIGEST = REQUEST_BODY, /* of the program */
    PASS_ARGV,
    PASS_VARIABLES,
    PASS_FOLDER,
    PASS_COMPILER_FOLDER,
    PASS_TREE,      /* as tree_entries gives it */
    PASS_LIBRARIES, /* the entries of libraries.h */
};

/* It ends after the fault, unless that is empty. */
enum {
    RESPONSE_NODE,
    RESPONSE_FAULT, /* what is wrong with the node */
    RESPONSE_STATUS,
    RESPONSE_SIGNAL,
    RESPONSE_WALL_US,
    RESPONSE_CPU_US,
    RESPONSE_PEAK_BYTES,
    RESPONSE_STDOUT,
    RESPONSE_STDERR,
    RESPONSE_BODY,
};
/* Of a backend step that has succeeded: why it has no result, or ""; the bytes of its output; and
 * the items of any result. */
enum { BACKEND_UNSEEN = RESPONSE_BODY, BACKEND_OUTPUT, BACKEND_RESULT };
/* Of a pass. The path and the bytes of each file that it left come last. */
enum { PASS_UNSEEN = RESPONSE_BODY, PASS_TESTIMONY, PASS_OUTPUTS };

#endif
