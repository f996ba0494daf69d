/* AMD's code object: ELF, with the properties of its kernels as MessagePack in a note. */
#include "kernels/costs.h"
#include "objects/binary.h"
#include "objects/image.h"

#include <string.h>

enum { METADATA_NOTE = 32 };

/* The head of a value of MessagePack. A map or a list is followed by its items. */
struct value {
    uint64_t number, items; /* a map has two items for each key */
    struct view text;
};

static uint64_t take_number(struct view *rest, size_t width)
{
    uint64_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | view_number(*rest, i, 1);
    *rest = view_from(*rest, width);
    return number;
}

static struct value take_value(struct view *rest)
{
    struct value value = {0};
    uint64_t tag = take_number(rest, 1), length = 0;
    if (tag < 0x80)
        value.number = tag;
    else if (tag < 0xa0)
        value.items = (tag & 0xf) * (tag < 0x90 ? 2 : 1);
    else if (tag < 0xc0)
        length = tag & 0x1f;
    else if (tag == 0xca || tag == 0xcb)
        take_number(rest, tag == 0xca ? 4 : 8);
    else if (tag >= 0xcc && tag <= 0xd3)
        value.number = take_number(rest, 1U << (tag - 0xcc) % 4);
    else if (tag >= 0xd9 && tag <= 0xdb)
        length = take_number(rest, 1U << (tag - 0xd9));
    else if (tag >= 0xdc && tag <= 0xdf)
        value.items = take_number(rest, tag % 2 ? 4 : 2) * (tag >= 0xde ? 2 : 1);
    value.text = view_slice(*rest, 0, length);
    *rest = view_from(*rest, length);
    return value;
}

static void skip_items(struct view *rest, uint64_t count)
{
    for (; count && rest->size; count--)
        count += take_value(rest).items;
}

static bool is_key(struct value value, const char *key)
{
    return value.text.size == strlen(key) && view_starts(value.text, key);
}

static void read_kernel(const struct image_costs *costs, struct view *rest)
{
    static const struct property {
        const char *key;
        enum measure measure;
    } properties[] = {{".vgpr_count", MEASURE_REGISTERS},
                      {".vgpr_spill_count", MEASURE_SPILLS},
                      {".sgpr_spill_count", MEASURE_SPILLS},
                      {".private_segment_fixed_size", MEASURE_PRIVATE},
                      {".group_segment_fixed_size", MEASURE_LOCAL},
                      {".wavefront_size", MEASURE_SUB_GROUP}};
    struct cost found = {0}, *cost = NULL;
    for (uint64_t keys = take_value(rest).items / 2; keys && rest->size; keys--) {
        struct value key = take_value(rest), value = take_value(rest);
        skip_items(rest, value.items);
        if (is_key(key, ".name"))
            cost = cost_of(costs, costs->devices, view_string(value.text, 0));
        for (const struct property *one = properties; one < properties + COUNT(properties); one++)
            if (is_key(key, one->key))
                cost_set(&found, one->measure, found.of[one->measure] + value.number);
    }
    if (cost)
        *cost = found;
}

static void read_metadata(const struct image_costs *costs, struct view rest)
{
    for (uint64_t keys = take_value(&rest).items / 2; keys && rest.size; keys--) {
        struct value key = take_value(&rest), value = take_value(&rest);
        if (!is_key(key, "amdhsa.kernels"))
            skip_items(&rest, value.items);
        else
            for (; value.items && rest.size; value.items--)
                read_kernel(costs, &rest);
    }
}

bool code_object_costs(struct image_costs *costs, struct view image)
{
    struct packed_entries entries = image_unpack(image);
    struct binary binary;
    VEC_EACH (const struct packed_entry, entry, &entries) {
        if (!strstr(entry->id, "amdgcn") || !binary_open(&binary, entry->bytes))
            continue;
        /* The linker makes one for each of the partitions that it compiles. */
        struct view note;
        for (size_t i = 0; (note = binary_note(&binary, "AMDGPU", METADATA_NOTE, i)).size; i++)
            read_metadata(costs, note);
        binary_close(&binary);
        return costs_add_elf(costs, costs->devices, entry->bytes, false);
    }
    return false;
}
