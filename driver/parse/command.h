/* A compiler command as a value. Parsing touches no file; expand @files first. */
#ifndef PARSE_COMMAND_H
#define PARSE_COMMAND_H

#include "base/str.h"
#include "parse/options.h"

enum mode { MODE_PROBE, MODE_PREPROCESS, MODE_COMPILE, MODE_DEVICE_LINK, MODE_LINK };

/* LANG_PLAIN is C, assembler and the like: source that never gets -fsycl. */
enum language { LANG_NONE, LANG_CXX, LANG_PLAIN };

/* One option with its value, or one input. */
struct arg {
    enum arg_kind kind;
    unsigned properties;     /* of enum option_property */
    const char *word, *next; /* as given; NEXT is NULL unless the value is a word of its own */
    const char *value;       /* wherever it stood */
    const char *qualifier;   /* the T of -Xsycl-target-backend=T, or NULL */
    enum language language;  /* of an input */
    const char *forced;      /* the -x that applies to an input, or NULL */
    const char *hidden_in;   /* the file or variable that the compiler would read it from */
    bool from_profile;
    bool edited;
    struct strs replacement; /* what stands in its place once edited */
};

struct args VEC(struct arg);

struct command {
    struct args args;
    enum mode mode;
    size_t cxx_sources, plain_sources;
};

/* Appends WORDS, which come from HIDDEN_IN or, if that is NULL, from the command line. */
void command_add(struct command *command, struct strs words, const char *hidden_in);
struct command *command_parse(struct strs words);

/* The last argument of this kind that is still in place, or NULL. */
struct arg *command_last(const struct command *command, enum arg_kind kind);
/* The value of command_last, or NULL. */
const char *command_value(const struct command *command, enum arg_kind kind);
/* The last argument with one of these PROPERTIES that is still in place, or NULL. */
struct arg *command_with(const struct command *command, unsigned properties);
enum choice { UNSAID, CHOSEN_ON, CHOSEN_OFF };
/* What the last -fNAME or -fno-NAME of this kind says. */
enum choice command_switch(const struct command *command, enum arg_kind kind);
/* The last option that matches one of the shell PATTERNS, or NULL. */
struct arg *command_find(const struct command *command, struct strs patterns);
bool command_has(const struct command *command, const char *option);
/* The rest of the last option that starts with PREFIX, or NULL. */
const char *command_joined(const struct command *command, const char *prefix);
/* The inputs that are C++ sources. */
struct args command_cxx_args(const struct command *command);
bool command_uses_new_driver(const struct command *command);
/* False for a probe and for the preprocessor. */
bool command_builds(const struct command *command);
bool command_links(const struct command *command);
/* Whether ocloc, ptxas and their like run: at a link, or in a compile without relocatable code. */
bool command_runs_backend(const struct command *command);
/* The inputs that it compiles. */
struct strs command_sources(const struct command *command);
/* The file that it writes, where that is one known file; else NULL. */
const char *command_output(const struct command *command);
/* The objects that a compile writes. */
struct strs command_objects(const struct command *command);
/* The depfile that it writes as a side effect, or NULL. */
const char *command_depfile(const struct command *command);

/* Puts WORDS, which may be none, in the place of ARG. */
void arg_replace(struct arg *arg, struct strs words);
/* The words that ARG now stands for. */
struct strs arg_words(const struct arg *arg);

#endif
