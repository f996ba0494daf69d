#include "remote/tree.h"

#include "cache/placeholder.h"
#include "preload/shadow.h"

#include <limits.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MISSES_BEFORE_LISTING = 32 };

static struct entry top = {ENTRY_FOLDER, "/", "", .parent = &top};
static struct VEC(struct entry) entries;

/* Every header's name is sought in every search folder. A file that a listing lacks only keeps a
 * pass here. */
static void note_miss(struct entry *folder)
{
    if (++folder->misses != MISSES_BEFORE_LISTING || is_temporary(folder->path))
        return;
    struct strs names = fs_list(folder->path);
    STR_EACH (name, &names)
        map_add(&folder->listing, name);
}

static struct entry *child_of(struct entry *folder, const char *name)
{
    static struct entry absent;
    struct entry *child = map_get(&folder->children, name);
    if (child && (child->kind || !is_temporary(folder->path)))
        return child;
    if (folder->listing.count && !map_get(&folder->listing, name))
        return &absent;
    const char *path = path_join(folder->path, name);
    char target[PATH_MAX];
    struct stat status;
    ssize_t length = 0;
    child = &absent;
    if (!is_kernel_path(path) && lstat(path, &status) == 0 &&
        (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode) ||
         (length = readlink(path, target, sizeof target)) > 0)) {
        child = NEW(struct entry);
        *child = (struct entry){length                     ? ENTRY_LINK
                                : S_ISDIR(status.st_mode)  ? ENTRY_FOLDER
                                : status.st_mode & S_IXUSR ? ENTRY_PROGRAM
                                                           : ENTRY_FILE,
                                path, mem_copy(target, (size_t)length), .parent = folder};
        vec_push(&entries, child);
    } else {
        note_miss(folder);
    }
    map_put(&folder->children, path_base(path), child);
    return child;
}

static struct entry *walk(struct entry *at, const char *path, unsigned *links)
{
    char name[NAME_MAX + 1];
    at = *path == '/' ? &top : at;
    for (size_t length; at && *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (at->kind != ENTRY_FOLDER || length > NAME_MAX)
            return NULL;
        memcpy(name, path, length);
        name[length] = '\0';
        if (str_equal(name, "."))
            continue;
        at = str_equal(name, "..") ? at->parent : child_of(at, name);
        if (at->kind == ENTRY_LINK)
            at = ++*links > MOST_LINKS ? NULL : walk(at->parent, at->value, links);
        else if (at->kind == ENTRY_ABSENT)
            at = NULL;
    }
    return at;
}

struct entry *tree_add(struct entry *from, const char *path)
{
    static struct entry *working_folder;
    unsigned links = 0;
    if (!working_folder && path_real("."))
        working_folder = walk(&top, path_real("."), &links);
    return walk(from ? from : working_folder, path, &links);
}

struct strs tree_entries(void)
{
    static const char *const kinds[] = {
        [ENTRY_FOLDER] = "d", [ENTRY_LINK] = "l", [ENTRY_FILE] = "f", [ENTRY_PROGRAM] = "x"};
    struct strs words = {0};
    VEC_EACH (const struct entry, entry, &entries) {
        if (entry->kind != ENTRY_FOLDER && !*entry->value)
            continue;
        vec_push(&words, kinds[entry->kind]);
        vec_push(&words, entry->path);
        vec_push(&words, entry->value);
    }
    return words;
}

bool is_file_entry(const char *const *words)
{
    return *words[WORD_KIND] == ENTRY_FILE || *words[WORD_KIND] == ENTRY_PROGRAM;
}

struct map tree_files(const struct strs *words)
{
    struct map paths = {0};
    for (size_t at = 0; at + WORDS_OF_ENTRY <= words->count; at += WORDS_OF_ENTRY)
        if (is_file_entry(words->items + at))
            map_put(&paths, words->items[at + WORD_VALUE], words->items[at + WORD_PATH]);
    return paths;
}
