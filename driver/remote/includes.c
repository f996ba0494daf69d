#include "remote/includes.h"

#include "base/digest.h"
#include "base/regex.h"
#include "cache/placeholder.h"
#include "config/build_folder.h"
#include "parse/cc1.h"
#include "remote/tree.h"
#include "store/memo.h"

#include <limits.h>

enum { LARGEST_FILE = 256 << 20, MOST_LEARNT = 2000 };

/* It ends at the < or " before a name. A macro may be the name that an #include takes. */
#define BEFORE_NAME                                                                                \
    "(?:#[ \\t]*+(?:include\\w*+|import|embed|define[ \\t]++\\w++)|__has_(?:include|embed)\\w*+"   \
    "[ \\t]*+\\()[ \\t]*+\\K[<\"]"

static struct VEC(struct entry) search_folders, unread;
static struct strs names;
static struct map known_names, known_files;

static void add_file(struct entry *file)
{
    if (file && file->kind != ENTRY_FOLDER &&
        (map_add(&known_files, file->path) || is_temporary(file->path)))
        vec_push(&unread, file);
}

static void add_name(const char *name)
{
    if (!map_add(&known_names, name))
        return;
    vec_push(&names, name);
    VEC_EACH (struct entry, folder, &search_folders)
        add_file(tree_add(folder, name));
}

static void add_search_folder(struct entry *folder)
{
    if (!map_add(&known_files, folder->path))
        return;
    vec_push(&search_folders, folder);
    STR_EACH (name, &names)
        add_file(tree_add(folder, name));
}

static void follow_names(const struct entry *file, struct view text)
{
    static struct regex *before_name;
    const char *error;
    before_name = before_name ? before_name : regex_compile(BEFORE_NAME, &error);
    for (size_t at = 0; (at = regex_find(before_name, text.data, text.size, at) + 1) < text.size;) {
        size_t length = strcspn(text.data + at, ">\"\n");
        const char *name = mem_copy(text.data + at, length < PATH_MAX ? length : 0);
        if (text.data[at - 1] == '"')
            add_file(tree_add(file->parent, name));
        if (!is_temporary(name))
            add_name(name);
    }
}

/* A temporary file is read again for each pass, since an earlier one may have written it. */
static void read_files(void)
{
    static struct buf text;
    struct map done = {0};
    VEC_EACH (struct entry, file, &unread) {
        text.size = 0;
        if (!map_add(&done, file->path) || !fs_read(file->path, LARGEST_FILE, &text))
            continue;
        buf_add(&text, "", 0);
        file->value = digest_bytes(text.data, text.size);
        follow_names(file, (struct view){text.data, text.size});
    }
    unread.count = 0;
}

static void add_option(const struct cc1_option *option)
{
    const char *value = option->value, *name = strpbrk(value, "<\"");
    struct strs temporary = temporary_files_in(value);
    if (option->properties & CC1_OUTPUT) {
        tree_add(NULL, path_dir(value));
        return;
    }
    STR_EACH (path, &temporary)
        add_file(tree_add(NULL, path));
    if (str_equal(option->name, "-D") && name)
        add_name(str_until(name + 1, ">\""));
    if (!(option->properties & CC1_PATH))
        return;
    struct entry *entry = tree_add(NULL, value);
    if (entry && entry->kind == ENTRY_FOLDER) {
        add_search_folder(entry);
    } else {
        add_file(entry);
        add_name(value);
    }
}

static struct strs learnt_key(void)
{
    return STRS("hidden includes", build_folder() ? build_folder()->path : path_absolute("."));
}

void includes_gather(const struct step *pass, const struct settings *settings)
{
    struct cc1 command = cc1_parse(&pass->argv);
    struct strs key = learnt_key(), paths = {0};
    memo_load(settings, &key, &paths);
    VEC_EACH (const struct cc1_option, option, &command.options)
        add_option(option);
    strs_append(&paths, STRS(command.source, pass->source));
    strs_append(&paths, STRS(temporary_root(), env_get("PWD")));
    STR_EACH (path, &paths)
        add_file(tree_add(NULL, path));
    read_files();
}

void includes_learn(const struct accesses *accesses, const struct settings *settings)
{
    struct strs key = learnt_key(), paths = {0};
    memo_load(settings, &key, &paths);
    size_t before = paths.count;
    struct strs words = tree_entries();
    struct map sent = {0};
    for (size_t at = WORD_PATH; at < words.count; at += WORDS_OF_ENTRY)
        map_add(&sent, words.items[at]);
    VEC_EACH (const struct access, access, &accesses->list) {
        const char *real = (access->kind == ACCESS_READ || access->kind == ACCESS_LOOK) &&
                                   access->found && !is_temporary(access->text)
                               ? path_real(access->text)
                               : NULL;
        if (real && paths.count < MOST_LEARNT && !map_get(&sent, real))
            strs_add(&paths, path_absolute(access->text));
    }
    if (paths.count > before)
        memo_store(settings, &key, &paths, &(struct strs){0});
}
