/* Looks an undefined device function up in the inputs of the link. */
#ifndef VERIFY_DEFINITIONS_H
#define VERIFY_DEFINITIONS_H

#include "objects/inputs.h"

/* Gives each of DIAGS that is about such a function the facts that its rule asks for. */
void definitions_look_up(const struct link_inputs *inputs, const struct diags *diags);

#endif
