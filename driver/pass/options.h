/* The arguments of a device pass: whether we know all that they do. */
#ifndef PASS_OPTIONS_H
#define PASS_OPTIONS_H

#include "plan/step.h"

/* Whether PASS turns one C++ source into a temporary module, and writes nothing else but the
 * integration header, the footer and a depfile. */
bool pass_is_ordinary(const struct step *pass);

/* The options of an ordinary PASS that configs/passes.yaml does not list. */
struct strs pass_unknown_options(const struct step *pass);

/* Whether PASS is ordinary, and for one of the triples that can share. */
bool pass_can_share(const struct step *pass);
/* Whether two such passes differ in nothing but the triple, macros and outputs. */
bool passes_alike(const struct step *a, const struct step *b);

/* Runs only the preprocessor of PASS, into the files TEXT and DEPFILE. The integration header and
 * footer, which a host pass reads, are taken from the file EMPTY. */
struct strs pass_scan_argv(const struct step *pass, const char *text, const char *depfile,
                           const char *empty);

/* Runs PASS with the file EMPTY in the place of its source, and leaves its depfile alone. */
struct strs pass_empty_argv(const struct step *pass, const char *empty);

#endif
