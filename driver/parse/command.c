#include "parse/command.h"

#include "base/fs.h"

static bool is_language(const char *name)
{
    return strs_match(STRS("none", "c", "c++*", "*-header", "*cpp-output", "assembler*",
                           "objective-*", "cuda*", "hip*", "cl", "clcpp", "ir", "f9[05]*", "hlsl"),
                      name);
}

static bool is_header(const struct arg *input)
{
    struct strs suffixes = STRS("h", "hpp", "hh", "hxx", "H");
    return input->forced ? str_ends(input->forced, "-header")
                         : strs_has(&suffixes, path_suffix(input->word));
}

static enum language language_of(const char *file, const char *forced)
{
    if (forced)
        return str_after(forced, "c++") ? LANG_CXX : LANG_PLAIN;
    struct strs cxx = STRS("cpp", "cc", "cxx", "C", "c++", "cp", "CC", "CPP", "CXX", "C++", "ii",
                           "cppm", "ccm", "cxxm", "hpp", "hh", "hxx", "H");
    struct strs plain = STRS("c", "i", "h", "s", "S", "sx", "asm", "m", "cl", "cu", "hip", "ll");
    const char *suffix = path_suffix(file);
    return strs_has(&cxx, suffix) ? LANG_CXX : strs_has(&plain, suffix) ? LANG_PLAIN : LANG_NONE;
}

static void summarize(struct command *command)
{
    const char *forced = NULL;
    size_t inputs = 0, headers = 0;
    command->cxx_sources = command->plain_sources = 0;
    VEC_EACH (struct arg, arg, &command->args) {
        if (arg->kind == ARG_LANGUAGE)
            forced = str_equal(arg->value, "none") ? NULL : arg->value;
        inputs += arg->kind == ARG_INPUT || arg->kind == ARG_LIBRARY;
        /* An input may be named only inside -Wl, but -Wl,-v alone is a question. */
        inputs += arg->kind == ARG_LINKER &&
                  !strs_match(STRS("-[vV]", "--version", "--help", "--verbose"), arg->value);
        if (arg->kind != ARG_INPUT)
            continue;
        arg->forced = forced;
        arg->language = language_of(arg->word, forced);
        headers += is_header(arg);
        command->cxx_sources += arg->language == LANG_CXX;
        command->plain_sources += arg->language == LANG_PLAIN;
    }
    if (!inputs || command_last(command, ARG_PROBE))
        command->mode = MODE_PROBE;
    else if (command_last(command, ARG_PREPROCESS))
        command->mode = MODE_PREPROCESS;
    else if (command_last(command, ARG_DEVICE_LINK))
        command->mode = MODE_DEVICE_LINK;
    else
        command->mode =
            command_last(command, ARG_COMPILE) || headers == inputs ? MODE_COMPILE : MODE_LINK;
}

void command_add(struct command *command, struct strs words, const char *hidden_in)
{
    bool only_inputs = false;
    for (size_t i = 0; i < words.count; i++) {
        struct arg *arg = NEW(struct arg);
        const char *word = words.items[i];
        struct option_class class = option_classify(only_inputs ? "" : word);
        struct option_match match = class.match;
        only_inputs |= str_equal(word, "--");
        *arg = (struct arg){.kind = class.kind,
                            .properties = class.properties,
                            .word = word,
                            .hidden_in = hidden_in};
        arg->next = match.takes_next ? strs_at(&words, ++i) : NULL;
        arg->value = arg->next ? arg->next : match.rest ? match.rest : word;
        if (match.takes_next && match.rest && *match.rest == '=')
            arg->qualifier = match.rest + 1;
        /* icpx's -xHost and -xsapphirerapids name a processor. */
        if (arg->kind == ARG_LANGUAGE && !is_language(arg->value))
            *arg = (struct arg){
                .word = word, .next = arg->next, .value = arg->value, .hidden_in = hidden_in};
        /* The compiler reports the missing value; nothing of ours may land in its place. */
        if (match.takes_next && !arg->next)
            *arg = (struct arg){
                .kind = ARG_PROBE, .word = word, .value = word, .hidden_in = hidden_in};
        vec_push(&command->args, arg);
    }
    summarize(command);
}

struct command *command_parse(struct strs words)
{
    struct command *command = NEW(struct command);
    command_add(command, words, NULL);
    return command;
}

static bool removed(const struct arg *arg)
{
    return arg->edited && !arg->replacement.count;
}

struct arg *command_last(const struct command *command, enum arg_kind kind)
{
    for (size_t i = command->args.count; i--;) {
        struct arg *arg = command->args.items[i];
        if (arg->kind == kind && !removed(arg))
            return arg;
    }
    return NULL;
}

const char *command_value(const struct command *command, enum arg_kind kind)
{
    const struct arg *arg = command_last(command, kind);
    return arg ? arg->value : NULL;
}

struct arg *command_with(const struct command *command, unsigned properties)
{
    struct arg *last = NULL;
    VEC_EACH (struct arg, arg, &command->args)
        last = arg->properties & properties && !removed(arg) ? arg : last;
    return last;
}

enum choice command_switch(const struct command *command, enum arg_kind kind)
{
    const struct arg *arg = command_last(command, kind);
    return !arg ? UNSAID : arg->properties & OPT_NEGATES ? CHOSEN_OFF : CHOSEN_ON;
}

struct arg *command_find(const struct command *command, struct strs patterns)
{
    for (size_t i = command->args.count; i--;) {
        struct arg *arg = command->args.items[i];
        if (arg->kind != ARG_INPUT && !removed(arg) && strs_match(patterns, arg->word))
            return arg;
    }
    return NULL;
}

bool command_has(const struct command *command, const char *option)
{
    return command_find(command, STRS(option));
}

const char *command_joined(const struct command *command, const char *prefix)
{
    const struct arg *arg = command_find(command, STRS(str_format("%s*", prefix)));
    return arg ? arg->word + strlen(prefix) : NULL;
}

struct args command_cxx_args(const struct command *command)
{
    struct args sources = {0};
    VEC_EACH (struct arg, arg, &command->args)
        if (arg->language == LANG_CXX)
            vec_push(&sources, arg);
    return sources;
}

bool command_uses_new_driver(const struct command *command)
{
    return command_switch(command, ARG_NEW_DRIVER) == CHOSEN_ON;
}

bool command_builds(const struct command *command)
{
    return command->mode == MODE_COMPILE || command_links(command);
}

bool command_links(const struct command *command)
{
    return command->mode == MODE_LINK || command->mode == MODE_DEVICE_LINK;
}

bool command_runs_backend(const struct command *command)
{
    bool makes_object = command->mode == MODE_COMPILE && !command_with(command, OPT_NO_OBJECT);
    return command_links(command) ||
           (makes_object && command_switch(command, ARG_RDC) == CHOSEN_OFF);
}

struct strs command_sources(const struct command *command)
{
    struct strs sources = {0};
    VEC_EACH (const struct arg, arg, &command->args)
        if (arg->language != LANG_NONE)
            vec_push(&sources, arg->word);
    return sources;
}

static const char *with_suffix(const char *path, const char *suffix)
{
    size_t old = strlen(path_suffix(path));
    return str_format("%.*s.%s", (int)(strlen(path) - (old ? old + 1 : 0)), path, suffix);
}

const char *command_output(const struct command *command)
{
    const char *output = command_value(command, ARG_OUTPUT);
    const struct arg *input = command_last(command, ARG_INPUT);
    if (output || command->mode == MODE_LINK)
        return output ? output : "a.out";
    if (input && command->cxx_sources + command->plain_sources == 1 && command_has(command, "-c"))
        return with_suffix(path_base(input->word), "o");
    return NULL;
}

static const char *depfile_name(const struct command *command)
{
    const struct arg *passed = command_find(command, STRS("-Wp,-MD,*", "-Wp,-MMD,*"));
    if (passed)
        return str_until(strchr(passed->word + strlen("-Wp,"), ',') + 1, ",");
    if (!command_builds(command) || !command_with(command, OPT_WRITES_DEPFILE))
        return NULL;
    const char *named = command_value(command, ARG_DEPFILE), *output = command_output(command);
    return named ? named : output ? with_suffix(output, "d") : NULL;
}

struct strs command_objects(const struct command *command)
{
    struct strs objects = STRS(command_output(command)),
                sources = objects.count ? (struct strs){0} : command_sources(command);
    STR_EACH (source, &sources)
        vec_push(&objects, with_suffix(path_base(source), "o"));
    return command_has(command, "-c") && !command_with(command, OPT_NO_OBJECT) ? objects
                                                                               : (struct strs){0};
}

const char *command_depfile(const struct command *command)
{
    const char *name = depfile_name(command);
    const char *folder = command_value(command, ARG_WORKING_FOLDER);
    return name && folder ? path_join(folder, name) : name;
}

void arg_replace(struct arg *arg, struct strs words)
{
    arg->edited = true;
    arg->replacement = words;
}

struct strs arg_words(const struct arg *arg)
{
    return arg->edited ? arg->replacement : STRS(arg->word, arg->next);
}
