#include "kernels/table.h"

#include "kernels/saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LEAST_NAME_WIDTH = 24, SPILLERS_NAMED = 5 };

/* A pipe gets whole names, unless COLUMNS says otherwise. */
static size_t line_width(void)
{
    struct winsize window = {0};
    size_t columns = env_get("COLUMNS") ? strtoul(env_get("COLUMNS"), NULL, 10) : 0;
    if (!columns && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
        columns = window.ws_col;
    return columns ? columns : SIZE_MAX;
}

static const char *title_of(const struct row *row)
{
    const char *name = row->place && !strstr(row->name, row->place)
                           ? str_format("%s at %s", row->name, row->place)
                           : row->name;
    return row->instances > 1 ? str_format("%zu x %s", row->instances, name) : name;
}

/* Names that are cut to the same text get a number. SHOWN holds those so far, or is NULL. */
static void print_line(const char *lead, const char *name, const char *tail, struct map *shown)
{
    size_t used = strlen(lead) + strlen(tail), width = line_width();
    size_t room = width > used + LEAST_NAME_WIDTH ? width - used : LEAST_NAME_WIDTH;
    const char *text = strlen(name) > room ? str_shorten(name, room - strlen("...")) : name;
    if (shown && !map_add(shown, text)) {
        const char *number = str_format(" #%zu", shown->count);
        text = str_format("%s%s", str_shorten(name, room - strlen("...") - strlen(number)), number);
        map_add(shown, text);
    }
    printf("%s%s%s\n", lead, text, tail);
}

static const char *time_text(const struct cell *cell)
{
    return cell->built_together ? str_format("%.1f s%s", (double)cell->build_us / 1e6,
                                             cell->built_together > 1 ? "*" : " ")
                                : "";
}

struct line {
    const struct row *row;
    const struct cell *cell;
};
struct lines VEC(struct line);

static int largest_first(const void *left, const void *right)
{
    const struct line *a = *(void *const *)left, *b = *(void *const *)right;
    uint64_t own = a->cell->cost.of[MEASURE_SIZE], other = b->cell->cost.of[MEASURE_SIZE];
    return own != other ? (own > other ? -1 : 1) : strcmp(a->row->name, b->row->name);
}

/* A table has only the figures that some kernel of it has. */
struct layout {
    bool has[MEASURE_COUNT], has_times, has_shared_times;
};

static const char *lead_of(const struct layout *layout, const char *const *figures,
                           const char *time)
{
    static const int widths[MEASURE_COUNT] = {10, 4, 6, 7, 6, 4};
    struct buf lead = {0};
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        if (layout->has[i] || i == MEASURE_SIZE)
            buf_format(&lead, "%*s ", widths[i], figures[i] ? figures[i] : "");
    return str_format("%s%*s ", lead.data, layout->has_times ? 9 : 0,
                      layout->has_times ? time : "");
}

static void print_cell(const struct layout *layout, const struct line *line, struct map *shown)
{
    const char *figures[MEASURE_COUNT] = {0};
    const struct cost *cost = &line->cell->cost;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        if (cost->is_known[i])
            figures[i] =
                i == MEASURE_SIZE ? str_bytes(cost->of[i]) : str_format("%" PRIu64, cost->of[i]);
    print_line(lead_of(layout, figures, time_text(line->cell)), title_of(line->row), "", shown);
}

static void print_column(const struct inventory *inventory, const struct column *column)
{
    static const char *const headings[MEASURE_COUNT] = {"size",    "regs",  "spills",
                                                        "private", "local", "simd"};
    static const char *const remainders[REMAINDER_COUNT] = {
        "(shared functions)", "(debug information)", "(intermediate code)", "(tables and data)"};
    struct lines lines = {0};
    struct layout layout = {0};
    struct map shown = {0};
    VEC_EACH (const struct row, row, &inventory->rows) {
        const struct cell *cell = row_find(row, column->label);
        if (!cell)
            continue;
        vec_push(&lines, (struct line *)mem_copy(&(struct line){row, cell}, sizeof(struct line)));
        for (size_t i = 0; i < MEASURE_COUNT; i++)
            layout.has[i] |= cell->cost.is_known[i];
        layout.has_times |= cell->built_together != 0;
        layout.has_shared_times |= cell->built_together > 1;
    }
    vec_sort(&lines, largest_first);
    const char *unit = layout.has[MEASURE_SPILLS] ? spill_unit(column->target) : NULL;
    printf("\n%s: %s%s%s\n", column->label, str_bytes(column->size), unit ? "; spills in " : "",
           unit ? unit : "");
    print_line(lead_of(&layout, headings, "build "), "kernel", "", NULL);
    VEC_EACH (const struct line, line, &lines)
        print_cell(&layout, line, &shown);
    for (size_t i = 0; i < REMAINDER_COUNT; i++)
        if (column->remainders[i])
            print_line(lead_of(&layout,
                               (const char *[MEASURE_COUNT]){str_bytes(column->remainders[i])}, ""),
                       remainders[i], "", NULL);
    if (layout.has_shared_times)
        puts("* for the whole image, which has other kernels too");
}

/* Of those that were built together, the largest is named. */
static void print_slowest(const struct inventory *inventory)
{
    struct line slowest = {0};
    VEC_EACH (const struct row, row, &inventory->rows)
        VEC_EACH (const struct cell, cell, &row->cells)
            if (cell->built_together && (!slowest.cell || cell->build_us > slowest.cell->build_us))
                slowest = (struct line){row, cell};
    if (!slowest.cell)
        return;
    uint64_t others = slowest.cell->built_together - 1;
    print_line("slowest: ", title_of(slowest.row),
               str_format("%s, %.1f s for %s",
                          others ? str_format(" and %" PRIu64 " more", others) : "",
                          (double)slowest.cell->build_us / 1e6, slowest.cell->column->label),
               NULL);
}

static void print_spillers(const struct inventory *inventory)
{
    size_t count = 0;
    VEC_EACH (const struct row, row, &inventory->rows) {
        struct strs devices = {0};
        VEC_EACH (const struct cell, cell, &row->cells)
            if (cell->cost.of[MEASURE_SPILLS])
                vec_push(&devices,
                         cell->column->device ? cell->column->device : cell->column->target);
        if (devices.count && count++ < SPILLERS_NAMED)
            print_line("spills:  ", title_of(row), str_format(", on %s", strs_summary(&devices, 3)),
                       NULL);
    }
    if (count > SPILLERS_NAMED)
        printf("spills:  %zu more\n", count - SPILLERS_NAMED);
}

void inventory_print(const struct inventory *inventory)
{
    size_t kernels = 0;
    uint64_t size = inventory_size(inventory);
    VEC_EACH (const struct row, row, &inventory->rows)
        kernels += row->instances;
    printf("%zu kernel%s in %" PRIu64 " image%s of %s%s\n", kernels, kernels == 1 ? "" : "s",
           inventory->images, inventory->images == 1 ? "" : "s", str_bytes(size),
           inventory->stored_size < size
               ? str_format(", compressed to %s", str_bytes(inventory->stored_size))
               : "");
    if (kernels && row_size(inventory->rows.items[0]))
        print_line("largest: ", title_of(inventory->rows.items[0]),
                   str_format(", %s", str_bytes(row_size(inventory->rows.items[0]))), NULL);
    print_slowest(inventory);
    print_spillers(inventory);
    VEC_EACH (const struct column, column, &inventory->columns)
        print_column(inventory, column);
}

const char *change_kind(const struct kernel_change *change)
{
    if (!change->old || !change->new)
        return change->new ? "came" : "went";
    return change->growth > 0 ? "grew" : change->growth < 0 ? "shrank" : "spills";
}

static const char *signed_bytes(int64_t count)
{
    return str_format("%c%s", count < 0 ? '-' : '+', str_bytes((uint64_t)imaxabs(count)));
}

void changes_print(const struct kernel_changes *changes, const struct inventory *old,
                   const struct inventory *new)
{
    struct map shown = {0};
    printf("%s, from %s: %s\n", str_bytes(inventory_size(new)), str_bytes(inventory_size(old)),
           changes->count ? signed_bytes((int64_t)(inventory_size(new) - inventory_size(old)))
                          : "no kernel has changed");
    VEC_EACH (const struct kernel_change, change, changes) {
        const char *share =
            change->old_size
                ? str_format("%+.0f%%", 100.0 * (double)change->growth / (double)change->old_size)
                : "";
        print_line(
            str_format("%-6s %11s %6s  ", change_kind(change), signed_bytes(change->growth), share),
            title_of(change->new ? change->new : change->old), "", &shown);
        if (change->spills_on.count)
            print_line(str_format("%29s", ""),
                       str_format("begins to spill on %s", strs_join(&change->spills_on, ", ")), "",
                       NULL);
    }
}
