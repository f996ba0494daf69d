#include "objects/image.h"

#include "base/regex.h"
#include "objects/archive.h"
#include "objects/bitcode.h"
#include "objects/spirv.h"

bool names_kernel(const char *symbol)
{
    /* A kernel is named after a type, unless it is a free function. */
    return str_after(symbol, "_ZTS") || strstr(symbol, "__sycl_kernel_");
}

bool names_sycl_runtime(const char *symbol)
{
    const char *nested = str_after(symbol, "_ZNK") ? symbol + 4 : str_after(symbol, "_ZN");
    return nested ? str_after(nested, "4sycl") || str_after(nested, "2cl4sycl")
                  : str_equal(symbol, "__sycl_register_lib");
}

static struct strs spirv_kernels(struct view module)
{
    struct strs names = {0};
    for (struct instruction one = {0}; spirv_next(module, &one) && one.opcode != SPIRV_FUNCTION;)
        if (one.opcode == SPIRV_ENTRY_POINT && *spirv_string(one, 3))
            vec_push(&names, spirv_string(one, 3));
    return names;
}

static void add_kernel(struct symbol symbol, void *names)
{
    if (symbol.role != SYMBOL_NEEDED && names_kernel(symbol.name))
        vec_push((struct strs *)names, str_copy(symbol.name));
}

struct strs image_kernels(struct view image)
{
    struct strs found = {0}, names = {0};
    if (view_starts(image, SPIRV_MAGIC))
        found = spirv_kernels(image);
    else if (bitcode_is(image))
        bitcode_symbols(image, add_kernel, &found);
    else if (memchr(image.data, '\0', image.size))
        found = regex_all("\\b(_ZTS\\w+)", image.data, image.size);
    else
        found = regex_all("\\.entry\\s+([\\w$]+)", image.data, image.size);
    struct map seen = {0};
    STR_EACH (name, &found)
        if (map_add(&seen, name))
            vec_push(&names, name);
    return names;
}

struct packed_entries image_unpack(struct view packed)
{
    enum { COUNT_AT = 24, OFFSET = 0, SIZE = 8, ID_SIZE = 16, ID = 24 };
    struct packed_entries entries = {0};
    uint64_t count = view_starts(packed, BUNDLE_MAGIC) ? view_number(packed, COUNT_AT, 8) : 0;
    for (uint64_t at = COUNT_AT + 8; entries.count < count;) {
        struct view id = view_slice(packed, at + ID, view_number(packed, at + ID_SIZE, 8));
        if (!id.size)
            break;
        struct packed_entry *entry = NEW(struct packed_entry);
        entry->id = view_string(id, 0);
        entry->bytes = view_slice(packed, view_number(packed, at + OFFSET, 8),
                                  view_number(packed, at + SIZE, 8));
        vec_push(&entries, entry);
        at += ID + id.size;
    }
    return entries;
}

static void amd_devices(struct view image, struct image_devices *devices)
{
    struct packed_entries entries = image_unpack(image);
    VEC_EACH (const struct packed_entry, entry, &entries) {
        const char *device = strstr(entry->id, "-gfx");
        if (device)
            strs_add(&devices->names, device + 1);
    }
}

static void nvidia_devices(struct view image, struct image_devices *devices)
{
    enum { KIND = 0, HEADER_SIZE = 4, SIZE = 8, SM = 28, FLAGS = 40 };
    enum { KIND_PTX = 1, THIS_SM_ONLY = 0x100000 };
    for (uint64_t at = view_number(image, 6, 2); at < image.size;) {
        struct view header = view_slice(image, at, view_number(image, at + HEADER_SIZE, 4));
        uint64_t size = view_number(header, SIZE, 8);
        if (header.size <= SM || size > image.size)
            break;
        bool exact = view_number(header, FLAGS, 8) & THIS_SM_ONLY;
        unsigned sm = (unsigned)view_number(header, SM, 4);
        strs_add(&devices->names, str_format("sm_%u%s", sm, exact ? "a" : ""));
        devices->has_ptx |= view_number(header, KIND, 2) == KIND_PTX && !exact;
        at += header.size + size;
    }
}

/* For several devices, ocloc writes an archive with members such as "64.12.60.7". */
static void add_intel_member(const char *name, struct view bytes, void *names)
{
    (void)bytes;
    const char *device = str_after(name, "64.");
    if (device)
        strs_add(names, str_copy(device));
}

static void intel_device(struct view image, struct image_devices *devices)
{
    enum { PRODUCT_CONFIG = 6 };
    struct binary binary;
    if (!binary_open(&binary, image))
        return;
    unsigned ip = (unsigned)view_number(binary_note(&binary, "IntelGT", PRODUCT_CONFIG, 0), 0, 4);
    if (ip)
        vec_push(&devices->names, str_format("%u.%u.%u", ip >> 22, ip >> 14 & 0xFF, ip & 0x3F));
    binary_close(&binary);
}

struct image_devices image_devices(struct view image)
{
    struct image_devices devices = {0};
    if (view_starts(image, FATBIN_MAGIC))
        nvidia_devices(image, &devices);
    else if (view_starts(image, BUNDLE_MAGIC))
        amd_devices(image, &devices);
    else if (archive_is(image))
        binary_members(image, add_intel_member, &devices.names);
    else
        intel_device(image, &devices);
    return devices;
}
