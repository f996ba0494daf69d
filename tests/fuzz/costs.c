/* The readers of what kernels cost, in every format of image; the pruning of SPIR-V; and names. */
#include "kernels/costs.h"
#include "kernels/names.h"
#include "kernels/places.h"
#include "objects/image.h"
#include "objects/spirv.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_names(const struct strs *symbols)
{
    struct strs identities = kernel_identities(symbols), names = kernel_names(&identities);
    struct map seen = {0};
    STR_EACH (name, &names)
        if (!map_add(&seen, name))
            BUG("two kernels are called %s", name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *mark = mem_mark();
    struct view image = {mem_copy(data, size), size};
    struct strs symbols = image_kernels(image), lines = strs_split(image.data, "\n");
    struct image_costs *costs = image_costs_new(&symbols, 2);
    image_costs_read(costs, image);
    if (costs_bytes(costs, &costs->devices[0], size) +
            costs_bytes(costs, &costs->devices[1], size) !=
        size)
        BUG("the sizes do not add up");
    spirv_without_debug(image);
    spirv_with_only(image, &costs->numbers);
    places_learn(image.data);
    places_of_header(image.data, "a.cpp");
    check_names(&lines);
    places_forget();
    mem_rewind(mark);
    return 0;
}
