#include "objects/compressed.h"

#include <stdlib.h>
#include <zstd.h>

#define ZSTD_MAGIC "\x28\xB5\x2F\xFD"

enum { LARGEST = 1 << 30 };

/* The header of a compressed bundle has grown with each version. */
static struct view frame_of_bundle(struct view bundle)
{
    static const uint64_t header_sizes[] = {0, 20, 24, 32};
    uint64_t version = view_number(bundle, strlen(COMPRESSED_BUNDLE_MAGIC), 2);
    return view_from(bundle, version < COUNT(header_sizes) ? header_sizes[version] : 0);
}

static struct view decompress(struct view bytes, void *(*room_for)(size_t))
{
    struct view frame =
        view_starts(bytes, COMPRESSED_BUNDLE_MAGIC) ? frame_of_bundle(bytes) : bytes;
    if (!view_starts(frame, ZSTD_MAGIC))
        return bytes;
    unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    size_t frame_size = ZSTD_findFrameCompressedSize(frame.data, frame.size);
    if (size > LARGEST || ZSTD_isError(frame_size))
        return bytes;
    char *content = room_for(size + 1);
    return content && ZSTD_decompress(content, size, frame.data, frame_size) == size
               ? (struct view){content, size}
               : bytes;
}

struct view decompressed(struct view bytes)
{
    return decompress(bytes, mem_alloc);
}

static void *the_one_buffer(size_t size)
{
    static void *buffer;
    free(buffer);
    return buffer = calloc(1, size);
}

struct view decompressed_briefly(struct view bytes)
{
    return decompress(bytes, the_one_buffer);
}
