#include "run/devices.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "cache/backend_action.h"
#include "objects/fat.h"
#include "plan/devices.h"
#include "run/identify.h"
#include "run/probes.h"
#include "run/runners.h"
#include "toolchain/probe.h"

#include <string.h>

bool job_is_piece(const struct job *job)
{
    return job->whole && job->whole->step->kind != STEP_LOOP;
}

static void give_up_on_failure(struct job *piece)
{
    if (!outcome_ok(piece->entry.outcome))
        VEC_EACH (struct job, other, &piece->whole->parts)
            job_cancel(other);
}

static bool decline(struct job *job, enum reason reason, const char *detail)
{
    trace("split: %s built together: %s", job->step->device, refusal_text(REFUSAL(reason, detail)));
    journal_decline(&job->entry, REFUSAL(reason, detail));
    return false;
}

/* A name given twice makes a list of one, unless it is a family or the tool builds it twice. */
static bool builds_once(const struct job *job, const char *device)
{
    const struct tool *tool = job->step->tool;
    struct probe_result probe =
        probe_tool(job->step->argv.items[0], tool, STRS(device, device), job->scheduler->settings);
    return probe.passed &&
           regex_all(tool->split_devices->built, probe.output, strlen(probe.output)).count == 1;
}

static void ask(const struct job *job)
{
    struct strs devices = devices_of(job->step);
    if (devices.count && job->scheduler->settings->of[SET_GRAPH].on && devices_are_plain(job->step))
        STR_EACH (device, &devices)
            builds_once(job, device);
}

/* A script in front of the tool may treat one device differently from a list. */
static bool script_agrees(const struct job *job)
{
    VEC_EACH (const struct job, piece, &job->parts)
        if (fs_is_script(job->step->argv.items[0]) &&
            !str_equal(job->identity->additions, piece->identity->additions))
            return false;
    return true;
}

/* False when the step is to run whole. */
static bool expand(struct job *job)
{
    const struct step *step = job->step;
    struct strs devices = devices_of(step);
    if (!devices.count || !job->scheduler->settings->of[SET_GRAPH].on)
        return false;
    if (!devices_are_plain(step) || !temp_dir() ||
        (step->tool->cache && backend_refusal(step).reason))
        return decline(job, SPLIT_UNUSUAL, NULL);
    struct map seen = {0};
    STR_EACH (device, &devices)
        if (!map_add(&seen, device) || !builds_once(job, device))
            return decline(job, SPLIT_DEVICE, device);
    if (fs_is_script(step->argv.items[0]) && !job->identity->additions)
        return decline(job, SPLIT_SCRIPT, NULL);
    STR_EACH (device, &devices)
        job_add_part(job, devices_piece(step, device, temp_path("device.out")))->on_done =
            give_up_on_failure;
    return true;
}

static bool write_joined(const struct job *job)
{
    struct view *archives = mem_alloc(job->parts.count * sizeof *archives);
    VEC_EACH (const struct job, piece, &job->parts)
        view_open(&archives[piece_at], piece->step->outputs.items[0]->file->path);
    const void *mark = mem_mark();
    struct buf joined = {0};
    bool ok = fat_merge(archives, job->parts.count, &joined) &&
              fs_write(job->step->outputs.items[0]->file->path, joined.data, joined.size);
    mem_rewind(mark);
    for (size_t i = 0; i < job->parts.count; i++)
        view_close(&archives[i]);
    return ok;
}

static bool all_hold(const struct strs *texts, const char *line)
{
    STR_EACH (text, texts)
        if (!strstr(text, line))
            return false;
    return true;
}

/* Writes the file and the messages that the tool would have. False when it must run after all. */
static bool join(struct job *job)
{
    struct strs outs = {0};
    struct buf err = {0};
    VEC_EACH (const struct job, piece, &job->parts) {
        struct buf out = {0};
        if (piece->is_cancelled || !outcome_ok(piece->entry.outcome) ||
            !spool_split(&piece->output, &out, &err))
            return decline(job, SPLIT_FAILURE, NULL);
        vec_push(&outs, buf_string(&out));
    }
    if (!script_agrees(job))
        return decline(job, SPLIT_SCRIPT, NULL);
    if (!write_joined(job))
        return decline(job, SPLIT_JOIN, NULL);
    trace("split: %s built apart", job->step->device);
    /* A remark about the list holds for the whole one only if it holds for every piece. */
    STR_EACH (out, &outs) {
        struct strs remarks =
            regex_all(job->step->tool->split_devices->about_list, out, strlen(out));
        STR_EACH (remark, &remarks)
            if (out_at > 0 || !all_hold(&outs, remark))
                out = str_replace(out, remark, "");
        spool_add(&job->output, 1, out, strlen(out));
    }
    spool_add(&job->output, 2, err.data, err.size);
    return true;
}

static enum progress start(struct job *job, void *state)
{
    bool *is_expanded = state;
    if (*is_expanded)
        return join(job) ? PROGRESS_DONE : PROGRESS_PASS;
    if (!job_await_probes(job, ask))
        return PROGRESS_WAIT;
    return (*is_expanded = expand(job)) ? PROGRESS_WAIT : PROGRESS_PASS;
}

const struct runner devices_runner = {sizeof(bool), .start = start};
