#include "journal/changes.h"

#include "base/fs.h"
#include "base/json.h"
#include "base/template.h"
#include "config/family.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHANGES = 3, LEAST_PERCENT = 2, DOMINANT_PERCENT = 25, KERNEL_WIDTH = 60 };

/* One with `reasons` applies to the steps that were refused a speed-up for the costliest of those.
 * The others are known by their code. */
static const struct remedy {
    const char *code, *says;
    struct strs reasons;
    size_t percent;        /* of its steps' time that it saves at most; 0 for all of it */
    size_t least_seconds;  /* of its steps */
    bool needs_idle_cores; /* it saves only as far as cores were idle */
} remedies[] = {
    {"share-on", "run fewer device passes: set 'share-passes: on'", LIST("share-off"),
     .percent = 50},
    {"share-declined", "let the targets share a device pass, which they cannot since {why}",
     LIST("share-option", "share-target"), .percent = 60},
    {"cache-on", "for the next build, set 'cache: on' and a writable cache-dir",
     .reasons = LIST("cache-off", "cache-no-folder")},
    {"cache-bypassed", "for the next build, remove what keeps steps out of the cache: {why}",
     .reasons = LIST("cache-option", "cache-variable", "cache-script", "cache-script-goes-on",
                     "cache-not-stored", "cache-time", "cache-side-output")},
    {"graph-on", "run passes and images side by side: set 'graph: on'", LIST("graph-off"),
     .needs_idle_cores = true},
    {"graph-declined", "let passes and images run side by side, which they cannot since {why}",
     LIST("graph-option", "graph-variable", "graph-comma", "graph-script", "graph-special-file"),
     .needs_idle_cores = true},
    {"except-source",
     .says = "let {kernel} run through JIT on {target}, with this in .sycl-cc.yaml: exceptions: "
             "[{{sources: [{sources}], without: [{target}]}]"},
    {"fewer-targets", .says = "while you develop, leave target {name} out of the profile"},
    {"fewer-devices", .says = "while you develop, leave device {name} out of the profile"},
    {"split-image",
     "link {output|the program} with -fsycl-device-code-split=per_kernel, so that its kernels are "
     "built side by side",
     .needs_idle_cores = true},
    /* In a shorter compile, most of the time goes to headers, which each part would parse again. */
    {"split-source", "split {name}, so that its parts compile side by side", .least_seconds = 30,
     .needs_idle_cores = true},
    {"more-jobs", "keep all cores busy: build with -j{cores} or more", .needs_idle_cores = true},
};

static const struct sum *slowest(const struct sums *sums)
{
    return sums->list.count ? sums->list.items[0] : NULL;
}

static const struct sum *dominant(const struct sums *sums, const struct tally *tally)
{
    const struct sum *sum = slowest(sums);
    return sum && sum->wall_us >= tally->all.wall_us / 100 * DOMINANT_PERCENT ? sum : NULL;
}

/* The slowest device whose target has another. */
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
    const struct sum *lender = tally->shared_passes ? slowest(&tally->device_passes) : NULL;
    VEC_EACH (const struct sum, target, &tally->targets.list)
        if (tally->targets.list.count > 1 && !(lender && str_equal(target->name, lender->name)))
            return target;
    return NULL;
}

static bool jit_serves(const char *target)
{
    return target && str_after(target, str_format("%s_", family_default()->name));
}

static void add_image_values(const struct sum *image, struct map *values)
{
    struct strs patterns = {0};
    STR_EACH (source, &image->sources)
        vec_push(&patterns, json_quoted(str_format("**/%s", source)));
    map_put(values, "sources", strs_join(&patterns, ", "));
    map_put(values, "target", image->target);
    if (image->kernels.count)
        map_put(values, "kernel",
                str_format("%s%s", str_shorten(image->kernels.items[0], KERNEL_WIDTH),
                           image->kernel_count > 1 ? " and its neighbours" : ""));
}

/* The steps that REMEDY would shorten, or NULL. */
static const struct sum *subject_of(const struct remedy *remedy, const struct tally *tally)
{
    const struct sum *image = dominant(&tally->images, tally);
    VEC_EACH (const struct sum, reason, &tally->declined.list)
        if (strs_match(remedy->reasons, reason->name))
            return reason;
    if (str_equal(remedy->code, "except-source"))
        return image && image->sources.count && image->kernel_count && jit_serves(image->target)
                   ? image
                   : NULL;
    if (str_equal(remedy->code, "fewer-targets"))
        return spare_target(tally);
    if (str_equal(remedy->code, "fewer-devices"))
        return spare_device(tally);
    if (str_equal(remedy->code, "split-image"))
        return image && image->kernel_count > 2 ? image : NULL;
    if (str_equal(remedy->code, "split-source"))
        return tally->sources.list.count > 1 ? dominant(&tally->sources, tally) : NULL;
    /* More jobs cannot shorten a build that waits for one source. */
    const struct sum *source = slowest(&tally->sources);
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
    double share =
        (double)subject->wall_us / busy * (remedy->percent ? (double)remedy->percent / 100 : 1);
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
    struct changes changes = {0};
    for (const struct remedy *remedy = remedies; remedy < remedies + COUNT(remedies); remedy++) {
        const struct sum *subject = tally->all.wall_us ? subject_of(remedy, tally) : NULL;
        if (!subject)
            continue;
        struct map values = {0};
        map_put(&values, "name", subject->name ? path_base(subject->name) : NULL);
        map_put(&values, "output", subject->output ? path_base(subject->output) : NULL);
        add_image_values(subject, &values);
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
