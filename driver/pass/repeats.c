#include "pass/repeats.h"

#include "base/regex.h"

#define COLOUR "(?:\\x1b\\[[0-9;]*m)*"
#define INCLUDE_LINE "^" COLOUR "In (?:file included|module) .*\\n"
#define FIRST_LINE                                                                                 \
    "^\\S.*?: " COLOUR "(?:warning|error|fatal error|remark): .*\\n|^" COLOUR                      \
    "(?:warning|error): .*\\n"
#define COUNT_LINE "^" COLOUR "\\d+ (?:warning|error)s? (?:and \\d+ errors? )?generated.*\\n"

/* A diagnostic with the include lines before it, and its notes after it. */
struct block {
    struct buf includes, body;
};
struct blocks VEC(struct block);

static struct blocks read_blocks(const char *messages)
{
    const char *error;
    struct regex *include = regex_compile(INCLUDE_LINE, &error),
                 *first = regex_compile(FIRST_LINE "|" COUNT_LINE, &error);
    struct blocks blocks = {0};
    struct buf includes = {0};
    for (const char *line = messages, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end == '\n';
        size_t size = (size_t)(end - line);
        if (*end && regex_search(include, line, size)) {
            buf_add(&includes, line, size);
            continue;
        }
        bool starts = !blocks.count || regex_search(first, line, size);
        if (starts)
            vec_push(&blocks, NEW(struct block));
        struct block *block = blocks.items[blocks.count - 1];
        buf_add(starts ? &block->includes : &block->body, includes.data, includes.size);
        buf_add(&block->body, line, size);
        includes = (struct buf){0};
    }
    return blocks;
}

static const char *recount(const char *line, size_t removed)
{
    struct map parts = {0};
    if (!removed ||
        !regex_test("(?s)^(?<colour>" COLOUR ")(?<count>\\d+) warnings? (?<and>and )?(?<rest>.*)",
                    line, &parts))
        return line;
    size_t count = strtoul(map_get(&parts, "count"), NULL, 10);
    const char *and = map_get(&parts, "and"), *rest = map_get(&parts, "rest"),
               *colour = map_get(&parts, "colour");
    colour = colour ? colour : "";
    if (count <= removed)
        return str_format("%s%s", colour, and? rest : "");
    return str_format("%s%zu warning%s %s%s", colour, count - removed,
                      count - removed == 1 ? "" : "s", and? and : "", rest);
}

const char *repeats_remove(const char *messages, struct map *seen)
{
    struct blocks blocks = read_blocks(messages);
    struct strs own = {0};
    struct buf kept = {0};
    const char *includes = "";
    size_t removed = 0;
    VEC_EACH (const struct block, block, &blocks) {
        const char *body = buf_string(&block->body), *key = body;
        /* A colour may be reset at the start of the next line. */
        while (str_after(key, "\033[0m"))
            key += strlen("\033[0m");
        /* clang prints the include lines only when they change, so a removed block hands them on.
         */
        includes = block->includes.size || !block_at ||
                           !str_after(body, str_until(blocks.items[block_at - 1]->body.data, ":"))
                       ? buf_string(&block->includes)
                       : includes;
        bool is_warning = regex_test("\\A.*?warning: ", body, NULL);
        if (is_warning && map_get(seen, key)) {
            removed++;
            continue;
        }
        if (is_warning)
            vec_push(&own, key);
        buf_format(&kept, "%s%s", includes,
                   regex_test("\\A" COUNT_LINE, body, NULL) ? recount(body, removed) : body);
        includes = "";
    }
    STR_EACH (key, &own)
        map_add(seen, key);
    return removed ? buf_string(&kept) : messages;
}
