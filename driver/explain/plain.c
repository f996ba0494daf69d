#include "explain/plain.h"

enum state { TEXT, AFTER_RETURN, AFTER_ESCAPE, IN_CSI, IN_OSC, STATE_COUNT };
enum { ESCAPE = 0x1b };

struct step {
    unsigned char next;
    char out; /* 0: nothing */
};

static struct step step_from(enum state state, unsigned char c)
{
    /* A line end also ends a broken sequence, which could otherwise swallow the log. */
    if (c == '\n')
        return (struct step){TEXT, state == AFTER_RETURN ? 0 : '\n'};
    if (c == '\r')
        return (struct step){AFTER_RETURN, state == AFTER_RETURN ? 0 : '\n'};
    if (c == ESCAPE)
        return (struct step){AFTER_ESCAPE, 0};
    if (state == IN_OSC)
        return (struct step){c == '\a' ? TEXT : IN_OSC, 0};
    if (c < ' ' && c != '\t')
        return (struct step){(unsigned char)state, 0};
    if (state == IN_CSI)
        return (struct step){c < '@' ? IN_CSI : TEXT, 0};
    if (state == AFTER_ESCAPE)
        return (struct step){c == '['   ? IN_CSI
                             : c == ']' ? IN_OSC
                             : c < '0'  ? AFTER_ESCAPE
                                        : TEXT,
                             0};
    return (struct step){TEXT, (char)c};
}

/* A table has no branch to mispredict, so binary junk is as fast as coloured text. */
static struct step steps[STATE_COUNT][256];

static void fill_steps(void)
{
    for (enum state state = TEXT; state < STATE_COUNT; state++)
        for (size_t c = 0; c < 256; c++)
            steps[state][c] = step_from(state, (unsigned char)c);
}

enum { RUN = 32 };

static bool run_is_plain(const char *data)
{
    unsigned char special = 0;
    for (size_t i = 0; i < RUN; i++)
        special |= ((unsigned char)data[i] < ' ') & (data[i] != '\n');
    return !special;
}

size_t plain_filter(struct plain *plain, const char *data, size_t size, char *out)
{
    if (!steps[TEXT][' '].out)
        fill_steps();
    size_t kept = 0, state = plain->state;
    for (size_t at = 0; at < size; at += RUN) {
        size_t end = size - at < RUN ? size : at + RUN;
        if (state == TEXT && end - at == RUN && run_is_plain(data + at)) {
            memcpy(out + kept, data + at, RUN);
            kept += RUN;
            continue;
        }
        for (size_t i = at; i < end; i++) {
            struct step step = steps[state][(unsigned char)data[i]];
            state = step.next;
            out[kept] = step.out;
            kept += step.out != 0;
        }
    }
    plain->state = (unsigned char)state;
    return kept;
}

char *plain_text(const char *text)
{
    char *out = mem_alloc(strlen(text) + 1);
    plain_filter(&(struct plain){0}, text, strlen(text), out);
    return out;
}
