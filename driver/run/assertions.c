#include "run/assertions.h"

#include "base/regex.h"
#include "cache/relocation.h"
#include "pass/origin.h"
#include "run/identify.h"

#include <string.h>

#define HANDLER "__assert_fail"
#define CALL ": " HANDLER " \\(\"(?:[^\"\\\\]|\\\\.)*+\", \""
/* It has no body, and no label that would give it another's. */
#define DECLARATION "\\A" HANDLER "\\s*\\((?:[^{};=\"]|\\n# \\d+ \".*)*;"

const struct dependency *move_assertions(struct dependencies *dependencies,
                                         const struct action *action)
{
    VEC_EACH (struct dependency, dependency, dependencies) {
        if (dependency->kind == DEPENDS_ON_FILE_MACRO && action->compiler_folder &&
            !str_equal(dependency->state, action->compiler_folder)) {
            dependency->state = action->compiler_folder;
            return dependency;
        }
    }
    return NULL;
}

static struct view line_up_to(struct view text, size_t at)
{
    const char *end_before = memrchr(text.data, '\n', at);
    return view_from((struct view){text.data, at},
                     end_before ? (size_t)(end_before + 1 - text.data) : 0);
}

static bool is_marker_or_argument(struct view text, size_t at)
{
    struct view before = line_up_to(text, at);
    return marker_read(view_line(view_from(text, at - before.size)), &(struct marker){0}) ||
           regex_test(CALL "\\z", view_string(before, 0), NULL);
}

static bool is_call_or_declaration(struct view text, size_t at)
{
    enum { LONGEST_DECLARATION = 1000 };
    const char *before = view_string(line_up_to(text, at), 0);
    struct view rest = view_from(text, at);
    if (str_ends(before, " : "))
        return view_starts(rest, HANDLER " (\"");
    rest.size = rest.size < LONGEST_DECLARATION ? rest.size : LONGEST_DECLARATION;
    return str_ends(before, "void ") && regex_test(DECLARATION, view_string(rest, 0), NULL);
}

static bool holds_at_each(bool (*holds)(struct view text, size_t at), struct view text,
                          const char *word)
{
    for (const char *at = text.data, *end = at + text.size;
         (at = memmem(at, (size_t)(end - at), word, strlen(word))); at++)
        if (!holds(text, (size_t)(at - text.data)))
            return false;
    return true;
}

enum progress only_assertions_name_compiler(struct job *job, const struct result *result,
                                            struct scan **scan)
{
    const struct action *action = job->identity->action;
    if (!*scan && !empty_file())
        return PROGRESS_PASS;
    *scan = *scan ? *scan : scan_add(job->scheduler, job->step, STRS("-E", "-w"), NULL);
    if (!job_await(job, (*scan)->job))
        return PROGRESS_WAIT;
    bool is_copied_at_most =
        scan_read(*scan) &&
        holds_at_each(is_marker_or_argument, (*scan)->text, folder_stem(action->compiler_folder)) &&
        holds_at_each(is_call_or_declaration, (*scan)->text, HANDLER);
    scan_release(*scan);
    /* A file may have changed meanwhile. */
    return is_copied_at_most &&
                   !dependencies_changed(&result->dependencies, action, job->scheduler->settings)
               ? PROGRESS_DONE
               : PROGRESS_PASS;
}
