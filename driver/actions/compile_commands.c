/* --compile-commands: reads a compilation database, and prints it for editors and analysers. */
#include "actions/actions.h"

#include "actions/analysis.h"
#include "base/fs.h"
#include "base/json.h"
#include "base/words.h"
#include "config/compilers.h"
#include "config/layout.h"

#include <errno.h>
#include <stdlib.h>

enum { LARGEST_DATABASE_MIB = 1024 };

struct database {
    const char *path;
    struct buf text;
    size_t at;
    const char *mistake; /* at that place */
    const char *reason;  /* what sycl-cc said of the command there */
    FILE *result;        /* the entries so far, which are printed only if all are right */
};

/* Passes over white space, and over SIGN if that comes next. */
static bool take(struct database *database, char sign)
{
    const char *text = buf_string(&database->text);
    database->at += strspn(text + database->at, " \t\r\n");
    bool found = sign && text[database->at] == sign;
    database->at += found;
    return found;
}

static void translate(struct database *database, json *entry, struct analysis *analysis)
{
    const char *folder = json_text(entry, "directory"), *command = json_text(entry, "command");
    json *arguments = json_get(entry, "arguments");
    struct strs given = arguments ? json_texts(arguments) : words_unshell(command ? command : "");
    /* The entry's own texts go when it is changed. */
    struct strs argv = {0};
    STR_EACH (word, &given)
        vec_push(&argv, str_copy(word));
    if (!folder || !json_text(entry, "file") || !argv.count) {
        database->mistake = "an entry needs 'directory', 'file', and 'command' or 'arguments'";
        return;
    }
    folder = path_absolute(path_join(path_dir(database->path), folder));
    enum analysed analysed = analysis_command(analysis, folder, &argv, &database->reason);
    if (analysed == ANALYSED_FAILED)
        database->mistake = "sycl-cc refuses the command of this entry";
    if (analysed == ANALYSED_PLAIN && arguments)
        json_add_texts(entry, "arguments", &argv);
    if (analysed == ANALYSED_PLAIN && command)
        json_add_text(entry, "command", words_shell(&argv));
}

static void convert_entry(struct database *database, struct analysis *analysis)
{
    take(database, 0);
    size_t end = database->at, answers = analysis->answers.count;
    const void *mark = mem_mark();
    json *entry =
        json_parse_next(database->text.data, database->text.size, &end, &database->mistake);
    if (database->mistake)
        database->at = end;
    else
        translate(database, entry, analysis);
    if (database->mistake) {
        json_free(entry);
        return;
    }
    database->at = end;
    fputs(ftell(database->result) ? ",\n" : "\n", database->result);
    json_write(entry, database->result);
    /* An answer is kept for the entries to come. */
    if (analysis->answers.count == answers)
        mem_rewind(mark);
}

/* Entry by entry, so that a mistake has a place. */
static void read_entries(struct database *database, struct analysis *analysis)
{
    if (!take(database, '[')) {
        database->mistake = "expected a JSON array";
        return;
    }
    /* These are read on first use, and must outlive each entry's memory. */
    compiler_rules();
    self_path();
    for (bool more = !take(database, ']'); more && !database->mistake;) {
        convert_entry(database, analysis);
        if (database->mistake)
            return;
        if (!(more = take(database, ',')) && !take(database, ']'))
            database->mistake = "expected ',' or ']'";
    }
    take(database, 0);
    if (!database->mistake && database->at < database->text.size)
        database->mistake = "text follows the array";
}

int action_compile_commands(struct action_call *call)
{
    const char *path = call->operands.items[0];
    struct database database = {.path = fs_is_dir(path) ? path_join(path, "compile_commands.json")
                                                        : path};
    size_t limit = (size_t)LARGEST_DATABASE_MIB << 20;
    if (!(str_equal(path, "-") ? fs_read_fd(0, limit, &database.text)
                               : fs_read(database.path, limit, &database.text))) {
        diag_error(call->diags, "database-unusable", "cannot read %s: %s", database.path,
                   errno == EFBIG ? str_format("it is past the limit of %d MiB for a database",
                                               LARGEST_DATABASE_MIB)
                                  : strerror(errno));
        return EXIT_PROBLEM;
    }
    database.at = str_after(buf_string(&database.text), UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    struct analysis analysis = {.flags = settings_flags(call->settings),
                                .cmake_cache =
                                    fs_text(path_join(path_dir(database.path), "CMakeCache.txt"))};
    char *result = NULL;
    size_t result_size = 0;
    database.result = open_memstream(&result, &result_size);
    if (database.result)
        read_entries(&database, &analysis);
    if (!database.result || fclose(database.result) != 0)
        database.mistake = "there is no memory for the result";
    if (!database.mistake)
        printf("[%s\n]\n", result);
    free(result);
    if (!database.mistake)
        return EXIT_FINE;
    size_t line = 1;
    for (size_t at = 0; at < database.at; at++)
        line += database.text.data[at] == '\n';
    struct diag *diag = diag_error(call->diags, "database-unusable", "%s:%zu: %s", database.path,
                                   line, database.mistake);
    if (database.reason)
        diag_detail(diag, "reason", "%s", str_until(database.reason, "\n"));
    return EXIT_PROBLEM;
}
