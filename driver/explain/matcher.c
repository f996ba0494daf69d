#include "explain/matcher.h"

#include "base/regex.h"

enum {
    WINDOW_BYTES = 16 << 10, /* on each side, however long the lines are */
    LOOK_AHEAD_BYTES = 8 << 10,
    MAX_SUBJECTS = 12,
    QUOTE_BEFORE = 120,
    QUOTE_BYTES = 320
};

/* Our advice quotes the messages that it is about, which must not count as new failures. */
static const char own_report[] = "sycl-cc: (?:error|warning|note): .*\\[[a-z0-9-]+\\]\\s*$|"
                                 "(?:^|\\s) (?:why|fix|or|more|reproduce): ";

/* A `near` or `unless` pattern. Offsets are in the whole log. */
struct condition {
    struct regex *regex;
    uint64_t missed_until; /* the end of the last window that lacked it */
    uint64_t absent_until; /* no window that ends by here has it */
    uint64_t looked_until;
};

static struct regex *compile(struct matcher *matcher, const char *pattern)
{
    const char *error;
    struct regex *regex = regex_compile(pattern, &error);
    matcher->retired |= !regex;
    return regex;
}

static struct vec compile_conditions(struct matcher *matcher, const struct vec *patterns)
{
    struct vec conditions = {0};
    STR_EACH (pattern, patterns) {
        struct condition *condition = NEW(struct condition);
        condition->regex = compile(matcher, pattern);
        vec_push(&conditions, condition);
    }
    return conditions;
}

static bool search(struct regex *regex, const struct block *block, struct span span)
{
    return regex_search(regex, block->text.data + span.from, span.to - span.from);
}

bool matcher_fits_line(struct matcher *matcher, const struct place *place)
{
    if (!matcher->compiled) {
        matcher->compiled = true;
        if (matcher->match->pattern)
            matcher->pattern = compile(matcher, matcher->match->pattern);
        matcher->near = compile_conditions(matcher, &matcher->match->near);
        matcher->unless = compile_conditions(matcher, &matcher->match->unless);
    }
    return !matcher->retired &&
           (!matcher->pattern || search(matcher->pattern, place->block, place->span));
}

static struct span window_around(const struct place *place, size_t within)
{
    const struct block *block = place->block;
    size_t last =
        place->line + within < block->line_count ? place->line + within : block->line_count - 1;
    struct span window = {block->starts[place->line > within ? place->line - within : 0],
                          block->starts[last + 1] - 1};
    if (place->at - window.from > WINDOW_BYTES)
        window.from = place->at - WINDOW_BYTES;
    if (window.to - place->at > WINDOW_BYTES)
        window.to = place->at + WINDOW_BYTES;
    return window;
}

/* Where hits are dense their windows overlap, and one longer search rules out many of them. */
static void look_ahead(struct condition *condition, const struct block *block, struct span window)
{
    size_t room = block->text.size - window.to;
    window.to += room < LOOK_AHEAD_BYTES ? room : LOOK_AHEAD_BYTES;
    condition->looked_until = block->offset + window.to;
    if (!search(condition->regex, block, window))
        condition->absent_until = condition->looked_until;
}

static bool holds(struct condition *condition, const struct block *block, struct span window)
{
    uint64_t from = block->offset + window.from, to = block->offset + window.to;
    if (to <= condition->absent_until)
        return false;
    if (search(condition->regex, block, window))
        return true;
    if (from <= condition->missed_until && to > condition->looked_until)
        look_ahead(condition, block, window);
    condition->missed_until = to;
    return false;
}

static const char *quote(const struct place *place)
{
    struct span span = place->span;
    bool cut_start = span.to - span.from > QUOTE_BYTES && place->at - span.from > QUOTE_BEFORE;
    span.from = cut_start ? place->at - QUOTE_BEFORE : span.from;
    bool cut_end = span.to - span.from > QUOTE_BYTES;
    const char *text =
        mem_copy(place->block->text.data + span.from, cut_end ? QUOTE_BYTES : span.to - span.from);
    return str_format("%s%s%s", cut_start ? "..." : "", str_trim(text), cut_end ? "..." : "");
}

static struct sighting *sight(const struct matcher *matcher, const struct place *place,
                              struct span window)
{
    static const char *const subjects[] = {"code",     "symbol", "kernel",
                                           "function", "header", "option"};
    struct sighting *sighting = NEW(struct sighting);
    const char *text = place->block->text.data;
    sighting->line = place->block->lines_before + place->line + 1;
    sighting->text = quote(place);
    VEC_EACH (const struct condition, condition, &matcher->near)
        regex_captures(condition->regex, text + window.from, &sighting->captures);
    if (matcher->pattern)
        regex_captures(matcher->pattern, text + place->span.from, &sighting->captures);
    for (size_t i = 0; i < COUNT(subjects) && !sighting->subject; i++)
        sighting->subject = map_get(&sighting->captures, subjects[i]);
    return sighting;
}

static void record(struct matcher *matcher, const struct place *place, struct span window)
{
    const void *mark = mem_mark();
    struct sighting *sighting = sight(matcher, place, window);
    VEC_EACH (const struct sighting, earlier, &matcher->sightings) {
        if (str_equal(earlier->subject, sighting->subject)) {
            mem_rewind(mark);
            return;
        }
    }
    vec_push(&matcher->sightings, sighting);
    matcher->retired |= !sighting->subject || matcher->sightings.count == MAX_SUBJECTS;
}

bool matcher_ruled_out(const struct matcher *matcher, const struct place *place)
{
    if (!matcher->lacking_until && !matcher->barred_until)
        return false;
    struct span window = window_around(place, matcher->match->within);
    return place->block->offset + window.to <= matcher->lacking_until ||
           place->block->offset + window.from < matcher->barred_until;
}

static bool context_agrees(struct matcher *matcher, const struct place *place, struct span window)
{
    const struct block *block = place->block;
    VEC_EACH (struct condition, condition, &matcher->near) {
        if (!holds(condition, block, window)) {
            matcher->lacking_until = condition->absent_until;
            return false;
        }
    }
    VEC_EACH (struct condition, condition, &matcher->unless) {
        if (holds(condition, block, window)) {
            /* What lies from this line on is in the windows of the next lines too. */
            if (search(condition->regex, block, (struct span){place->span.from, window.to}))
                matcher->barred_until = block->offset + place->span.from + 1;
            return false;
        }
    }
    return true;
}

void matcher_try_context(struct matcher *matcher, const struct place *place)
{
    struct span window = window_around(place, matcher->match->within);
    if (!context_agrees(matcher, place, window))
        return;
    if (matcher->rule && !matcher->own_report)
        matcher->own_report = compile(matcher, own_report);
    if (matcher->rule && search(matcher->own_report, place->block, place->span))
        return;
    record(matcher, place, window);
}
