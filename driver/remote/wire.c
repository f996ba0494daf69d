#include "remote/wire.h"

#include "base/cleanup.h"
#include "base/process.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

/* A frame is MARK, its kind, its size in decimal, a line end, its body, and a line end. */
#define MARK "sycl-cc frame "

static bool await(struct wire *wire, int fd, short events)
{
    enum { TICK_MS = 1000 };
    double end = clock_seconds() + SILENT_SECONDS + wire->queue_seconds;
    while (poll(&(struct pollfd){fd, events, 0}, 1, TICK_MS) <= 0)
        if ((wire->is_silent = clock_seconds() > end) || cleanup_signal())
            return false;
    return true;
}

static bool send_bytes(struct wire *wire, struct view bytes)
{
    while (bytes.size && await(wire, wire->out, POLLOUT)) {
        ssize_t sent = write(wire->out, bytes.data, bytes.size);
        if (sent < 0 && errno != EAGAIN && errno != EINTR)
            break;
        bytes = view_from(bytes, sent < 0 ? 0 : (size_t)sent);
    }
    return !bytes.size;
}

bool wire_send(struct wire *wire, enum frame_kind kind, struct view body)
{
    const char *head = str_format(MARK "%c%zu\n", kind, body.size);
    return send_bytes(wire, (struct view){head, strlen(head)}) && send_bytes(wire, body) &&
           send_bytes(wire, (struct view){"\n", 1});
}

bool wire_send_items(struct wire *wire, enum frame_kind kind, const struct container *items)
{
    struct buf body = {0};
    int memory = memfd_create("frame", MFD_CLOEXEC);
    bool is_packed = container_write(items, memory) && lseek(memory, 0, SEEK_SET) == 0 &&
                     fs_read_fd(memory, SIZE_MAX, &body);
    close(memory);
    return is_packed && wire_send(wire, kind, (struct view){body.data, body.size});
}

bool wire_beat(int fd)
{
    static const char frame[] = MARK "h0\n\n";
    return write(fd, frame, sizeof frame - 1) >= 0;
}

/* Takes a frame off the front of what was read, if it is whole. */
static enum frame_kind take_frame(struct wire *wire, struct view *body)
{
    struct view rest = {buf_string(&wire->unread), wire->unread.size};
    const char *mark = memmem(rest.data, rest.size, MARK, strlen(MARK));
    if (!mark)
        return 0;
    rest = view_from(rest, (size_t)(mark - rest.data) + strlen(MARK));
    struct view head = view_line(rest);
    rest = view_from(rest, head.size + 1);
    uint64_t size = head.size ? strtoull(head.data + 1, NULL, 10) : 0;
    if (!head.size || rest.size <= size)
        return 0;
    wire->queue_seconds = 0;
    *body = view_slice(rest, 0, size);
    rest = view_from(rest, size + 1);
    wire->unread = (struct buf){0};
    buf_add(&wire->unread, rest.data, rest.size);
    return (enum frame_kind) * head.data;
}

enum frame_kind wire_receive(struct wire *wire, struct view *body)
{
    static char chunk[64 << 10];
    for (;;) {
        enum frame_kind kind = take_frame(wire, body);
        if (kind == FRAME_HEARTBEAT)
            continue;
        if (kind || !await(wire, wire->in, POLLIN))
            return kind;
        ssize_t got = read(wire->in, chunk, sizeof chunk);
        if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
            return 0;
        buf_add(&wire->unread, chunk, got < 0 ? 0 : (size_t)got);
    }
}
