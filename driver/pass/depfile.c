#include "pass/depfile.h"

#include "base/fs.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

/* Where clang wraps its own. */
enum { COLUMNS = 75 };

const char *depfile_escape(const char *path)
{
    struct buf word = {0};
    for (const char *at = path; *at; at++) {
        if (*at == '#' || at[strspn(at, "\\")] == ' ')
            buf_char(&word, '\\');
        else if (*at == '$')
            buf_char(&word, '$');
        buf_char(&word, *at);
    }
    return buf_string(&word);
}

static void add_new(struct depfile *depfile, struct strs *list, const char *text,
                    const struct strs *hidden)
{
    STR_EACH (prefix, hidden)
        if (str_after(text, prefix))
            return;
    if (map_add(&depfile->seen, str_format("%d%s", list == &depfile->rules, text)))
        vec_push(list, text);
}

static const char *find_colon(const char *text)
{
    const char *colon = strchr(text, ':');
    while (colon && !strchr(" \t\n", colon[1]))
        colon = strchr(colon + 1, ':');
    return colon;
}

static size_t word_length(const char *word)
{
    /* Under -MV a name with spaces is in quotes. */
    const char *quote = *word == '"' ? word + 1 + strcspn(word + 1, "\"\n") : word;
    const char *at = *quote == '"' ? quote : word;
    while (*(at += strcspn(at, " \t\n\\")) == '\\' && at[1] != '\n')
        at += at[1] ? 2 : 1;
    return (size_t)(at - word);
}

bool depfile_merge(struct depfile *depfile, const char *text, const struct strs *hidden)
{
    const char *at = find_colon(text);
    if (!at)
        return false;
    if (!depfile->targets)
        depfile->targets = mem_copy(text, (size_t)(at - text));
    struct strs prefixes = {0};
    STR_EACH (prefix, hidden)
        vec_push(&prefixes, depfile_escape(prefix));
    for (at++; *at && *at != '\n';) {
        size_t length = word_length(at);
        if (length)
            add_new(depfile, &depfile->files, mem_copy(at, length), &prefixes);
        at += length ? length : *at == '\\' ? 2 : 1;
    }
    struct strs lines = strs_split(at, "\n");
    STR_EACH (line, &lines)
        add_new(depfile, &depfile->rules, line, &prefixes);
    return true;
}

const char *depfile_text(const struct depfile *depfile)
{
    struct buf text = {0};
    buf_format(&text, "%s:", depfile->targets);
    size_t column = text.size;
    STR_EACH (file, &depfile->files) {
        bool wrap = column + strlen(file) + 3 > COLUMNS;
        buf_text(&text, wrap ? " \\\n  " : " ");
        buf_text(&text, file);
        column = (wrap ? 2 : column) + strlen(file) + 1;
        /* A lone quote at the start of a name must not pair with a later one on its line. */
        if (strrchr(file, '"') == file)
            column = COLUMNS;
    }
    buf_char(&text, '\n');
    STR_EACH (rule, &depfile->rules)
        buf_format(&text, "%s\n", rule);
    return text.data;
}

void depfile_add_files(struct depfile *depfile, const struct strs *files, bool phony)
{
    const struct strs none = {0};
    STR_EACH (file, files) {
        add_new(depfile, &depfile->files, depfile_escape(file), &none);
        if (phony)
            add_new(depfile, &depfile->rules, str_format("%s:", depfile_escape(file)), &none);
    }
}

bool depfile_unite(const char *path, const struct depfile_sources *sources)
{
    struct depfile all = {0};
    struct stat before;
    bool is_amended = strs_has(&sources->parts, path) && stat(path, &before) == 0;
    STR_EACH (part, &sources->parts) {
        struct buf text = {0};
        if (!fs_read(part, SIZE_MAX, &text) ||
            (text.size && !depfile_merge(&all, text.data, &sources->hidden)))
            return false;
    }
    if (!all.targets)
        return true;
    depfile_add_files(&all, &sources->files, sources->has_phony_rules);
    const char *text = depfile_text(&all), *real = path_real(path);
    /* Many makefiles list the depfile as a prerequisite of the object, so it must not become newer.
     */
    return fs_publish(real ? real : path, text, strlen(text), fs_usual_mode()) &&
           (!is_amended ||
            utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0) == 0);
}

bool depfile_add(const char *path, const struct strs *files, bool phony)
{
    return fs_is_file(path) &&
           depfile_unite(path, &(struct depfile_sources){STRS(path), {0}, *files, phony});
}
