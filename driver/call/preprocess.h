/* Preprocessed text for an object cache to hash. The compiler's own -E runs a whole device pass
 * first, for an integration header that follows from the other text anyway. */
#ifndef CALL_PREPROCESS_H
#define CALL_PREPROCESS_H

#include "call/call.h"

/* CALL is a compile with -E added, and MORE are options of that compile which it lacks. Writes the
 * text of every pass, one after the other. False when the compiler must do it; nothing has then
 * been written. */
bool preprocess_passes(const struct call *call, struct strs more);

#endif
