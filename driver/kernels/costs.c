#include "kernels/costs.h"

#include "objects/binary.h"
#include "objects/image.h"

#include <string.h>

struct image_costs *image_costs_new(const struct strs *symbols, size_t device_count)
{
    struct image_costs *costs = NEW(struct image_costs);
    *costs = (struct image_costs){.symbols = symbols->items,
                                  .kernel_count = symbols->count,
                                  .device_count = device_count ? device_count : 1};
    costs->devices = mem_alloc(costs->device_count * sizeof *costs->devices);
    for (size_t i = 0; i < costs->device_count; i++)
        costs->devices[i].kernels = mem_alloc(symbols->count * sizeof(struct cost));
    STR_EACH (symbol, symbols)
        map_put(&costs->numbers, symbol, &symbols->items[symbol_at]);
    return costs;
}

struct cost *cost_of(const struct image_costs *costs, const struct device_costs *device,
                     const char *symbol)
{
    const char *const *place = symbol ? map_get(&costs->numbers, symbol) : NULL;
    return place ? &device->kernels[place - costs->symbols] : NULL;
}

void cost_set(struct cost *cost, enum measure measure, uint64_t value)
{
    if (cost) {
        cost->of[measure] = value;
        cost->is_known[measure] = true;
    }
}

void costs_add_code(const struct image_costs *costs, struct device_costs *device,
                    const char *symbol, uint64_t size)
{
    struct cost *cost = cost_of(costs, device, symbol);
    if (cost)
        cost_set(cost, MEASURE_SIZE, cost->of[MEASURE_SIZE] + size);
    else
        device->remainders[SHARED_FUNCTIONS] += size;
}

struct functions {
    const struct image_costs *costs;
    struct device_costs *device;
};

static void add_function(const char *name, size_t index, uint64_t size, void *context)
{
    const struct functions *functions = context;
    /* The CPU's compiler adds a vectorised form of a kernel, with this prefix. */
    const char *scalar = str_after(name, "_ZGV") ? strchr(name + 1, '_') : NULL;
    (void)index;
    if (size)
        costs_add_code(functions->costs, functions->device, scalar ? scalar + 1 : name, size);
}

bool costs_add_elf(const struct image_costs *costs, struct device_costs *device, struct view image,
                   bool by_sections)
{
    struct image_sections sections = binary_image_sections(image);
    struct binary binary;
    VEC_EACH (const struct image_section, section, &sections) {
        const char *function = str_after(section->name, ".text.");
        if (by_sections && (function || str_equal(section->name, ".text")))
            costs_add_code(costs, device, function, section->bytes.size);
        else if (strs_match(STRS(".debug*", ".rel*.debug*", ".nv_debug*", ".rel*.nv_debug*"),
                            section->name))
            device->remainders[DEBUG_INFORMATION] += section->bytes.size;
        else if (strs_match(STRS(".spv", ".ocl.ir", ".visaasm*"), section->name))
            device->remainders[INTERMEDIATE_CODE] += section->bytes.size;
    }
    if (!by_sections && sections.count && binary_open(&binary, image)) {
        binary_functions(&binary, add_function, &(struct functions){costs, device});
        binary_close(&binary);
    }
    return sections.count;
}

/* opencl-aot wraps an ordinary object, which lies unaligned in a section of its image. */
static bool cpu_costs(struct image_costs *costs, struct view image)
{
    struct image_sections sections = binary_image_sections(image);
    VEC_EACH (const struct image_section, section, &sections) {
        struct view object = section->bytes;
        if (str_equal(section->name, ".ocl.obj"))
            return costs_add_elf(costs, costs->devices, image, true) &&
                   costs_add_elf(costs, costs->devices,
                                 (struct view){mem_copy(object.data, object.size), object.size},
                                 false);
    }
    return false;
}

uint64_t costs_bytes(const struct image_costs *costs, const struct device_costs *device,
                     uint64_t limit)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < costs->kernel_count + REMAINDER_COUNT && sum <= limit; i++) {
        uint64_t part = i < REMAINDER_COUNT ? device->remainders[i]
                                            : device->kernels[i - REMAINDER_COUNT].of[MEASURE_SIZE];
        sum += part <= limit ? part : limit + 1;
    }
    return sum;
}

bool image_costs_read(struct image_costs *costs, struct view image)
{
    const void *mark = mem_mark();
    bool is_read = view_starts(image, SPIRV_MAGIC)    ? spirv_costs(costs, image)
                   : view_starts(image, FATBIN_MAGIC) ? fatbin_costs(costs, image)
                   : view_starts(image, BUNDLE_MAGIC)
                       ? code_object_costs(costs, image)
                       : cpu_costs(costs, image) || zebin_costs(costs, image);
    mem_rewind(mark);
    uint64_t counted = 0;
    for (size_t i = 0; i < costs->device_count; i++)
        counted += costs_bytes(costs, &costs->devices[i], image.size);
    is_read &= counted <= image.size;
    for (struct device_costs *device = costs->devices;
         !is_read && device < costs->devices + costs->device_count; device++) {
        memset(device->kernels, 0, costs->kernel_count * sizeof *device->kernels);
        memset(device->remainders, 0, sizeof device->remainders);
    }
    costs->devices[0].remainders[OTHER_BYTES] += image.size - (is_read ? counted : 0);
    return is_read;
}
