#include "cache/action.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Changes when the entries of an earlier release must not hit. */
#define SALT "sycl-cc action 11"

struct action *action_new(const struct step *step)
{
    struct action *action = NEW(struct action);
    *action = (struct action){.tool_name = step->tool->name,
                              .tool_digest = "",
                              .bindings.folders = STRS(temporary_root())};
    return action;
}

/* By path and identity. Each of our temporary files is written once. */
static struct map known_digests;

void content_remember(const char *path, const char *digest)
{
    map_put(&known_digests, str_format("%s %s", fs_identity(path), path), digest);
}

static const char *file_digest(const char *path)
{
    if (!is_temporary(path))
        return digest_file(path);
    const char *digest = map_get(&known_digests, str_format("%s %s", fs_identity(path), path));
    struct stat info;
    /* An empty one may have been made for a step that is yet to write it. */
    if (!digest && (digest = digest_file(path)) && stat(path, &info) == 0 && info.st_size)
        content_remember(path, digest);
    return digest;
}

/* The text of PATH if it is a list of temporary files, else NULL. */
static const char *list_in(const char *path)
{
    struct view bytes = {"", 0};
    const char *root = temporary_root();
    bool is_list = is_temporary(path) && view_open(&bytes, path) &&
                   !memchr(bytes.data, '\0', bytes.size) &&
                   memmem(bytes.data, bytes.size, root, strlen(root));
    const char *text = is_list ? view_string(bytes, 0) : NULL;
    view_close(&bytes);
    return text;
}

const char *action_add_file(struct action *action, enum file_role role, const char *path)
{
    const char *placeholder = bindings_add(&action->bindings, path);
    if (action->files.count == action->bindings.files.count)
        return placeholder;
    struct action_file *file = NEW(struct action_file);
    bool has_suffix = role == FILE_INPUT || (role == FILE_OUTPUT && !action->backend);
    *file = (struct action_file){role, has_suffix ? path_suffix(path) : "", ""};
    vec_push(&action->files, file);
    if (role != FILE_INPUT)
        return placeholder;
    const char *list = action->backend ? NULL : list_in(path);
    struct strs listed = temporary_files_in(list ? list : "");
    STR_EACH (other, &listed)
        action_add_file(action, FILE_INPUT, other);
    list = list ? with_file_placeholders(&action->bindings, list) : NULL;
    file->digest = list ? digest_bytes(list, strlen(list)) : file_digest(path);
    file->digest = file->digest ? file->digest : "unreadable";
    return placeholder;
}

const struct action_file *action_file_of(const struct action *action, const char *path)
{
    if (map_get(&action->bindings.by_file, path))
        STR_EACH (file, &action->bindings.files)
            if (str_equal(file, path))
                return action->files.items[file_at];
    return NULL;
}

enum file_role action_role_of(const struct action *action, const char *path)
{
    const struct action_file *file = action_file_of(action, path);
    return file ? file->role : 0;
}

/* What follows NAME in the one of CHANGES that is about it, or NULL. */
static const char *change_of(const struct strs *changes, const char *name)
{
    STR_EACH (change, changes) {
        const char *rest = str_after(change, name);
        if (rest && (!*rest || *rest == '='))
            return rest;
    }
    return NULL;
}

const char *action_variable(const struct action *action, const char *name)
{
    const char *rest = change_of(&action->changes, name);
    rest = rest ? rest : change_of(&action->env, name);
    return !rest ? getenv(name) : *rest ? rest + 1 : NULL;
}

bool variable_moves(const struct action *action, const char *name)
{
    return str_equal(name, "PWD") || change_of(&action->env, name);
}

const char *content_digest(const char *path)
{
    struct action action = {.bindings.folders = STRS(temporary_root())};
    struct strs digests = {0};
    if (!list_in(path))
        return digest_file(path);
    action_add_file(&action, FILE_INPUT, path);
    VEC_EACH (const struct action_file, file, &action.files)
        vec_push(&digests, file->digest);
    return digest_strings(&digests);
}

static void add_section(struct strs *words, struct strs section)
{
    vec_push(words, str_format("%zu", section.count));
    strs_append(words, section);
}

struct strs action_serialise(const struct action *action)
{
    struct strs words = STRS(SALT, action->tool_name, action->tool_digest), files = {0};
    VEC_EACH (const struct action_file, file, &action->files)
        vec_push(&files, str_format("%c%s.%s", file->role, file->digest, file->suffix));
    add_section(&words, action->argv);
    add_section(&words, action->variables);
    add_section(&words, action->context);
    add_section(&words, files);
    return words;
}

void action_finish(struct action *action)
{
    struct strs words = action_serialise(action);
    action->key = digest_strings(&words);
    if (trace_enabled())
        trace("cache: %s is made of: %s", action->key, placeholders_shown(words_shell(&words)));
}

static bool take_section(const struct strs *words, size_t *at, struct strs *section)
{
    size_t count = *at < words->count ? strtoul(words->items[(*at)++], NULL, 10) : SIZE_MAX;
    if (count > words->count - *at)
        return false;
    for (; count; count--, ++*at)
        vec_push(section, words->items[*at]);
    return true;
}

struct action *action_parse(const struct strs *words)
{
    enum { AT_SALT, AT_NAME, AT_DIGEST, AT_SECTIONS };
    if (words->count < AT_SECTIONS || !str_equal(words->items[AT_SALT], SALT))
        return NULL;
    struct action *action = NEW(struct action);
    struct strs files = {0};
    size_t at = AT_SECTIONS;
    *action = (struct action){.tool_name = words->items[AT_NAME],
                              .tool_digest = words->items[AT_DIGEST],
                              .key = digest_strings(words)};
    if (!take_section(words, &at, &action->argv) || !take_section(words, &at, &action->variables) ||
        !take_section(words, &at, &action->context) || !take_section(words, &at, &files))
        return NULL;
    STR_EACH (text, &files) {
        const char *dot = strchr(text, '.');
        if (!dot || dot == text || strchr(dot, '/'))
            return NULL;
        struct action_file file = {(enum file_role)text[0], dot + 1, str_until(text + 1, ".")};
        vec_push(&action->files, (struct action_file *)mem_copy(&file, sizeof file));
    }
    return action;
}

struct strs action_bind(struct action *action, const char *program, const char *folder)
{
    struct bindings moved = {.folders = STRS(folder)};
    struct strs argv = STRS(program);
    size_t inputs = 0, outputs = 0;
    VEC_EACH (const struct action_file, file, &action->files) {
        const char *path = strs_at(&action->bindings.files, file_at);
        if (file->role == FILE_INPUT)
            path = str_format("%s/input%zu%s%s", folder, ++inputs, *file->suffix ? "." : "",
                              file->suffix);
        else if (file->role != FILE_LABEL) /* ocloc would add a suffix to a name without one. */
            path = str_format("%s/output%zu.out", folder, ++outputs);
        if (!path)
            return (struct strs){0};
        bindings_add(&moved, path);
    }
    action->bindings = moved;
    STR_EACH (word, &action->argv)
        strs_append(&argv, STRS(with_paths(&moved, word)));
    return argv.count == action->argv.count + 1 ? argv : (struct strs){0};
}
