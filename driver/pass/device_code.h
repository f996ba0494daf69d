/* Whether preprocessed text is plain C++, of which a device pass makes nothing.
 *
 * A device pass emits only what an attribute, a pragma or top-level assembly tells it to. So text
 * is plain if each of its attributes and pragmas is on a list of harmless ones. The compiler's own
 * headers may also mark library functions for devices, as long as nothing gives one a body that
 * must be emitted. */
#ifndef PASS_DEVICE_CODE_H
#define PASS_DEVICE_CODE_H

#include "pass/origin.h"

/* The first thing in TEXT that is not known to be plain, or NULL. FOLDERS: see origin_folders. */
const char *device_code_sign(struct view text, const struct strs *folders);

#endif
