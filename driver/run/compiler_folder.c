#include "run/compiler_folder.h"

#include "objects/attachments.h"
#include "objects/bitcode.h"
#include "pass/origin.h"
#include "run/identify.h"

/* The last three show the path in the name of a lambda's type. */
static const struct strs path_builtins =
    LIST("__builtin_FILE", "__builtin_source_location", "__PRETTY_FUNCTION__", "FUNCSIG",
         "__builtin_dump_struct");

struct dependencies without_compiler_folder(const struct dependencies *dependencies)
{
    struct dependencies others = {0};
    VEC_EACH (struct dependency, dependency, dependencies)
        if (dependency->kind != DEPENDS_ON_COMPILER_FOLDER)
            vec_push(&others, dependency);
    return others;
}

/* Whether TEXT has WORD outside its line markers. */
static bool text_has(struct view text, const char *word)
{
    for (const char *at = text.data, *end = at + text.size;
         (at = memmem(at, (size_t)(end - at), word, strlen(word))); at++) {
        const char *before = memrchr(text.data, '\n', (size_t)(at - text.data));
        struct view line =
            view_line(view_from(text, before ? (size_t)(before + 1 - text.data) : 0));
        if (!marker_read(line, &(struct marker){0}))
            return true;
    }
    return false;
}

/* Returns what may show FOLDER, or NULL. */
static const char *sign_in(struct scan *scan, const char *folder)
{
    /* A literal would spell these otherwise. */
    if (strpbrk(folder, "\\\"\n") || !scan_read(scan) || text_has(scan->text, folder))
        return "__FILE__";
    STR_EACH (builtin, &path_builtins)
        if (text_has(scan->text, builtin))
            return builtin;
    return NULL;
}

enum progress compiler_folder_is_unseen(struct job *job, const struct result *result,
                                        struct scan **scan)
{
    const struct action *action = job->identity->shared;
    if (!*scan) {
        /* The length of a path moves these, even if the preprocessor then drops it. */
        VEC_EACH (const struct output, output, &result->outputs)
            if (bitcode_is(output->bytes) && bitcode_attaches(output->bytes, OFFSET_METADATA))
                return PROGRESS_PASS;
        if (!empty_file())
            return PROGRESS_PASS;
        *scan = scan_add(job->scheduler, job->step, STRS("-E", "-w"), NULL);
    }
    if (!job_await(job, (*scan)->job))
        return PROGRESS_WAIT;
    const char *sign = sign_in(*scan, action->compiler_folder);
    scan_release(*scan);
    if (sign)
        trace("cache: the server has %s for a compiler in another folder, which %s may show",
              step_title(job->step), sign);
    return sign || dependencies_changed(&result->dependencies, action, job->scheduler->settings)
               ? PROGRESS_PASS
               : PROGRESS_DONE;
}
