/* Intel's zebin: ELF with a section for each kernel, and their properties as YAML in .ze_info. For
 * several devices there is an archive of those. */
#include "base/yaml.h"
#include "kernels/costs.h"
#include "objects/archive.h"
#include "objects/binary.h"

#include <stdlib.h>
#include <string.h>

static const struct yaml *member(const struct yaml *map, const char *key)
{
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->keys.count; i++)
        if (str_equal(yaml_key(map, i), key))
            return map->items.items[i];
    return NULL;
}

static const char *text_of(const struct yaml *map, const char *key)
{
    const struct yaml *node = member(map, key);
    return node && node->kind == NODE_SCALAR ? node->text : NULL;
}

static void set_from(struct cost *cost, enum measure measure, const struct yaml *map,
                     const char *key)
{
    if (text_of(map, key))
        cost_set(cost, measure, strtoull(text_of(map, key), NULL, 10));
}

/* A size of 0 is left out. Older releases give sizes only as buffers, some as one for both uses. */
static void read_memory(struct cost *cost, const struct yaml *kernel)
{
    const struct yaml *environment = member(kernel, "execution_env");
    struct nodes buffers = yaml_items(member(kernel, "per_thread_memory_buffers"));
    bool has_sizes = member(environment, "spill_size") || member(environment, "private_size"),
         is_mixed = false;
    VEC_EACH (const struct yaml, buffer, &buffers)
        is_mixed |= str_equal(text_of(buffer, "usage"), "single_space");
    if (has_sizes || !is_mixed) {
        cost_set(cost, MEASURE_SPILLS, 0);
        cost_set(cost, MEASURE_PRIVATE, 0);
    }
    VEC_EACH (const struct yaml, buffer, &buffers) {
        if (str_equal(text_of(buffer, "usage"), "spill_fill_space"))
            set_from(cost, MEASURE_SPILLS, buffer, "size");
        if (str_equal(text_of(buffer, "usage"), "private_space"))
            set_from(cost, MEASURE_PRIVATE, buffer, "size");
    }
    set_from(cost, MEASURE_SPILLS, environment, "spill_size");
    set_from(cost, MEASURE_PRIVATE, environment, "private_size");
}

/* ENTRY is a list of one kernel. Its arguments are most of the text, and are not parsed. */
static void read_kernel(const struct image_costs *costs, struct device_costs *device,
                        struct view entry)
{
    const void *mark = mem_mark();
    struct buf text = {0};
    bool is_wanted = true;
    for (struct view line; entry.size; entry = view_from(entry, line.size + 1)) {
        line = view_line(entry);
        if (view_starts(line, "    ") && !view_starts(line, "     "))
            is_wanted = view_starts(line, "    execution_env") ||
                        view_starts(line, "    per_thread_memory");
        if (is_wanted) {
            buf_add(&text, line.data, line.size);
            buf_char(&text, '\n');
        }
    }
    struct nodes kernels =
        yaml_items(yaml_parse(".ze_info", buf_string(&text), text.size, &(struct diags){0}));
    const struct yaml *kernel = kernels.count ? kernels.items[0] : NULL,
                      *environment = member(kernel, "execution_env");
    struct cost *cost = environment ? cost_of(costs, device, text_of(kernel, "name")) : NULL;
    cost_set(cost, MEASURE_LOCAL, 0);
    set_from(cost, MEASURE_LOCAL, environment, "slm_size");
    set_from(cost, MEASURE_REGISTERS, environment, "grf_count");
    set_from(cost, MEASURE_SUB_GROUP, environment, "simd_size");
    read_memory(cost, kernel);
    mem_rewind(mark);
}

static void read_kernels(const struct image_costs *costs, struct device_costs *device,
                         struct view info)
{
    const char *start = NULL, *end = info.data + info.size;
    bool is_in_list = false;
    for (struct view line;; info = view_from(info, line.size + 1)) {
        line = view_line(info);
        bool ends_list = !info.size || !view_starts(line, " ");
        if (start && (ends_list || view_starts(line, "  - "))) {
            read_kernel(costs, device,
                        (struct view){start, (size_t)((info.size ? line.data : end) - start)});
            start = NULL;
        }
        if (!info.size)
            return;
        is_in_list = ends_list ? view_starts(line, "kernels:") : is_in_list;
        start = is_in_list && view_starts(line, "  - ") ? line.data : start;
    }
}

static bool read_device(const struct image_costs *costs, struct device_costs *device,
                        struct view image)
{
    struct image_sections sections = binary_image_sections(image);
    VEC_EACH (const struct image_section, section, &sections) {
        if (str_equal(section->name, ".ze_info")) {
            read_kernels(costs, device, section->bytes);
            return costs_add_elf(costs, device, image, true);
        }
    }
    return false;
}

struct archive {
    struct image_costs *costs;
    size_t devices;
    bool is_read;
};

static void read_member(const char *name, struct view bytes, void *context)
{
    struct archive *archive = context;
    struct image_costs *costs = archive->costs;
    if (str_equal(name, "generic_ir"))
        costs->devices[0].remainders[INTERMEDIATE_CODE] += bytes.size;
    if (!str_after(name, "64.") || archive->devices == costs->device_count)
        return;
    struct device_costs *device = &costs->devices[archive->devices++];
    uint64_t before = costs_bytes(costs, device, UINT32_MAX);
    archive->is_read &= read_device(costs, device, bytes);
    uint64_t own = costs_bytes(costs, device, UINT32_MAX) - before;
    device->remainders[OTHER_BYTES] += own < bytes.size ? bytes.size - own : 0;
}

bool zebin_costs(struct image_costs *costs, struct view image)
{
    struct archive archive = {costs, .is_read = true};
    if (!archive_is(image))
        return binary_is(image) && read_device(costs, costs->devices, image);
    return binary_members(image, read_member, &archive) && archive.is_read && archive.devices;
}
