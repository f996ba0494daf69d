/* The part of the recorder that sees whether a macro with a folder in it may have been used.
 *
 * To expand a macro, redefine it or do anything else with it, the compiler needs a token with its
 * name. It looks up each such token as it reads or pastes it, and lookups.c sees every lookup of a
 * name but the first. So each mention counts as a use of the folder, except for these:
 *
 *   - A test of it: the operand of #ifdef, #ifndef, #undef or a plain `defined`.
 *   - Its own definition, if no mention but a test right before it came earlier.
 *   - The body of another such definition, whose macro then has the folder too.
 *   - The operand of #include, if the macro is just a path, as in a path line of the cache. */
#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <errno.h>
#include <sys/syscall.h>

enum { MOST_MACROS = 256, LONGEST_NAME = 127, SMALLEST_PAGE = 4096 };

static struct macro {
    char name[LONGEST_NAME + 1];
    const char *place; /* of that name in its definition */
    uint64_t folders;
    bool is_path;
} macros[MOST_MACROS];
static size_t macro_count;
static uint64_t sizes_of_macros;
uint64_t sizes_of_mentions;

/* The operand of the last #define or test. */
static struct operand {
    struct macro macro;
    const char *body_end; /* NULL unless it has a body, and is surely part of a directive */
    int early_mentions;   /* over 0 once we know that a token with its name may be elsewhere */
    bool is_idle;
} operand;

/* A word need not lie in a source's text, so memory may end beside it. The kernel reads the signal
 * mask before it refuses the command. */
static bool can_step(const char *from, const char *to)
{
    uintptr_t page = (uintptr_t)to / SMALLEST_PAGE;
    return page == (uintptr_t)from / SMALLEST_PAGE ||
           kernel(SYS_rt_sigprocmask, -1, (long)(page * SMALLEST_PAGE), 0, sizeof(uint64_t)) !=
               -EFAULT;
}

/* The end of the line of WORD, and of those that a backslash joins to it. */
static const char *line_end(const char *word)
{
    const char *at = word;
    for (bool is_joined = false; can_step(at, at + 1) && *++at;) {
        if ((*at == '\n' || *at == '\r') && !is_joined)
            return at;
        is_joined = *at == '\\' || (*at == '\r' && at[-1] == '\\');
    }
    return *at ? at + 1 : at;
}

static const char *skip(const char *at, const char *end, const char *characters)
{
    while (at < end && strchr(characters, *at))
        at++;
    return at;
}

static const char *skip_name(const char *at, const char *end)
{
    while (at < end && (*at == '_' || *at == '$' || *at == '\\' || *at & 0x80 ||
                        (*at >= '0' && *at <= '9') || ((*at | ' ') >= 'a' && (*at | ' ') <= 'z')))
        at++;
    return at;
}

static bool is_word(const char *word, size_t size, const char *name)
{
    return size == strlen(name) && !strncmp(word, name, size);
}

/* Passes over the blanks at *AT and the name behind them, if that is NAME. */
static bool take(const char **at, const char *end, const char *name)
{
    const char *start = skip(*at, end, " \t"), *rest = skip_name(start, end);
    bool is_there = is_word(start, (size_t)(rest - start), name);
    *at = is_there ? rest : *at;
    return is_there;
}

/* The character before AT, or 0. */
static char before(const char *at)
{
    if (!can_step(at, at - 1))
        return '\0';
    return at[-1];
}

/* What follows the # on the line of WORD, if that line surely starts a directive; or NULL. */
static const char *directive_of(const char *word)
{
    const char *start = word;
    while (!strchr("\r\n", before(start)))
        start--;
    if (before(start) != '\n')
        return NULL;
    const char *last = start - 1;
    while (before(last) && strchr(" \t\f\v\r", before(last)))
        last--;
    start = skip(start, word, " \t");
    return before(last) != '\\' && *start == '#' ? start + 1 : NULL;
}

static bool is_operand_of(const char *word, const char *directive)
{
    const char *at = directive_of(word);
    return at && take(&at, word, directive) && skip(at, word, " \t") == word;
}

/* With any other name before it, it could be in the arguments of a macro. */
static bool is_operand_of_defined(const char *word)
{
    const char *at = directive_of(word);
    if (!at || !(take(&at, word, "if") || take(&at, word, "elif")))
        return false;
    for (; at = skip(at, word, " \t()!&|"), take(&at, word, "defined"); at = skip_name(at, word))
        if ((at = skip(at, word, " \t(")) == word)
            return true;
    return false;
}

static struct macro *macro_named(const char *name, size_t size)
{
    for (struct macro *macro = macros; size <= LONGEST_NAME && macro < macros + macro_count;
         macro++)
        if (!strncmp(macro->name, name, size) && !macro->name[size])
            return macro;
    return NULL;
}

/* False if we cannot follow the macro that is being defined. */
static bool watch_operand(uint64_t folders, bool is_path)
{
    size_t size = strlen(operand.macro.name);
    struct macro *macro = macro_named(operand.macro.name, size);
    if (!size || operand.early_mentions > 0 || (!macro && macro_count == MOST_MACROS))
        return false;
    if (!macro)
        *(macro = &macros[macro_count++]) = operand.macro;
    macro->folders |= folders;
    macro->is_path = is_path;
    sizes_of_mentions |= sizes_of_macros |= size_bit(size);
    return true;
}

static bool is_path(const char *body, const char *end)
{
    const char *at = skip(body, end, " \t");
    if (end - at < 2 || strncmp(at++, "\"/", 2) != 0)
        return false;
    while (at < end && !strchr("\"\\" PATH_SEPARATORS, *at))
        at++;
    return at < end && *at == '"';
}

static bool is_tested(const char *word)
{
    return is_operand_of(word, "ifdef") || is_operand_of(word, "ifndef") ||
           is_operand_of(word, "undef") || is_operand_of_defined(word);
}

static void read_operand(const char *word, size_t word_size, bool defines)
{
    const char *end = line_end(word), *name = skip(word + word_size, end, defines ? " \t" : " \t("),
               *body = skip_name(name, end);
    struct operand next = {{.place = name},
                           .body_end = defines && is_operand_of(name, "define") ? end : NULL,
                           .is_idle = !defines && name < end && is_tested(name)};
    size_t size = (size_t)(body - name);
    /* A name with a backslash is looked up under another spelling. */
    if (size <= LONGEST_NAME && !memchr(name, '\\', size))
        memcpy(next.macro.name, name, size);
    /* A header without a guard is read again, and its definition is then the same one. */
    const struct macro *known = macro_named(name, size);
    if ((known && known->place == name) || (operand.is_idle && !operand.early_mentions &&
                                            !strcmp(operand.macro.name, next.macro.name)))
        next.early_mentions = -1;
    operand = next;
    sizes_of_mentions = sizes_of_macros | size_bit(size);
    uint64_t folders = defines ? absolute_folders_in(body, (size_t)(end - body)) : 0;
    if (folders && !watch_operand(folders, is_path(body, end)))
        note_folder_set(folders);
}

static bool is_idle_mention(const struct macro *macro, const char *word)
{
    if (word == operand.macro.place && word == macro->place)
        return operand.early_mentions <= 0;
    if (word > operand.macro.place && word < operand.body_end)
        return watch_operand(macro->folders, false);
    return is_tested(word) || (macro->is_path && is_operand_of(word, "include"));
}

void read_mention(const char *word, size_t size)
{
    if (is_word(word, size, operand.macro.name))
        operand.early_mentions++;
    const struct macro *macro = macro_named(word, size);
    if (macro && !is_idle_mention(macro, word))
        note_folder_set(macro->folders);
    bool defines = is_word(word, size, "define");
    if (defines || is_word(word, size, "ifndef") || is_word(word, size, "ifdef") ||
        is_word(word, size, "undef") || is_word(word, size, "defined"))
        read_operand(word, size, defines);
}
