#include "cache/placeholder.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "config/handover.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A placeholder is OPEN, a file's number or FOLDER and a folder's, and CLOSE. An empty one stands
 * for OPEN itself. */
#define OPEN "\1"
#define CLOSE "\2"
#define FOLDER 'f'

/* What may follow a path in a list, a command or a message. A name may hold these too. */
#define PATH_ENDS " \t\r\n|,:=\"'"
enum { MOST_ENDS_IN_A_PATH = 8 };

const char *temporary_root(void)
{
    const char *root = handover_get(HANDOVER_TEMPORARY);
    root = root ? root : temp_dir();
    return root ? root : "";
}

/* The rest of PATH if it is FOLDER or lies in it. */
static const char *below(const char *path, const char *folder)
{
    const char *rest = *folder ? str_after(path, folder) : NULL;
    return rest && strchr("/=", *rest) ? rest : NULL;
}

bool is_temporary(const char *path)
{
    return below(path, temporary_root());
}

const char *bindings_add(struct bindings *bindings, const char *path)
{
    if (!map_get(&bindings->by_file, path)) {
        map_put(&bindings->by_file, path, str_format(OPEN "%zu" CLOSE, bindings->files.count));
        vec_push(&bindings->files, path);
    }
    return map_get(&bindings->by_file, path);
}

struct bindings bindings_spelt(const struct bindings *bindings, const char *(*spell)(const char *))
{
    struct bindings spelt = {0};
    STR_EACH (file, &bindings->files)
        bindings_add(&spelt, spell ? spell(file) : file);
    STR_EACH (folder, &bindings->folders)
        vec_push(&spelt.folders, spell ? spell(folder) : folder);
    return spelt;
}

const char *as_literal(const char *text)
{
    return strchr(text, *OPEN) ? str_replace(text, OPEN, OPEN CLOSE) : text;
}

/* The length of the longest path at TEXT, of at least LEAST bytes, that ACCEPTS takes; or 0. */
static size_t longest_path(const char *text, size_t least, const char *ends_of_path,
                           bool (*accepts)(const char *path, const void *context),
                           const void *context)
{
    char path[PATH_MAX];
    size_t longest = 0, length = least;
    for (size_t ends = 0; ends < MOST_ENDS_IN_A_PATH; ends++, length++) {
        length += strcspn(text + length, ends_of_path);
        if (length >= sizeof path)
            break;
        memcpy(path, text, length);
        path[length] = '\0';
        longest = accepts(path, context) ? length : longest;
        if (!text[length] || text[length] == '\n')
            break;
    }
    return longest;
}

static bool is_bound(const char *path, const void *bindings)
{
    return map_get(&((const struct bindings *)bindings)->by_file, path);
}

const char *with_file_placeholders(const struct bindings *bindings, const char *text)
{
    const char *root = bindings->folders.items[0];
    text = as_literal(text);
    if (!*root || !strstr(text, root))
        return text;
    struct buf out = {0};
    for (const char *hit; (hit = strstr(text, root));) {
        size_t length = longest_path(hit, strlen(root), PATH_ENDS, is_bound, bindings);
        /* Or else a folder that it lies in. */
        length = length ? length : longest_path(hit, strlen(root), "/", is_bound, bindings);
        buf_add(&out, text, (size_t)(hit - text));
        if (length)
            buf_text(&out, map_get(&bindings->by_file, mem_copy(hit, length)));
        else
            buf_format(&out, OPEN "%c0" CLOSE, FOLDER);
        text = hit + (length ? length : strlen(root));
    }
    buf_text(&out, text);
    return out.data;
}

/* The number of the innermost folder that holds PATH, or 0. */
static size_t folder_of(const struct bindings *bindings, const char *path)
{
    size_t best = 0;
    STR_EACH (folder, &bindings->folders)
        if (folder_at && below(path, folder) &&
            (!best || strlen(folder) > strlen(bindings->folders.items[best])))
            best = folder_at;
    return best;
}

const char *innermost_folder(const struct bindings *bindings, const char *path)
{
    size_t folder = is_temporary(path) ? 0 : folder_of(bindings, path);
    return folder ? bindings->folders.items[folder] : NULL;
}

const char *with_folder_placeholder(const struct bindings *bindings, const char *path)
{
    size_t folder = is_temporary(path) ? 0 : folder_of(bindings, path);
    if (!folder)
        return with_file_placeholders(bindings, path);
    return str_format(OPEN "%c%zu" CLOSE "%s", FOLDER, folder,
                      as_literal(path + strlen(bindings->folders.items[folder])));
}

const char *with_all_placeholders(const struct bindings *bindings, const char *text)
{
    struct buf out = {0};
    const char *start = text = with_file_placeholders(bindings, text);
    for (const char *at = text; (at = strchr(at, '/')); at++) {
        /* A colour code ends in a letter. */
        bool starts_path = at == start || strchr(" \t\n'\"(<", at[-1]) ||
                           (at[-1] == 'm' && at - start > 1 && isdigit((unsigned char)at[-2]));
        size_t folder = starts_path && at >= text ? folder_of(bindings, at) : 0;
        if (!folder)
            continue;
        buf_format(&out, "%.*s" OPEN "%c%zu" CLOSE, (int)(at - text), text, FOLDER, folder);
        text = at + strlen(bindings->folders.items[folder]);
    }
    buf_text(&out, text);
    return out.data;
}

bool may_have_placeholder(const char *folder)
{
    return !is_temporary(folder) && regex_test("(*UTF)\\A/[^\\p{C}\\\\]+\\z", folder, NULL);
}

const char *with_paths(const struct bindings *bindings, const char *text)
{
    if (!strchr(text, *OPEN))
        return text;
    struct buf out = {0};
    for (const char *open; (open = strchr(text, *OPEN));) {
        bool is_folder = open[1] == FOLDER;
        char *close;
        size_t number = strtoul(open + 1 + is_folder, &close, 10);
        const char *path = close == open + 1
                               ? OPEN
                               : strs_at(is_folder ? &bindings->folders : &bindings->files, number);
        if (!path || *close != *CLOSE)
            return NULL;
        buf_add(&out, text, (size_t)(open - text));
        buf_text(&out, path);
        text = close + 1;
    }
    buf_text(&out, text);
    return out.data;
}

const char *placeholders_shown(const char *text)
{
    return str_replace(str_replace(text, OPEN, "{"), CLOSE, "}");
}

static bool is_file(const char *path, const void *unused)
{
    (void)unused;
    return fs_is_file(path);
}

struct strs temporary_files_in(const char *text)
{
    struct strs files = {0};
    const char *root = temporary_root();
    for (; *root && (text = strstr(text, root)); text += strlen(root)) {
        size_t length = longest_path(text, strlen(root), PATH_ENDS, is_file, NULL);
        if (length)
            vec_push(&files, (const char *)mem_copy(text, length));
    }
    return files;
}
