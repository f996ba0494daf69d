/* The runner that sends a pass, or a scan, to a node. remote/testimony.h says why its bytes are
 * those of a run here. The work before and after the trip takes a slot. */
#include "cache/audit.h"
#include "cache/relocation.h"
#include "cache/sighting.h"
#include "remote/includes.h"
#include "remote/libraries.h"
#include "remote/protocol.h"
#include "remote/testimony.h"
#include "remote/tree.h"
#include "run/here.h"
#include "run/identify.h"
#include "run/rename.h"
#include "run/runners.h"
#include "run/trip.h"

struct sending {
    struct trip trip;
    enum { NOT_BEGUN, IS_PACKED, IS_AWAY, IS_BACK } stage;
    double started;
    bool lacked_a_file;
};

static struct strs variables_of(const struct step *step, const struct action *action)
{
    struct process here = {.env = step->env};
    here_prepare(&here, step, "");
    struct strs all = env_with(&here.env), sent = STRS(relocation_watch(action));
    STR_EACH (entry, &all)
        if (!variable_is_withheld(entry))
            vec_push(&sent, entry);
    return sent;
}

static bool pack(struct job *job, struct sending *sending)
{
    const struct action *action = job->identity->action;
    const char *folder = path_real(".");
    const struct libraries *libraries = libraries_of(action->program, job->scheduler->settings);
    struct container request = {0};
    sending->started = clock_date();
    includes_gather(job->step, job->scheduler->settings);
    struct strs variables = variables_of(job->step, action), entries = tree_entries();
    container_add_text(&request, PASS_REQUEST);
    container_add_text(&request, action->program);
    container_add_text(&request, action->tool_digest);
    container_add_texts(&request, &job->step->argv);
    container_add_texts(&request, &variables);
    container_add_text(&request, folder ? folder : "");
    container_add_text(&request, path_join(action->compiler_folder ? action->compiler_folder
                                                                   : path_dir(action->program),
                                           ""));
    container_add_texts(&request, &entries);
    container_add_texts(&request, &libraries->entries);
    return folder && trip_prepare(&sending->trip, &request, job->scheduler->settings);
}

static struct refusal judge_outputs(const struct container *response, const struct map *outputs)
{
    for (size_t at = PASS_OUTPUTS; at < response->count; at += 2) {
        if (!map_get(outputs, container_text(response, at)))
            return REFUSAL(REMOTE_UNSEEN,
                           str_format("it also wrote %s", container_text(response, at)));
        if (output_names_inode(container_item(response, at + 1)))
            return REFUSAL(REMOTE_UNSEEN, "its output names a file's inode");
    }
    return REFUSAL(output_names_inode(container_item(response, RESPONSE_STDERR)) ? REMOTE_UNSEEN
                                                                                 : NO_REASON,
                   "a message names a file's inode");
}

static struct refusal judge(const struct job *job, const struct container *response,
                            struct accesses *accesses)
{
    const struct settings *settings = job->scheduler->settings;
    struct strs testimony = container_texts(response, PASS_TESTIMONY);
    struct map outputs = {0};
    VEC_EACH (const struct place, output, &job->step->outputs)
        map_add(&outputs, output->file->path);
    struct refusal refusal = testimony_check(&testimony, &outputs, accesses, settings);
    if (refusal.reason)
        return refusal;
    if (*container_text(response, PASS_UNSEEN))
        return REFUSAL(REMOTE_UNSEEN, container_text(response, PASS_UNSEEN));
    const struct libraries *libraries = libraries_of(job->identity->action->program, settings);
    if ((refusal = libraries_check(libraries, accesses)).reason)
        return refusal;
    accesses_merge(accesses, &libraries->searches);
    refusal = audit_accesses(&(struct audit){0}, accesses, job->identity->action, settings);
    return refusal.reason ? REFUSAL(REMOTE_UNSEEN, refusal_text(refusal))
                          : judge_outputs(response, &outputs);
}

static bool write_outputs(const struct container *response)
{
    bool is_written = true;
    for (size_t at = PASS_OUTPUTS; is_written && at < response->count; at += 2) {
        const char *path = container_text(response, at);
        struct view bytes = container_item(response, at + 1);
        is_written = is_temporary(path) ? fs_write(path, bytes.data, bytes.size)
                                        : fs_publish(path, bytes.data, bytes.size, fs_usual_mode());
    }
    path_status_forget();
    return is_written;
}

static enum progress unpack(struct job *job, struct sending *sending)
{
    const struct trip *trip = &sending->trip;
    struct accesses accesses = {.started = sending->started};
    struct refusal refusal = judge(job, &trip->response, &accesses);
    sending->lacked_a_file = refusal.reason == REMOTE_UNSENT;
    if (refusal.reason == REMOTE_LIBRARY)
        outage_begin(SERVICE_PASSES, str_format("%s has another %s", trip->node, refusal.detail),
                     job->scheduler->settings);
    if (!trip_succeeded(trip) && !sending->lacked_a_file) {
        trip_note_failure(trip, job);
        return PROGRESS_PASS;
    }
    if (refusal.reason)
        return trip_decline(job, refusal);
    if (!write_outputs(&trip->response))
        return PROGRESS_PASS;
    accesses_merge(&job->accesses, &accesses);
    trip_serve(trip, job);
    return PROGRESS_DONE;
}

static enum progress begin(struct job *job, struct sending *sending)
{
    const struct step *step = job->step;
    const struct relocation *pass = trip_is_possible(job) ? job->identity->action->pass : NULL;
    if (!pass || step->tool->kind != TOOL_FRONT_END || step->working_folder ||
        outage_is_on(SERVICE_PASSES, job->scheduler->settings))
        return PROGRESS_PASS;
    const char *option = pass->unknown_option ? option_lacking(step, CC1_PATHLESS) : NULL;
    if (option)
        return trip_decline(job, REFUSAL(REMOTE_OPTION, option));
    if (!job_await_slot(job))
        return PROGRESS_WAIT;
    if (!libraries_of(job->identity->action->program, job->scheduler->settings))
        return trip_decline(job, REFUSAL(REMOTE_UNSEEN, "its libraries cannot be sent"));
    if (!pack(job, sending))
        return PROGRESS_PASS;
    /* This gives the slot back. */
    sending->stage = IS_PACKED;
    job_retry(job);
    process_hurry();
    return PROGRESS_WAIT;
}

static enum progress start(struct job *job, void *state)
{
    struct sending *sending = state;
    switch (sending->stage) {
    case NOT_BEGUN:
        return begin(job, sending);
    case IS_PACKED:
        if (trip_await_turn(job)) {
            sending->stage = IS_AWAY;
            trip_begin(&sending->trip, job);
        }
        return PROGRESS_WAIT;
    case IS_AWAY:
        sending->stage = IS_BACK;
        if (!trip_end(&sending->trip, job, SERVICE_PASSES))
            return PROGRESS_PASS;
        break;
    case IS_BACK:
        break;
    }
    return job_await_slot(job) ? unpack(job, sending) : PROGRESS_WAIT;
}

static void cancel(struct job *job, void *state)
{
    trip_cancel(&((struct sending *)state)->trip, job);
}

static enum progress finish(struct job *job, void *state)
{
    if (((struct sending *)state)->lacked_a_file)
        includes_learn(&job->accesses, job->scheduler->settings);
    return PROGRESS_PASS;
}

const struct runner send_pass_runner = {sizeof(struct sending), start, cancel, .finish = finish};
