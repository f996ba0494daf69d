/* What a probe depends on, for a tool that loads other vendors' drivers. Those open devices and
 * write files, after which no result could be stored. A probe is remembered under all else that
 * they asked. */
#ifndef TOOLCHAIN_PROBE_RECORD_H
#define TOOLCHAIN_PROBE_RECORD_H

#include "cache/dependency.h"

struct probe_record {
    struct strs loaded; /* a relative path is that of a file which the tool would find from here */
    struct strs watch;  /* the paths whose change may change the answer */
    struct dependencies dependencies; /* on variables, and on searches for libraries */
    bool is_complete;                 /* no driver may have gone round the recorder */
};

/* For a probe that ran in a temporary folder, with ENV on top of our environment. LOADS are its
 * tool's own libraries (cache/guests.h). */
struct probe_record probe_record_of(const struct accesses *accesses, struct strs env,
                                    struct strs loads);
bool probe_record_holds(const struct dependencies *dependencies, struct strs env);

#endif
