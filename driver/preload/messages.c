/* The part of the recorder that sees who names a folder in the compiler's messages, and joins their
 * pieces for RECORDER_WHOLE_LINES.
 *
 * In another folder, a path that the compiler put there would be another, and the program's own
 * text would not. The two look alike. But stderr has no buffer, so as each piece is written, the
 * stack shows whose it is. */
#include "preload/interpose.h"
#include "preload/note.h"

#include <errno.h>
#include <execinfo.h>
#include <limits.h>

enum role { OTHER, UNNAMED, PRINTS_PLACE, PRINTS_TEXT, HANDS_ON, ANALYSES };

/* Parts of mangled names. The first that fits counts. */
static const struct {
    const char *part;
    enum role role;
} roles[] = {{"TextDiagnostic17emitDiagnosticLoc", PRINTS_PLACE},
             {"TextDiagnostic19emitIncludeLocation", PRINTS_PLACE},
             {"TextDiagnostic21emitDiagnosticMessage", PRINTS_TEXT},
             {"_ZN5clang4Sema", ANALYSES},
             {"_ZN5clang8SemaBase", ANALYSES},
             {"Diagnostic", HANDS_ON}};

static enum role find_role(const void *caller)
{
    Dl_info symbol;
    if (!dladdr(caller, &symbol) || !symbol.dli_sname)
        return UNNAMED;
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (strstr(symbol.dli_sname, roles[i].part))
            return roles[i].role;
    return OTHER;
}

/* Finding a symbol takes a millisecond. */
static enum role role_of(const void *caller)
{
    enum { KEPT = 509 };
    static struct known {
        const void *caller;
        enum role role;
    } kept[KEPT];
    struct known *known = &kept[(uintptr_t)caller % KEPT];
    if (known->caller != caller)
        *known = (struct known){caller, find_role(caller)};
    return known->role;
}

/* Each caller costs a microsecond, and a build may print thousands of places. */
enum { NEAR_CALLERS = 8, MOST_CALLERS = 32 };

static bool is_place(void)
{
    void *callers[NEAR_CALLERS];
    for (int i = backtrace(callers, NEAR_CALLERS); i--;)
        if (role_of(callers[i]) == PRINTS_PLACE)
            return true;
    return false;
}

static bool is_text_of_analysis(void)
{
    void *callers[MOST_CALLERS];
    bool is_text = false;
    for (int i = 0, count = backtrace(callers, MOST_CALLERS); i < count; i++) {
        enum role role = role_of(callers[i]);
        if (is_text && (role == ANALYSES || role == OTHER))
            return role == ANALYSES;
        is_text |= role == PRINTS_TEXT;
    }
    return false;
}

/* Two pieces are the compiler's: the place of a message, and the text of one from semantic
 * analysis, as in "(lambda at PLACE)". Analysis knows text of the program only from a literal,
 * which literals.c sees, or as a computed value, which it prints in double quotes. */
static bool is_compilers(const char *piece, size_t size)
{
    const char *quote = memchr(piece, '"', size);
    return is_place() || (is_text_of_analysis() &&
                          !(quote && names_folder(quote, size - (size_t)(quote - piece))));
}

/* A path may also be written a piece at a time, as in a quoted line of the source. */
static void follow(const char *piece, size_t size)
{
    static char line[2 * PATH_MAX];
    static size_t length;
    for (const char *at = piece; at < piece + size; at++) {
        if (*at == '\n' || length == sizeof line) {
            size_t kept = *at == '\n' ? 0 : PATH_MAX;
            note_folders(ACCESS_FOLDER, line, length, 1);
            memmove(line, line + length - kept, kept);
            length = kept;
        }
        line[length++] = *at;
    }
}

FIND_REAL(write, write, next("write", NULL))

static bool holds_lines;
static char held[PIPE_BUF];
static size_t held_size;

void messages_start(void)
{
    holds_lines = value_of(RECORDER_WHOLE_LINES);
}

static void write_held(void)
{
    for (size_t at = 0; at < held_size;) {
        ssize_t size = real_write()(STDERR_FILENO, held + at, held_size - at);
        if (size < 0 && errno != EINTR)
            break;
        at += size < 0 ? 0 : (size_t)size;
    }
    held_size = 0;
}

static void hold(const char *piece, size_t size)
{
    for (const char *at = piece; at < piece + size; at++) {
        held[held_size++] = *at;
        if (*at == '\n' || held_size == sizeof held)
            write_held();
    }
}

void messages_end(void)
{
    if (has_folders())
        follow("\n", 1);
    write_held();
    holds_lines = false;
}

ssize_t write(int fd, const void *buf, size_t n)
{
    int error = errno;
    bool is_held = fd == STDERR_FILENO && holds_lines;
    if (fd == STDERR_FILENO && has_folders() && !(names_folder(buf, n) && is_compilers(buf, n)))
        follow(buf, n);
    if (is_held)
        hold(buf, n);
    errno = error;
    return is_held ? (ssize_t)n : real_write()(fd, buf, n);
}
