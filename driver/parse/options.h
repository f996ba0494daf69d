/* What the driver's option table says about one word. */
#ifndef PARSE_OPTIONS_H
#define PARSE_OPTIONS_H

#include <stdbool.h>

enum arg_kind {
    ARG_OTHER,
    ARG_INPUT,
    ARG_SETTING, /* ours: --sycl-cc-* */
    ARG_OUTPUT,
    ARG_LANGUAGE,
    ARG_PROBE,      /* answers a question and builds nothing */
    ARG_PREPROCESS, /* stops before compiling */
    ARG_COMPILE,    /* stops before linking */
    ARG_DEVICE_LINK,
    ARG_TARGETS,
    ARG_XS,           /* backend options for every SPIR-V target */
    ARG_BACKEND,      /* backend options for one target */
    ARG_TARGET_TOOL,  /* front-end or linker options for one target */
    ARG_OFFLOAD_ARCH, /* at the top level */
    ARG_SYCL_ONLY,    /* any other option that means nothing without -fsycl */
    ARG_LIBRARY,
    ARG_LIBRARY_DIR,
    ARG_LINKER,
    ARG_PREFIX,
    ARG_CONFIG,
    ARG_DEPFILE,
};

struct option_match {
    enum arg_kind kind;
    bool takes_next;    /* the next word is its value */
    const char *joined; /* the rest of the word after the option's name, or NULL */
};

struct option_match option_classify(const char *word);

#endif
