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

struct steps VEC(struct step);

/* The passes over one source. */
struct passes {
    struct steps device;
    struct step *host; /* the one that reads their integration header, or NULL */
    /* The option with their unique prefix: ours, while that lacks their text, and the driver's. */
    const char *prefix, *random_prefix;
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
    const struct tool *tool;
    const char *triple, *device; /* NULL for the host, and where the step does not say */
    const char *source;          /* of a pass, as the command names it; or NULL */
    struct strs argv;
    size_t tool_at; /* where the tool's command starts in ARGV: 0 unless it is a loop */
    struct places inputs, outputs;

    size_t index;            /* from here on, only for a step of a plan */
    struct steps earlier;    /* those that it waits for */
    uint64_t priority;       /* the work that lies behind it */
    const char *module_name; /* to record in place of a source whose folder is mapped; or NULL */
    struct passes *passes;   /* of which it is one, or NULL */
    struct depfile_parts *depfile; /* to which it contributes, or NULL */
};

/* ARGV is copied. Without a TOOL it is looked up by the program's name; an unknown one gets an
 * entry with nothing but that name. The inputs are the paths that start with TEMP_PREFIX, which may
 * be NULL, and the other regular files that ARGV names. */
struct step *step_new(struct strs argv, const struct tool *tool, const char *temp_prefix);
/* A step with other arguments for the tool and the target of STEP. Its inputs must exist. */
struct step *step_derive(const struct step *step, struct strs argv);
/* Puts PATH in the PLACE of one of STEP's files. */
void step_rename(struct step *step, struct place *place, const char *path);
/* Puts OPTIONS before the last three words of a pass, which are `-x LANGUAGE SOURCE`. */
void step_add_options(struct step *step, struct strs options);

/* The output that one of OPTIONS names, or NULL. */
struct place *step_output_of(const struct step *step, struct strs options);
/* Whether it is clang's own front end or code generator, as against its driver. */
bool step_is_cc1(const struct step *step);
/* Whether it compiles a source, for the host or for a device. */
bool step_is_pass(const struct step *step);
const char *step_kind_name(enum step_kind kind);

#endif
