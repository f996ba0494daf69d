#include "pass/options.h"

#include "base/option.h"
#include "config/pass_rules.h"
#include "plan/passes.h"
#include "plan/plan.h"

/* A pass starts with `clang -cc1` and ends with `-x LANGUAGE SOURCE`. */
enum { FIRST_OPTION = 2, LAST_WORDS = 3 };

bool pass_is_ordinary(const struct step *pass)
{
    const struct place *module = step_output_of(pass, STRS("-o"));
    size_t known_outputs = (pass_output(pass, FOOTER_OPTION) ? 3U : 2U) +
                           (pass_output(pass, DEPFILE_OPTION) ? 1U : 0U);
    if (!module || !module->file->temporary || pass->outputs.count != known_outputs ||
        pass->argv.count < FIRST_OPTION + LAST_WORDS)
        return false;
    const char *const *last = pass->argv.items + pass->argv.count - LAST_WORDS;
    return strs_has(&pass->argv, "-emit-llvm-bc") && option_value(&pass->argv, STRS("-triple")) &&
           str_equal(last[0], "-x") && str_equal(last[1], "c++") &&
           str_equal(last[2], pass->source) && !strchr(pass->source, ';');
}

static bool is_known_flag(const char *word)
{
    const char *equals = strchr(word, '=');
    STR_EACH (prefix, &pass_rules()->known_prefixes)
        if (str_after(word, prefix))
            return true;
    return strs_has(&pass_rules()->known_flags,
                    equals ? mem_copy(word, (size_t)(equals + 1 - word)) : word);
}

struct strs pass_unknown_options(const struct step *pass)
{
    struct strs unknown = {0};
    for (size_t at = FIRST_OPTION; at + LAST_WORDS < pass->argv.count; at++) {
        const char *word = pass->argv.items[at];
        if (strs_has(&pass_rules()->known_options, word))
            at++;
        else if (!str_equal(word, "-mllvm") && !is_known_flag(word))
            strs_add(&unknown, word);
        else if (str_equal(word, "-mllvm") &&
                 !strs_has(&pass_rules()->known_llvm_options, pass->argv.items[++at]))
            strs_add(&unknown, str_format("-mllvm %s", pass->argv.items[at]));
    }
    return unknown;
}

/* The arguments of PASS, less its outputs, its triple and its macros. */
static struct strs common_words(const struct step *pass)
{
    struct strs words = {0};
    STR_EACH (word, &pass->argv) {
        const char *option = word_at ? pass->argv.items[word_at - 1] : "";
        bool differs =
            str_equal(option, "-triple") || (str_after(word, "-D") && word[strlen("-D")] &&
                                             !strs_has(&pass_rules()->known_options, option));
        VEC_EACH (const struct place, output, &pass->outputs)
            differs |= output->word == word_at;
        if (!differs)
            vec_push(&words, word);
    }
    return words;
}

bool pass_can_share(const struct step *pass)
{
    return pass_is_ordinary(pass) &&
           strs_has(&pass_rules()->alike_triples, option_value(&pass->argv, STRS("-triple")));
}

bool passes_alike(const struct step *a, const struct step *b)
{
    struct strs ours = common_words(a), theirs = common_words(b);
    bool same = ours.count == theirs.count;
    STR_EACH (word, &ours)
        same = same && str_equal(word, theirs.items[word_at]);
    return same;
}

static void set_output(const struct step *pass, struct strs *argv, const char *option,
                       const char *path)
{
    const struct place *place = step_output_of(pass, STRS(option));
    if (place)
        argv->items[place->word] = path;
}

struct strs pass_scan_argv(const struct step *pass, const char *text, const char *depfile,
                           const char *empty)
{
    struct strs argv = strs_from(&pass->argv, 0);
    set_output(pass, &argv, "-o", text);
    set_output(pass, &argv, DEPFILE_OPTION, depfile);
    /* Before 2025 the host pass compiles a copy of the source, with the footer appended. */
    VEC_EACH (const struct place, input, &pass->inputs)
        if (input->file->temporary && !input->offset)
            argv.items[input->word] = input->word == argv.count - 1 ? pass->source : empty;
    strs_append(&argv, pass_rules()->scan_options);
    return argv;
}

struct strs pass_empty_argv(const struct step *pass, const char *empty)
{
    struct strs argv = strs_from(&pass->argv, 0);
    set_output(pass, &argv, DEPFILE_OPTION, "/dev/null");
    strs_append(&argv, STRS("-w", "-remap-file", str_format("%s;%s", pass->source, empty)));
    return argv;
}
