#include "run/spool.h"

#include "base/cleanup.h"
#include "base/fs.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MEMORY_LIMIT = 256 * 1024, PIECE_LIMIT = 64 * 1024 };

/* Precedes each piece, in memory and in the file. */
struct tag {
    int fd;
    unsigned size;
};

static void add_piece(struct spool *spool, struct tag tag, const char *data)
{
    if (spool->is_truncated)
        return;
    if (!spool->path && spool->memory.size + tag.size <= MEMORY_LIMIT) {
        buf_add(&spool->memory, &tag, sizeof tag);
        buf_add(&spool->memory, data, tag.size);
        return;
    }
    if (!spool->path)
        spool->path = temp_path("output");
    /* Opened each time, since there may be more spools than descriptors. */
    int fd = spool->path ? open(spool->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    spool->is_truncated =
        fd < 0 || !fs_write_fd(fd, &tag, sizeof tag) || !fs_write_fd(fd, data, tag.size);
    if (fd >= 0)
        close(fd);
}

void spool_add(struct spool *spool, int fd, const char *data, size_t size)
{
    for (size_t at = 0; at < size; at += PIECE_LIMIT) {
        size_t piece = size - at < PIECE_LIMIT ? size - at : PIECE_LIMIT;
        add_piece(spool, (struct tag){fd, (unsigned)piece}, data + at);
    }
}

static void replay_memory(const struct spool *spool, spool_sink *sink, void *context)
{
    struct tag tag;
    for (size_t at = 0; at < spool->memory.size; at += sizeof tag + tag.size) {
        memcpy(&tag, spool->memory.data + at, sizeof tag);
        sink(context, tag.fd, spool->memory.data + at + sizeof tag, tag.size);
    }
}

void spool_replay(const struct spool *spool, spool_sink *sink, void *context)
{
    static char piece[PIECE_LIMIT];
    static const char apology[] = "\nsycl-cc: the rest of this output did not fit in TMPDIR\n";
    replay_memory(spool, sink, context);
    FILE *file = spool->path ? fopen(spool->path, "re") : NULL;
    struct tag tag;
    while (file && !cleanup_signal() && fread(&tag, sizeof tag, 1, file) == 1 &&
           tag.size <= sizeof piece)
        sink(context, tag.fd, piece, fread(piece, 1, tag.size, file));
    if (file)
        fclose(file);
    if (spool->is_truncated)
        sink(context, 2, apology, sizeof apology - 1);
}

static void add_to_spool(void *spool, int fd, const char *data, size_t size)
{
    spool_add(spool, fd, data, size);
}

void spool_append(struct spool *spool, const struct spool *more)
{
    spool_replay(more, add_to_spool, spool);
}

static void add_to_stream(void *streams, int fd, const char *data, size_t size)
{
    buf_add(((struct buf **)streams)[fd - 1], data, size);
}

void spool_read(const struct spool *spool, struct buf *out, struct buf *err)
{
    spool_replay(spool, add_to_stream, (struct buf *[]){out, err});
}

bool spool_split(const struct spool *spool, struct buf *out, struct buf *err)
{
    replay_memory(spool, add_to_stream, (struct buf *[]){out, err});
    return !spool->path && !spool->is_truncated;
}

void spool_clear(struct spool *spool)
{
    if (spool->path)
        unlink(spool->path);
    *spool = (struct spool){0};
}
