#include "explain/literals.h"

enum { QUAD = sizeof(uint32_t), FILTER_BITS = 15, CHAIN_BITS = 11 };

struct literals {
    struct map by_text;
    bool filter[1 << FILTER_BITS]; /* small enough for the first-level cache */
    struct literal *chains[1 << CHAIN_BITS];
};

static uint32_t quad_at(const char *text)
{
    uint32_t quad;
    memcpy(&quad, text, QUAD);
    return quad;
}

static size_t slot(uint32_t quad, unsigned bits)
{
    return quad * UINT32_C(0x9e3779b1) >> (32 - bits);
}

/* Lower for four bytes that logs hold less often and that fewer other literals are filed under. */
static size_t anchor_cost(const struct literals *literals, const char *text)
{
    static const char rare_to_common[] = "vkwybgfhm-dpuc/lsnairote ";
    size_t cost = 0;
    for (size_t i = 0; i < QUAD; i++) {
        const char *place = strchr(rare_to_common, text[i]);
        cost += place ? (size_t)(place - rare_to_common) : 0;
    }
    const struct literal *other = literals->chains[slot(quad_at(text), CHAIN_BITS)];
    for (; other; other = other->next)
        cost += sizeof rare_to_common;
    return cost;
}

struct literals *literals_new(void)
{
    return NEW(struct literals);
}

struct literal *literals_add(struct literals *literals, const char *text)
{
    struct literal *literal = map_get(&literals->by_text, text);
    if (literal)
        return literal;
    literal = NEW(struct literal);
    *literal = (struct literal){.text = text, .size = strlen(text)};
    for (size_t at = 0, least = SIZE_MAX; at + QUAD <= literal->size; at++) {
        size_t cost = anchor_cost(literals, text + at);
        if (cost < least) {
            least = cost;
            literal->anchor = at;
        }
    }
    literal->quad = quad_at(text + literal->anchor);
    struct literal **chain = &literals->chains[slot(literal->quad, CHAIN_BITS)];
    literal->next = *chain;
    *chain = literal;
    literals->filter[slot(literal->quad, FILTER_BITS)] = true;
    map_put(&literals->by_text, text, literal);
    return literal;
}

static bool occurs(const struct literal *literal, struct buf text, size_t anchor_at)
{
    size_t start = anchor_at - literal->anchor;
    return anchor_at >= literal->anchor && start + literal->size <= text.size &&
           text.data[start] == literal->text[0] &&
           memcmp(text.data + start, literal->text, literal->size) == 0;
}

void literals_search(struct literals *literals, struct buf text, size_t from, size_t to,
                     literal_visitor *visit, void *context)
{
    if (text.size < QUAD)
        return;
    size_t end = to < text.size - QUAD + 1 ? to : text.size - QUAD + 1;
    for (size_t at = from; at < end; at++) {
        uint32_t quad = quad_at(text.data + at);
        if (!literals->filter[slot(quad, FILTER_BITS)])
            continue;
        for (struct literal **link = &literals->chains[slot(quad, CHAIN_BITS)]; *link;) {
            struct literal *literal = *link;
            bool hit = literal->quad == quad && occurs(literal, text, at);
            literal->found |= hit;
            if (hit && !visit(literal, at - literal->anchor, context))
                *link = literal->next;
            else
                link = &literal->next;
        }
    }
}
