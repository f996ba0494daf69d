/* Judges what a copy of a paused process has done, and brings its results back. */
#include "cache/audit.h"
#include "cache/sighting.h"
#include "cache/source_text.h"
#include "objects/attachments.h"
#include "objects/bitcode.h"
#include "objects/search.h"
#include "parse/cc1.h"
#include "pass/depfile.h"
#include "pause/pause.h"
#include "pause/state.h"
#include "pause/text.h"
#include "plan/passes.h"
#include "preload/pauser.h"

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The log, in terms of the pass's own files. */
struct log {
    struct accesses before, after;
};

static struct strs own_files(const struct pause *pause)
{
    struct strs files = strs_from(&pause->inputs, 0);
    strs_append(&files, pause->outputs);
    return files;
}

/* NULL for one that reads or seeks the source, which the text stands for. */
static const struct access *translated(const struct pause *pause, const struct access *access,
                                       const struct map *names)
{
    const char *own = map_get(names, access->text);
    if (access->kind == ACCESS_FOLDER || access->kind == ACCESS_FILE_MACRO)
        return access;
    if (own && !*own)
        return NULL;
    if (!own && !str_after(access->text, pause->folder.path))
        return access;
    struct access *copy =
        access_new(access->kind, own ? own : path_join(temporary_root(), path_base(access->text)));
    copy->found = access->found;
    return copy;
}

static struct log read_log(const struct pause *pause, double started)
{
    struct accesses all = {0};
    struct map names = {0};
    struct strs files = own_files(pause);
    const char *source = pause->pass->source;
    STR_EACH (file, &files)
        map_put(&names, pause_path_of(pause, file), file);
    map_put(&names, source, "");
    map_put(&names, path_absolute(source), "");
    accesses_read(&all, open(path_join(pause->folder.path, PAUSE_LOG), O_RDONLY | O_CLOEXEC),
                  started);
    struct log log = {{.started = started, .unseen = all.unseen},
                      {.started = started, .unseen = all.unseen}};
    struct accesses *part = &log.before;
    VEC_EACH (const struct access, access, &all.list) {
        if (access->kind == ACCESS_PAUSE)
            part = &log.after;
        else if ((access = translated(pause, access, &names)))
            vec_push(&part->list, access);
    }
    return log;
}

static size_t headers_read(const struct accesses *accesses)
{
    size_t count = 0;
    VEC_EACH (const struct access, access, &accesses->list)
        count += access->kind == ACCESS_READ && access->found && !is_temporary(access->text) &&
                 !str_ends(access->text, ".bc");
    return count;
}

static struct refusal judge_log(struct pause *pause, const struct log *log)
{
    struct refusal refusal = pause->is_new ? state_take(pause, &log->before) : (struct refusal){0};
    if (!refusal.reason)
        refusal = audit_accesses(&(struct audit){0}, &log->after, pause->action, pause->settings);
    if (refusal.reason)
        return refusal;
    const char *file = pause->is_new ? file_that_may_embed(&log->before) : NULL;
    if (file || (file = file_that_may_embed(&log->after)))
        return REFUSAL(PAUSE_RESULT, str_format("%s may have an #embed", path_base(file)));
    VEC_EACH (const struct access, access, &log->after.list)
        if (access->kind == ACCESS_VARIABLE && !is_own_variable(access->text) &&
            !state_has_variable(pause, access->text))
            return REFUSAL(CACHE_CHANGED, access->text);
    const char *changed = state_changed(pause);
    return REFUSAL(changed ? CACHE_CHANGED : NO_REASON, changed);
}

/* SPELL is how TEXT writes a path; it may be NULL. */
static const char *with_own_paths(const struct pause *pause, const char *text,
                                  const char *(*spell)(const char *))
{
    struct strs files = own_files(pause);
    STR_EACH (file, &files) {
        const char *theirs = pause_path_of(pause, file);
        text = str_replace(text, spell ? spell(theirs) : theirs, spell ? spell(file) : file);
    }
    return text;
}

/* Why BYTES may show how the copy differs from a plain pass; or NULL. */
static const char *fault_in(const struct pause *pause, struct view bytes, bool is_code)
{
    if (bitcode_is(bytes) && bitcode_attaches(bytes, OFFSET_METADATA))
        return "its module holds offsets into the text";
    const char *known = str_format("%s %s", path_absolute("."), strs_join(&pause->pass->argv, " "));
    if (is_code && name_may_show_padding(bytes, known))
        return "a name in its output may hold an offset into the text";
    if (code_holds(bytes, path_base(pause->folder.path)))
        return "its output names a temporary file";
    return output_names_inode(bytes) ? "its output names the source's inode" : NULL;
}

static struct refusal bring_back(const struct pause *pause, const char *output)
{
    const char *theirs = pause_path_of(pause, output);
    struct view bytes;
    /* A pass that fails removes its outputs. */
    if (!view_open(&bytes, theirs))
        return (struct refusal){0};
    struct view own = bytes;
    if (str_equal(output, pass_output(pause->pass, DEPFILE_OPTION))) {
        own.data = with_own_paths(pause, view_string(bytes, 0), depfile_escape);
        own.size = strlen(own.data);
    }
    const char *fault = fault_in(pause, own, own.data == bytes.data);
    bool is_written = !fault && fs_publish(output, own.data, own.size, fs_usual_mode());
    view_close(&bytes);
    unlink(theirs);
    return fault ? REFUSAL(PAUSE_RESULT, fault)
                 : REFUSAL(is_written ? NO_REASON : PAUSE_FAILURE, "writing its output");
}

static bool read_streams(const struct pause *pause, struct pause_result *result)
{
    static const char *const names[] = {PAUSE_STDOUT, PAUSE_STDERR};
    for (size_t i = 0; i < COUNT(names); i++) {
        struct buf bytes = {0};
        if (!fs_read(path_join(pause->folder.path, names[i]), SIZE_MAX, &bytes) ||
            strlen(bytes.data) != bytes.size)
            return false;
        result->streams[i] = with_own_paths(pause, bytes.data, NULL);
    }
    return true;
}

/* As a plain pass would have made them. */
static struct accesses all_accesses(const struct pause *pause, const struct accesses *after)
{
    struct accesses all = dependencies_as_accesses(&pause->state.dependencies, pause->action);
    struct access *source = access_new(ACCESS_READ, pause->pass->source);
    const struct stat *status = path_status(source->text);
    source->found = status != NULL;
    source->inode = status ? status->st_ino : 0;
    source->changed_ns = status ? changed_ns(status) : 0;
    vec_push(&all.list, source);
    STR_EACH (output, &pause->outputs)
        vec_push(&all.list, access_new(ACCESS_WRITE, output));
    accesses_merge(&all, after);
    return all;
}

static struct refusal judge(struct pause *pause, const struct pauser_reply *reply,
                            struct pause_result *result)
{
    if (!WIFEXITED(reply->wait_status) || WEXITSTATUS(reply->wait_status) > 1)
        return REFUSAL(PAUSE_RESULT, "the forked pass has crashed or given up");
    struct log log = read_log(pause, result->outcome.started);
    struct refusal refusal = judge_log(pause, &log);
    if (refusal.reason == PAUSE_FAILURE)
        return refusal;
    if (refusal.reason)
        return REFUSAL(refusal.reason == CACHE_CHANGED ? PAUSE_CHANGED : PAUSE_RESULT,
                       refusal.reason == CACHE_CHANGED || refusal.reason == PAUSE_RESULT
                           ? refusal.detail
                           : refusal_text(refusal));
    pause_folder_note_use(&pause->folder, reply->paused_process, step_title(pause->pass));
    result->headers_before = headers_read(&log.before);
    result->headers_after = headers_read(&log.after);
    bool is_read = read_streams(pause, result);
    if (is_read && strstr(result->streams[1], MASK_WORDS))
        return REFUSAL(PAUSE_RESULT, "NDEBUG does not hold in the integration header");
    if (!is_read || text_may_show_padding(result->streams[0]) ||
        text_may_show_padding(result->streams[1]))
        return REFUSAL(PAUSE_SOURCE, "a message may point to its end");
    if (output_names_inode((struct view){result->streams[1], strlen(result->streams[1])}))
        return REFUSAL(PAUSE_RESULT, "a message names the source's inode");
    STR_EACH (output, &pause->outputs)
        refusal = refusal.reason ? refusal : bring_back(pause, output);
    result->accesses = all_accesses(pause, &log.after);
    result->outcome.status = WEXITSTATUS(reply->wait_status);
    result->outcome.cpu_seconds += (double)reply->cpu_us / 1e6;
    result->outcome.peak_bytes = reply->peak_kib << 10;
    return refusal;
}

struct refusal pause_conclude(struct pause *pause, const struct process *process, struct view reply,
                              struct pause_result *result)
{
    *result = (struct pause_result){.outcome = process->outcome};
    struct refusal refusal =
        outcome_ok(process->outcome) && reply.size == sizeof(struct pauser_reply)
            ? judge(pause, mem_copy(reply.data, reply.size), result)
            : REFUSAL(pause->is_new ? PAUSE_RESULT : PAUSE_FAILURE,
                      pause->is_new ? "the pass did not pause" : "reaching the paused process");
    if (refusal.reason && refusal.reason != PAUSE_SOURCE)
        pause_folder_remove(&pause->folder);
    return refusal;
}
