/* Searches text for hundreds of literals at once, by a hash of four bytes of each. */
#ifndef EXPLAIN_LITERALS_H
#define EXPLAIN_LITERALS_H

#include "base/map.h"
#include "base/str.h"

struct literal {
    const char *text;
    size_t size;
    bool found;
    void *owner; /* the caller's */
    size_t anchor;
    uint32_t quad; /* the four bytes at ANCHOR */
    struct literal *next;
};

struct literals;

struct literals *literals_new(void);
/* The one entry for TEXT, which is borrowed and has at least four bytes. */
struct literal *literals_add(struct literals *literals, const char *text);

/* Returns false when it has no further use for LITERAL, which starts at offset AT. */
typedef bool literal_visitor(struct literal *literal, size_t at, void *context);

/* Visits the literals in TEXT whose anchor starts between FROM and TO, so that searches of
 * adjoining ranges meet each occurrence once. */
void literals_search(struct literals *literals, struct buf text, size_t from, size_t to,
                     literal_visitor *visit, void *context);

#endif
