#include "pause/text.h"

#include "base/option.h"
#include "base/regex.h"

#include <ctype.h>
#include <string.h>

static struct view without_indent(struct view line)
{
    while (line.size && isspace((unsigned char)*line.data))
        line = view_from(line, 1);
    return line;
}

static bool holds(struct view text, const char *word)
{
    return memmem(text.data, text.size, word, strlen(word));
}

size_t text_preamble_size(struct view text)
{
    size_t size = 0;
    bool in_comment = false, is_continued = false;
    for (size_t at = view_starts(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0; at < text.size;) {
        struct view line = view_line(view_from(text, at)), start = without_indent(line);
        at += line.size + 1;
        bool is_directive = !in_comment && view_starts(start, "#");
        if (start.size && !in_comment && !is_continued && !is_directive && !view_starts(start, "/"))
            break;
        if (is_directive && view_starts(without_indent(view_from(start, 1)), "include"))
            size = at;
        in_comment = (in_comment || holds(line, "/*")) && !holds(line, "*/");
        is_continued = holds(line, "\\");
    }
    return size <= text.size ? size : 0;
}

bool text_takes_padding(struct view text)
{
    size_t end = text.size;
    while (end && isspace((unsigned char)text.data[end - 1]))
        end--;
    /* The second is the end of a trigraph for a backslash. */
    return end && text.data[text.size - 1] == '\n' && text.data[end - 1] != '\\' &&
           !(end > 2 && view_starts(view_from(text, end - 3), "?\?/"));
}

const char *text_masked(const char *header)
{
    static const char start[] = "\n#ifndef NDEBUG\n", before[] = "    return ",
                      end[] = ";\n#else\n";
    struct buf masked = {0};
    for (const char *line; (line = strstr(header, start));) {
        line += strlen(start);
        const char *number = str_after(line, before),
                   *rest = number ? number + strspn(number, "0123456789") : line;
        buf_add(&masked, header, (size_t)(line - header));
        header = line;
        if (number && str_after(rest, end)) {
            buf_text(&masked, "#error " MASK_WORDS);
            header = rest + strlen(";");
        }
    }
    buf_text(&masked, header);
    return masked.data;
}

bool text_is_maskable(const struct strs *argv)
{
    struct strs macros = option_values(argv, STRS("-D*"));
    return strs_has(&macros, "NDEBUG") || strs_has(&macros, "NDEBUG=1");
}

bool text_may_show_padding(const char *messages)
{
    return regex_test("\\d{7}", messages, NULL);
}

bool name_may_show_padding(struct view bytes, const char *known)
{
    struct strs numbers = regex_all("_(\\d{7,})", bytes.data, bytes.size);
    STR_EACH (number, &numbers)
        if (!strstr(known, number))
            return true;
    return false;
}
