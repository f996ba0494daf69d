/* Device code that was built with --offload-compress: the one module that calls libzstd. */
#ifndef OBJECTS_COMPRESSED_H
#define OBJECTS_COMPRESSED_H

#include "base/fs.h"

#define COMPRESSED_BUNDLE_MAGIC "CCOB"

/* What a compressed image or bundle holds, in the arena. BYTES themselves if they are not
 * compressed, are damaged, or would take over 1 GiB. */
struct view decompressed(struct view bytes);
/* The same, valid only until the next such call. */
struct view decompressed_briefly(struct view bytes);

#endif
