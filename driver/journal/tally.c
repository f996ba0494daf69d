#include "journal/tally.h"

#include <stdlib.h>

enum { LARGEST_KEPT = 10 };

struct period {
    uint64_t start, end;
};

struct counting {
    struct tally *tally;
    struct sums inner; /* by the id of the outer step, whose own line comes later */
    struct VEC(struct period) periods;
    struct buf key; /* reused, since a journal may have millions of lines */
};

static const char *copy_or_null(const char *text)
{
    return text ? str_copy(text) : NULL;
}

static void add(struct sum *sum, const struct journal_line *line)
{
    sum->steps++;
    sum->wall_us += line->wall_us;
    sum->cpu_us += line->cpu_us;
    sum->peak_kib = line->peak_kib > sum->peak_kib ? line->peak_kib : sum->peak_kib;
}

static struct sum *sum_new(const char *name, const struct journal_line *line)
{
    struct sum *sum = NEW(struct sum);
    *sum = (struct sum){.name = str_copy(name),
                        .target = copy_or_null(line->target),
                        .output = copy_or_null(line->output)};
    return sum;
}

/* A NULL KEY counts nowhere. */
static struct sum *add_under(struct sums *sums, const char *key, const struct journal_line *line)
{
    struct sum *sum = key ? map_get(&sums->by_key, key) : NULL;
    if (key && !sum) {
        sum = sum_new(key, line);
        vec_push(&sums->list, sum);
        map_put(&sums->by_key, sum->name, sum);
    }
    if (sum)
        add(sum, line);
    return sum;
}

/* The steps that make one image see the same kernels. */
static void add_image(struct counting *counting, const struct journal_line *line)
{
    struct strs kernels = json_texts(line->kernels);
    if (!kernels.count)
        return;
    const char *parts[] = {line->output, line->target, kernels.items[0]};
    counting->key.size = 0;
    for (size_t i = 0; i < COUNT(parts); i++) {
        buf_text(&counting->key, parts[i] ? parts[i] : "");
        buf_char(&counting->key, '\n');
    }
    struct sum *image = add_under(&counting->tally->images, counting->key.data, line);
    image->is_interrupted |= line->is_interrupted;
    if (image->steps > 1)
        return;
    struct strs sources = json_texts(line->kernel_sources);
    STR_EACH (source, &sources)
        vec_push(&image->sources, str_copy(source));
    image->kernel_count = line->kernel_count > kernels.count ? line->kernel_count : kernels.count;
    STR_EACH (kernel, &kernels)
        vec_push(&image->kernels, str_copy(kernel));
}

static void add_miss(struct counting *counting, const struct journal_line *line)
{
    if (!line->missed)
        return;
    counting->key.size = 0;
    buf_text(&counting->key, line->missed);
    buf_char(&counting->key, '\n');
    buf_text(&counting->key, line->changed ? line->changed : "");
    struct sum *miss = add_under(&counting->tally->misses, counting->key.data, line);
    if (miss->steps == 1) {
        miss->cause = str_copy(line->missed);
        miss->example = copy_or_null(line->changed);
    }
}

static int largest_first(const void *left, const void *right)
{
    const struct sum *a = *(struct sum *const *)left, *b = *(struct sum *const *)right;
    return (a->peak_kib < b->peak_kib) - (a->peak_kib > b->peak_kib);
}

static void add_memory(struct sums *largest, const struct journal_line *line)
{
    if (!line->peak_kib || (largest->list.count == LARGEST_KEPT &&
                            line->peak_kib <= largest->list.items[LARGEST_KEPT - 1]->peak_kib))
        return;
    const char *file = line->source ? line->source : line->output;
    struct sum *step =
        sum_new(str_format("%s %s%s%s", line->kind, line->tool, line->device ? " for " : "",
                           line->device ? line->device : ""),
                line);
    step->output = copy_or_null(file);
    add(step, line);
    largest->list.count -= largest->list.count == LARGEST_KEPT;
    vec_push(&largest->list, step);
    vec_sort(&largest->list, largest_first);
}

static uint64_t less(uint64_t whole, uint64_t part)
{
    return whole > part ? whole - part : 0;
}

static void count_line(const struct journal_line *whole, void *context)
{
    struct counting *counting = context;
    struct tally *tally = counting->tally;
    const struct sum *inner = map_get(&counting->inner.by_key, whole->id);
    struct journal_line line = *whole;
    line.wall_us = less(line.wall_us, inner ? inner->wall_us : 0);
    line.cpu_us = less(line.cpu_us, inner ? inner->cpu_us : 0);
    add_under(&counting->inner, line.within, whole);

    add(&tally->all, &line);
    add_under(&tally->kinds, line.kind, &line);
    add_under(&tally->tools, line.tool, &line);
    add_under(&tally->targets, line.target, &line);
    add_under(&tally->device_passes, str_equal(line.kind, "device-pass") ? line.target : NULL,
              &line);
    add_under(&tally->devices, line.device, &line);
    add_under(&tally->sources, line.source, &line);
    add_image(counting, &line);
    add_memory(&tally->memory, &line);
    add_miss(counting, &line);

    /* A speed-up that was declined for a step was declined for all that ran inside it. */
    struct strs reasons = json_texts(line.declined);
    STR_EACH (reason, &reasons) {
        struct sum *sum = add_under(&tally->declined, reason, whole);
        sum->example = sum->example ? sum->example : copy_or_null(json_text(line.declined, reason));
    }
    tally->calls += !line.within && str_ends(line.id, ".1");
    tally->failed += line.failed;
    tally->hits += line.served == SERVED_HIT || line.served == SERVED_REMOTE_HIT;
    tally->saved_us += line.served == SERVED_SHARED ? 0 : line.saved_us;
    tally->remote_hits += line.served == SERVED_REMOTE_HIT;
    tally->remote_runs += line.served == SERVED_RAN_REMOTELY;
    tally->remote_bytes += line.remote_bytes;
    tally->waited_us += line.waited_us;
    tally->shared_passes += line.served == SERVED_SHARED;
    tally->forked_passes += line.served == SERVED_FORKED;
    tally->skipped_passes += line.served == SERVED_SKIPPED;
    tally->cores = line.cores > tally->cores ? line.cores : tally->cores;
    struct period *period = NEW(struct period);
    *period = (struct period){whole->start_us, whole->start_us + whole->wall_us};
    vec_push(&counting->periods, period);
}

static int earliest_first(const void *left, const void *right)
{
    const struct period *a = *(struct period *const *)left, *b = *(struct period *const *)right;
    return (a->start > b->start) - (a->start < b->start);
}

static int slowest_first(const void *left, const void *right)
{
    const struct sum *a = *(struct sum *const *)left, *b = *(struct sum *const *)right;
    return a->wall_us == b->wall_us ? strcmp(a->name, b->name) : a->wall_us > b->wall_us ? -1 : 1;
}

struct tally *tally_read(FILE *journal)
{
    struct tally *tally = NEW(struct tally);
    struct counting counting = {.tally = tally};
    tally->skipped = journal_read(journal, count_line, &counting);

    uint64_t reached = 0;
    vec_sort(&counting.periods, earliest_first);
    VEC_EACH (const struct period, period, &counting.periods) {
        tally->elapsed_us += less(period->end, period->start > reached ? period->start : reached);
        reached = period->end > reached ? period->end : reached;
    }
    struct sums *ranked[] = {&tally->kinds,    &tally->tools,         &tally->targets,
                             &tally->devices,  &tally->sources,       &tally->images,
                             &tally->declined, &tally->device_passes, &tally->misses};
    for (size_t i = 0; i < COUNT(ranked); i++)
        vec_sort(&ranked[i]->list, slowest_first);
    return tally;
}
