/* A step is one run of one tool. It has the same form whether it came from a plan, a loop, a list
 * of devices or a stand-in's arguments. */
#ifndef PLAN_STEP_H
#define PLAN_STEP_H

#include "config/tool.h"

enum step_kind {
    STEP_DEVICE_PASS,
    STEP_HOST_PASS,
    STEP_LOOP, /* llvm-foreach: its tool is the one that it runs for each image */
    STEP_BACKEND,
    STEP_LINK,
    STEP_OTHER,
    STEP_WHOLE_CALL, /* the compiler runs its own plan, so we see no single steps */
    STEP_KIND_COUNT
};

/* Why a step runs. */
enum step_role {
    ROLE_BUILD,     /* it is the compiler's own */
    ROLE_AHEAD,     /* such a step, run early so that its result is there when its turn comes */
    ROLE_SCAN,      /* it tells us about a pass; it may come from the cache, but is not stored */
    ROLE_KEPT_SCAN, /* the same, and stored */
    ROLE_QUERY,     /* it asks the driver something, and the answer is cached */
    ROLE_HELPER,    /* any other of our own; never cached */
};

struct steps VEC(struct step);

/* The passes over one source. */
struct passes {
    struct steps device;
    struct step *host; /* the one that reads their integration header, or NULL */
    /* The option with their unique prefix: ours, while that lacks their text, and the driver's. */
    const char *prefix, *random_prefix;
    bool wants_text;      /* the prefix must get the text before a pass runs */
    bool has_text_prefix; /* it has got it */
    struct guess *guess;  /* at their integration header, once the host pass has started early */
    struct steps holders; /* of such a prefix */
};

/* One version of a path. plan_connect fills in the writer and the readers. */
struct file {
    const char *path;
    bool temporary;    /* the driver made the name up */
    bool from_driver;  /* a linker script that the driver writes itself */
    bool starts_empty; /* it is read before any step writes it, as the driver means it to be */
    struct step *writer;
    struct steps readers;
};

/* Where a step names a file: OFFSET bytes into the word at index WORD. */
struct place {
    struct file *file;
    size_t word, offset;
};
struct places VEC(struct place);

struct step {
    enum step_kind kind;
    enum step_role role;
    const struct tool *tool;
    const char *triple, *device; /* NULL for the host, and where the step does not say */
    const char *source;          /* of a pass, as the command names it; or NULL */
    struct strs argv;
    size_t tool_at; /* where the tool's command starts in ARGV: 0 unless it is a loop */
    struct places inputs, outputs;
    struct strs env;                          /* changes to our environment */
    const char *working_folder, *temp_folder; /* NULL: ours */
    unsigned timeout_ms;                      /* 0: none */
    bool reads_stdin;                         /* although it is no step of the build */

    const char *answer_sign;  /* of a query: words by which status 1 is an answer too; or NULL */
    struct job *job;          /* once it has been given to a scheduler */
    const char *failed_on;    /* the node on which it has failed, or NULL */
    struct open_probe *probe; /* the one that it runs, or NULL */
    struct scan *scan;        /* of a pass, once somebody has asked for it */

    size_t index;            /* from here on, only for a step of a plan */
    struct steps earlier;    /* those that it waits for */
    uint64_t priority;       /* the work that lies behind it */
    const char *module_name; /* to record in place of a source whose folder is mapped; or NULL */
    const char *origin; /* in a plan without a link: the source whose passes lead to it; or NULL */
    struct passes *passes;         /* of which it is one, or NULL */
    struct depfile_parts *depfile; /* to which it contributes, or NULL */
};

/* ARGV is copied. Without a TOOL it is looked up by the program's name; an unknown one gets an
 * entry with nothing but that name. The inputs are the paths that start with TEMP_PREFIX, which may
 * be NULL, and the other regular files that ARGV names. */
struct step *step_new(struct strs argv, const struct tool *tool, const char *temp_prefix);
/* A step with other arguments for the tool and the target of STEP. Its inputs must exist. */
struct step *step_derive(const struct step *step, struct strs argv);
/* Adds PATH, which is a whole word of STEP, to its inputs or its outputs. */
void step_add_file(const struct step *step, struct places *places, const char *path);
/* Puts PATH in the PLACE of one of STEP's files. */
void step_rename(struct step *step, struct place *place, const char *path);
/* Puts OPTIONS after those of a pass. */
void step_add_options(struct step *step, struct strs options);

/* The output that one of OPTIONS names, or NULL. */
struct place *step_output_of(const struct step *step, struct strs options);
/* Whether it is clang's own front end or code generator, as against its driver. */
bool step_is_cc1(const struct step *step);
/* Whether it compiles a source, for the host or for a device. */
bool step_is_pass(const struct step *step);
/* Whether it does work of the compiler's, as against ours. */
bool step_is_built(const struct step *step);
/* For messages: its tool, or which pass over which source it is. */
const char *step_title(const struct step *step);
const char *step_kind_name(enum step_kind kind);

#endif
