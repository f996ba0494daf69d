#include "cache/contents.h"

#include "base/digest.h"
#include "cache/relocation.h"
#include "cache/source_text.h"
#include "cache/ties.h"
#include "objects/bitcode.h"

#include <string.h>
#include <xxhash.h>

static void judge_lines(struct contents_of_file *contents, struct view text,
                        const struct action *action)
{
    struct view lines = with_lines_joined(text);
    contents->has_code = !expands_no_macro(lines);
    contents->has_absolute_line = has_absolute_line(lines);
    contents->spelled = folders_where(may_spell_path, lines, action);
}

static void judge_text(struct contents_of_file *contents, struct view text,
                       const struct action *action)
{
    judge_lines(contents, text, action);
    if ((contents->path_lines = path_lines_of(text, action)).digest)
        judge_lines(contents, contents->path_lines.rest, action);
}

/* The passes of one source read the same headers. */
const struct contents_of_file *contents_of(const char *path, uint64_t copy,
                                           const struct action *action)
{
    static struct map known;
    const char *name =
        str_format("%s %s %d", path, action->pass->folders_digest, action->pass->may_move);
    struct contents_of_file *contents = map_get(&known, name);
    if (contents && (contents->hash == copy || contents->hash == hash_file(path)))
        return contents;
    char digest[DIGEST_LENGTH + 1];
    contents = NEW(struct contents_of_file);
    const void *mark = mem_mark();
    struct buf text = {0};
    bool was_read = fs_read(path, SIZE_MAX, &text);
    struct view bytes = {buf_string(&text), text.size};
    memcpy(digest, digest_bytes(bytes.data, bytes.size), sizeof digest);
    contents->hash = XXH3_64bits(bytes.data, bytes.size);
    contents->is_precompiled = view_starts(bytes, "CPCH");
    contents->has_code = true;
    /* A library of device code is linked, and could not be included. */
    if (action->pass->may_move && !bitcode_is(bytes))
        judge_text(contents, bytes, action);
    struct path_lines paths = contents->path_lines;
    if (!paths.digest)
        mem_rewind(mark);
    contents->digest = !was_read ? NULL : paths.digest ? paths.digest : str_copy(digest);
    map_put(&known, name, contents);
    return contents;
}
