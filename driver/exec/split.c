#include "exec/split.h"

#include "base/cleanup.h"
#include "base/regex.h"
#include "cache/key.h"
#include "cache/wrapped_step.h"
#include "objects/fat.h"
#include "plan/devices.h"
#include "toolchain/probe.h"

bool split_is_piece(const struct job *job)
{
    return job->whole && job->whole->step->kind != STEP_LOOP;
}

void split_give_up(struct job *whole)
{
    VEC_EACH (struct job, piece, &whole->parts)
        job_cancel(piece);
}

static bool decline(struct job *job, enum reason reason, const char *detail)
{
    trace("split: %s built together: %s", job->step->device, refusal_text(REFUSAL(reason, detail)));
    result_decline(&job->result, REFUSAL(reason, detail));
    return false;
}

/* A name given twice makes a list of one, unless it is a family or the tool builds it twice. */
static bool builds_once(const struct job *job, const char *device)
{
    const struct tool *tool = job->step->tool;
    struct probe_result probe =
        probe_tool(job->step->argv.items[0], tool, STRS(device, device), job->pool->settings);
    return probe.passed &&
           regex_all(tool->split_devices->built, probe.output, strlen(probe.output)).count == 1;
}

/* NULL if the script cannot be followed. */
static const char *script_additions(const struct step *step)
{
    struct wrapped_step wrapped = wrapped_step_observe(step);
    if (wrapped.folder)
        fs_remove_tree(wrapped.folder);
    return wrapped.step && !*wrapped.printed ? wrapped.additions : NULL;
}

/* A script in front of the tool may treat one device differently from a list. */
static bool script_agrees(const struct step *whole, const struct steps *pieces,
                          const struct settings *settings)
{
    if (!fs_is_script(whole->argv.items[0]))
        return true;
    const struct wrapped_call *probed =
        probe_tool(whole->argv.items[0], whole->tool,
                   STRS(pieces->items[0]->device, pieces->items[0]->device), settings)
            .wrapped;
    const char *additions =
        probed && probed->by_exec && whole->tool->cache ? script_additions(whole) : NULL;
    VEC_EACH (const struct step, piece, pieces)
        if (!additions || !str_equal(additions, script_additions(piece)))
            return false;
    return true;
}

bool split_expand(struct job *job)
{
    const struct step *step = job->step;
    struct strs devices = devices_of(step);
    if (!devices.count || !job->pool->settings->of[SET_GRAPH].on)
        return false;
    if (!devices_are_plain(step) || !temp_dir() || (step->tool->cache && key_refusal(step).reason))
        return decline(job, SPLIT_UNUSUAL, NULL);
    struct map seen = {0};
    STR_EACH (device, &devices)
        if (!map_add(&seen, device) || !builds_once(job, device))
            return decline(job, SPLIT_DEVICE, device);
    struct steps pieces = {0};
    STR_EACH (device, &devices)
        vec_push(&pieces, devices_piece(step, device, temp_path("device.out")));
    if (!script_agrees(step, &pieces, job->pool->settings))
        return decline(job, SPLIT_SCRIPT, NULL);
    VEC_EACH (struct step, piece, &pieces)
        job_add_part(job, piece);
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

bool split_join(struct job *job)
{
    struct strs outs = {0};
    struct buf err = {0};
    VEC_EACH (const struct job, piece, &job->parts) {
        struct buf out = {0};
        if (piece->cancelled || !spool_split(&piece->output, &out, &err))
            return decline(job, SPLIT_FAILURE, NULL);
        vec_push(&outs, buf_string(&out));
    }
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
