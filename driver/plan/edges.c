/* Which step waits for which, read from the temp files that they name. */
#include "base/fs.h"
#include "plan/plan.h"
#include "plan/step.h"

/* The `cost` of a pass over a source, which parses sycl.hpp and so takes seconds. */
enum { PASS_COST = 1000 };

struct order {
    struct plan *plan;
    struct map files;     /* by path, the latest version of each temp file */
    struct map folders;   /* of the temp files */
    struct step *barrier; /* the last step that all after it wait for */
    size_t gathered;      /* the last step that waits for all before it */
};

static void wait_for(struct step *step, struct step *earlier)
{
    if (earlier && earlier != step)
        vec_push(&step->earlier, earlier);
}

static void note_folders(struct order *order, const struct places *places)
{
    VEC_EACH (const struct place, place, places)
        if (place->file->temporary)
            map_add(&order->folders, path_dir(place->file->path));
}

/* Returns whether STEP writes anything but temp files. */
static bool note_writes(struct order *order, struct step *step)
{
    bool lasting = false;
    VEC_EACH (struct place, output, &step->outputs) {
        const struct file *before = map_get(&order->files, output->file->path);
        if (before && before->writer == step) {
            output->file = map_get(&order->files, before->path);
        } else if (before) {
            wait_for(step, before->writer);
            VEC_EACH (struct step, reader, &before->readers)
                wait_for(step, reader);
        }
        output->file->writer = step;
        if (output->file->temporary)
            map_put(&order->files, output->file->path, output->file);
        lasting |= !output->file->temporary;
    }
    return lasting;
}

static void note_reads(struct order *order, struct step *step)
{
    VEC_EACH (struct place, input, &step->inputs) {
        struct file *file = map_get(&order->files, input->file->path);
        if (file) {
            input->file = file;
            wait_for(step, file->writer);
            if (file->writer != step)
                vec_push(&file->readers, step);
        } else if (input->file->temporary && !input->file->starts_empty &&
                   !input->file->from_driver && !map_get(&order->folders, input->file->path)) {
            /* The driver itself would have filled it, and an empty one would build wrongly. */
            plan_refuse(order->plan, GRAPH_UNWRITTEN_FILE, path_base(input->file->path));
        }
    }
}

/* A linker or a foreign compiler may read files that its arguments do not show. */
static bool reads_unseen_files(const struct step *step)
{
    return step->kind == STEP_LINK || (step->kind == STEP_HOST_PASS && !step_is_cc1(step));
}

static void gather(struct order *order, struct step *step)
{
    for (size_t at = order->gathered; at < step->index; at++)
        wait_for(step, order->plan->steps.items[at]);
    order->gathered = step->index;
}

/* The one target that all readers of STEP's outputs work for, or NULL. */
static const char *triple_of_readers(const struct step *step)
{
    const char *triple = NULL;
    VEC_EACH (const struct place, output, &step->outputs) {
        VEC_EACH (const struct step, reader, &output->file->readers) {
            if (!reader->triple || (triple && !str_equal(triple, reader->triple)))
                return NULL;
            triple = reader->triple;
        }
    }
    return triple;
}

/* The step with the most work behind it goes first. */
static void look_back(const struct plan *plan)
{
    for (size_t at = plan->steps.count; at--;) {
        struct step *step = plan->steps.items[at];
        step->priority += step_is_pass(step) ? PASS_COST : step->tool->cost;
        VEC_EACH (struct step, earlier, &step->earlier)
            if (earlier->priority < step->priority)
                earlier->priority = step->priority;
        if (!step->triple && step->kind != STEP_HOST_PASS)
            step->triple = triple_of_readers(step);
    }
}

static void trace_origins(const struct plan *plan)
{
    VEC_EACH (const struct step, step, &plan->steps)
        if (step->kind == STEP_LINK)
            return;
    VEC_EACH (struct step, step, &plan->steps) {
        step->origin = step_is_pass(step) ? step->source : NULL;
        VEC_EACH (const struct place, input, &step->inputs)
            if (!step->origin && input->file->writer)
                step->origin = input->file->writer->origin;
    }
}

void plan_connect(struct plan *plan)
{
    struct order order = {.plan = plan};
    VEC_EACH (const struct step, step, &plan->steps) {
        note_folders(&order, &step->inputs);
        note_folders(&order, &step->outputs);
    }
    VEC_EACH (struct step, step, &plan->steps) {
        bool lasting = note_writes(&order, step);
        note_reads(&order, step);
        wait_for(step, order.barrier);
        if (lasting || reads_unseen_files(step))
            gather(&order, step);
        if (lasting)
            order.barrier = step;
    }
    look_back(plan);
    trace_origins(plan);
}
