/* The catalogue of diagnostics, read from rule files. It lives in the arena. */
#ifndef EXPLAIN_RULES_H
#define EXPLAIN_RULES_H

#include "base/schema.h"

enum { DEFAULT_WITHIN = 5, MAX_WITHIN = 50 };

/* The rule that stands in when a backend step fails for no known cause. */
#define FALLBACK_CODE "backend-step-failed"

/* One way in which a rule shows in a log. */
struct match {
    const char *text, *pattern;
    struct strs near, unless, seen;
    size_t within;
    bool generic;                 /* an error code that has other causes too */
    struct table needs, excludes; /* `if` and `if-not`: a pattern, or NULL for any value, by fact */
};
struct matches VEC(const struct match);

extern const struct schema match_schema;

struct rule {
    const char *code, *summary, *cause, *explain, *evidence;
    struct strs fixes, hides, not_with;
    const char *decide; /* the command that tells it from the other causes of its message */
    bool narrow;        /* after a failed step, experiments may tell more */
    bool last_resort;   /* shown only when no other error is found */
    struct matches matches;
    enum severity severity;
    size_t rank;
};

struct catalogue {
    struct VEC(const struct rule) rules;
    struct map by_code;
};

/* The rules in FOLDERS, then the shipped ones; the first with a code wins. A faulty rule or file
 * is left out, and described in PROBLEMS. */
struct catalogue *catalogue_load(struct strs folders, struct diags *problems);
/* The codes, sorted. */
struct strs catalogue_codes(const struct catalogue *catalogue);
const char *severity_name(enum severity severity);

#endif
