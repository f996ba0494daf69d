#include "explain/matcher.h"

#include "base/regex.h"
#include "explain/speech.h"

enum {
    WINDOW_BYTES = 16 << 10, /* on each side, however long the lines are */

    MAX_SUBJECTS = 12,
    QUOTE_BEFORE = 120,
    QUOTE_BYTES = 320
};

/* Our advice quotes the messages that it is about, which must not count as new failures. */
static const char own_report[] = "sycl-cc: (?:error|warning|note): .*\\[[a-z0-9-]+\\]\\s*$|"
                                 "(?:^|\\s) (?:why|fix|or|more|reproduce): ";

static struct regex *compile(struct matcher *matcher, const char *pattern)
{
    const char *error;
    struct regex *regex = regex_compile(pattern, &error);
    matcher->retired |= !regex;
    return regex;
}

static struct regexes compile_conditions(struct matcher *matcher, const struct strs *patterns)
{
    struct regexes conditions = {0};
    STR_EACH (pattern, patterns)
        vec_push(&conditions, compile(matcher, pattern));
    return conditions;
}

static bool search(struct regex *regex, const struct block *block, struct span span)
{
    return regex_search(regex, block->text.data + span.from, span.to - span.from);
}

static bool fits_line(struct matcher *matcher, const struct hit *hit)
{
    if (!matcher->compiled) {
        matcher->compiled = true;
        if (matcher->match->pattern)
            matcher->pattern = compile(matcher, matcher->match->pattern);
        matcher->near = compile_conditions(matcher, &matcher->match->near);
        matcher->unless = compile_conditions(matcher, &matcher->match->unless);
    }
    return !matcher->retired &&
           (!matcher->pattern || search(matcher->pattern, hit->block, hit->span));
}

static struct span window_around(const struct hit *hit, size_t within)
{
    const struct block *block = hit->block;
    size_t last =
        hit->line + within < block->line_count ? hit->line + within : block->line_count - 1;
    struct span window = {block->starts[hit->line > within ? hit->line - within : 0],
                          block->starts[last + 1] - 1};
    if (hit->at - window.from > WINDOW_BYTES)
        window.from = hit->at - WINDOW_BYTES;
    if (window.to - hit->at > WINDOW_BYTES)
        window.to = hit->at + WINDOW_BYTES;
    return window;
}

static const char *quote(const struct hit *hit)
{
    struct span span = hit->span;
    bool cut_start = span.to - span.from > QUOTE_BYTES && hit->at - span.from > QUOTE_BEFORE;
    span.from = cut_start ? hit->at - QUOTE_BEFORE : span.from;
    bool cut_end = span.to - span.from > QUOTE_BYTES;
    const char *text =
        mem_copy(hit->block->text.data + span.from, cut_end ? QUOTE_BYTES : span.to - span.from);
    return str_format("%s%s%s", cut_start ? "..." : "", str_trim(text), cut_end ? "..." : "");
}

static struct sighting *sight(const struct matcher *matcher, const struct hit *hit,
                              struct span window)
{
    static const char *const subjects[] = {"code",   "symbol", "kernel", "function", "header",
                                           "option", "value",  "api",    "standard"};
    struct sighting *sighting = NEW(struct sighting);
    const char *text = hit->block->text.data;
    sighting->line = hit->block->lines_before + hit->line + 1;
    sighting->text = quote(hit);
    sighting->is_generic = matcher->match->generic;
    VEC_EACH (const struct regex, near, &matcher->near)
        regex_captures(near, text + window.from, &sighting->captures);
    if (matcher->pattern)
        regex_captures(matcher->pattern, text + hit->span.from, &sighting->captures);
    if (matcher->rule)
        speech_read(hit, &sighting->captures);
    for (size_t i = 0; i < COUNT(subjects) && !sighting->subject; i++)
        sighting->subject = map_get(&sighting->captures, subjects[i]);
    return sighting;
}

static void record(struct matcher *matcher, const struct hit *hit, struct span window)
{
    const void *mark = mem_mark();
    struct sighting *sighting = sight(matcher, hit, window);
    bool wanted = evidence_agrees(matcher->match, &sighting->captures, &speech_facts);
    VEC_EACH (const struct sighting, earlier, &matcher->sightings)
        wanted &= !str_equal(earlier->subject, sighting->subject);
    if (!wanted) {
        mem_rewind(mark);
        return;
    }
    vec_push(&matcher->sightings, sighting);
    matcher->retired |= !sighting->subject || matcher->sightings.count == MAX_SUBJECTS;
}

static bool context_agrees(const struct matcher *matcher, const struct block *block,
                           struct span window)
{
    VEC_EACH (struct regex, near, &matcher->near)
        if (!search(near, block, window))
            return false;
    VEC_EACH (struct regex, unless, &matcher->unless)
        if (search(unless, block, window))
            return false;
    return true;
}

void matcher_try(struct matcher *matcher, const struct hit *hit)
{
    struct span window = window_around(hit, matcher->match->within);
    if (!fits_line(matcher, hit) || !context_agrees(matcher, hit->block, window))
        return;
    bool is_ours = !matcher->rule && !matcher->fact;
    if (!is_ours && !matcher->own_report)
        matcher->own_report = compile(matcher, own_report);
    if ((!is_ours && search(matcher->own_report, hit->block, hit->span)) ||
        (matcher->rule && speech_is_echo(hit)))
        return;
    record(matcher, hit, window);
}
