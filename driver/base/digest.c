#include "base/digest.h"

#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/sha2.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

const char *digest_spelt(struct view bytes)
{
    char *hex = mem_alloc(BASE16_ENCODE_LENGTH(bytes.size) + 1);
    base16_encode_update(hex, bytes.size, (const uint8_t *)bytes.data);
    return hex;
}

static const char *finish(struct sha256_ctx *context)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(context, sizeof bytes, bytes);
    return digest_spelt((struct view){(const char *)bytes, sizeof bytes});
}

struct view digest_keyed(struct view key, const char *text)
{
    struct hmac_sha256_ctx context;
    uint8_t *bytes = mem_alloc(SHA256_DIGEST_SIZE);
    hmac_sha256_set_key(&context, key.size, (const uint8_t *)key.data);
    hmac_sha256_update(&context, strlen(text), (const uint8_t *)text);
    hmac_sha256_digest(&context, SHA256_DIGEST_SIZE, bytes);
    return (struct view){(const char *)bytes, SHA256_DIGEST_SIZE};
}

bool is_digest(const char *text)
{
    return strlen(text) == DIGEST_LENGTH && !text[strspn(text, "0123456789abcdef")];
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
static bool feed(const char *path, void (*add)(void *, size_t, const uint8_t *), void *context)
{
    static uint8_t chunk[128 << 10];
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    ssize_t got;
    while ((got = read(fd, chunk, sizeof chunk)) > 0)
        add(context, (size_t)got, chunk);
    close(fd);
    return got == 0;
}

static void add_to_digest(void *context, size_t size, const uint8_t *bytes)
{
    sha256_update(context, size, bytes);
}

const char *digest_file(const char *path)
{
    struct sha256_ctx context;
    sha256_init(&context);
    return fs_is_file(path) && feed(path, add_to_digest, &context) ? finish(&context) : NULL;
}

static void add_to_hash(void *state, size_t size, const uint8_t *bytes)
{
    XXH3_64bits_update(state, bytes, size);
}

uint64_t hash_file(const char *path)
{
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    return feed(path, add_to_hash, &state) ? XXH3_64bits_digest(&state) : 0;
}

const char *hash_text(struct view bytes)
{
    return str_format("%016jx", (uintmax_t)XXH3_64bits(bytes.data, bytes.size));
}
