#include "remote/delivery.h"

#include "base/digest.h"
#include "remote/tree.h"

#include <fcntl.h>
#include <unistd.h>

/* The node may have it itself, as it has the compiler's headers. */
static bool has_file(struct receipt *receipt, const char *digest, const char *path)
{
    struct buf content = {0};
    if (receipt->store && store_find_blob(receipt->store, digest) == FETCH_FOUND)
        return true;
    if (!fs_is_file(path) || !fs_read(path, SIZE_MAX, &content) ||
        !str_equal(digest, digest_bytes(content.data, content.size)))
        return false;
    struct view bytes = {buf_string(&content), content.size};
    map_put(&receipt->arrived, digest, mem_copy(&bytes, sizeof bytes));
    return true;
}

bool delivery_fetch(struct receipt *receipt, struct service *service, const struct strs *entries)
{
    struct strs wanted = {0};
    struct map seen = {0};
    for (size_t at = 0; at + WORDS_OF_ENTRY <= entries->count; at += WORDS_OF_ENTRY) {
        const char *const *words = entries->items + at;
        if (is_file_entry(words) && is_digest(words[WORD_VALUE]) &&
            map_add(&seen, words[WORD_VALUE]) &&
            !has_file(receipt, words[WORD_VALUE], words[WORD_PATH]))
            vec_push(&wanted, words[WORD_VALUE]);
    }
    struct container want = {0};
    struct view body = {"", 0};
    container_add_texts(&want, &wanted);
    service_beat(service, false);
    if (wanted.count && (!wire_send_items(&service->wire, FRAME_WANT, &want) ||
                         wire_receive(&service->wire, &body) != FRAME_BLOBS))
        return false;
    service_beat(service, true);
    struct container blobs = container_read(body);
    VEC_EACH (const struct view, bytes, &blobs)
        map_put(&receipt->arrived, digest_bytes(bytes->data, bytes->size), bytes);
    return true;
}

bool delivery_write(const struct receipt *receipt, const char *const *words, const char *path)
{
    const char *digest = words[WORD_VALUE];
    const struct view *bytes = map_get(&receipt->arrived, digest);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                  *words[WORD_KIND] == ENTRY_PROGRAM ? 0700 : 0600);
    if (fd < 0)
        return false;
    bool is_written =
        bytes ? fs_write_fd(fd, bytes->data, bytes->size)
              : receipt->store && is_digest(digest) && store_read_blob(receipt->store, digest, fd);
    if (bytes && receipt->store)
        store_put_blob(receipt->store, digest, *bytes);
    return close(fd) == 0 && (is_written || (!bytes && unlink(path) == 0));
}
