#include "base/container.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zstd.h>

#define MAGIC "sycl-cc container 1\n"

enum { COMPRESSION_LEVEL = 1, CHUNK_SIZE = 128 << 10, LONG_DISTANCE = 1 << 20 };
/* A damaged header must not make us allocate without bound. */
static const uint64_t LARGEST_IN_MEMORY = UINT64_C(2) << 30;

static char chunk[CHUNK_SIZE];

void container_add(struct container *container, struct view bytes)
{
    vec_push(container, (struct view *)mem_copy(&bytes, sizeof bytes));
}

void container_add_text(struct container *container, const char *text)
{
    container_add(container, (struct view){text, strlen(text)});
}

void container_add_texts(struct container *container, const struct strs *texts)
{
    size_t size = 0;
    STR_EACH (text, texts)
        size += strlen(text) + 1;
    char *all = mem_alloc(size + 1), *end = all;
    STR_EACH (text, texts)
        end = stpcpy(end, text) + 1;
    container_add(container, (struct view){all, size});
}

void container_add_number(struct container *container, uint64_t number)
{
    container_add_text(container, str_format("%" PRIu64, number));
}

struct view container_item(const struct container *container, size_t index)
{
    return index < container->count ? *container->items[index] : (struct view){"", 0};
}

const char *container_text(const struct container *container, size_t index)
{
    return container_item(container, index).data;
}

struct strs container_texts(const struct container *container, size_t index)
{
    struct strs texts = {0};
    struct view all = container_item(container, index);
    for (size_t at = 0; at < all.size; at += strlen(all.data + at) + 1)
        vec_push(&texts, all.data + at);
    return texts;
}

uint64_t container_number(const struct container *container, size_t index)
{
    return strtoull(container_text(container, index), NULL, 10);
}

static bool compress(ZSTD_CCtx *context, const void *data, size_t size, ZSTD_EndDirective mode,
                     int fd)
{
    ZSTD_inBuffer in = {data, size, 0};
    size_t pending;
    do {
        ZSTD_outBuffer out = {chunk, sizeof chunk, 0};
        pending = ZSTD_compressStream2(context, &out, &in, mode);
        if (ZSTD_isError(pending) || !fs_write_fd(fd, chunk, out.pos))
            return false;
    } while (in.pos < in.size || (mode == ZSTD_e_end && pending));
    return true;
}

bool container_write(const struct container *container, int fd)
{
    static ZSTD_CCtx *context;
    context = context ? context : ZSTD_createCCtx();
    uint64_t total = 0;
    VEC_EACH (const struct view, item, container)
        total += sizeof total + item->size + 1;
    ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    /* The passes of one source give nearly equal lists and modules, which lie far apart. */
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching,
                           container->count > 2 && total > LONG_DISTANCE);
    ZSTD_CCtx_setPledgedSrcSize(context, total);
    bool ok = fs_write_fd(fd, MAGIC, strlen(MAGIC));
    VEC_EACH (const struct view, item, container) {
        uint64_t size = htole64(item->size);
        ok = ok && compress(context, &size, sizeof size, ZSTD_e_continue, fd) &&
             compress(context, item->data, item->size, ZSTD_e_continue, fd) &&
             compress(context, "", 1, ZSTD_e_continue, fd);
    }
    return ok && compress(context, "", 0, ZSTD_e_end, fd);
}

bool container_save(const struct container *container, const char *path, mode_t mode)
{
    struct draft draft = draft_open(path, mode);
    return draft.fd >= 0 && draft_close(draft, container_write(container, draft.fd));
}

static ZSTD_DCtx *decompressor(void)
{
    static ZSTD_DCtx *context;
    context = context ? context : ZSTD_createDCtx();
    ZSTD_DCtx_reset(context, ZSTD_reset_session_only);
    return context;
}

struct container container_read(struct view bytes)
{
    struct container container = {0};
    const char *magic = memmem(bytes.data, bytes.size, MAGIC, strlen(MAGIC));
    struct view frame =
        view_from(bytes, magic ? (size_t)(magic - bytes.data) + strlen(MAGIC) : bytes.size);
    uint64_t size = ZSTD_getFrameContentSize(frame.data, frame.size);
    size_t frame_size = ZSTD_findFrameCompressedSize(frame.data, frame.size);
    if (size > LARGEST_IN_MEMORY || ZSTD_isError(frame_size))
        return container;
    char *data = mem_alloc(size);
    if (ZSTD_decompressDCtx(decompressor(), data, size, frame.data, frame_size) != size)
        return container;
    for (struct view rest = {data, size}; rest.size;) {
        uint64_t length = view_number(rest, 0, sizeof length);
        rest = view_from(rest, sizeof length);
        if (length >= rest.size || rest.data[length])
            return (struct container){0};
        container_add(&container, (struct view){rest.data, length});
        rest = view_from(rest, length + 1);
    }
    return container;
}

struct container container_load(const char *path)
{
    struct view bytes;
    view_open(&bytes, path);
    struct container container = container_read(bytes);
    view_close(&bytes);
    return container;
}

struct stream {
    ZSTD_DCtx *context;
    ZSTD_inBuffer in;
    bool ended; /* the frame is over, and its checksum was right */
};

/* Fills the start of CHUNK. */
static bool stream_read(struct stream *stream, size_t size)
{
    ZSTD_outBuffer out = {chunk, size, 0};
    while (!stream->ended && (out.pos < size || !size)) {
        size_t progress = out.pos + stream->in.pos,
               pending = ZSTD_decompressStream(stream->context, &out, &stream->in);
        stream->ended = pending == 0;
        if (ZSTD_isError(pending) || (pending && out.pos + stream->in.pos == progress))
            return false;
    }
    return out.pos == size;
}

static bool extract(struct stream *stream, const char *label, int fd)
{
    uint64_t left;
    size_t length = strlen(label), size_at = sizeof left + length + 1;
    struct view head = {chunk, size_at + sizeof left};
    if (!stream_read(stream, head.size) || view_number(head, 0, sizeof left) != length ||
        memcmp(chunk + sizeof left, label, length + 1) != 0)
        return false;
    for (left = view_number(head, size_at, sizeof left); left;) {
        size_t size = left < sizeof chunk ? left : sizeof chunk;
        if (!stream_read(stream, size) || !fs_write_fd(fd, chunk, size))
            return false;
        left -= size;
    }
    return stream_read(stream, 1) && stream_read(stream, 0);
}

bool container_extract(const char *path, const char *label, int fd)
{
    struct view bytes;
    view_open(&bytes, path);
    struct view frame = view_from(bytes, strlen(MAGIC));
    struct stream stream = {decompressor(), {frame.data, frame.size, 0}, false};
    bool ok = view_starts(bytes, MAGIC) && extract(&stream, label, fd);
    view_close(&bytes);
    return ok;
}
