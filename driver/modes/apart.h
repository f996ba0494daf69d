/* Sources that need another command than the rest of theirs, and are therefore compiled first, each
 * on its own. In a link, its object then takes the source's place. */
#ifndef MODES_APART_H
#define MODES_APART_H

#include "resolve/request.h"

/* C and assembler, which the C++ driver would read as C++. Ends the program on a failure. */
void compile_c_apart(const struct request *request);
/* SOURCES, which are C++, through sycl-cc itself. Ends the program on a failure, and when nothing
 * is left to do. */
void compile_cxx_apart(const struct request *request, const struct args *sources);

#endif
