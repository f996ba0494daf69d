#include "explain/speech.h"

#include "base/regex.h"
#include "explain/evidence.h"

#include <string.h>

enum { LONGEST_LINE = 2048, NOTE_WITHIN = 12, MOST_WRAPS = 5 };

const struct strs speech_facts = LIST("place", "tool", "severity", "note-place");

/* "" outside the block. */
static const char *line_at(const struct block *block, size_t line)
{
    if (line >= block->line_count)
        return "";
    size_t size = block->starts[line + 1] - 1 - block->starts[line];
    return mem_copy(block->text.data + block->starts[line],
                    size < LONGEST_LINE ? size : LONGEST_LINE);
}

/* Where a wrapped line was put together, blank ones keep the count. */
static const char *line_before(const struct hit *hit)
{
    size_t line = hit->line - 1;
    while (line && hit->line - line < MOST_WRAPS && !*str_trim(line_at(hit->block, line)))
        line--;
    return line_at(hit->block, line);
}

bool speech_is_echo(const struct hit *hit)
{
    const struct evidence_rules *rules = evidence_rules();
    const void *mark = mem_mark();
    const char *line = line_at(hit->block, hit->line);
    bool is_echo = regex_test(rules->echo, line, NULL) ||
                   (!regex_test(rules->never_echo, line, NULL) &&
                    (regex_test(rules->before_echo, line_before(hit), NULL) ||
                     regex_test(rules->after_echo, line_at(hit->block, hit->line + 1), NULL)));
    mem_rewind(mark);
    return is_echo;
}

/* Whose declaration the message is about, by the note that points to it. */
static const char *note_place(const struct hit *hit)
{
    for (size_t line = hit->line + 1; line <= hit->line + NOTE_WITHIN; line++) {
        const char *text = line_at(hit->block, line);
        if (regex_test(": (?:error|warning): ", text, NULL))
            break;
        if (regex_test(evidence_rules()->declaration_note, text, NULL))
            return evidence_place(text);
    }
    return NULL;
}

void speech_read(const struct hit *hit, struct map *facts)
{
    const struct evidence_rules *rules = evidence_rules();
    const char *line =
        mem_copy(hit->block->text.data + hit->span.from, hit->span.to - hit->span.from);
    struct map found = {0};
    STR_EACH (tool, &rules->speakers.keys) {
        if (regex_test(rules->speakers.values.items[tool_at], line, NULL)) {
            map_put(&found, "tool", tool);
            break;
        }
    }
    const char *severity = regex_first(
        "(?i)(?:^|[\\s\\[:])(?:fatal )?(error|warning|note|remark|info)\\b\\]? ?:", line);
    map_put(&found, "severity", severity ? str_lower(severity) : NULL);
    map_put(&found, "place", evidence_place(line));
    map_put(&found, "note-place", note_place(hit));
    STR_EACH (complaint, &rules->loader_complaints)
        if (regex_test(complaint, line, &found))
            break;
    map_merge(facts, &found);
}
