#include "runtime/trial.h"

/* After so many images, one that takes the rest of the time is large rather than stuck. */
enum { AMPLE_SAMPLE = 16 };

static bool has_imports(const struct batch *batch)
{
    VEC_EACH (const struct bundle, image, &batch->kernels.items[0]->images)
        if (image->imports.count)
            return true;
    return false;
}

/* Those that may lack a function come first. Then each file has its turn, with its smallest. */
static int by_turn(const void *left, const void *right)
{
    const struct batch *a = *(void *const *)left, *b = *(void *const *)right;
    if (has_imports(a) != has_imports(b))
        return has_imports(b) - has_imports(a);
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return a->size != b->size ? (a->size < b->size ? -1 : 1)
                              : strcmp(a->kernels.items[0]->symbol, b->kernels.items[0]->symbol);
}

static struct batches batches_in(const struct contents *file, const struct map *with_images)
{
    struct batches batches = {0};
    struct map by_images = {0};
    VEC_EACH (struct kernel, kernel, &file->index) {
        if (!kernel->images.count &&
            (!kernel->named || !kernel->compiled.count || map_get(with_images, kernel->symbol)))
            continue;
        struct buf key = {0};
        uint64_t size = 0;
        VEC_EACH (const struct bundle, image, &kernel->images) {
            buf_format(&key, "%jx ", (uintmax_t)image->descriptor);
            size = image->size > size ? image->size : size;
        }
        struct batch *batch = map_get(&by_images, buf_string(&key));
        if (!batch) {
            batch = mem_copy(&(struct batch){file, .size = size}, sizeof *batch);
            map_put(&by_images, buf_string(&key), batch);
            vec_push(&batches, batch);
        }
        vec_push(&batch->kernels, kernel);
    }
    return batches;
}

struct batches batches_of(const struct libraries *files)
{
    struct batches all = {0};
    struct map with_images = {0};
    VEC_EACH (const struct contents, file, files)
        VEC_EACH (const struct kernel, kernel, &file->index)
            if (kernel->images.count)
                map_add(&with_images, kernel->symbol);
    VEC_EACH (const struct contents, file, files) {
        struct batches own = batches_in(file, &with_images);
        vec_sort(&own, by_turn);
        VEC_EACH (struct batch, batch, &own)
            batch->turn = batch_at;
        vec_append(&all, &own);
    }
    vec_sort(&all, by_turn);
    return all;
}

size_t batches_kernel_count(const struct batches *batches)
{
    size_t count = 0;
    VEC_EACH (const struct batch, batch, batches)
        count += batch->kernels.count;
    return count;
}

bool trial_passed(const struct trial *trial)
{
    return trial->verdict == VERDICT_RUNS || trial->verdict == VERDICT_PRESUMED;
}

static void judge_by_table(const struct device *device, const struct batches *batches)
{
    struct trial *trial = device->trial;
    bool needs_jit = !batches->count;
    VEC_EACH (struct batch, batch, batches) {
        if (!device_suits(device, batch->kernels.items[0], true))
            vec_push(&trial->imageless, batch);
        needs_jit |= !device_suits(device, batch->kernels.items[0], false);
    }
    trial->verdict = trial->imageless.count ? VERDICT_NO_IMAGE
                     : needs_jit            ? VERDICT_UNCHECKED
                                            : VERDICT_PRESUMED;
}

static enum verdict verdict_on(const struct trial *trial, double seconds)
{
    const struct twin *twin = trial->twin;
    bool is_late = twin->process.outcome.timed_out;
    if (twin_answers(twin, "fault").count)
        return VERDICT_UNCHECKED;
    if (trial->imageless.count)
        return VERDICT_NO_IMAGE;
    if (twin_ending(twin) && !is_late)
        return VERDICT_REFUSED;
    /* A library offers kernels for many devices, but a program means to launch its own. */
    VEC_EACH (const struct batch, batch, &trial->unfit)
        if (str_equal(batch->file->kind, "program") || !trial->buildable)
            return VERDICT_UNFIT;
    bool is_stuck =
        clock_seconds() - twin->last_answer > seconds / 2 && trial->built < AMPLE_SAMPLE;
    return is_late && (!trial->built || is_stuck) ? VERDICT_UNCHECKED : VERDICT_RUNS;
}

static void judge(const struct device *device, const struct batches *batches, double seconds)
{
    struct trial *trial = device->trial;
    struct strs unfit = twin_answers(trial->twin, "unfit"),
                begun = twin_answers(trial->twin, "building");
    struct map is_unfit = {0};
    trial->built = twin_answers(trial->twin, "built").count;
    const char *last = strs_at(&begun, trial->built);
    STR_EACH (symbol, &unfit)
        map_add(&is_unfit, symbol);
    VEC_EACH (struct batch, batch, batches) {
        const struct kernel *kernel = batch->kernels.items[0];
        if (str_equal(kernel->symbol, last))
            trial->last = batch;
        if (!map_get(&is_unfit, kernel->symbol))
            trial->buildable++;
        else
            vec_push(device_suits(device, kernel, true) ? &trial->unfit : &trial->imageless, batch);
    }
    trial->verdict = verdict_on(trial, seconds);
}

void trials_run(const struct machine *machine, const struct likeness *likeness,
                const struct batches *batches, double seconds)
{
    struct buf orders = {0};
    VEC_EACH (const struct batch, batch, batches)
        buf_format(&orders, "fits\t%s\n", batch->kernels.items[0]->symbol);
    VEC_EACH (const struct batch, batch, batches)
        buf_format(&orders, "build\t%s\n", batch->kernels.items[0]->symbol);
    VEC_EACH (struct device, device, &machine->devices) {
        device->trial = NEW(struct trial);
        /* The host device of 2022 runs the host's code. */
        if (likeness->can_build && device->backend->number)
            device->trial->twin =
                twin_start(likeness, str_format("use\t%zu\n%s", device->index, buf_string(&orders)),
                           (struct strs){0}, seconds);
        else if (!likeness->can_build)
            judge_by_table(device, batches);
    }
    VEC_EACH (const struct device, device, &machine->devices) {
        if (device->trial->twin) {
            twin_await(device->trial->twin);
            judge(device, batches, seconds);
        }
    }
}
