/* Looks an undefined device function up in the inputs of the link. */
#ifndef VERIFY_DEFINITIONS_H
#define VERIFY_DEFINITIONS_H

#include "objects/inputs.h"

/* Gives each of DIAGS that is about such a function the facts that its rule asks for. The objects
 * of a command that HAS_SOURCES are gone, so there a function that is not found may still be
 * defined. */
void definitions_look_up(const struct link_inputs *inputs, bool has_sources,
                         const struct diags *diags);

#endif
