#include "timing/changes.h"

#include "base/fs.h"
#include "base/template.h"
#include "config/layout.h"

#include <stdlib.h>

enum { MOST_CHANGES = 3, LEAST_PERCENT = 2, DOMINANT_PERCENT = 25 };

/* configs/time-report.yaml, whose comments describe the members. */
struct remedy {
    const char *code, *says;
    struct strs reasons;
    size_t percent, least_seconds;
    bool needs_idle_cores;
};

struct remedies {
    struct VEC(const struct remedy) changes;
};

static const struct field remedy_fields[] = {
    FIELD(remedy, code, .required = true, .form = TEXT_CODE),
    FIELD(remedy, says, .required = true),
    FIELD(remedy, reasons),
    FIELD(remedy, percent, .least = 1, .most = 100, .usual = 100),
    FIELD(remedy, least_seconds, .most = 1 << 20),
    FIELD(remedy, needs_idle_cores),
    {0},
};

static const struct field file_fields[] = {
    FIELD(remedies, changes, .each = SCHEMA(remedy, remedy_fields)), {0}};

static const struct sum *dearest(const struct sums *sums)
{
    return sums->list.count ? sums->list.items[0] : NULL;
}

static const struct sum *dominant(const struct sums *sums, const struct tally *tally)
{
    const struct sum *sum = dearest(sums);
    return sum && sum->wall_us >= tally->all.wall_us / 100 * DOMINANT_PERCENT ? sum : NULL;
}

/* The dearest device whose target has another. */
static const struct sum *spare_device(const struct tally *tally)
{
    struct map first_of_target = {0};
    VEC_EACH (const struct sum, device, &tally->devices.list) {
        const char *target = device->target ? device->target : "";
        if (map_get(&first_of_target, target))
            return map_get(&first_of_target, target);
        map_put(&first_of_target, target, device);
    }
    return NULL;
}

/* Leaving out the target whose passes the others share would only move those passes. */
static const struct sum *spare_target(const struct tally *tally)
{
    const struct sum *lender = tally->shared_passes ? dearest(&tally->device_passes) : NULL;
    VEC_EACH (const struct sum, target, &tally->targets.list)
        if (tally->targets.list.count > 1 && !(lender && str_equal(target->name, lender->name)))
            return target;
    return NULL;
}

/* The steps that REMEDY would shorten, or NULL. */
static const struct sum *subject_of(const struct remedy *remedy, const struct tally *tally)
{
    const struct sum *image = dominant(&tally->images, tally);
    VEC_EACH (const struct sum, reason, &tally->declined.list)
        if (strs_match(remedy->reasons, reason->name))
            return reason;
    if (str_equal(remedy->code, "fewer-targets"))
        return spare_target(tally);
    if (str_equal(remedy->code, "fewer-devices"))
        return spare_device(tally);
    if (str_equal(remedy->code, "split-image"))
        return image && image->kernel_count > 2 ? image : NULL;
    if (str_equal(remedy->code, "split-source"))
        return tally->sources.list.count > 1 ? dominant(&tally->sources, tally) : NULL;
    /* More jobs cannot shorten a build that waits for one source. */
    const struct sum *source = dearest(&tally->sources);
    bool one_source_bounds = source && source->wall_us > tally->elapsed_us / 2;
    return str_equal(remedy->code, "more-jobs") && tally->calls > tally->cores && !one_source_bounds
               ? &tally->all
               : NULL;
}

static uint64_t saving_of(const struct remedy *remedy, const struct sum *subject,
                          const struct tally *tally)
{
    if (subject->wall_us / 1000000 < remedy->least_seconds)
        return 0;
    double busy = (double)tally->all.wall_us, elapsed = (double)tally->elapsed_us;
    double share = (double)subject->wall_us / busy * (double)remedy->percent / 100;
    /* Running things side by side gains only as far as cores were idle. */
    double idle = elapsed - busy / (double)(tally->cores ? tally->cores : 1);
    double saving = (share < 1 ? share : 1) * (remedy->needs_idle_cores ? idle : elapsed);
    return saving > 0 ? (uint64_t)saving : 0;
}

static int best_first(const void *left, const void *right)
{
    const struct change *a = *(struct change *const *)left, *b = *(struct change *const *)right;
    return a->saving_us == b->saving_us  ? strcmp(a->code, b->code)
           : a->saving_us > b->saving_us ? -1
                                         : 1;
}

struct changes changes_suggest(const struct tally *tally)
{
    const struct remedies *remedies =
        data_read("configs/time-report.yaml", SCHEMA(remedies, file_fields));
    struct changes changes = {0};
    VEC_EACH (const struct remedy, remedy, &remedies->changes) {
        const struct sum *subject = tally->all.wall_us ? subject_of(remedy, tally) : NULL;
        if (!subject)
            continue;
        struct map values = {0};
        map_put(&values, "name", subject->name ? path_base(subject->name) : NULL);
        map_put(&values, "output", subject->output ? path_base(subject->output) : NULL);
        map_put(&values, "why", subject->example);
        map_put(&values, "cores", str_format("%ju", (uintmax_t)tally->cores));
        struct change change = {remedy->code, template_fill(remedy->says, &values),
                                saving_of(remedy, subject, tally)};
        if (change.text && change.saving_us > tally->elapsed_us / 100 * LEAST_PERCENT)
            vec_push(&changes, (struct change *)mem_copy(&change, sizeof change));
    }
    vec_sort(&changes, best_first);
    changes.count = changes.count < MOST_CHANGES ? changes.count : MOST_CHANGES;
    return changes;
}
