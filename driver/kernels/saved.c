#include "kernels/saved.h"

#include "config/family.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

static const char *const measure_keys[MEASURE_COUNT] = {
    "size", "registers", "spills", "private_bytes", "local_bytes", "sub_group_size"};
static const char *const remainder_keys[REMAINDER_COUNT] = {"shared_functions", "debug_information",
                                                            "intermediate_code", "other"};

const char *spill_unit(const char *target)
{
    const struct family *family = family_of_triple(target);
    return family ? family->spill_unit : NULL;
}

static json *add_place(json *parent, const struct column *column)
{
    json *entry = json_add_object(parent, NULL);
    json_add_text(entry, "target", column->target);
    json_add_text(entry, "device", column->device);
    return entry;
}

static void add_figure(json *entry, const char *key, uint64_t value, bool is_known)
{
    if (is_known)
        json_add_number(entry, key, value);
    else
        json_add_text(entry, key, NULL);
}

static json *json_of_row(const struct row *row)
{
    json *entry = json_add_object(NULL, NULL);
    json_add_text(entry, "name", row->name);
    json_add_text(entry, "full_name", row->identity);
    json_add_texts(entry, "symbols", &row->symbols);
    json_add_text(entry, "place", row->place);
    json_add_number(entry, "instances", row->instances);
    json_add_number(entry, "size", row_size(row));
    json *cells = json_add_array(entry, "targets");
    VEC_EACH (const struct cell, cell, &row->cells) {
        json *item = add_place(cells, cell->column);
        for (size_t i = 0; i < MEASURE_COUNT; i++)
            add_figure(item, measure_keys[i], cell->cost.of[i], cell->cost.is_known[i]);
        add_figure(item, "build_us", cell->build_us, cell->built_together);
        add_figure(item, "kernels_in_image", cell->built_together, cell->built_together);
    }
    return entry;
}

static json *json_of_column(const struct column *column)
{
    json *entry = add_place(NULL, column);
    json_add_number(entry, "size", column->size);
    for (size_t i = 0; i < REMAINDER_COUNT; i++)
        json_add_number(entry, remainder_keys[i], column->remainders[i]);
    json_add_text(entry, "spill_unit", spill_unit(column->target));
    return entry;
}

static void print_item(json *item, size_t index)
{
    const void *mark = mem_mark();
    printf("%s\n  %s", index ? "," : "", json_line(item));
    mem_rewind(mark);
}

void inventory_print_json(const struct inventory *inventory)
{
    printf("{\"version\": %d, \"size\": %ju, \"stored_size\": %ju, \"targets\": [", FORMAT_VERSION,
           (uintmax_t)inventory_size(inventory), (uintmax_t)inventory->stored_size);
    VEC_EACH (const struct column, column, &inventory->columns)
        print_item(json_of_column(column), column_at);
    fputs("\n], \"kernels\": [", stdout);
    VEC_EACH (const struct row, row, &inventory->rows)
        print_item(json_of_row(row), row_at);
    puts("\n]}");
}

static const char *copied_text(const json *entry, const char *key)
{
    return json_text(entry, key) ? str_copy(json_text(entry, key)) : NULL;
}

static struct column *column_from(struct inventory *inventory, const json *entry)
{
    const char *target = copied_text(entry, "target");
    return inventory_column(inventory, target ? target : "unknown", copied_text(entry, "device"));
}

static bool read_row(struct inventory *inventory, const json *entry)
{
    if (!json_text(entry, "full_name") || !json_text(entry, "name"))
        return false;
    struct row *row = inventory_row(inventory, copied_text(entry, "full_name"));
    const json *item;
    row->name = copied_text(entry, "name");
    for (size_t at = 0; (item = json_at(json_get(entry, "targets"), at)); at++) {
        struct cost *cost = &row_cell(row, column_from(inventory, item))->cost;
        for (size_t i = 0; i < MEASURE_COUNT; i++)
            cost->is_known[i] = json_number(item, measure_keys[i], &cost->of[i]);
    }
    return true;
}

struct inventory *inventory_from_json(const char *path, struct view text, struct diags *diags)
{
    struct inventory *inventory = NEW(struct inventory);
    text = view_from(text, view_starts(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
    size_t at = 0, line = 1;
    const char *error = NULL;
    json *root = json_parse_next(text.data, text.size, &at, &error);
    const json *item;
    uint64_t version = 0;
    bool is_read = json_number(root, "version", &version) && version == FORMAT_VERSION &&
                   json_get(root, "kernels");
    for (size_t i = 0; is_read && (item = json_at(json_get(root, "targets"), i)); i++)
        is_read = json_number(item, "size", &column_from(inventory, item)->size);
    for (size_t i = 0; is_read && (item = json_at(json_get(root, "kernels"), i)); i++)
        is_read = read_row(inventory, item);
    for (size_t i = 0; !root && i < at && i < text.size; i++)
        line += text.data[i] == '\n';
    if (!root)
        diag_error(diags, "inspect-unreadable", "%s:%zu: %s", path, line,
                   error ? error : "it is not JSON");
    else if (!is_read)
        diag_error(diags, "inspect-unreadable",
                   "%s is not what --kernels --json of this release prints", path);
    json_free(root);
    return is_read ? inventory : NULL;
}
