#include "kernels/places.h"

#include "base/fs.h"
#include "base/map.h"
#include "base/regex.h"
#include "kernels/names.h"
#include "objects/object.h"
#include "store/memo.h"

#include <string.h>

#define HEADING "source "

struct place_of_kernel {
    const char *place, *source;
};

static struct map known;
static struct buf learnt;

const char *places_of_header(const char *header, const char *source)
{
    static const char start[] = "getName() { return \"";
    struct buf text = {0};
    for (const char *at = strstr(header, start), *next; at; at = next) {
        next = strstr(at += strlen(start), start);
        const char *entry = mem_copy(at, next ? (size_t)(next - at) : strlen(at)),
                   *symbol = str_until(entry, "\""),
                   *file = regex_first(
                       "getFileName\\(\\) \\{\\s*#ifndef NDEBUG\\s*return \"([^\"\\n]+)\"", entry),
                   *line = regex_first("getLineNumber\\(\\) \\{\\s*#ifndef NDEBUG\\s*return (\\d+)",
                                       entry);
        /* The place of a second form is in the compiler's own header. */
        bool is_wrapper = regex_test(
            "\\A_ZTSN(?:2cl)?4sycl(?:3_V1)?6detail\\d+(?:__pf_kernel_wrapper|RoundedRangeKernel)",
            symbol, NULL);
        if (file && line && !is_wrapper)
            buf_format(&text, "%s %s:%s\n", kernel_id(kernel_identity(symbol)), path_base(file),
                       line);
    }
    return text.size ? str_format(HEADING "%s\n%s", str_until(path_base(source), "\n"), text.data)
                     : "";
}

void places_learn(const char *text)
{
    struct strs lines = strs_split(text, "\n");
    const char *source = NULL;
    buf_text(&learnt, text ? text : "");
    STR_EACH (line, &lines) {
        const char *space = strchr(line, ' ');
        if (str_after(line, HEADING)) {
            source = str_after(line, HEADING);
        } else if (source && space) {
            struct place_of_kernel place = {space + 1, source};
            map_put(&known, str_until(line, " "), mem_copy(&place, sizeof place));
        }
    }
}

void places_forget(void)
{
    known = (struct map){0};
    learnt = (struct buf){0};
}

/* Lines that have moved may leave the code as it was. So the very file that was built has an entry
 * of its own, and only a copy of it gets the places of the latest build. */
static struct strs key_of(const char *hash, const char *path)
{
    struct stat info;
    return STRS("places", hash,
                path && stat(path, &info) == 0 ? str_format("%lx.%lx", info.st_dev, info.st_ino)
                                               : NULL);
}

void places_remember(const char *path, const char *text, const struct settings *settings)
{
    struct strs answer = STRS(text ? text : buf_string(&learnt));
    struct view bytes;
    if (!*answer.items[0] || !fs_is_file(path) || !view_open(&bytes, path))
        return;
    const char *hash = object_code_hash(bytes);
    view_close(&bytes);
    struct strs keys[] = {key_of(hash, path), key_of(hash, NULL)};
    for (size_t i = 0; hash && i < COUNT(keys); i++)
        memo_store(settings, &keys[i], &answer, &(struct strs){0});
}

void places_recall(const struct strs *hashes, const char *path, const struct settings *settings)
{
    STR_EACH (hash, hashes) {
        struct strs own = key_of(hash, path), any = key_of(hash, NULL), answer;
        if ((path && memo_load(settings, &own, &answer)) || memo_load(settings, &any, &answer))
            places_learn(strs_at(&answer, 0));
    }
}

static struct place_of_kernel look_up(const char *identity)
{
    const struct place_of_kernel *found = known.count ? map_get(&known, kernel_id(identity)) : NULL;
    return found ? *found : (struct place_of_kernel){0};
}

const char *place_of_kernel(const char *identity)
{
    return look_up(identity).place;
}

const char *source_of_kernel(const char *identity)
{
    return look_up(identity).source;
}

const char *places_text(const struct strs *identities)
{
    struct buf text = {0};
    STR_EACH (identity, identities) {
        struct place_of_kernel found = look_up(identity);
        if (found.place)
            buf_format(&text, HEADING "%s\n%s %s\n", found.source, kernel_id(identity),
                       found.place);
    }
    return buf_string(&text);
}
