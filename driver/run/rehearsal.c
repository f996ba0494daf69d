#include "run/rehearsal.h"

#include "base/cleanup.h"
#include "base/container.h"
#include "base/fs.h"
#include "base/option.h"
#include "cache/placeholder.h"
#include "config/handover.h"
#include "plan/devices.h"
#include "run/devices.h"
#include "run/identify.h"
#include "run/runners.h"
#include "run/scheduler.h"

#include <string.h>
#include <sys/stat.h>

/* A token is this, and the path at which the noted step will leave the real output. */
#define TOKEN "sycl-cc: not built yet: "
#define FIRST_SLOW_RAN "slow"
#define NOTE "step"

enum { SLOW_COST = 100, LONGEST_TOKEN = 8192 };

const char *rehearsal_begin(bool has_several_slow)
{
    const char *folder = temp_path("rehearsal");
    return folder && mkdir(folder, 0700) == 0 &&
                   (!has_several_slow || fs_write(path_join(folder, FIRST_SLOW_RAN), "", 0))
               ? folder
               : NULL;
}

/* The wrapper starts one stand-in at a time, so the notes are numbered in their order. */
static const char *note_folder(const char *folder, size_t number)
{
    return str_format("%s/%zu", folder, number);
}

bool rehearsal_has_notes(const char *folder)
{
    return fs_exists(note_folder(folder, 0));
}

struct steps rehearsal_steps(const char *folder)
{
    struct steps steps = {0};
    struct map writers = {0};
    for (size_t number = 0; fs_exists(note_folder(folder, number)); number++) {
        struct container note = container_load(path_join(note_folder(folder, number), NOTE));
        struct strs argv = container_texts(&note, 0);
        if (!argv.count)
            continue;
        struct step *step = step_new(argv, NULL, path_join(folder, ""));
        step->role = ROLE_AHEAD;
        step->priority = step->tool->cost;
        VEC_EACH (const struct place, input, &step->inputs)
            if (map_get(&writers, input->file->path))
                vec_push(&step->earlier, (struct step *)map_get(&writers, input->file->path));
        VEC_EACH (const struct place, output, &step->outputs)
            map_put(&writers, output->file->path, step);
        vec_push(&steps, step);
    }
    return steps;
}

/* The path that the token in PATH names, or NULL. */
static const char *token_in(const char *path)
{
    struct buf text = {0};
    return fs_is_file(path) && fs_read(path, LONGEST_TOKEN, &text) ? str_after(text.data, TOKEN)
                                                                   : NULL;
}

static bool reads_token(const struct step *step)
{
    VEC_EACH (const struct place, input, &step->inputs)
        if (token_in(input->file->path))
            return true;
    return false;
}

/* The wrapper also runs clang for the host, to compile its table of images. */
static bool is_for_host(const struct step *step)
{
    const char *target = option_value(&step->argv, STRS("--target="));
    return step->tool->kind == TOOL_FRONT_END && (!target || str_after(target, "x86_64-"));
}

static bool note_step(const struct step *step, const char *folder)
{
    size_t number = fs_list(folder).count - fs_exists(path_join(folder, FIRST_SLOW_RAN));
    const char *own = note_folder(folder, number);
    struct step *later = step_new(step->argv, step->tool, path_join(temporary_root(), ""));
    bool is_whole = mkdir(own, 0700) == 0;
    VEC_EACH (struct place, input, &later->inputs) {
        const char *path = input->file->path, *copy = token_in(path);
        if (!is_temporary(path))
            continue;
        if (!copy)
            is_whole &= fs_copy(path, copy = path_join(own, path_base(path)));
        step_rename(later, input, copy);
    }
    VEC_EACH (struct place, output, &later->outputs) {
        const char *path = path_join(own, path_base(output->file->path)),
                   *token = str_format(TOKEN "%s", path);
        is_whole &= fs_write(path, "", 0) && fs_write(output->file->path, token, strlen(token));
        step_rename(later, output, path);
    }
    struct container note = {0};
    container_add_texts(&note, &later->argv);
    return is_whole && container_save(&note, path_join(own, NOTE), 0600);
}

/* In a stand-in, after the caches have missed. A job that it takes gets no line in the journal. */
static enum progress defer(struct job *job, void *state)
{
    const struct step *step = job->step;
    const char *folder = handover_get(HANDOVER_REHEARSAL);
    (void)state;
    if (!folder || !job->identity)
        return PROGRESS_PASS;
    bool is_spoilt = rehearsal_has_notes(folder);
    if (is_for_host(step))
        return is_spoilt ? PROGRESS_DONE : PROGRESS_PASS;
    /* Its whole list is noted in its place. */
    if (job_is_piece(job)) {
        job->entry.outcome.status = 1;
        return PROGRESS_DONE;
    }
    bool is_slow = step->tool->cost >= SLOW_COST && job->identity->action;
    const char *stamp = path_join(folder, FIRST_SLOW_RAN);
    if (is_slow && !devices_of(step).count && !fs_exists(stamp) && fs_write(stamp, "", 0))
        return PROGRESS_PASS;
    if (!is_slow && !(is_spoilt && (step->kind == STEP_BACKEND || reads_token(step))))
        return PROGRESS_PASS;
    job->entry.outcome.status = !note_step(step, folder);
    return PROGRESS_DONE;
}

const struct runner defer_runner = {.start = defer};
