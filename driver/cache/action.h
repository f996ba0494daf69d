/* An action is a step as a value: its tool, its command and its inputs, and no name that differs
 * between two runs of it. Its serialised form is the key in a store, the request to another machine
 * and the reproducer of a failure. What else a result rests on is found by running it
 * (dependency.h). */
#ifndef CACHE_ACTION_H
#define CACHE_ACTION_H

#include "cache/placeholder.h"
#include "plan/step.h"

enum file_role {
    FILE_INPUT = 'i',
    FILE_OUTPUT = 'o',
    FILE_DEPFILE = 'd', /* an output in make's syntax */
    FILE_FOLDER = 'f',  /* in which the tool may make further outputs */
    FILE_LABEL = 'l',   /* a word that the result does not depend on */
};

struct action_file {
    enum file_role role;
    const char *suffix; /* by which a tool tells the kind of a file */
    const char *digest; /* of an input; else "" */
};

struct relocation;
struct sample;

struct action {
    const char *tool_name, *tool_digest;
    struct strs argv; /* with placeholders, and without the program */
    struct strs variables;
    struct strs context;                  /* what else counts, such as this machine's CPU */
    struct VEC(struct action_file) files; /* one for each file of the bindings */

    /* The rest belongs to this run, and is no part of the value. */
    struct bindings bindings;
    const char *program, *compiler_folder; /* the second may be NULL */
    const char *key;                       /* set by action_finish */
    const struct tool *backend;            /* NULL unless it is a backend step */
    struct strs changes;           /* that a script in front of that tool makes to the variables */
    struct strs env;               /* that we give that tool, on top of our environment */
    const struct sample *sample;   /* of that tool on this machine, or NULL */
    const char *behind_script;     /* the program that such a script becomes, or NULL */
    bool is_portable;              /* its command means the same on any machine */
    bool is_personal;              /* its result decides what we run, so a team's does not count */
    struct map facts;              /* circumstances that only some results depend on */
    const struct relocation *pass; /* NULL unless it is a pass */
    const char *copied_source;     /* the file of which a pass reads a copy, or NULL */
    const char *source_digest;     /* of a pass */
};

#define FACT_TERMINAL "the terminal"
#define FACT_PREFIX "the unique prefix"
#define FACT_OUTPUTS "the name of the output"
#define FACT_SAMPLE "what the tool makes of this machine"
#define FACT_SKIPPING "share-passes"
/* No result depends on this one: a depfile gets it when it is restored. */
#define FACT_DEPFILE_TARGET "the depfile's target"

struct action *action_new(const struct step *step);
/* Returns the placeholder of PATH. An input that lists temporary files brings those in too. */
const char *action_add_file(struct action *action, enum file_role role, const char *path);
/* NULL, or 0, if PATH is none of its files. */
const struct action_file *action_file_of(const struct action *action, const char *path);
enum file_role action_role_of(const struct action *action, const char *path);
/* As getenv, for its tool. */
const char *action_variable(const struct action *action, const char *name);
/* Whether the path in the variable NAME moves with the folder that holds it. */
bool variable_moves(const struct action *action, const char *name);
/* Sets the key. */
void action_finish(struct action *action);

struct strs action_serialise(const struct action *action);
/* The inverse, with no file bound; NULL if WORDS are anything else. */
struct action *action_parse(const struct strs *words);
/* Binds its inputs and outputs to names in FOLDER. Returns its arguments, after PROGRAM; none if it
 * has a label that is not bound. */
struct strs action_bind(struct action *action, const char *program, const char *folder);

/* The digest of a file. In a list of temporary files, their content counts in place of their names.
 * NULL if it cannot be read. */
const char *content_digest(const char *path);
/* Says that the temporary file PATH, which is complete, has DIGEST. */
void content_remember(const char *path, const char *digest);

#endif
