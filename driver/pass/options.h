/* The commands that are made of a pass's, and what its options allow. */
#ifndef PASS_OPTIONS_H
#define PASS_OPTIONS_H

#include "plan/step.h"

/* The triples that can share a pass, since the self-test compares them; and as -fsycl-targets=...
 */
extern const struct strs alike_triples;
const char *alike_targets_option(void);

/* Whether PASS turns one C++ source into a temporary module, and writes nothing else but the
 * integration header, the footer and a depfile. */
bool pass_is_ordinary(const struct step *pass);
/* The options of an ordinary PASS that are not known to affect the targets alike. */
struct strs pass_unknown_options(const struct step *pass);
/* Whether PASS is ordinary, and for one of the triples that can share. */
bool pass_can_share(const struct step *pass);
/* Whether two such passes differ in nothing but the triple, macros and outputs. */
bool passes_alike(const struct step *a, const struct step *b);

/* A copy of PASS that writes to the files OUTPUT and DEPFILE. The integration header and footer,
 * which a host pass reads, are taken from the file EMPTY. */
struct step *pass_redirected(const struct step *pass, const char *output, const char *depfile,
                             const char *empty);
/* The arguments of PASS, with new temporary files for its outputs. */
struct strs pass_argv_apart(const struct step *pass);
/* A copy of PASS with MACROS in the place of its own, and with new temporary outputs. */
struct step *pass_with_macros(const struct step *pass, const struct strs *macros);
/* Runs PASS with the file EMPTY in the place of its source, and leaves its depfile alone. */
struct strs pass_empty_argv(const struct step *pass, const char *empty);

#endif
