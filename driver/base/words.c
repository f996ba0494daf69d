#include "base/words.h"

#define SPACES " \t\r\n"

static bool escapes(const char *text, char quote, bool as_shell)
{
    return *text == '\\' && text[1] &&
           (!as_shell || !quote || (quote == '"' && strchr("\"\\$`", text[1])));
}

static struct strs split(const char *text, bool as_shell)
{
    struct strs words = {0};
    char *out = mem_alloc(strlen(text) + 1);
    while (*(text += strspn(text, SPACES))) {
        const char *word = out;
        for (char quote = 0; *text && (quote || !strchr(SPACES, *text)); text++) {
            if (escapes(text, quote, as_shell))
                *out++ = *++text;
            else if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                *out++ = *text;
        }
        if (out != word || as_shell) {
            vec_push(&words, word);
            out++;
        }
    }
    return words;
}

struct strs words_split(const char *text)
{
    return split(text, false);
}

struct strs words_unshell(const char *text)
{
    return split(text, true);
}

char *words_join(const struct strs *words, const char *separator)
{
    struct buf out = {0};
    STR_EACH (word, words) {
        bool quoted = word[strcspn(word, SPACES "\"'\\")];
        buf_text(&out, word_at ? separator : "");
        buf_text(&out, quoted ? "\"" : "");
        for (const char *c = word; *c; c++) {
            if (*c == '"' || *c == '\\')
                buf_char(&out, '\\');
            buf_char(&out, *c);
        }
        buf_text(&out, quoted ? "\"" : "");
    }
    return buf_string(&out);
}

char *words_shell(const struct strs *argv)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@%";
    struct strs quoted = {0};
    STR_EACH (word, argv) {
        bool safe = *word && !word[strspn(word, plain)];
        vec_push(&quoted, safe ? word : str_format("'%s'", str_replace(word, "'", "'\\''")));
    }
    return strs_join(&quoted, " ");
}
