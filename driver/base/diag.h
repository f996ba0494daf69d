/* Diagnostics as values. Modules append them to a vector; the top level prints them with the
 * advice of the rule that has the same code (explain/report.h) and picks the exit status. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include "base/map.h"
#include "base/str.h"

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

struct detail {
    const char *label, *text;
};

struct diag {
    enum severity severity;
    const char *code;
    const char *headline; /* NULL: the rule's summary */
    struct VEC(struct detail) details;
    const char *cure;    /* a fix that was seen to work, which goes before the rule's; or NULL */
    struct map values;   /* for the rule's templates */
    bool is_uncertain;   /* the evidence allows other causes */
    bool unknown_device; /* the tools work, but not for the device that it names */
};
struct diags VEC(struct diag);

/* Appends an error to DIAGS. */
struct diag *diag_error(struct diags *diags, const char *code, const char *format, ...) PRINTF(3);
void diag_detail(struct diag *diag, const char *label, const char *format, ...) PRINTF(3);
/* The first error, or NULL. */
struct diag *diags_failed(const struct diags *diags);

/* Shows a decision on stderr when the `verbose` setting is on. */
void trace(const char *format, ...) PRINTF(1);
void trace_enable(bool enabled);
bool trace_enabled(void);

#endif
