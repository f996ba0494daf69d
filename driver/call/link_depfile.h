/* The depfile that a linker writes for --dependency-file. It names the compiler's temporary
 * objects, so a build tool would find an input missing, and link again on every run. */
#ifndef CALL_LINK_DEPFILE_H
#define CALL_LINK_DEPFILE_H

#include "objects/linkline.h"

/* Takes those out of the depfile that a link of LINE has written, if any, and puts in the objects
 * that they were made from. */
void link_depfile_mend(const struct link_line *line);

#endif
