#include "exec/preprocess.h"

#include "base/cleanup.h"
#include "exec/scan.h"
#include "plan/rewrite.h"

#include <fcntl.h>
#include <unistd.h>

/* Writes TEXT, less the markers that name our temp files. */
static bool write_text(int fd, struct view text)
{
    const char *unwritten = text.data, *end = text.data + text.size, *folder = temp_dir();
    for (const char *hit = text.data;
         (hit = memmem(hit, (size_t)(end - hit), folder, strlen(folder)));) {
        const char *line = memrchr(text.data, '\n', (size_t)(hit - text.data));
        hit = memchr(hit, '\n', (size_t)(end - hit));
        hit = hit ? hit : end;
        if (!line || line[1] != '#')
            continue;
        if (!fs_write_fd(fd, unwritten, (size_t)(line - unwritten)))
            return false;
        unwritten = hit;
    }
    return fs_write_fd(fd, unwritten, (size_t)(end - unwritten));
}

static bool write_texts(const struct scans *scans, const char *output)
{
    int fd = output ? open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666) : STDOUT_FILENO;
    bool written = fd >= 0;
    VEC_EACH (const struct scan, scan, scans)
        written = written && write_text(fd, scan->text);
    return (fd < 0 || !output || close(fd) == 0) && written;
}

static struct plan *plan_of_compile(const struct call *call)
{
    struct call *compile = mem_copy(call, sizeof *call);
    compile->argv = (struct strs){0};
    STR_EACH (word, &call->argv)
        vec_push(&compile->argv, str_equal(word, "-E") ? "-c" : word);
    compile->command = command_parse(strs_from(&compile->argv, 1));
    struct plan *plan = call_plan(compile);
    rewrite_guessed_files(plan);
    rewrite_passes(plan);
    return plan;
}

bool preprocess_passes(const struct call *call)
{
    const struct plan *plan = plan_of_compile(call);
    struct steps passes = {0};
    bool has_host = false;
    if (plan->refusal.reason)
        return false;
    VEC_EACH (struct step, pass, &plan->steps) {
        if (!step_is_pass(pass))
            continue;
        if (!pass->passes || !step_is_cc1(pass) ||
            !str_equal(pass->source, pass->argv.items[pass->argv.count - 1]))
            return false;
        vec_push(&passes, pass);
        has_host |= pass->kind == STEP_HOST_PASS;
    }
    struct scans scans = has_host ? scan_all(&passes, call->settings) : (struct scans){0};
    return scans.count && write_texts(&scans, command_value(call->command, ARG_OUTPUT));
}
