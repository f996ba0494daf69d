/* The symbols of LLVM bitcode, which is what device code is until the link. */
#ifndef OBJECTS_BITCODE_H
#define OBJECTS_BITCODE_H

#include "base/fs.h"
#include "objects/symbol.h"

bool bitcode_is(struct view bytes);
/* Visits its functions and variables. Damaged bitcode has none. */
void bitcode_symbols(struct view bytes, symbol_visitor *visit, void *context);

#endif
