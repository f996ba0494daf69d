#include "remote/errand.h"

#include "base/cleanup.h"
#include "base/words.h"
#include "cache/store.h"
#include "config/layout.h"
#include "config/remote_rules.h"
#include "objects/structure.h"
#include "remote/outage.h"
#include "remote/parcel.h"

enum { TRY_TIMEOUT_MS = 70000 };

/* When an errand of this call was last sent or heard from. */
static double last_life;

static struct strs engine_argv(const struct settings *settings)
{
    const struct remote_rules *rules = remote_rules();
    const char *engine = settings->of[SET_REMOTE_RUN].text;
    struct strs argv =
        str_equal(engine, "slurm") ? strs_from(&rules->slurm, 0) : words_split(engine);
    if (str_equal(engine, "slurm"))
        strs_append(&argv, env_get("SLURM_JOB_ID") ? rules->slurm_inside : rules->slurm_outside);
    strs_append(&argv, STRS(self_path(), NODE_OPTION));
    return argv;
}

static struct errand *errand_new(const struct parcel *request, const struct settings *settings)
{
    struct errand *errand = NEW(struct errand);
    /* srun hands our environment on, and the node need not have our temporary folder. */
    errand->process = (struct process){
        .argv = engine_argv(settings), .input = temp_path("request"), .env = STRS("TMPDIR")};
    const void *mark = mem_mark();
    struct buf bytes = parcel_pack(request);
    bool written = errand->process.input && fs_write(errand->process.input, bytes.data, bytes.size);
    mem_rewind(mark);
    return written ? errand : NULL;
}

static const char *describe(const struct place *place)
{
    return str_format("%zu %zu %zu", place->word, place->offset, strlen(place->file->path));
}

struct errand *errand_prepare(const struct step *step, const struct settings *settings)
{
    if (!settings->of[SET_REMOTE_RUN].text || step->kind != STEP_BACKEND || !step->tool->cache ||
        step->tool->cost < remote_rules()->least_cost || outage_is_on(SERVICE_RUN, settings))
        return NULL;
    /* Only a step with a key is known to read nothing but its inputs and write nothing but its
     * output. */
    struct key key = key_for_others(step, settings);
    if (key.refusal.reason || key.host_cpu || key.reads_more)
        return NULL;
    struct parcel request = {0};
    struct strs variables = key_variables_for_others(step->tool), places = {0};
    VEC_EACH (const struct place, input, &step->inputs) {
        /* A word without a slash may name a file by chance. */
        if (!str_equal(step->argv.items[input->word], input->file->path) ||
            !strchr(input->file->path, '/'))
            return NULL;
        vec_push(&places, describe(input));
    }
    parcel_add_text(&request, step->tool->name);
    parcel_add_text(&request, key.digest);
    parcel_add_texts(&request, &variables);
    parcel_add_texts(&request, &step->argv);
    parcel_add_text(&request, describe(step->outputs.items[0]));
    parcel_add_texts(&request, &places);
    bool readable = true;
    VEC_EACH (const struct place, input, &step->inputs) {
        struct view bytes;
        readable &= view_open(&bytes, input->file->path);
        parcel_add(&request, bytes);
    }
    struct errand *errand = readable ? errand_new(&request, settings) : NULL;
    for (size_t at = ASK_INPUTS; at < request.count; at++)
        view_close(request.items[at]);
    if (errand)
        errand->key = key.digest;
    last_life = clock_seconds();
    return errand;
}

void errand_hear(struct errand *errand, struct view piece)
{
    if (errand->last_heard > 0 || memmem(piece.data, piece.size, NODE_PULSE, strlen(NODE_PULSE)))
        errand->last_heard = last_life = clock_seconds();
}

bool errand_is_lost(struct errand *errand)
{
    if (errand->fell_silent)
        return false;
    const struct remote_rules *rules = remote_rules();
    errand->fell_silent = errand->last_heard > 0
                              ? clock_seconds() - errand->last_heard > (double)rules->silent_seconds
                              : clock_seconds() - last_life > (double)rules->queue_seconds;
    return errand->fell_silent;
}

static const char *engine_failure(struct outcome outcome, const char *err)
{
    struct strs lines = strs_split(err, "\r\n");
    return lines.count ? str_shorten(lines.items[lines.count - 1], 300)
                       : str_format("it gave no whole answer, and ended with %s %d",
                                    outcome.signal ? "signal" : "status",
                                    outcome.signal ? outcome.signal : outcome.status);
}

bool errand_finish(const struct errand *errand, const struct step *step, struct view out,
                   const char *err, struct errand_result *result, const struct settings *settings)
{
    struct parcel answer = parcel_unpack(out);
    struct strs numbers = strs_split(parcel_text(&answer, ANSWER_OUTCOME), " ");
    struct view output = parcel_item(&answer, ANSWER_OUTPUT);
    const char *why = NULL;
    if (answer.count && !str_equal(parcel_text(&answer, ANSWER_KEY), errand->key))
        why = str_format("%s lacks %s, or has another release of it or runs it differently",
                         parcel_text(&answer, ANSWER_HOST), step->tool->name);
    else if (answer.count != ANSWER_COUNT || numbers.count != 4)
        why = errand->fell_silent ? "it stopped answering"
                                  : engine_failure(errand->process.outcome, err);
    if (why) {
        outage_begin(SERVICE_RUN, why, settings);
        return false;
    }
    *result = (struct errand_result){errand->process.outcome, parcel_item(&answer, ANSWER_STDOUT),
                                     parcel_item(&answer, ANSWER_STDERR)};
    result->outcome.status = (int)strtol(numbers.items[0], NULL, 10);
    result->outcome.signal = (int)strtol(numbers.items[1], NULL, 10);
    result->outcome.cpu_seconds = strtod(numbers.items[2], NULL);
    result->outcome.peak_bytes = strtoull(numbers.items[3], NULL, 10);
    trace("remote: %s ran on %s", step->tool->name, parcel_text(&answer, ANSWER_HOST));
    store_count(COUNT_REMOTE_RUNS, 1);
    /* These may be the node's doing: its limit on memory, or its full disk. */
    if (result->outcome.signal ||
        (!result->outcome.status && (!output.size || structure_of(output) == STRUCTURE_BROKEN))) {
        outage_begin(SERVICE_RUN,
                     str_format("%s %s on %s", step->tool->name,
                                result->outcome.signal ? "was killed" : "wrote no whole image",
                                parcel_text(&answer, ANSWER_HOST)),
                     settings);
        return false;
    }
    return fs_write(step->outputs.items[0]->file->path, output.data, output.size);
}

void errand_try(const struct settings *settings, struct diags *diags)
{
    struct parcel request = {0};
    struct buf streams[2] = {0};
    parcel_add_text(&request, "");
    struct errand *errand = errand_new(&request, settings);
    if (!errand) {
        outage_error(SERVICE_RUN, "the temporary folder cannot be written", settings, diags);
        return;
    }

    errand->process.timeout_ms = TRY_TIMEOUT_MS;
    struct outcome outcome = process_capture_apart(&errand->process, streams);
    if (parcel_unpack((struct view){buf_string(&streams[0]), streams[0].size}).count)
        outage_end(SERVICE_RUN, settings);
    else
        outage_error(SERVICE_RUN, engine_failure(outcome, buf_string(&streams[1])), settings,
                     diags);
}
