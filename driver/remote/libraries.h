/* The loader and the libraries with which a program starts here. They go to a node with each pass,
 * so it does not matter which the node has. */
#ifndef REMOTE_LIBRARIES_H
#define REMOTE_LIBRARIES_H

#include "base/reason.h"
#include "cache/accesses.h"
#include "config/settings.h"

/* The first entries. The program's libraries follow. */
enum { LIBRARY_SHADOW, LIBRARY_RECORDER, LIBRARY_LOADER };

struct libraries {
    struct strs entries;      /* as those of tree.h */
    struct strs paths;        /* of those from LIBRARY_LOADER on */
    struct accesses searches; /* by which the loader finds them here */
};

/* Asks the loader. NULL if it does not say, or if two have one name. The result lasts until exit.
 */
const struct libraries *libraries_of(const char *program, const struct settings *settings);
/* Refuses unless the run that made these ACCESSES has sought and loaded just those. */
struct refusal libraries_check(const struct libraries *libraries, const struct accesses *accesses);

#endif
