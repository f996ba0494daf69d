/* Gives a module of bitcode another triple, in the very bytes that LLVM would have written for it.
 * Reading and writing the module with LLVM would not do: that changes the order of its uses. */
#ifndef OBJECTS_RETARGET_H
#define OBJECTS_RETARGET_H

#include "base/fs.h"

/* False when MODULE is damaged, or has parts that may depend on its triple or on its layout. */
bool bitcode_retarget(struct view module, const char *triple, struct buf *result);

#endif
