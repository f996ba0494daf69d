/* What the kernels of one image cost, read from the image itself. */
#ifndef KERNELS_COSTS_H
#define KERNELS_COSTS_H

#include "base/fs.h"
#include "base/map.h"

enum measure {
    MEASURE_SIZE,
    MEASURE_REGISTERS,
    MEASURE_SPILLS, /* in the vendor's own unit */
    MEASURE_PRIVATE,
    MEASURE_LOCAL,
    MEASURE_SUB_GROUP,
    MEASURE_COUNT
};

struct cost {
    uint64_t of[MEASURE_COUNT];
    bool is_known[MEASURE_COUNT];
};

/* The bytes of an image that are no kernel's own. */
enum remainder {
    SHARED_FUNCTIONS,
    DEBUG_INFORMATION,
    INTERMEDIATE_CODE,
    OTHER_BYTES,
    REMAINDER_COUNT
};

/* The part of an image for one device. */
struct device_costs {
    struct cost *kernels; /* one for each symbol of the image */
    uint64_t remainders[REMAINDER_COUNT];
};

/* The caller owns all of it, so that a reader's own memory can be given back. */
struct image_costs {
    struct map numbers; /* for each kernel's symbol, its place in `symbols` */
    const char *const *symbols;
    size_t kernel_count, device_count;
    struct device_costs *devices; /* in the order of image_devices; at least one */
};

struct image_costs *image_costs_new(const struct strs *symbols, size_t device_count);
/* Fills in COSTS, whose sizes then add up to that of IMAGE. False, with all of it under
 * OTHER_BYTES, if it is damaged or of an unknown format. */
bool image_costs_read(struct image_costs *costs, struct view image);

/* For the readers of each format, which return whether they understood it. */

/* NULL if SYMBOL is no kernel of the image. */
struct cost *cost_of(const struct image_costs *costs, const struct device_costs *device,
                     const char *symbol);
/* COST may be NULL. */
void cost_set(struct cost *cost, enum measure measure, uint64_t value);
/* Counts SIZE bytes of code for the kernel SYMBOL, or else as shared. */
void costs_add_code(const struct image_costs *costs, struct device_costs *device,
                    const char *symbol, uint64_t size);
/* Counts the debug information and the intermediate code of an ELF image. With BY_SECTIONS its code
 * lies in a section for each function, and else its symbols tell. */
bool costs_add_elf(const struct image_costs *costs, struct device_costs *device, struct view image,
                   bool by_sections);

/* The bytes that have been counted for DEVICE; more than LIMIT if they are. */
uint64_t costs_bytes(const struct image_costs *costs, const struct device_costs *device,
                     uint64_t limit);

bool spirv_costs(struct image_costs *costs, struct view bytes);
bool zebin_costs(struct image_costs *costs, struct view image);
bool fatbin_costs(struct image_costs *costs, struct view image);
bool code_object_costs(struct image_costs *costs, struct view image);

#endif
