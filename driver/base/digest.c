#include "base/digest.h"

#include "base/fs.h"

#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>
#include <unistd.h>

static const char *finish(struct sha256_ctx *context)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    char *hex = mem_alloc(DIGEST_LENGTH + 1);
    sha256_digest(context, sizeof bytes, bytes);
    base16_encode_update(hex, sizeof bytes, bytes);
    return hex;
}

const char *digest_bytes(const void *data, size_t size)
{
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, size, data);
    return finish(&context);
}

const char *digest_strings(const struct strs *strs)
{
    struct sha256_ctx context;
    sha256_init(&context);
    STR_EACH (text, strs)
        sha256_update(&context, strlen(text) + 1, (const uint8_t *)text);
    return finish(&context);
}

/* It reads and does not map, since a user's file may shrink meanwhile. */
const char *digest_file(const char *path)
{
    static uint8_t chunk[128 << 10];
    int fd = fs_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return NULL;
    struct sha256_ctx context;
    ssize_t got;
    sha256_init(&context);
    while ((got = read(fd, chunk, sizeof chunk)) > 0)
        sha256_update(&context, (size_t)got, chunk);
    close(fd);
    return got == 0 ? finish(&context) : NULL;
}
