#include "cache/relocation.h"

#include "base/diag.h"
#include "base/digest.h"
#include "base/regex.h"
#include "config/build_folder.h"
#include "config/layout.h"
#include "toolchain/probe.h"

#include <ctype.h>
#include <string.h>

static void add_folder(struct bindings *bindings, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    while (length && folder[length - 1] == '/')
        length--;
    folder = length ? mem_copy(folder, length) : NULL;
    if (folder && !strs_has(&bindings->folders, folder) && may_have_placeholder(folder))
        vec_push(&bindings->folders, folder);
}

/* The folder to which a relative PATH climbs before it descends, or NULL. */
static const char *top_of(const char *path)
{
    const char *rest = path;
    while (str_after(rest, "../"))
        rest += strlen("../");
    return str_equal(rest, "..") ? path_real(path)
           : rest != path        ? path_real(mem_copy(path, (size_t)(rest - path)))
                                 : NULL;
}

static void add_path(struct relocation *pass, struct bindings *bindings, const char *path)
{
    add_folder(bindings, top_of(path));
    if (*path == '/' && !strs_has(&pass->search_folders, path))
        strs_add(&pass->search_folders, fs_is_file(path) ? path_dir(path) : path);
}

const struct relocation *relocation_of(const struct cc1 *command, struct bindings *bindings)
{
    struct relocation *pass = NEW(struct relocation);
    struct strs unknown = cc1_lacking(command, CC1_PATHLESS);
    *pass = (struct relocation){.macro_maps = cc1_values(command, MACRO_MAP_OPTION),
                                .debug_maps = cc1_values(command, DEBUG_MAP_OPTION),
                                .has_debug_info = cc1_value(command, DEBUG_OPTION),
                                .unknown_option = strs_at(&unknown, 0),
                                .wraps_messages = cc1_value(command, "-fmessage-length=")};
    pass->has_maps = pass->macro_maps.count || pass->debug_maps.count;
    if (unknown.count)
        trace("cache: the pass stays with its folder, because of %s", strs_join(&unknown, " "));
    VEC_EACH (const struct cc1_option, option, &command->options) {
        if (str_ends(option->name, "-prefix-map="))
            add_folder(bindings, str_until(option->value, "="));
        else if (str_ends(option->name, "-compilation-dir="))
            add_folder(bindings, option->value);
        else if (option->properties & CC1_PATH)
            add_path(pass, bindings, option->value);
    }
    add_path(pass, bindings, command->source);
    add_folder(bindings, path_real("."));
    add_folder(bindings, build_folder() ? build_folder()->path : NULL);
    STR_EACH (folder, &bindings->folders)
        add_folder(bindings, folder_at ? path_real(folder) : NULL);
    pass->folders_digest = digest_strings(&bindings->folders);
    return pass;
}

/* By release and by kind of map, the last one wins or the longest. So one that is both ousts those
 * before it; any other counts beside them. */
static bool add_mapped(struct buf *shown, const struct strs *maps, const char *path)
{
    size_t before = shown->size, longest = 0;
    STR_EACH (map, maps) {
        size_t length = strcspn(map, "=");
        if (!map[length] || strncmp(path, map, length) != 0)
            continue;
        if (length > longest) {
            shown->size = before;
            longest = length;
        }
        buf_format(shown, "%s\t%s\n", map + length + 1, path + length);
    }
    return shown->size > before;
}

const char *relocation_shown(const struct relocation *pass, const char *path)
{
    struct buf shown = {0};
    if (!add_mapped(&shown, &pass->macro_maps, path))
        buf_text(&shown, path);
    if (pass->has_debug_info) {
        buf_text(&shown, " and ");
        if (!add_mapped(&shown, &pass->debug_maps, path))
            buf_text(&shown, path);
    }
    return shown.data;
}

bool relocation_maps(const struct relocation *pass, const char *path)
{
    struct buf shown = {0};
    return add_mapped(&shown, &pass->macro_maps, path) ||
           add_mapped(&shown, &pass->debug_maps, path);
}

struct strs relocation_origins(const struct relocation *pass, const struct bindings *bindings,
                               const char *path)
{
    const char *innermost = with_folder_placeholder(bindings, path);
    struct strs origins = {0};
    if (!str_equal(innermost, path)) {
        STR_EACH (folder, &pass->search_folders) {
            const char *rest = str_after(path, folder);
            if (rest && (!*rest || *rest == '/' || str_ends(folder, "/")))
                strs_add(&origins, str_format("%s%s", with_folder_placeholder(bindings, folder),
                                              as_literal(rest)));
        }
    }
    return origins.count ? origins : STRS(innermost);
}

/* Passes over a literal or a comment at AT, or else over one byte. NULL for a raw string, which may
 * hold anything. */
static const char *skip_piece(const char *at, const char *end)
{
    struct view rest = {at, (size_t)(end - at)};
    if (view_starts(rest, "R\""))
        return NULL;
    if (view_starts(rest, "/*")) {
        const char *close = memmem(at + 2, rest.size - 2, "*/", 2);
        return close ? close + 2 : end;
    }
    if (view_starts(rest, "//"))
        return at + view_line(rest).size;
    if (*at != '"' && *at != '\'')
        return at + (view_starts(rest, "\\\n") ? 2 : 1);
    const char *close = at + 1;
    while (close < end && *close != *at && *close != '\n')
        close += *close == '\\' && close + 1 < end ? 2 : 1;
    return close + (close < end && *close == *at);
}

bool has_only_directives(struct view text)
{
    const char *end = text.data + text.size;
    bool in_directive = false;
    for (const char *at = text.data; at < end;) {
        bool is_comment = *at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*');
        in_directive = *at == '#' || (in_directive && *at != '\n');
        if (!in_directive && !is_comment && !isspace((unsigned char)*at))
            return false;
        if (!(at = skip_piece(at, end)))
            return false;
    }
    /* A backslash may split the start or the end of a comment, which we would misread. */
    return !memmem(text.data, text.size, "*\\", 2) && !memmem(text.data, text.size, "/\\", 2) &&
           !memchr(text.data, '\r', text.size);
}

bool may_begin_path(struct view text, const char *folder)
{
    size_t length = 1 + strcspn(folder + 1, "/");
    const char *end = text.data + text.size;
    if (!memmem(text.data, text.size, folder, length))
        return false;
    for (const char *at = text.data, *next; at < end; at = next ? next : at + 1) {
        bool follows_word = at > text.data && (isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (!follows_word && (size_t)(end - at) >= length && memcmp(at, folder, length) == 0)
            return true;
        next = skip_piece(at, end);
    }
    return false;
}

/* The sign of a directive in each spelling, and the spaces and comments after it. */
#define DIRECTIVE "(?:#|%:|\\?\\?=)(?:[ \\t\\f\\v]|/\\*(?s:.*?)\\*/)*+"
/* A backslash or a trigraph could become a slash. */
#define RELATIVE_PLACE "\\d++[ \\t]*+(?:\\r?$|\"[^/\\\\?])"
#define SPLIT_NAME "l?i?n?e?(?:\\\\|\\?\\?/)[ \\t]*\\r?$"

/* A regular expression that started at each line would take several times as long. */
static bool may_start_line(struct view text, size_t at)
{
    while (at && strchr(" \t\f\v", text.data[at - 1]))
        at--;
    return !at || text.data[at - 1] == '\n' || text.data[at - 1] == '\r' ||
           (at > 1 && view_starts(view_from(text, at - 2), "*/")) ||
           (at == strlen(UTF8_MARK) && view_starts(text, UTF8_MARK));
}

bool has_absolute_line(struct view text)
{
    const char *error;
    const void *mark = mem_mark();
    struct regex *directive = regex_compile(
        DIRECTIVE "(?:(?:line\\b[ \\t]*+|(?=\\d))(?!" RELATIVE_PLACE ")|" SPLIT_NAME ")", &error);
    size_t at = 0;
    while ((at = regex_find(directive, text.data, text.size, at)) < text.size &&
           !may_start_line(text, at))
        at++;
    mem_rewind(mark);
    return at < text.size;
}

bool relocation_is_sound(const char *front_end, const struct settings *settings)
{
    const char *source = data_path("configs/self-test/paths.cpp");
    struct probe probe = {
        .argv = STRS(front_end, "-cc1", "-std=c++17", "-S", "-o", "-",
                     DEBUG_OPTION "line-tables-only", MACRO_MAP_OPTION "/probed/=/probed/",
                     MACRO_MAP_OPTION "/out=outer", MACRO_MAP_OPTION "/out/in=inner",
                     DEBUG_MAP_OPTION "/out=outer", DEBUG_MAP_OPTION "/out/in=inner",
                     str_format(MACRO_MAP_OPTION "%s=@", source), source),
        .watch = STRS(source),
        .keep_failure = true,
        .shows_places = true};
    struct probe_result result = probe_run(&probe, settings);
    struct strs signs = STRS("\"inner", "place /probed/func\n", "place /probed/pretty\n",
                             "place /probed/builtin\n", "place \n");
    STR_EACH (sign, &signs)
        if (!strstr(result.output, sign))
            return false;
    return result.passed;
}
