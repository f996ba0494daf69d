/* An entry of `exceptions`, in a profile or a settings file: sources that are left out of targets.
 */
#ifndef CONFIG_EXCEPTION_H
#define CONFIG_EXCEPTION_H

#include "config/target.h"

struct exception {
    const struct yaml *sources; /* patterns, relative to the file of this node */
    const struct yaml *without; /* profiles, targets or devices */
    struct targets left_out;    /* what those stand for; set by the profile */
};
struct exceptions VEC(struct exception);

/* Appends the entries of NODE, which may be NULL. Mistakes go to DIAGS. */
void exceptions_read(struct exceptions *exceptions, const struct yaml *node, struct diags *diags);
bool exception_covers(const struct exception *exception, const char *source);

#endif
