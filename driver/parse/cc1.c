#include "parse/cc1.h"

#include "parse/cc1_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_OPTION = 2, MOST_NAMES = 1024 };

static struct row {
    const char *name;
    const struct cc1_group *group;
} rows[MOST_NAMES];
static size_t row_count;

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct row *)left)->name, ((const struct row *)right)->name);
}

static void index_groups(void)
{
    for (const struct cc1_group *group = cc1_groups; group < cc1_groups + cc1_group_count;
         group++) {
        STR_EACH (name, &group->names) {
            if (row_count == MOST_NAMES)
                BUG("the table of the front end's options has outgrown its index");
            rows[row_count++] = (struct row){name, group};
        }
    }
    qsort(rows, row_count, sizeof *rows, by_name);
}

/* The row whose name is the first LENGTH bytes of WORD, if WORD has that row's form. */
static const struct row *find(const char *word, size_t length)
{
    char name[64];
    if (length >= sizeof name)
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const struct row *row =
        bsearch(&(struct row){name, NULL}, rows, row_count, sizeof *rows, by_name);
    return row && option_match(word, name, length, row->group->form).rest ? row : NULL;
}

static struct cc1_option read_option(const struct strs *argv, size_t at)
{
    const char *word = argv->items[at];
    const struct row *row = find(word, strcspn(word, "=") + (strchr(word, '=') != NULL));
    row = row ? row : find(word, strnlen(word, strlen("-D")));
    row = row ? row : find(word, strnlen(word, strlen("-fno-builtin-")));
    if (!row)
        return (struct cc1_option){word, "", strs_has(&pathless_words, word) ? CC1_PATHLESS : 0, at,
                                   at};
    struct option_match match = option_match(word, row->name, strlen(row->name), row->group->form);
    bool takes_next = match.takes_next && at + 1 < argv->count;
    struct cc1_option option = {row->name, takes_next ? argv->items[at + 1] : match.rest,
                                row->group->properties, at, at + takes_next};
    if (str_equal(option.name, "-mllvm") && strs_has(&alike_llvm_options, option.value))
        option.properties |= CC1_ALIKE;
    return option;
}

struct cc1 cc1_parse(const struct strs *argv)
{
    enum { LAST_WORDS = 3 };
    struct cc1 command = {.options_end = argv->count};
    if (!row_count)
        index_groups();
    if (argv->count >= FIRST_OPTION + LAST_WORDS &&
        str_equal(argv->items[argv->count - LAST_WORDS], "-x")) {
        command.options_end -= LAST_WORDS;
        command.language = argv->items[command.options_end + 1];
        command.source = argv->items[command.source_at = command.options_end + 2];
    }
    for (size_t at = FIRST_OPTION; at < command.options_end; at++) {
        struct cc1_option option = read_option(argv, at);
        vec_push(&command.options, (const struct cc1_option *)mem_copy(&option, sizeof option));
        at = option.last;
    }
    return command;
}

struct strs cc1_values(const struct cc1 *command, const char *name)
{
    struct strs values = {0};
    VEC_EACH (const struct cc1_option, option, &command->options)
        if (str_equal(option->name, name))
            vec_push(&values, option->value);
    return values;
}

const char *cc1_value(const struct cc1 *command, const char *name)
{
    struct strs values = cc1_values(command, name);
    return strs_at(&values, values.count - 1);
}

bool cc1_has(const struct cc1 *command, enum cc1_property property)
{
    VEC_EACH (const struct cc1_option, option, &command->options)
        if (option->properties & property)
            return true;
    return false;
}

struct strs cc1_lacking(const struct cc1 *command, enum cc1_property property)
{
    struct strs lacking = {0};
    VEC_EACH (const struct cc1_option, option, &command->options)
        if (!(option->properties & property))
            strs_add(&lacking, str_format("%s%s%s", option->name,
                                          option->last > option->first ? " " : "", option->value));
    return lacking;
}

struct strs cc1_output_options(void)
{
    struct strs names = {0};
    for (const struct cc1_group *group = cc1_groups; group < cc1_groups + cc1_group_count; group++)
        if (group->properties & CC1_OUTPUT)
            strs_append(&names, group->names);
    return names;
}
