/* --time-report: where a build's time went. */
#include "actions/actions.h"
#include "base/fs.h"
#include "explain/plain.h"
#include "journal/changes.h"
#include "journal/timeline.h"

#include <errno.h>
#include <inttypes.h>

enum { ROWS = 4, MEMORY_ROWS = 3, MISS_ROWS = 6, JSON_ROWS = 100, WIDTH = 100, NAME_WIDTH = 24 };

static const char *duration(uint64_t microseconds)
{
    double seconds = (double)microseconds / 1e6;
    if (seconds < 100)
        return str_format("%.*f s", seconds < 1 ? 2 : 1, seconds);
    return seconds < 6000 ? str_format("%.1f min", seconds / 60)
                          : str_format("%.1f h", seconds / 3600);
}

/* TEXT, from the journal, on one line of at most WIDTH columns. */
static const char *fitted(const char *text, size_t width)
{
    text = str_replace(plain_text(text), "\n", " ");
    return strlen(text) > width ? str_shorten(text, width - strlen("...")) : text;
}

static const char *near_path(const char *path)
{
    const char *below = path ? str_after(path, path_absolute("")) : "-";
    return below ? below : path;
}

static const char *cost(const struct sum *sum, const struct tally *tally)
{
    return str_format("%9s %3.0f%%", duration(sum->wall_us),
                      100.0 * (double)sum->wall_us /
                          (double)(tally->all.wall_us ? tally->all.wall_us : 1));
}

static const char *cell(const struct sums *sums, size_t row, const struct tally *tally)
{
    const struct sum *sum = row < sums->list.count ? sums->list.items[row] : NULL;
    return sum ? str_format("%s  %s", cost(sum, tally), fitted(sum->name, NAME_WIDTH)) : "";
}

static void print_pair(const char *title, const struct sums *left, const char *other_title,
                       const struct sums *right, const struct tally *tally)
{
    if (left->list.count)
        printf("\n%-*s%s\n", right->list.count ? WIDTH / 2 : 0, title,
               right->list.count ? other_title : "");
    for (size_t row = 0; row <= ROWS && (row < left->list.count || row < right->list.count); row++)
        printf("%-*s%s\n", row < right->list.count ? WIDTH / 2 : 0, cell(left, row, tally),
               cell(right, row, tally));
}

static const char *source_text(const struct sum *source)
{
    return near_path(source->name);
}

static const char *image_text(const struct sum *image)
{
    const char *more =
        image->kernel_count > 1 ? str_format(" and %" PRIu64 " more", image->kernel_count - 1) : "";
    return str_format("%s%s in %s: %s%s", image->is_interrupted ? "(interrupted) " : "",
                      image->target ? image->target : "image", path_base(near_path(image->output)),
                      image->kernels.items[0], more);
}

static const char *reason_text(const struct sum *reason)
{
    return str_format("%" PRIu64 " x %s: %s", reason->steps, reason->name,
                      reason->example ? reason->example : "");
}

static const char *miss_text(const struct sum *miss)
{
    const char *changed =
        miss->example && *miss->example == '/' ? near_path(miss->example) : miss->example;
    return str_format("%" PRIu64 " x %s%s%s", miss->steps, miss->cause, changed ? ": " : "",
                      changed ? changed : "");
}

static void print_rows(const char *title, const struct sums *sums, size_t rows,
                       const char *(*text)(const struct sum *), const struct tally *tally)
{
    if (sums->list.count)
        printf("\n%s\n", title);
    VEC_EACH (const struct sum, sum, &sums->list)
        if (sum_at < rows)
            printf("%s  %s\n", cost(sum, tally),
                   fitted(text(sum), WIDTH - strlen(cost(sum, tally)) - 2));
}

static void print_text(const struct tally *tally, const struct changes *changes)
{
    printf("%" PRIu64 " calls took %s on %" PRIu64 " cores. Their %" PRIu64
           " steps add up to %s (CPU %s)",
           tally->calls, duration(tally->elapsed_us), tally->cores, tally->all.steps,
           duration(tally->all.wall_us), duration(tally->all.cpu_us));
    puts(tally->failed ? str_format("; %" PRIu64 " failed or were stopped.", tally->failed) : ".");
    printf("The cache served %" PRIu64 " steps and saved %s.", tally->hits,
           duration(tally->saved_us));
    puts(tally->skipped ? str_format(" Torn or foreign lines skipped: %" PRIu64 ".", tally->skipped)
                        : "");
    if (tally->waited_us || tally->remote_runs)
        printf("Remote: %" PRIu64 " hits, %s downloaded, %s of waiting; %" PRIu64
               " steps ran on other machines.\n",
               tally->remote_hits, str_bytes(tally->remote_bytes), duration(tally->waited_us),
               tally->remote_runs);
    if (tally->shared_passes || tally->skipped_passes)
        printf("Device passes: %" PRIu64 " shared, %" PRIu64 " skipped.\n", tally->shared_passes,
               tally->skipped_passes);
    if (tally->forked_passes)
        printf("Passes forked from a paused compiler: %" PRIu64 ".\n", tally->forked_passes);
    print_pair("By kind of step", &tally->kinds, "By tool", &tally->tools, tally);
    print_pair("By target", &tally->targets, "By device", &tally->devices, tally);
    print_rows("Slowest sources", &tally->sources, ROWS, source_text, tally);
    print_rows("Slowest images", &tally->images, ROWS, image_text, tally);
    VEC_EACH (const struct sum, step, &tally->memory.list)
        if (step_at < MEMORY_ROWS)
            printf("%s%14s  %s\n", step_at ? "" : "\nMost memory\n",
                   str_bytes(step->peak_kib << 10),
                   fitted(str_format("%s%s%s%s: %s", step->name, step->target ? " (" : "",
                                     step->target ? step->target : "", step->target ? ")" : "",
                                     near_path(step->output)),
                          WIDTH - 16));
    print_rows("Why the cache missed", &tally->misses, MISS_ROWS, miss_text, tally);
    print_rows("Speed-ups declined, with the whole time of the steps that ran without them",
               &tally->declined, SIZE_MAX, reason_text, tally);
    VEC_EACH (const struct change, change, changes)
        printf("%s%9s  %s\n", change_at ? "" : "\nChanges that would save most (up to)\n",
               duration(change->saving_us), fitted(change->text, (size_t)4 * WIDTH));
}

static json *add_sum(json *list, const struct sum *sum)
{
    json *entry = json_add_object(list, NULL);
    json_add_number(entry, "steps", sum->steps);
    json_add_number(entry, "wall_us", sum->wall_us);
    json_add_number(entry, "cpu_us", sum->cpu_us);
    json_add_number(entry, "peak_kib", sum->peak_kib);
    return entry;
}

static void add_sums(json *root, const char *key, const struct sums *sums,
                     const struct tally *tally)
{
    json *list = json_add_array(root, key);
    for (size_t i = 0; i < sums->list.count && i < JSON_ROWS; i++) {
        const struct sum *sum = sums->list.items[i];
        json *entry = add_sum(list, sum);
        if (sums == &tally->images) {
            json_add_texts(entry, "kernels", &sum->kernels);
            json_add_number(entry, "kernel_count", sum->kernel_count);
        } else if (sums == &tally->misses) {
            json_add_text(entry, "name", sum->cause);
            json_add_text(entry, "changed", sum->example);
        } else {
            json_add_text(entry, "name", sum->name);
        }
        if (sums == &tally->images || sums == &tally->memory) {
            json_add_text(entry, "target", sum->target);
            json_add_text(entry, "file", sum->output);
        }
        if (sums == &tally->declined)
            json_add_text(entry, "example", sum->example);
    }
}

static void print_json(const struct tally *tally, const struct changes *changes)
{
    json *root = add_sum(NULL, &tally->all);
    json_add_number(root, "calls", tally->calls);
    json_add_number(root, "failed", tally->failed);
    json_add_number(root, "skipped_lines", tally->skipped);
    json_add_number(root, "cores", tally->cores);
    json_add_number(root, "elapsed_us", tally->elapsed_us);
    json_add_number(root, "hits", tally->hits);
    json_add_number(root, "saved_us", tally->saved_us);
    json_add_number(root, "remote_hits", tally->remote_hits);
    json_add_number(root, "remote_runs", tally->remote_runs);
    json_add_number(root, "remote_bytes", tally->remote_bytes);
    json_add_number(root, "waited_us", tally->waited_us);
    json_add_number(root, "shared_passes", tally->shared_passes);
    json_add_number(root, "skipped_passes", tally->skipped_passes);
    json_add_number(root, "forked_passes", tally->forked_passes);
    add_sums(root, "kinds", &tally->kinds, tally);
    add_sums(root, "tools", &tally->tools, tally);
    add_sums(root, "targets", &tally->targets, tally);
    add_sums(root, "devices", &tally->devices, tally);
    add_sums(root, "sources", &tally->sources, tally);
    add_sums(root, "images", &tally->images, tally);
    add_sums(root, "memory", &tally->memory, tally);
    add_sums(root, "misses", &tally->misses, tally);
    add_sums(root, "declined", &tally->declined, tally);
    json *list = json_add_array(root, "changes");
    VEC_EACH (const struct change, change, changes) {
        json *entry = json_add_object(list, NULL);
        json_add_text(entry, "code", change->code);
        json_add_text(entry, "text", change->text);
        json_add_number(entry, "saving_us", change->saving_us);
    }
    json_print(root);
}

int action_time_report(struct action_call *call)
{
    const char *path = call->operands.items[0];
    if (call->json && call->trace) {
        diag_error(call->diags, "usage", "--json and --trace do not go together");
        return EXIT_MISUSE;
    }
    FILE *journal = str_equal(path, "-") ? stdin : fopen(path, "re");
    const struct tally *tally = journal && !call->trace ? tally_read(journal) : NULL;
    if (journal && call->trace)
        timeline_print(journal);
    if (!journal || ferror(journal)) {
        diag_error(call->diags, "usage", "cannot read %s: %s", path, strerror(errno));
        return EXIT_MISUSE;
    }
    if (tally) {
        struct changes changes = changes_suggest(tally);
        (call->json ? print_json : print_text)(tally, &changes);
    }
    return EXIT_FINE;
}
