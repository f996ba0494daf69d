#include "objects/linkline.h"

#include "base/fs.h"
#include "base/regex.h"
#include "config/compilers.h"
#include "objects/archive.h"
#include "objects/libraries.h"
#include "parse/response.h"

/* What the options so far mean for the next file. */
struct link_mode {
    bool whole, only_static;
    struct link_mode *pushed;
};

struct reader {
    struct link_line line;
    struct link_mode mode;
    struct strs folders;
    struct strs own_folders; /* those that the compiler searches for device code */
    struct map direct;       /* the compiler's own inputs */
    struct map scripts;      /* those that were read */
    struct map found;        /* "-lNAME" or "-Bstatic -lNAME": its struct link_file */
};

/* The command as the linker sees it. */
static struct strs linker_words(const struct command *command, struct reader *reader)
{
    struct strs words = {0};
    VEC_EACH (const struct arg, arg, &command->args) {
        if (arg->edited && !arg->replacement.count)
            continue;
        if (arg->kind == ARG_INPUT && arg->language == LANG_NONE) {
            const char *path = *arg->word == '-' ? path_join(".", arg->word) : arg->word;
            vec_push(&words, path);
            map_add(&reader->direct, path);
        } else if (arg->kind == ARG_LIBRARY_DIR) {
            vec_push(&reader->own_folders, arg->value);
            strs_append(&words, STRS("-L", arg->value));
        } else if (arg->kind == ARG_LIBRARY) {
            strs_append(&words, STRS("-l", arg->value));
        } else if (arg->kind == ARG_LINKER) {
            struct strs given =
                str_after(arg->word, "-Wl,") ? strs_split(arg->value, ",") : STRS(arg->value);
            strs_append(&words, response_expand(given, &(struct diags){0}));
        }
    }
    return words;
}

/* Each -L counts for every -l, wherever it stands. */
static void add_folders(struct reader *reader, const struct command *command,
                        const struct strs *words)
{
    reader->folders = option_values(words, STRS("-L*", "--library-path", "--library-path="));
    strs_append(&reader->own_folders, path_list("LIBRARY_PATH"));
    strs_append(&reader->folders, path_list("LIBRARY_PATH"));
    if (!command_find(command, STRS("--sysroot*")))
        strs_append(&reader->folders, compiler_rules()->system_library_folders);
}

/* Its path is NULL when there is nothing to read. */
static struct link_file *find_library(const struct reader *reader, const char *name)
{
    struct link_file *file = NEW(struct link_file);
    struct strs runtimes = compiler_rules()->runtime_libraries;
    if (strs_has(&runtimes, name))
        return file;
    const char *archive = *name == ':' ? name + 1 : str_format("lib%s.a", name);
    bool only_archive = *name == ':' || reader->mode.only_static;
    file->path =
        library_search(&reader->folders,
                       only_archive ? STRS(archive) : STRS(str_format("lib%s.so", name), archive));
    file->unsearched = file->path && !library_search(&reader->own_folders, STRS(archive));
    return file;
}

static void add_file(struct reader *reader, struct link_file file);
static void add_library(struct reader *reader, const char *name);

/* NULL for a file that is no text. */
static const char *script_text(const char *path)
{
    enum { LARGEST_SCRIPT = 1 << 20 };
    struct view bytes;
    if (!view_open(&bytes, path))
        return NULL;
    const char *text =
        bytes.size < LARGEST_SCRIPT && !archive_is(bytes) && !memchr(bytes.data, 0, bytes.size)
            ? view_string(bytes, 0)
            : NULL;
    view_close(&bytes);
    return text;
}

/* A script can bring in only the files that it names. Many lib*.so files do nothing else, and then
 * this returns true; any other script may also leave things out. */
static bool add_script(struct reader *reader, const char *path)
{
    const char *text = script_text(path);
    if (!text)
        return false;
    bool only_names = regex_test(
        "\\A(\\s|/\\*(?s:.*?)\\*/"
        "|OUTPUT_FORMAT\\s*\\([^()]*\\)|(INPUT|GROUP)\\s*\\(([^()\"]|\\([^()\"]*\\))*\\))++\\z",
        text, NULL);
    if (!map_add(&reader->scripts, path))
        return only_names;
    struct strs places = STRS(path_dir(path), "."),
                words =
                    regex_all("(?s:/\\*.*?\\*/)(*SKIP)(*FAIL)|(?|\"([^\"]*)\"|([^\\s,;(){}\"]++))",
                              text, strlen(text));
    strs_append(&places, reader->folders);
    STR_EACH (word, &words) {
        /* Symbols and keywords have neither. */
        bool may_be_file = only_names || strpbrk(word, "./");
        if (word_at && str_equal(words.items[word_at - 1], "SEARCH_DIR"))
            vec_push(&places, word);
        else if (str_after(word, "-l"))
            add_library(reader, word + strlen("-l"));
        else if (may_be_file && !strs_match(STRS("INPUT", "GROUP", "AS_NEEDED"), word))
            add_file(reader, (struct link_file){.path = library_search(&places, STRS(word)),
                                                .in_script = true});
    }
    return only_names;
}

static void add_file(struct reader *reader, struct link_file file)
{
    file.whole = reader->mode.whole;
    if (file.path && !str_ends(file.path, ".o") && add_script(reader, file.path))
        return;
    if (file.path)
        vec_push(&reader->line.files, mem_copy(&file, sizeof file));
}

static void add_library(struct reader *reader, const char *name)
{
    const char *key = str_format("%s-l%s", reader->mode.only_static ? "-Bstatic " : "", name);
    const struct link_file *file = map_get(&reader->found, key);
    if (!file)
        map_put(&reader->found, key, file = find_library(reader, name));
    add_file(reader, *file);
}

/* NAME is an option without its dashes, of which the linker takes one or two. */
static void change_mode(struct link_mode *mode, const char *name)
{
    if (str_equal(name, "whole-archive") || str_equal(name, "no-whole-archive"))
        mode->whole = *name == 'w';
    else if (strs_match(STRS("Bstatic", "static", "dn", "non_shared"), name))
        mode->only_static = true;
    else if (strs_match(STRS("Bdynamic", "dy", "call_shared"), name))
        mode->only_static = false;
    else if (str_equal(name, "push-state"))
        mode->pushed = mem_copy(mode, sizeof *mode);
    else if (str_equal(name, "pop-state") && mode->pushed)
        *mode = *mode->pushed;
}

/* These options may name an object or an archive that is no input. */
static bool names_other_file(const char *name)
{
    return strs_match(STRS("o", "output", "u", "undefined", "R", "just-symbols", "exclude-libs",
                           "soname", "h", "Map", "out-implib"),
                      name);
}

struct link_line link_line(const struct command *command)
{
    struct reader reader = {0};
    struct strs words = linker_words(command, &reader);
    add_folders(&reader, command, &words);
    reader.mode.only_static = command_with(command, OPT_STATIC);
    reader.line.folders = reader.folders;
    reader.line.may_omit = command_find(command, STRS("-flto*", "-ipo*", "-T*"));
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at], *name = word + strspn(word, "-"), *value;
        if (word == name)
            add_file(&reader,
                     (struct link_file){.path = word, .direct = map_get(&reader.direct, word)});
        else if ((value = option_take(&words, &at, STRS("-l*", "--library", "--library="))))
            add_library(&reader, value);
        else if ((value = option_take(
                      &words, &at,
                      STRS("--dependency-file", "--dependency-file=", "-dependency-file="))))
            reader.line.depfile = value;
        else if (*name == 'T' && name[1])
            add_file(&reader, (struct link_file){.path = name + 1});
        else if (str_after(name, "script="))
            add_file(&reader, (struct link_file){.path = name + strlen("script=")});
        else if (names_other_file(name) || str_equal(name, "L"))
            at++;
        else
            change_mode(&reader.mode, name);
        reader.line.may_omit |=
            word != name &&
            strs_match(STRS("gc-sections", "start-lib", "b", "bbinary", "format*", "T*", "script*"),
                       name);
    }
    return reader.line;
}
