#include "kernels/times.h"

#include "config/family.h"
#include "journal/reader.h"
#include "kernels/names.h"

/* What each tool last took for one cell. */
struct timing {
    struct cell *cell;
    struct tool_time {
        const char *tool;
        uint64_t us;
    } tools[4];
};
struct timings VEC(struct timing);

static bool builds_for(const struct journal_line *line, const struct column *column)
{
    const struct family *family = line->target ? family_of_triple(line->target) : NULL;
    struct strs devices = strs_commas(line->device);
    bool has_device = !devices.count || !column->device;
    STR_EACH (device, &devices)
        has_device |= family && str_equal(family_device_name(family, device), column->device);
    return has_device && str_equal(family ? family->name : line->target, column->target);
}

static void record(struct timing *timing, const char *tool, uint64_t us, size_t together)
{
    struct tool_time *own = timing->tools, *last = timing->tools + COUNT(timing->tools) - 1;
    while (own < last && own->tool && !str_equal(own->tool, tool))
        own++;
    timing->cell->build_us += us - own->us;
    timing->cell->built_together = together;
    *own = (struct tool_time){tool, us};
}

static void read_line(const struct journal_line *line, void *by_id)
{
    static struct strs tools;
    if (!line->kernel_ids)
        return;
    if (!strs_has(&tools, line->tool))
        vec_push(&tools, str_copy(line->tool));
    const char *tool = NULL;
    STR_EACH (known, &tools)
        tool = str_equal(known, line->tool) ? known : tool;
    const void *mark = mem_mark();
    struct strs ids = strs_split(line->kernel_ids, " ");
    STR_EACH (id, &ids) {
        const struct timings *timings = map_get(by_id, id);
        if (timings)
            VEC_EACH (struct timing, timing, timings)
                if (builds_for(line, timing->cell->column))
                    record(timing, tool, line->saved_us ? line->saved_us : line->wall_us,
                           ids.count);
    }
    mem_rewind(mark);
}

void inventory_add_times(const struct inventory *inventory, FILE *journal)
{
    struct map by_id = {0};
    VEC_EACH (const struct row, row, &inventory->rows) {
        struct timings *timings = NEW(struct timings);
        VEC_EACH (struct cell, cell, &row->cells)
            vec_push(timings, (struct timing *)mem_copy(&(struct timing){.cell = cell},
                                                        sizeof(struct timing)));
        map_put(&by_id, kernel_id(row->identity), timings);
    }
    /* They are loaded on first use, which must not be while a line is read. */
    families();
    journal_read(journal, read_line, &by_id);
}
