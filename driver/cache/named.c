#include "cache/named.h"

#include "base/fs.h"

#include <string.h>

/* What may stand next to a path in a word, in a file of options or in a linker script. */
#define SEPARATORS " \t\r\n=,@:;()\"'"

enum { MOST_FILES = 64, LARGEST_TEXT = 64 << 10, MOST_PIECES_IN_A_PATH = 8 };

static bool is_input(const struct step *step, const char *path)
{
    VEC_EACH (const struct place, input, &step->inputs)
        if (str_equal(input->file->path, path))
            return true;
    return false;
}

static const char *scan(struct named_files *files, const struct step *step, const char *text,
                        const char *folder);

static void add_file(struct named_files *files, const struct step *step, const char *path)
{
    struct view bytes;
    if (!map_add(&files->seen, path))
        return;
    if (!is_input(step, path))
        vec_push(&files->paths, path);
    if (strs_has(&step->tool->cache->code_suffixes, path_suffix(path)) || !view_open(&bytes, path))
        return;
    bool is_text = !memchr(bytes.data, '\0', bytes.size);
    if (is_text && (bytes.size > LARGEST_TEXT || files->paths.count > MOST_FILES))
        files->refusal = REFUSAL(CACHE_UNKNOWN_FILE, path);
    else if (is_text)
        scan(files, step, str_replace(view_string(bytes, 0), "\\ ", " "), path_dir(path));
    view_close(&bytes);
}

/* Tries each path that may start at TEXT. Returns the length of the longest that is a file. */
static size_t try_paths(struct named_files *files, const struct step *step, const char *text,
                        const char *folder)
{
    size_t longest = 0, length = 0;
    for (size_t pieces = 0; pieces < MOST_PIECES_IN_A_PATH && text[length]; pieces++) {
        length += 1 + strcspn(text + length + 1, SEPARATORS);
        const void *mark = mem_mark();
        const char *name = mem_copy(text, length);
        struct strs paths = STRS(name, folder ? path_join(folder, name) : NULL);
        STR_EACH (path, &paths) {
            if (!fs_is_file(path))
                continue;
            add_file(files, step, path);
            longest = length;
        }
        /* A link asks this for each word of each of its images. */
        if (longest != length)
            mem_rewind(mark);
    }
    return longest;
}

/* Returns the first piece of TEXT that has a slash and is part of no file's path, or NULL. */
static const char *scan(struct named_files *files, const struct step *step, const char *text,
                        const char *folder)
{
    const char *unknown = NULL, *covered = text;
    while (*(text += strspn(text, SEPARATORS))) {
        const char *piece = str_until(text, SEPARATORS);
        for (size_t glued = 0; glued <= (*text == '-' ? 2 : 0) && glued < strlen(piece);
             glued += 2) {
            size_t length = try_paths(files, step, text + glued, folder);
            covered = length && text + glued + length > covered ? text + glued + length : covered;
        }
        text += strlen(piece);
        unknown = !unknown && text > covered && strchr(piece, '/') ? piece : unknown;
    }
    return unknown;
}

void named_files_add(struct named_files *files, const struct step *step, const char *word)
{
    if (strchr(word, '/') && fs_is_file(word)) {
        add_file(files, step, word);
        return;
    }
    const char *unknown = scan(files, step, word, NULL);
    if (unknown && !step->tool->cache->reads_no_folders)
        files->refusal = REFUSAL(CACHE_UNKNOWN_FILE, unknown);
}
