#include "pass/options.h"

#include "base/cleanup.h"
#include "base/digest.h"
#include "base/fs.h"
#include "parse/cc1.h"
#include "plan/passes.h"

#include <string.h>

const struct strs alike_triples =
    LIST("spir64-unknown-unknown", "spir64_x86_64-unknown-unknown", "spir64_gen-unknown-unknown");

const char *alike_targets_option(void)
{
    return str_format("-fsycl-targets=%s", strs_join(&alike_triples, ","));
}

bool pass_is_ordinary(const struct step *pass)
{
    const struct place *module = step_output_of(pass, STRS("-o"));
    size_t known_outputs = (pass_output(pass, FOOTER_OPTION) ? 3U : 2U) +
                           (pass_output(pass, DEPFILE_OPTION) ? 1U : 0U);
    if (!module || !module->file->temporary || pass->outputs.count != known_outputs)
        return false;
    struct cc1 command = cc1_parse(&pass->argv);
    return cc1_value(&command, "-emit-llvm-bc") && cc1_value(&command, "-triple") &&
           str_equal(command.language, "c++") && str_equal(command.source, pass->source) &&
           !strchr(pass->source, ';');
}

struct strs pass_unknown_options(const struct step *pass)
{
    struct cc1 command = cc1_parse(&pass->argv);
    return cc1_lacking(&command, CC1_ALIKE);
}

/* The arguments of PASS, less its outputs, its triple and its macros. */
static const char *common_digest(const struct step *pass)
{
    struct cc1 command = cc1_parse(&pass->argv);
    struct strs words = STRS(pass->argv.items[0], command.language, command.source);
    VEC_EACH (const struct cc1_option, option, &command.options) {
        bool is_macro = str_equal(option->name, "-D") && option->first == option->last,
             differs =
                 is_macro || str_equal(option->name, "-triple") || option->properties & CC1_OUTPUT;
        if (!is_macro)
            strs_append(&words, STRS(option->name, differs ? "" : option->value));
    }
    return digest_strings(&words);
}

bool pass_can_share(const struct step *pass)
{
    return pass_is_ordinary(pass) && strs_has(&alike_triples, pass_value(pass, "-triple"));
}

bool passes_alike(const struct step *a, const struct step *b)
{
    return str_equal(common_digest(a), common_digest(b));
}

/* A step of the same kind that stands outside the plan. */
static struct step *copy_of(const struct step *pass, struct strs argv)
{
    struct step *copy = step_new(argv, pass->tool, path_join(temp_dir(), ""));
    copy->priority = pass->priority;
    return copy;
}

struct step *pass_redirected(const struct step *pass, const char *output, const char *depfile,
                             const char *empty)
{
    struct strs argv = strs_from(&pass->argv, 0);
    const struct place *module = step_output_of(pass, STRS("-o")),
                       *list = step_output_of(pass, STRS(DEPFILE_OPTION));
    size_t source_at = cc1_parse(&argv).source_at;
    /* Before 2025 the host pass compiles a copy of the source, with the footer appended. */
    VEC_EACH (const struct place, input, &pass->inputs)
        if (input->file->temporary && !input->offset)
            argv.items[input->word] = input->word == source_at ? pass->source : empty;
    /* The preprocessor writes no integration header, but must not be taken for its writer. */
    VEC_EACH (const struct place, place, &pass->outputs)
        argv.items[place->word] = str_format("%.*s%s", (int)place->offset, argv.items[place->word],
                                             place == module ? output
                                             : place == list ? depfile
                                                             : temp_path("unwanted"));
    return copy_of(pass, argv);
}

struct strs pass_argv_apart(const struct step *pass)
{
    struct strs argv = strs_from(&pass->argv, 0);
    VEC_EACH (const struct place, output, &pass->outputs) {
        const char *path = temp_path(path_base(output->file->path));
        fs_write(path, "", 0);
        argv.items[output->word] =
            str_format("%.*s%s", (int)output->offset, argv.items[output->word], path);
    }
    return argv;
}

struct step *pass_with_macros(const struct step *pass, const struct strs *macros)
{
    struct cc1 command = cc1_parse(&pass->argv);
    struct strs argv = STRS(pass->argv.items[0], pass->argv.items[1]);
    VEC_EACH (const struct cc1_option, option, &command.options) {
        if (str_equal(option->name, "-D") || str_equal(option->name, "-U"))
            continue;
        for (size_t at = option->first; at <= option->last; at++)
            vec_push(&argv, pass->argv.items[at]);
    }
    strs_append(&argv, *macros);
    strs_append(&argv, strs_from(&pass->argv, command.options_end));
    struct step *copy = copy_of(pass, argv);
    VEC_EACH (struct place, output, &copy->outputs) {
        step_rename(copy, output, temp_path(path_base(output->file->path)));
        fs_write(output->file->path, "", 0);
    }
    copy->source = pass->source;
    copy->module_name = pass->module_name;
    return copy;
}

struct strs pass_empty_argv(const struct step *pass, const char *empty)
{
    struct step *copy = copy_of(pass, pass->argv);
    struct place *depfile = step_output_of(copy, STRS(DEPFILE_OPTION));
    if (depfile)
        step_rename(copy, depfile, "/dev/null");
    step_add_options(copy, STRS("-w", "-remap-file", str_format("%s;%s", pass->source, empty)));
    return copy->argv;
}
