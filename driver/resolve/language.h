/* Which driver a command needs, and how C is kept away from -fsycl. */
#ifndef RESOLVE_LANGUAGE_H
#define RESOLVE_LANGUAGE_H

#include "parse/command.h"

/* For a C++ driver, counts as C++ the files that the command clearly means that way. */
void language_as_cxx_driver(struct command *command);
/* Whether the command's last -std names a C++ that is too old for SYCL. */
bool language_predates_sycl(const struct command *command);
/* Takes out every option that only makes sense with -fsycl. */
void language_drop_sycl(struct command *command);
/* The arguments that compile the one plain SOURCE of a mixed command on its own, into OBJECT if
 * that is not NULL. */
struct strs language_compile_alone(const struct command *command, const struct arg *source,
                                   const char *object);
/* Takes SOURCE out of the command, leaving OBJECT in its place if that is not NULL. */
void language_replace_source(struct command *command, struct arg *source, const char *object);

/* Whether ARG would be an error or unused without -fsycl. */
bool language_is_for_sycl(const struct arg *arg);
bool language_has_sycl_options(const struct command *command);
/* The options of COMMAND that bear on how a C++ source reads without SYCL, and then SOURCE unless
 * that is NULL. */
struct strs language_preprocess_alone(const struct command *command, const struct arg *source);

#endif
