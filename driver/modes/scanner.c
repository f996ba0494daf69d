#include "modes/scanner.h"

#include "actions/actions.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/fs.h"
#include "base/json.h"
#include "base/option.h"
#include "base/process.h"
#include "base/regex.h"
#include "config/handover.h"
#include "parse/command.h"
#include "parse/options.h"
#include "parse/response.h"
#include "pass/depfile.h"
#include "pass/origin.h"
#include "pass/tokens.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct modules {
    const char *provided; /* NULL for a source that is no interface and no partition */
    bool is_interface;
    const char *own; /* the module that the source is part of, or NULL */
    struct strs required;
};

static _Noreturn void give_up(int status, const char *why)
{
    fprintf(stderr, "sycl-cc: error: cannot scan for modules: %s\n", why);
    cleanup_exit(status);
}

/* LINE is the tokens of a line up to its first semicolon, with a space after each word. */
static void add_declaration(struct modules *modules, const char *line)
{
    bool exported = str_after(line, "export ");
    line = exported ? str_after(line, "export ") : line;
    const char *name = regex_first("\\A(?:module|import) ((?:\\w+ |[.:])+)(?:\\[\\[.*)?\\z", line);
    if (!name)
        return;
    name = str_replace(name, " ", "");
    if (str_after(line, "import ")) {
        strs_add(&modules->required,
                 *name == ':' && modules->own ? str_format("%s%s", modules->own, name) : name);
    } else if (*name != ':') {
        modules->own = str_until(name, ":");
        modules->is_interface = exported;
        if (exported || strchr(name, ':'))
            modules->provided = name;
        else
            strs_add(&modules->required, name);
    }
}

static struct modules modules_in(struct view text)
{
    struct modules modules = {0};
    struct tokens tokens = {.text = text};
    const char *line = NULL, *after_last = text.data;
    for (struct token token; (token = tokens_next(&tokens)).kind != TOKEN_END;) {
        if (memchr(after_last, '\n', (size_t)(token.text.data - after_last)))
            line =
                token_is(token, "export") || token_is(token, "module") || token_is(token, "import")
                    ? ""
                    : NULL;
        after_last = token.text.data + token.text.size;
        if (line && token_is(token, ";"))
            add_declaration(&modules, line);
        line = line && !token_is(token, ";") ? str_format("%s%s%s", line, token_string(token),
                                                          token.kind == TOKEN_WORD ? " " : "")
                                             : NULL;
    }
    return modules;
}

static void print_rule(const struct modules *modules, const char *object, const char *source)
{
    json *root = json_add_object(NULL, NULL);
    json_add_number(root, "version", 1);
    json_add_number(root, "revision", 0);
    json *rule = json_add_object(json_add_array(root, "rules"), NULL),
         *provides = json_add_array(rule, "provides"), *imports = json_add_array(rule, "requires");
    json_add_text(rule, "primary-output", object);
    if (modules->provided) {
        json *module = json_add_object(provides, NULL);
        json_add_text(module, "logical-name", modules->provided);
        json_add_text(module, "source-path", source);
        json_add_bool(module, "is-interface", modules->is_interface);
    }
    STR_EACH (name, &modules->required)
        json_add_text(json_add_object(imports, NULL), "logical-name", name);
    json_print(root);
}

void scanner_main(struct strs args)
{
    if (args.count < 4 || !str_equal(args.items[0], "-format=p1689") ||
        !str_equal(args.items[1], "--"))
        give_up(EXIT_MISUSE,
                "the only form that it takes is -format=p1689 -- COMPILER ARGUMENT...");
    struct strs words = response_expand(strs_from(&args, 3), &(struct diags){0});
    const struct command *command = command_parse(words);
    const char *output = temp_path("scanned.ii");
    if (!output)
        give_up(EXIT_PROBLEM, str_format("no temporary folder: %s", strerror(errno)));

    struct process process = {.argv = STRS(args.items[2], "-E", "-o", output),
                              .env = STRS(handover_entry(HANDOVER_SCANNING, "1"))};
    VEC_EACH (const struct arg, arg, &command->args)
        if (arg->kind != ARG_COMPILE && arg->kind != ARG_OUTPUT && !str_after(arg->word, "-M"))
            strs_append(&process.argv, arg_words(arg));
    struct outcome outcome = process_run(&process);
    struct view text;
    if (!outcome_ok(outcome))
        process_end_as(outcome);
    if (!view_open(&text, output))
        give_up(EXIT_PROBLEM, "the compiler wrote no text");

    const char *object = command_output(command), *path = command_depfile(command),
               *target = option_value(&words, STRS("-MT"));
    struct depfile depfile = {.targets = target ? target : object};
    struct strs files = marker_files(text), sources = command_sources(command);
    depfile_add_files(&depfile, &files, false);
    if (path && !fs_write(path, depfile_text(&depfile), strlen(depfile_text(&depfile))))
        give_up(EXIT_PROBLEM, str_format("%s: %s", path, strerror(errno)));
    struct modules modules = modules_in(text);
    print_rule(&modules, object, strs_at(&sources, 0));
    cleanup_exit(EXIT_FINE);
}
