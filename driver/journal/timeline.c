#include "journal/timeline.h"

#include "base/fs.h"
#include "journal/reader.h"

enum { MOST_LANES = 4096 };

/* Steps in one lane must not overlap, or the viewer would nest them. */
struct lanes {
    uint64_t free_from[MOST_LANES];
    size_t count;
};

/* Lines come in the order of their ends, so the lane that became free last fits best. */
static size_t choose_lane(struct lanes *lanes, const struct journal_line *line)
{
    size_t best = lanes->count;
    for (size_t lane = 0; lane < lanes->count; lane++)
        if (lanes->free_from[lane] <= line->start_us &&
            (best == lanes->count || lanes->free_from[lane] > lanes->free_from[best]))
            best = lane;
    best -= best == MOST_LANES;
    lanes->count += best == lanes->count;
    lanes->free_from[best] = line->start_us + line->wall_us;
    return best;
}

static void print_event(const struct journal_line *line, void *context)
{
    struct lanes *lanes = context;
    const void *mark = mem_mark();
    const char *file = line->source ? line->source : line->output,
               *separator = lanes->count ? "," : "";
    const char *aim = line->device ? line->device : line->target;
    json *event = json_add_object(NULL, NULL);
    json_add_text(
        event, "name",
        str_trim(str_format("%s %s %s", line->tool, file ? path_base(file) : "", aim ? aim : "")));
    json_add_text(event, "cat", line->kind);
    json_add_text(event, "ph", "X");
    json_add_number(event, "ts", line->start_us);
    json_add_number(event, "dur", line->wall_us);
    json_add_number(event, "pid", 1);
    json_add_number(event, "tid", choose_lane(lanes, line) + 1);

    json *args = json_add_object(event, "args");
    struct strs kernels = json_texts(line->kernels), declined = json_texts(line->declined);
    json_add_text(args, "file", file);
    json_add_number(args, "cpu_us", line->cpu_us);
    json_add_number(args, "peak_kib", line->peak_kib);
    json_add_bool(args, "hit", line->served == SERVED_HIT);
    json_add_bool(args, "failed", line->failed);
    json_add_texts(args, "kernels", &kernels);
    json_add_texts(args, "declined", &declined);
    printf("%s\n%s", separator, json_line(event));
    mem_rewind(mark);
}

void timeline_print(FILE *journal)
{
    fputs("{\"traceEvents\": [", stdout);
    uint64_t skipped = journal_read(journal, print_event, NEW(struct lanes));
    printf("\n], \"displayTimeUnit\": \"ms\", \"otherData\": {\"skipped_lines\": %ju}}\n",
           (uintmax_t)skipped);
}
