#include "resolve/language.h"

#include "base/fs.h"
#include "config/compilers.h"

static bool is_sycl_option(const struct command *command, const struct arg *arg)
{
    /* OpenMP offload reads -Xs too. */
    if (arg->kind == ARG_XS)
        return !command_last(command, ARG_OPENMP_TARGETS);
    return arg->properties & OPT_NEEDS_SYCL;
}

/* Whether ARG is a -std= for C++ (CXX) or for C. */
static bool is_standard(const struct arg *arg, bool cxx)
{
    bool standard = str_after(arg->word, "-std=") || str_after(arg->word, "--std");
    return standard && (strstr(arg->value, "++") != NULL) == cxx;
}

void language_as_cxx_driver(struct command *command)
{
    bool meant = !command->cxx_sources && command_find(command, STRS("-fsycl", "-std=*++*"));
    struct strs assembler = STRS("s", "S", "sx", "asm");
    VEC_EACH (struct arg, arg, &command->args) {
        const char *suffix = path_suffix(arg->word);
        /* Build tools ask a C++ compiler for its macros and folders with `-E -`. */
        if (str_equal(arg->word, "-") && !arg->forced && command->mode == MODE_PREPROCESS) {
            arg_replace(arg, STRS("-x", "c++", "-"));
            arg->language = LANG_CXX;
            command->cxx_sources++;
        }
        if (arg->language != LANG_PLAIN || arg->forced || strs_has(&assembler, suffix) ||
            !(meant || str_equal(suffix, "h")))
            continue;
        arg->language = LANG_CXX;
        command->plain_sources--;
        command->cxx_sources++;
    }
}

bool language_predates_sycl(const struct command *command)
{
    const char *standard = "";
    VEC_EACH (const struct arg, arg, &command->args)
        if (is_standard(arg, true))
            standard = arg->value;
    return strs_match(STRS("*++98", "*++0?", "*++1[14y]"), standard);
}

bool language_is_for_sycl(const struct arg *arg)
{
    return arg->properties & (OPT_NEEDS_SYCL | OPT_CHOOSES_TARGETS) ||
           (arg->kind != ARG_INPUT && strs_match(compiler_rules()->sycl_options, arg->word));
}

bool language_has_sycl_options(const struct command *command)
{
    VEC_EACH (const struct arg, arg, &command->args)
        if (language_is_for_sycl(arg))
            return true;
    return false;
}

struct strs language_preprocess_alone(const struct command *command, const struct arg *source)
{
    struct strs args = STRS("-Qunused-arguments");
    VEC_EACH (const struct arg, arg, &command->args) {
        bool is_about_output = arg->kind == ARG_OUTPUT || arg->kind == ARG_PREPROCESS ||
                               arg->kind == ARG_COMPILE ||
                               strs_match(compiler_rules()->sycl_test_drops, arg->word) ||
                               (str_equal(arg->word, "-Xclang") && arg->next &&
                                strs_match(compiler_rules()->sycl_test_drops, arg->next));
        if (!is_about_output && !(arg->properties & (OPT_WHOLE_COMMAND | OPT_LINK_INPUT)) &&
            !arg->hidden_in && !language_is_for_sycl(arg) && !is_standard(arg, false) &&
            !str_equal(arg->word, "--"))
            strs_append(&args, arg_words(arg));
    }
    if (source)
        strs_append(&args,
                    STRS("-x", source->forced ? source->forced : "c++",
                         *source->word == '-' && source->word[1] ? path_join(".", source->word)
                                                                 : source->word));
    return args;
}

void language_drop_sycl(struct command *command)
{
    VEC_EACH (struct arg, arg, &command->args)
        if (is_sycl_option(command, arg) && !arg->hidden_in)
            arg_replace(arg, (struct strs){0});
}

struct strs language_compile_alone(const struct command *command, const struct arg *source,
                                   const char *object)
{
    struct strs args = STRS("-Qunused-arguments");
    bool is_cxx = source->language == LANG_CXX;
    VEC_EACH (const struct arg, arg, &command->args) {
        bool ours = arg->properties & OPT_WHOLE_COMMAND || (object && arg->kind == ARG_OUTPUT);
        if (!ours && !arg->hidden_in && !arg->from_profile &&
            (is_cxx || !is_sycl_option(command, arg)) && !is_standard(arg, !is_cxx) &&
            !str_equal(arg->word, "--"))
            strs_append(&args, arg_words(arg));
    }
    if (object)
        strs_append(&args, STRS("-c", "-o", object));
    /* Side files are named as at a link, not after the temporary object. */
    if (object && command_with(command, OPT_SIDE_FILES)) {
        const char *output = command_value(command, ARG_OUTPUT);
        if (!command_has(command, "-dumpdir"))
            strs_append(&args, STRS("-dumpdir", str_format("%s-", output ? output : "a")));
    }
    /* sycl-c++ may have taken a .c file for C++. */
    if (source->forced || (is_cxx && !command_parse(STRS(source->word))->cxx_sources))
        strs_append(&args, STRS("-x", source->forced ? source->forced : "c++"));
    vec_push(&args, source->word);
    return args;
}

void language_replace_source(struct command *command, struct arg *source, const char *object)
{
    bool is_cxx = source->language == LANG_CXX;
    arg_replace(source, STRS(object));
    source->language = LANG_NONE;
    if (is_cxx) {
        /* The compiler warns of a -x that no input follows. */
        if (object && source->forced)
            arg_replace(source, STRS("--start-no-unused-arguments", "-x", "none", object, "-x",
                                     source->forced, "--end-no-unused-arguments"));
        command->cxx_sources--;
        return;
    }
    command->plain_sources--;
    if (command->plain_sources)
        return;
    /* With the C gone, its -x and -std would only draw errors. */
    VEC_EACH (struct arg, arg, &command->args) {
        if (arg->kind == ARG_LANGUAGE && !str_after(arg->value, "c++"))
            arg_replace(arg, command->cxx_sources ? STRS("-x", "none") : (struct strs){0});
        else if (is_standard(arg, false))
            arg_replace(arg, (struct strs){0});
    }
}
