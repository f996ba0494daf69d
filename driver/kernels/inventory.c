#include "kernels/inventory.h"

#include "kernels/names.h"
#include "kernels/places.h"
#include "objects/compressed.h"
#include "objects/contents.h"

#include <stdlib.h>
#include <string.h>

struct column *inventory_column(struct inventory *inventory, const char *target, const char *device)
{
    const char *label = device ? str_format("%s (%s)", target, device) : target;
    VEC_EACH (struct column, column, &inventory->columns)
        if (str_equal(column->label, label))
            return column;
    struct column *column =
        mem_copy(&(struct column){target, device, .label = label}, sizeof *column);
    vec_push(&inventory->columns, column);
    return column;
}

struct row *inventory_row(struct inventory *inventory, const char *identity)
{
    struct row *row = map_get(&inventory->by_identity, identity);
    if (!row) {
        row = mem_copy(&(struct row){identity, identity, .instances = 1}, sizeof *row);
        map_put(&inventory->by_identity, identity, row);
        vec_push(&inventory->rows, row);
    }
    return row;
}

const struct cell *row_find(const struct row *row, const char *label)
{
    VEC_EACH (const struct cell, cell, &row->cells)
        if (str_equal(cell->column->label, label))
            return cell;
    return NULL;
}

struct cell *row_cell(struct row *row, const struct column *column)
{
    VEC_EACH (struct cell, cell, &row->cells)
        if (cell->column == column)
            return cell;
    struct cell *cell = mem_copy(&(struct cell){.column = column}, sizeof *cell);
    vec_push(&row->cells, cell);
    return cell;
}

uint64_t row_size(const struct row *row)
{
    uint64_t size = 0;
    VEC_EACH (const struct cell, cell, &row->cells)
        size += cell->cost.of[MEASURE_SIZE];
    return size;
}

uint64_t inventory_size(const struct inventory *inventory)
{
    uint64_t size = 0;
    VEC_EACH (const struct column, column, &inventory->columns)
        size += column->size;
    return size;
}

static void merge_cost(struct cost *into, const struct cost *cost)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        uint64_t old = into->of[measure], value = cost->of[measure];
        if (cost->is_known[measure])
            cost_set(into, measure,
                     measure == MEASURE_SIZE ? old + value
                     : value > old           ? value
                                             : old);
    }
}

struct reading {
    struct inventory *inventory;
    const struct contents *file;
    struct view bytes;
    struct diags *diags;
};

static void add_device(const struct reading *reading, const struct image_costs *costs, size_t index,
                       struct column *column)
{
    const struct device_costs *device = &costs->devices[index];
    for (size_t i = 0; i < REMAINDER_COUNT; i++) {
        column->remainders[i] += device->remainders[i];
        column->size += device->remainders[i];
    }
    for (size_t i = 0; i < costs->kernel_count; i++) {
        const struct kernel *kernel = map_get(&reading->file->by_symbol, costs->symbols[i]);
        struct row *row = inventory_row(
            reading->inventory, kernel ? kernel->identity : kernel_identity(costs->symbols[i]));
        merge_cost(&row_cell(row, column)->cost, &device->kernels[i]);
        column->size += device->kernels[i].of[MEASURE_SIZE];
        if (kernel)
            strs_add(&row->symbols, kernel->symbol);
    }
}

/* The runtime is not told of every second form. */
static struct strs forms_in(const struct bundle *image)
{
    struct strs symbols = {0};
    struct map seen = {0};
    STR_EACH (symbol, &image->kernels)
        if (map_add(&seen, symbol))
            vec_push(&symbols, symbol);
    STR_EACH (symbol, &image->kernels) {
        const char *form =
            image->family && image->family->each_options.count && !str_ends(symbol, OFFSET_SUFFIX)
                ? str_format("%s" OFFSET_SUFFIX, symbol)
                : NULL;
        if (form && map_add(&seen, form))
            vec_push(&symbols, form);
    }
    return symbols;
}

static void add_image(const struct reading *reading, const char *target, const struct bundle *image)
{
    struct strs symbols = forms_in(image);
    struct image_costs *costs = image_costs_new(&symbols, image->devices.count);
    /* The member of a thin archive has been closed again. */
    bool is_at_hand =
        image->stored.size &&
        (uintptr_t)image->stored.data - (uintptr_t)reading->bytes.data < reading->bytes.size;
    if (!is_at_hand) {
        costs->devices->remainders[image->finished ? OTHER_BYTES : INTERMEDIATE_CODE] = image->size;
    } else if (!image_costs_read(costs, decompressed_briefly(image->stored)) && symbols.count) {
        diag_error(
            reading->diags, NULL,
            "%s: an image for %s is damaged or of an unknown form, so %s has no figures there",
            reading->file->name, target, kernel_title(symbols.items[0]))
            ->severity = SEVERITY_WARNING;
    }
    if (is_at_hand)
        view_release(image->stored);
    reading->inventory->images++;
    reading->inventory->stored_size += image->size;
    for (size_t i = 0; i < costs->device_count; i++)
        add_device(reading, costs, i,
                   inventory_column(reading->inventory, target, strs_at(&image->devices, i)));
}

static void add_file(struct inventory *inventory, const char *path, const struct settings *settings,
                     struct diags *diags)
{
    struct reading reading = {inventory, .diags = diags};
    reading.file = view_open(&reading.bytes, path) ? contents_parse(path, reading.bytes, diags)
                                                   : contents_read(path, diags);
    if (reading.file) {
        places_recall(&reading.file->code_hashes, path, settings);
        VEC_EACH (const struct target_contents, target, &reading.file->targets)
            VEC_EACH (const struct bundle, image, &target->bundles)
                add_image(&reading, target->name, image);
        if (reading.file->unlisted)
            diag_error(diags, NULL, "%s may have more kernels: %s", path, reading.file->unlisted)
                ->severity = SEVERITY_WARNING;
    }
    view_close(&reading.bytes);
}

static int largest_first(const void *left, const void *right)
{
    const struct row *a = *(void *const *)left, *b = *(void *const *)right;
    return row_size(a) != row_size(b) ? (row_size(a) > row_size(b) ? -1 : 1)
                                      : strcmp(a->name, b->name);
}

struct inventory *inventory_of(const struct strs *paths, const struct settings *settings,
                               struct diags *diags)
{
    struct inventory *inventory = NEW(struct inventory);
    struct strs identities = {0};
    places_forget();
    STR_EACH (path, paths)
        add_file(inventory, path, settings, diags);
    VEC_EACH (const struct row, row, &inventory->rows)
        vec_push(&identities, row->identity);
    struct strs names = kernel_names(&identities);
    VEC_EACH (struct row, row, &inventory->rows) {
        row->name = names.items[row_at];
        row->place = place_of_kernel(row->identity);
    }
    vec_sort(&inventory->rows, largest_first);
    return inventory;
}

struct inventory *inventory_grouped(const struct inventory *inventory)
{
    struct inventory *grouped = NEW(struct inventory);
    *grouped = (struct inventory){inventory->columns, .images = inventory->images,
                                  .stored_size = inventory->stored_size};
    VEC_EACH (const struct row, instance, &inventory->rows) {
        struct row *row = inventory_row(grouped, kernel_template(instance->identity));
        row->instances += row->cells.count != 0;
        row->name = row->instances > 1 ? row->identity : instance->name;
        row->place =
            row->instances == 1 || str_equal(row->place, instance->place) ? instance->place : NULL;
        strs_append(&row->symbols, instance->symbols);
        VEC_EACH (const struct cell, own, &instance->cells) {
            struct cell *cell = row_cell(row, own->column);
            merge_cost(&cell->cost, &own->cost);
            if (own->build_us > cell->build_us) {
                cell->build_us = own->build_us;
                cell->built_together = own->built_together;
            }
        }
    }
    vec_sort(&grouped->rows, largest_first);
    return grouped;
}
