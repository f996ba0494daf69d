/* A command of clang's front end, `clang -cc1 OPTION... -x LANGUAGE SOURCE`, parsed. */
#ifndef PARSE_CC1_H
#define PARSE_CC1_H

#include "base/str.h"

#define DEPFILE_OPTION "-dependency-file"
#define HEADER_OPTION "-fsycl-int-header="
#define FOOTER_OPTION "-fsycl-int-footer="
#define PREFIX_OPTION "-fsycl-unique-prefix="
#define DEBUG_OPTION "-debug-info-kind="
#define IGNORE_LIST_OPTION "-fsanitize-system-ignorelist="
#define DEBUG_MAP_OPTION "-fdebug-prefix-map="
#define MACRO_MAP_OPTION "-fmacro-prefix-map="

/* A property says what is allowed, so an option that lacks one costs only time. The exception is
 * CC1_PLACES, which a pathless option must have where it applies. */
enum cc1_property {
    CC1_ALIKE = 1 << 0,    /* it affects the targets alike, and writes no file of its own */
    CC1_PATHLESS = 1 << 1, /* it does not make the result depend on the path of any file */
    CC1_PATH = 1 << 2,     /* its value is a file or a folder to read from, or a map from one */
    CC1_OUTPUT = 1 << 3,   /* its value is a file that is written */
    CC1_STYLE = 1 << 4,    /* it only changes how messages look */
    CC1_SIZELESS = 1 << 5, /* it is pathless, and does not show the source's size either */
    CC1_PLACES = 1 << 6,   /* it has the code carry its places in the source, as -g does */
};

struct cc1_option {
    const char *name;    /* up to and with an =; the whole word if the option is unknown */
    const char *value;   /* "" if it has none */
    unsigned properties; /* 0 if it is unknown */
    size_t first, last;  /* its words in argv */
};

struct cc1 {
    struct VEC(const struct cc1_option) options;
    const char *language, *source; /* NULL if the command does not end in them */
    size_t options_end, source_at; /* in argv */
};

struct cc1 cc1_parse(const struct strs *argv);
/* The value of the last option with this NAME, or NULL. */
const char *cc1_value(const struct cc1 *command, const char *name);
struct strs cc1_values(const struct cc1 *command, const char *name);
bool cc1_has(const struct cc1 *command, enum cc1_property property);
/* The options of COMMAND that lack PROPERTY, as they are spelt. */
struct strs cc1_lacking(const struct cc1 *command, enum cc1_property property);
/* The names of all options that name an output, for option_take. */
struct strs cc1_output_options(void);

#endif
