/* The catalogue of diagnostics, read from rule files. It lives in the arena. */
#ifndef EXPLAIN_RULES_H
#define EXPLAIN_RULES_H

#include "base/yaml.h"

enum { SHORTEST_LITERAL = 4, DEFAULT_WITHIN = 5, MAX_WITHIN = 50 };

/* The rule that stands in when a backend step fails for no known cause. */
#define FALLBACK_CODE "backend-step-failed"

/* One way in which a rule shows in a log. */
struct match {
    const char *text, *pattern;
    struct vec near, unless, seen;
    size_t within;
};

struct rule {
    const char *code, *summary, *cause, *explain, *evidence;
    struct vec fixes, hides, not_with;
    struct vec matches; /* of struct match */
    enum severity severity;
    size_t rank;
};

struct catalogue {
    struct vec rules; /* of struct rule */
    struct map by_code;
};

/* The rules in FOLDERS, then the shipped ones; the first with a code wins. A faulty rule or file
 * is left out, and described in PROBLEMS. */
struct catalogue *catalogue_load(struct vec folders, struct vec *problems);
/* The codes, sorted. */
struct vec catalogue_codes(const struct catalogue *catalogue);
const char *severity_name(enum severity severity);

#endif
