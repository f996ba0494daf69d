#include "journal/reader.h"

#include "journal/writer.h"

#include <ctype.h>
#include <stdlib.h>

/* Far beyond any real step, and small enough that sums of them cannot overflow. */
static const uint64_t LONGEST_STEP_US = UINT64_C(1) << 42;

static bool read_line(const json *object, struct journal_line *line)
{
    uint64_t version, status = 0;
    *line = (struct journal_line){
        .id = json_text(object, "id"),
        .within = json_text(object, "within"),
        .kind = json_text(object, "kind"),
        .tool = json_text(object, "tool"),
        .target = json_text(object, "target"),
        .device = json_text(object, "device"),
        .source = json_text(object, "source"),
        .output = json_text(object, "output"),
        .missed = json_text(object, "missed"),
        .changed = json_text(object, "changed"),
        .kernels = json_get(object, "kernels"),
        .kernel_ids = json_text(object, "kernel_ids"),
        .kernel_sources = json_get(object, "kernel_sources"),
        .is_interrupted = json_get(object, "interrupted"),
        .declined = json_get(object, "declined"),
    };
    for (enum served served = 0; served < SERVED_COUNT; served++)
        if (str_equal(json_text(object, "served"), served_name(served)))
            line->served = served;
    json_number(object, "kernel_count", &line->kernel_count);
    json_number(object, "cpu_us", &line->cpu_us);
    json_number(object, "peak_kib", &line->peak_kib);
    json_number(object, "cores", &line->cores);
    json_number(object, "remote_bytes", &line->remote_bytes);
    json_number(object, "waited_us", &line->waited_us);
    json_number(object, "saved_us", &line->saved_us);
    line->failed = !json_number(object, "status", &status) || status;
    return json_number(object, "version", &version) && version == JOURNAL_VERSION && line->id &&
           line->kind && line->tool && json_number(object, "start_us", &line->start_us) &&
           json_number(object, "wall_us", &line->wall_us) &&
           (line->wall_us | line->cpu_us | line->saved_us) < LONGEST_STEP_US;
}

uint64_t journal_read(FILE *journal, line_visitor *visit, void *context)
{
    char *text = NULL;
    size_t capacity = 0;
    uint64_t skipped = 0;
    for (ssize_t size; (size = getline(&text, &capacity, journal)) > 0;) {
        while (size && isspace((unsigned char)text[size - 1]))
            size--;
        json *object = json_parse(text, (size_t)size);
        struct journal_line line;
        if (object && read_line(object, &line))
            visit(&line, context);
        else
            skipped += size > 0;
        json_free(object);
    }
    free(text);
    return skipped;
}
