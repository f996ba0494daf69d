/* NVIDIA's fat binary: a cubin, which is ELF with a section for each kernel, and its PTX. The
 * sections .nv.info hold attributes: a format, a kind and a size, each followed by that many bytes
 * if the format is SIZED. */
#include "kernels/costs.h"
#include "objects/binary.h"

enum { SIZED = 4, WARP_SIZE = 32 };
enum { STACK_SIZE = 0x12, REGISTERS = 0x2f, TOOLKIT_VERSION = 0x37, ANNOTATIONS = 0x55 };
/* An annotation of this kind marks an instruction that spills or refills. */
enum { SPILL_ANNOTATION = 1, ANNOTATED_SINCE = 120 };

struct attribute {
    unsigned kind;
    struct view value;
};

static bool take_attribute(struct view *rest, struct attribute *attribute)
{
    uint64_t size = view_number(*rest, 0, 1) == SIZED ? view_number(*rest, 2, 2) : 0;
    bool is_whole = rest->size >= 4 + size;
    *attribute = (struct attribute){(unsigned)view_number(*rest, 1, 1), view_slice(*rest, 4, size)};
    *rest = view_from(*rest, 4 + size);
    return is_whole;
}

static void list_symbol(const char *name, size_t index, uint64_t size, void *names)
{
    (void)size;
    while (((struct strs *)names)->count < index)
        vec_push((struct strs *)names, "");
    vec_push((struct strs *)names, name);
}

/* These attributes name their kernel by the index of its symbol. */
static void read_common(const struct image_costs *costs, struct view info,
                        const struct strs *symbols)
{
    for (struct attribute one; take_attribute(&info, &one);) {
        struct cost *cost =
            cost_of(costs, costs->devices, strs_at(symbols, view_number(one.value, 0, 4)));
        uint64_t value = view_number(one.value, 4, 4);
        /* With recursion, the size of the stack is not known. */
        if (one.kind == REGISTERS || (one.kind == STACK_SIZE && value != UINT32_MAX))
            cost_set(cost, one.kind == REGISTERS ? MEASURE_REGISTERS : MEASURE_PRIVATE, value);
    }
}

static void read_own(struct cost *cost, struct view info)
{
    uint64_t spills = 0;
    bool is_annotated = false;
    for (struct attribute one; take_attribute(&info, &one);) {
        is_annotated |=
            one.kind == TOOLKIT_VERSION && view_number(one.value, 0, 4) >= ANNOTATED_SINCE;
        for (size_t at = 0; one.kind == ANNOTATIONS && at < one.value.size; at += 8)
            spills += view_number(one.value, at, 4) == SPILL_ANNOTATION;
    }
    if (is_annotated || spills)
        cost_set(cost, MEASURE_SPILLS, spills);
    if (cost && !cost->is_known[MEASURE_LOCAL])
        cost_set(cost, MEASURE_LOCAL, 0);
    cost_set(cost, MEASURE_SUB_GROUP, WARP_SIZE);
}

static bool read_cubin(struct image_costs *costs, struct view cubin)
{
    struct image_sections sections = binary_image_sections(cubin);
    struct strs symbols = {0};
    struct binary binary;
    if (!binary_open(&binary, cubin))
        return false;
    binary_functions(&binary, list_symbol, &symbols);
    VEC_EACH (const struct image_section, section, &sections) {
        if (str_equal(section->name, ".nv.info"))
            read_common(costs, section->bytes, &symbols);
        if (str_after(section->name, ".nv.info."))
            read_own(cost_of(costs, costs->devices, str_after(section->name, ".nv.info.")),
                     section->bytes);
        cost_set(cost_of(costs, costs->devices, str_after(section->name, ".nv.shared.")),
                 MEASURE_LOCAL, section->size);
    }
    binary_close(&binary);
    return costs_add_elf(costs, costs->devices, cubin, true);
}

bool fatbin_costs(struct image_costs *costs, struct view image)
{
    enum { KIND = 0, HEADER_SIZE = 4, SIZE = 8, KIND_PTX = 1 };
    bool is_read = false;
    for (uint64_t at = view_number(image, 6, 2); at < image.size;) {
        uint64_t header = view_number(image, at + HEADER_SIZE, 4);
        struct view content = view_slice(image, at + header, view_number(image, at + SIZE, 8));
        if (!header || !content.size)
            break;
        if (view_number(image, at + KIND, 2) == KIND_PTX)
            costs->devices->remainders[INTERMEDIATE_CODE] += content.size;
        else if (!is_read)
            is_read = read_cubin(costs, content);
        at += header + content.size;
    }
    return is_read;
}
