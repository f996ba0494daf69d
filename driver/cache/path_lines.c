#include "cache/path_lines.h"

#include "base/digest.h"
#include "base/regex.h"
#include "cache/relocation.h"
#include "cache/source_text.h"
#include "preload/recorder.h"

#include <string.h>

#define MARK "~"
/* The line may lie in a comment. Nothing in it may end that and let code follow, whose columns the
 * path would move. */
#define NAME "\\w.+@=,~\\x80-\\xff-"
#define SIGNS "$([\\]{}%#|!^"
#define SPACES "[ \\t]*+"
#define REMARK "(?:(?!\\*/)[^\"\\\\\\r])*+(?:\\*/" SPACES ")?\\r?\\z"
#define COMMENT_START "(?://|/\\*(?=.*\\*/))"
#define COMMENT SPACES "(?:\\r?\\z|" COMMENT_START REMARK ")"
#define DEFINE "define[ \\t]+\\w+[ \\t]"
#define PATH "/[ /" NAME "]*"
/* What looks like one path may name a header, so only its start may move. */
#define TEXT "(?!/[^\"\\\\" PATH_SEPARATORS "]*\")(?:[ /:;')" SIGNS NAME "]|\\\\\")*+"
#define DIRECTIVE(words, open, path, close)                                                        \
    "\\A(?<before>" SPACES "#" SPACES words SPACES open ")(?<path>" path ")" close COMMENT

/* A message quotes no line of over 4,096 bytes, so a path must not take one near that. */
enum { LONGEST_QUOTED_LINE = 4000 };

enum form { LINE_QUOTED, LINE_ANGLED, LINE_MACRO, LINE_TEXT, LINE_PLACE, LINE_COMMENT, LINE_COUNT };
static const char *const patterns[LINE_COUNT] = {
    [LINE_QUOTED] = DIRECTIVE("include", "\"", PATH, "\""),
    [LINE_ANGLED] = DIRECTIVE("include", "<", PATH, ">"),
    [LINE_MACRO] = DIRECTIVE(DEFINE, "\"", "/[ /" SIGNS NAME "]*", "\""),
    [LINE_TEXT] = DIRECTIVE(DEFINE, "\"", TEXT, "\""),
    [LINE_PLACE] = DIRECTIVE("line[ \\t]+\\d+", "\"", PATH, "(?<!/)\""),
    [LINE_COMMENT] =
        "\\A(?<before>" SPACES COMMENT_START "[^/\"\\r]* )(?<path>/[/" NAME "]*+)" REMARK};

struct path_line {
    enum form form;
    const char *path;     /* or the text with paths in it; NULL if it is no such line */
    const char *portable; /* the same with placeholders */
    size_t offset;        /* of the path */
};

static bool names_folder(struct view text, const struct action *action)
{
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && memmem(text.data, text.size, folder, strlen(folder)))
            return true;
    return false;
}

/* The innermost folder whose whole path starts TEXT, or NULL. */
static const char *folder_starting(const char *text, const struct action *action)
{
    const char *found = NULL;
    STR_EACH (folder, &action->bindings.folders) {
        const char *rest = folder_at ? str_after(text, folder) : NULL;
        if (rest && strchr("/\\" PATH_SEPARATORS, *rest) &&
            (!found || strlen(folder) > strlen(found)))
            found = folder;
    }
    return found;
}

static void place_folders(struct path_line *line, const struct action *action)
{
    struct buf portable = {0};
    for (const char *at = line->path; *at;) {
        const char *folder = folder_starting(at, action);
        if (folder)
            buf_text(&portable, with_folder_placeholder(&action->bindings, folder));
        else
            buf_add(&portable, at, 1);
        at += folder ? strlen(folder) : 1;
    }
    line->portable = buf_string(&portable);
}

static struct path_line read_line(struct view line, const struct action *action)
{
    if (line.size > LONGEST_QUOTED_LINE || !names_folder(line, action) ||
        memchr(line.data, '\0', line.size))
        return (struct path_line){0};
    for (enum form form = 0; form < LINE_COUNT; form++) {
        struct map parts = {0};
        if (!regex_test(patterns[form], view_string(line, 0), &parts))
            continue;
        struct path_line found = {form, map_get(&parts, "path"),
                                  .offset = strlen(map_get(&parts, "before"))};
        if (form == LINE_TEXT)
            place_folders(&found, action);
        else
            found.portable = with_folder_placeholder(&action->bindings, found.path);
        if (!is_temporary(found.path) && !str_equal(found.portable, found.path))
            return found;
    }
    return (struct path_line){0};
}

/* The next line would then be part of this one, perhaps of a name in it. */
static bool may_go_on(struct view line)
{
    while (line.size && strchr(" \t\f\v\r", line.data[line.size - 1]))
        line.size--;
    return line.size && line.data[line.size - 1] == '\\';
}

/* In a comment, -Wdocumentation takes @word for a command, and </word for a tag. */
static bool may_be_markup(struct path_line line)
{
    return line.form == LINE_ANGLED || regex_test("@[A-Za-z]", line.path, NULL);
}

struct path_lines path_lines_of(struct view text, const struct action *action)
{
    struct path_lines lines = {0};
    struct strs parts = {0};
    struct buf rest = {0};
    if (!action->pass || !action->pass->may_move || !text.size || !names_folder(text, action) ||
        may_have_raw_string(text))
        return lines;
    const char *done = text.data, *end = text.data + text.size;
    bool has_comments = memmem(text.data, text.size, "/*", strlen("/*"));
    for (struct view line, before = {"", 0}; text.size;
         before = line, text = view_from(text, line.size + 1)) {
        struct path_line found = read_line(line = view_line(text), action);
        if (!found.path || may_go_on(before) ||
            ((has_comments || found.form == LINE_COMMENT) && may_be_markup(found)))
            continue;
        size_t size = (size_t)(line.data + found.offset - done);
        strs_append(&parts, STRS(digest_bytes(done, size), found.portable));
        /* The program can ask for these by __FILE__ and __FILE_NAME__. */
        if (found.form == LINE_PLACE)
            strs_append(&parts,
                        STRS(relocation_shown(action->pass, found.path), path_base(found.path)));
        buf_add(&rest, done, size);
        buf_text(&rest, "name");
        done += size + strlen(found.path);
        strs_add(&lines.paths, found.path);
        struct view after = {done, (size_t)(end - done)};
        lines.moves_columns |= !view_starts(after, "\"\n") && !view_starts(after, "\"\r\n");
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

const char *portable_macro(const char *definition, const struct action *action)
{
    const char *name = regex_first("\\A(\\w+)=\"[^\\n]*\"\\z", definition),
               *line = name ? str_format("#define %s %s", name, definition + strlen(name) + 1) : "";
    struct path_line found = read_line((struct view){line, strlen(line)}, action);
    return found.path && found.offset + strlen(found.path) + 1 == strlen(line)
               ? str_format("%s=\"%s\"", name, found.portable)
               : NULL;
}
