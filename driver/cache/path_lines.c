#include "cache/path_lines.h"

#include "base/digest.h"
#include "base/regex.h"
#include "cache/relocation.h"

#include <string.h>

#define MARK "~"
#define PATH_START "\"/"
/* No character of the path can end a comment or a literal, should the line lie in one. */
#define PATH_LINE                                                                                  \
    "\\A[ \\t]*#[ \\t]*(include|line[ \\t]+\\d+|define[ \\t]+\\w+[ \\t])[ \\t]*"                   \
    "\"/[\\w/.+@=,~ \\x80-\\xff-]*\"[ \\t]*\\r?\\z"

/* The directive of the line in which a path starts at QUOTE, or NULL if that is no path line. */
static const char *directive_at(struct view text, const char *quote)
{
    const char *end_before = memrchr(text.data, '\n', (size_t)(quote - text.data));
    struct view line =
        view_line(view_from(text, end_before ? (size_t)(end_before + 1 - text.data) : 0));
    return line.data[strspn(line.data, " \t")] == '#' && !memchr(line.data, '\0', line.size) &&
                   memchr(line.data, '"', line.size) == quote
               ? regex_first(PATH_LINE, view_string(line, 0))
               : NULL;
}

struct path_lines path_lines_of(struct view text, const struct action *action)
{
    struct path_lines lines = {0};
    struct strs parts = {0};
    struct buf rest = {0};
    const char *done = text.data, *end = text.data + text.size;
    if (!action->pass || !action->pass->may_move || !text.size)
        return lines;
    for (const char *at = text.data;
         (at = memmem(at, (size_t)(end - at), PATH_START, strlen(PATH_START))); at++) {
        const char *directive = directive_at(text, at),
                   *path = directive ? mem_copy(at + 1, strcspn(at + 1, "\"")) : NULL,
                   *moving = path ? with_folder_placeholder(&action->bindings, path) : NULL;
        if (!path || is_temporary(path) || str_equal(moving, path))
            continue;
        size_t size = (size_t)(at + 1 - done);
        strs_append(&parts,
                    STRS(digest_bytes(done, size), moving,
                         str_after(directive, "line") ? relocation_shown(action->pass, path) : ""));
        buf_add(&rest, done, size);
        buf_text(&rest, "name");
        done = at + 1 + strlen(path);
        strs_add(&lines.paths, path);
        lines.has_macro |= str_after(directive, "define") != NULL;
    }
    if (!lines.paths.count)
        return lines;
    buf_add(&rest, done, (size_t)(end - done));
    vec_push(&parts, digest_bytes(done, (size_t)(end - done)));
    lines.digest = str_format(MARK "%s", digest_strings(&parts));
    lines.rest = (struct view){rest.data, rest.size};
    return lines;
}

const char *path_lines_digest(struct view text, const struct action *action)
{
    struct path_lines lines = path_lines_of(text, action);
    return lines.paths.count ? lines.digest : digest_bytes(text.data, text.size);
}

bool digest_has_placeholders(const char *digest)
{
    return str_after(digest, MARK);
}
