/* A command on its way from what the user typed to what the compiler gets. */
#ifndef RESOLVE_REQUEST_H
#define RESOLVE_REQUEST_H

#include "config/profile.h"
#include "parse/command.h"
#include "toolchain/compiler.h"

struct request {
    const struct settings *settings;
    const struct compiler *compiler;
    struct command *command;       /* edited in place; holds the compiler's hidden options too */
    const struct profile *profile; /* NULL for a command that is neither SYCL nor gets its flags */
    struct targets targets;        /* none: the compiler's default */
    bool chosen;                   /* the command or a profile has chosen the targets */
    bool own_targets;              /* they are the command's */
    struct targets wanted;         /* those that each kernel should get: none when nobody chose */
    struct strs added;             /* options that checks and repairs add */
    struct strs left_out;          /* the words of the targets that an exception has narrowed */
    const char *state;             /* of the build folder (build_state.h), or NULL */
    bool asked_by_cache;           /* see modes/front_cache.h, for this and the next */
    const char *cache_guard;
    struct diags *diags;
};

/* Parses WORDS with the options that the compiler would add from its .cfg file and variables. */
struct command *request_parse(struct strs words, const struct compiler *compiler,
                              struct diags *diags);

/* Chooses the targets: the command's own, else the profile's. */
void select_targets(struct request *request);
/* For a command without SYCL: adds those flags of the profile that do not need it, so that plain
 * and SYCL sources see their headers alike. */
void select_plain_flags(struct request *request);
bool source_is_excepted(const struct request *request, const char *source);
/* Narrows the chosen targets for a compile of SOURCE alone. */
void apply_exceptions(struct request *request, const char *source);
/* A backend option that names no target chooses only if it names a device. */
bool command_chooses_targets(const struct command *command);
/* Gives each backend option that names no target to those of the request's targets that understand
 * it. */
void route_bare_options(struct request *request);
/* For a link where nobody chose: takes TARGETS, which are those of its inputs. */
void select_inferred(struct request *request, struct targets targets);
/* For targets chosen elsewhere: devices in the command's -Xsycl-target-backend=T still count. */
void read_own_devices(struct request *request);
/* Reads the command's own choice, mending spellings that the compiler would reject or misread. */
void read_own_targets(struct request *request);
/* Takes the command's own choice out, keeping backend options for families among TARGETS. */
void remove_own_targets(struct request *request, const struct targets *targets);
/* The targets for this machine's GPUs; none when it has none. */
struct targets detect_targets(const struct settings *settings, const char *origin);

/* Rewrites icpx's own options for a compiler that lacks them. */
void translate_options(struct request *request);

/* Gives the host pass alone those hardening options that a device pass would refuse. */
void keep_hardening_on_host(struct request *request);

/* What advice about REQUEST must agree with: the compiler's release, and who chooses the targets.
 */
struct map request_facts(const struct request *request);
/* Gives those facts to each of DIAGS. */
void request_add_facts(const struct request *request, const struct diags *diags);

enum verdict { REPAIRED, REPORTED };
/* For a fault with a cure that leaves the program the same. With `repair` on, says so under
 * `verbose`, and the caller applies the cure; with it off, appends an error. */
enum verdict repair_or_report(struct request *request, const char *code, const char *fault,
                              const char *cure);

/* The arguments for a SYCL command, without the compiler. */
struct strs emit_sycl(const struct request *request);
/* The arguments for any other command. */
struct strs emit_plain(const struct request *request);
/* Where hidden options were edited, emit_* has spelt all of them out: this stops the compiler
 * from reading them again, by changing our environment. */
void emit_hide_originals(const struct request *request);

#endif
