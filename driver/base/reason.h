/* Why a speed-up was declined. In lower case with hyphens, the names are those of the journal,
 * so they must stay. */
#ifndef BASE_REASON_H
#define BASE_REASON_H

#include "base/str.h"

enum speedup {
    SPEEDUP_GRAPH,
    SPEEDUP_CACHE,
    SPEEDUP_SPLIT,
    SPEEDUP_SHARE,
    SPEEDUP_PAUSE,
    SPEEDUP_REMOTE,
    SPEEDUP_COUNT
};

/* The words take the refusal's detail in place of %s. */
#define REASONS(X)                                                                                 \
    X(GRAPH, OFF, "it is turned off")                                                              \
    X(GRAPH, NOTHING_BUILT, "the command builds nothing")                                          \
    X(GRAPH, OPTION, "%s is the driver's own work")                                                \
    X(GRAPH, VARIABLE, "%s is set")                                                                \
    X(GRAPH, PLAN_OPTION, "the command has a -### of its own")                                     \
    X(GRAPH, SPECIAL_FILE, "%s is not a regular file")                                             \
    X(GRAPH, COMMA, "%s has a comma in its name")                                                  \
    X(GRAPH, SCRIPT, "the compiler is a script that %s")                                           \
    X(GRAPH, NO_PLAN, "the compiler gave no plan")                                                 \
    X(GRAPH, EMPTY_PLAN, "the plan has no jobs")                                                   \
    X(GRAPH, QUOTING, "a job in the plan is not quoted in the usual way")                          \
    X(GRAPH, UNKNOWN_LINE, "the plan has an unknown line: %s")                                     \
    X(GRAPH, UNKNOWN_TOOL, "the plan runs %s, which we do not know")                               \
    X(GRAPH, MISSING_FILE, "the plan names %s, which does not exist")                              \
    X(GRAPH, UNWRITTEN_FILE, "no job in the plan writes %s")                                       \
    X(GRAPH, CANNOT_WRITE, "cannot write %s")                                                      \
    X(GRAPH, FAILURE, "%s failed in a way that only the driver can report")                        \
    X(CACHE, OFF, "it is turned off")                                                              \
    X(CACHE, NO_FOLDER, "there is no usable cache folder")                                         \
    X(CACHE, OPTION_MISSING, "called without %s")                                                  \
    X(CACHE, OPTION, "option %s")                                                                  \
    X(CACHE, VARIABLE, "variable %s")                                                              \
    X(CACHE, OUTPUT, "its output is not one regular file")                                         \
    X(CACHE, PROBE, "its probe failed")                                                            \
    X(CACHE, SCRIPT, "a script hides the real program")                                            \
    X(CACHE, SCRIPT_GOES_ON, "its script does not end in an exec of the real program")             \
    X(CACHE, UNREADABLE, "one of its files cannot be read")                                        \
    X(CACHE, UNKNOWN_CPU, "this machine's CPU is unknown")                                         \
    X(CACHE, UNSEEN, "we cannot see all that it depends on: %s")                                   \
    X(CACHE, TIME, "it asked for the time %s")                                                     \
    X(CACHE, CHANGED, "%s changed while it ran")                                                   \
    X(CACHE, SIDE_OUTPUT, "it also wrote %s")                                                      \
    X(CACHE, NOT_STORED, "not stored: %s")                                                         \
    X(SPLIT, UNUSUAL, "the command is unusual")                                                    \
    X(SPLIT, DEVICE, "%s cannot be built apart")                                                   \
    X(SPLIT, SCRIPT, "a script may treat them differently")                                        \
    X(SPLIT, FAILURE, "one of them failed")                                                        \
    X(SPLIT, JOIN, "their images cannot be joined")                                                \
    X(SHARE, OFF, "it is turned off")                                                              \
    X(SHARE, COMPILER, "this compiler failed the self-test: %s")                                   \
    X(SHARE, UNTESTED, "this compiler has not had its self-test yet")                              \
    X(SHARE, NO_GRAPH, "it needs the job graph")                                                   \
    X(SHARE, PASS, "the pass does not just compile one file")                                      \
    X(SHARE, OPTION, "option %s is not known to be safe")                                          \
    X(SHARE, TARGET, "the targets differ: %s")                                                     \
    X(SHARE, HANDLER, "a kernel takes a kernel_handler")                                           \
    X(SHARE, TEXT, "the host pass cannot stand in: %s")                                            \
    X(SHARE, FAILURE, "%s failed")                                                                 \
    X(PAUSE, OPTION, "%s is not known to be safe")                                                 \
    X(PAUSE, SOURCE, "the source does not suit: %s")                                               \
    X(PAUSE, TEST, "this compiler, with these options, failed the test: %s")                       \
    X(PAUSE, BUSY, "another build is using the paused process")                                    \
    X(PAUSE, CHANGED, "%s changed meanwhile")                                                      \
    X(PAUSE, RESULT, "it was tried, but %s")                                                       \
    X(PAUSE, FAILURE, "%s failed")                                                                 \
    X(REMOTE, OPTION, "%s is not known to be safe")                                                \
    X(REMOTE, UNSENT, "it needed %s, which was not sent")                                          \
    X(REMOTE, LIBRARY, "the node has another %s")                                                  \
    X(REMOTE, DIFFERENCE, "%s is not the same on the node")                                        \
    X(REMOTE, UNSEEN, "we cannot be sure of its result: %s")                                       \
    X(REMOTE, FAILURE, "it failed on %s, and then ran here")

#define REASON_NAME(speedup, name, words) speedup##_##name,
enum reason { NO_REASON, REASONS(REASON_NAME) REASON_COUNT };

/* Zeroed means that nothing was refused. */
struct refusal {
    enum reason reason;
    const char *detail;
};

#define REFUSAL(reason, detail) ((struct refusal){reason, detail})

enum speedup reason_speedup(enum reason reason);
/* "graph-unknown-tool" */
const char *reason_name(enum reason reason);
const char *refusal_text(struct refusal refusal);

#endif
