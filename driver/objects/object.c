#include "objects/object.h"

#include "objects/bitcode.h"
#include "objects/image.h"

#define SYCL_PREFIX "sycl-"
/* Under -fno-sycl-rdc a bundle holds finished images, and its triple gains this. */
#define FINISHED "_image"

void bundle_add_device(struct bundle *bundle, const char *device)
{
    strs_add(&bundle->devices,
             bundle->family ? family_device_name(bundle->family, device) : device);
}

struct bundle *bundle_new(const char *id, uint64_t size)
{
    struct bundle *bundle = NEW(struct bundle);
    char *name = str_until(id, "-");
    const char *vendor = id + strlen(name), *rest = vendor;
    for (int part = 0; part < 2 && *rest; part++)
        rest += 1 + strcspn(rest + 1, "-");
    if (str_ends(name, FINISHED))
        name[strlen(name) - strlen(FINISHED)] = '\0';
    VEC_EACH (const struct family, family, families())
        if (str_equal(family->name, name))
            bundle->family = family;
    bundle->triple = str_format("%s%.*s", name, (int)(rest - vendor), vendor);
    bundle->size = size;
    if (str_after(rest, "-sycldevice"))
        rest += strlen("-sycldevice");
    rest += strspn(rest, "-");
    if (*rest)
        bundle_add_device(bundle, bundle->arch = str_copy(rest));
    return bundle;
}

static void add_kernels(struct bundle *bundle, struct view code)
{
    bundle->kernels = image_kernels(code);
    bundle->has_kernels = bundle->kernels.count;
}

static void find_entry_name(struct symbol symbol, void *found)
{
    *(bool *)found |= str_after(symbol.name, "__sycl_offload_entry_name") != NULL;
}

static struct bundle *add_bundle(struct object *object, const char *id, struct view code)
{
    struct bundle *bundle = bundle_new(id, code.size);
    if (strstr(id, FINISHED "-"))
        bitcode_symbols(code, find_entry_name, &bundle->has_kernels);
    vec_push(&object->bundles, bundle);
    return bundle;
}

/* .tgtsym holds a string "sycl-ID.SYMBOL" for each device symbol of each bundle. Returns the next
 * kernel from *AT on, having cut its ID off in place, or NULL. */
static const char *next_kernel(char **at, const char *end, const char **id)
{
    while (*at < end) {
        char *entry = *at, *dot = strchr(entry, '.');
        *at += strlen(entry) + 1;
        if (dot && (*id = str_after(entry, SYCL_PREFIX)) && names_kernel(dot + 1)) {
            *dot = '\0';
            return dot + 1;
        }
    }
    return NULL;
}

static void assign_kernels(struct view table, const struct map *bundles)
{
    char *at = mem_copy(table.data, table.size);
    const char *end = at + table.size, *id, *kernel;
    while ((kernel = next_kernel(&at, end, &id))) {
        struct bundle *bundle = map_get(bundles, id);
        if (bundle) {
            vec_push(&bundle->kernels, kernel);
            bundle->has_kernels = true;
        }
    }
}

struct vec object_compiled_kernels(const struct binary *binary)
{
    struct vec kernels = {0};
    for (struct section section = {0}; binary_next_section(binary, &section);) {
        if (!str_equal(section.name, ".tgtsym"))
            continue;
        char *at = mem_copy(section.bytes.data, section.bytes.size);
        const char *end = at + section.bytes.size, *id, *kernel;
        while ((kernel = next_kernel(&at, end, &id)))
            vec_push(&kernels, kernel);
    }
    return kernels;
}

/* The layout of LLVM's OffloadBinary. */
enum { OFFLOAD_VERSION = 4, OFFLOAD_SIZE = 8, OFFLOAD_ENTRY = 16, OFFLOAD_HEADER = 32 };
enum { ENTRY_KIND = 2, ENTRY_STRINGS = 8, ENTRY_STRING_COUNT = 16, ENTRY_CODE = 24 };
enum { ENTRY_CODE_SIZE = 32, ENTRY_SIZE = 40, STRING_PAIR = 16 };
/* 4 meant SYCL up to 2025.1 and has meant HIP since. */
enum { KIND_SYCL_OR_HIP = 4, KIND_SYCL = 8 };

static const char *offload_string(struct view packed, struct view entry, const char *key)
{
    struct view pairs = view_slice(packed, view_number(entry, ENTRY_STRINGS, 8),
                                   STRING_PAIR * view_number(entry, ENTRY_STRING_COUNT, 1));
    for (size_t at = 0; at < pairs.size; at += STRING_PAIR)
        if (str_equal(view_string(packed, view_number(pairs, at, 8)), key))
            return view_string(packed, view_number(pairs, at + 8, 8));
    return "";
}

static void add_offload_entry(struct object *object, struct view packed)
{
    struct view entry = view_slice(packed, view_number(packed, OFFLOAD_ENTRY, 8), ENTRY_SIZE);
    struct view code = view_slice(packed, view_number(entry, ENTRY_CODE, 8),
                                  view_number(entry, ENTRY_CODE_SIZE, 8));
    uint64_t kind = view_number(entry, ENTRY_KIND, 2);
    if (view_number(packed, OFFLOAD_VERSION, 4) != 1 ||
        (kind != KIND_SYCL && kind != KIND_SYCL_OR_HIP))
        return;
    struct bundle *bundle = bundle_new(offload_string(packed, entry, "triple"), code.size);
    add_kernels(bundle, code);
    if (kind == KIND_SYCL_OR_HIP && !bundle->has_kernels)
        return;
    struct vec devices = strs_commas(offload_string(packed, entry, "arch"));
    STR_EACH (device, &devices)
        if (!str_equal(device, "generic"))
            bundle_add_device(bundle, device);
    vec_push(&object->bundles, bundle);
    object->new_driver = true;
}

static void add_offload_section(struct object *object, struct view section)
{
    for (uint64_t at = 0;;) {
        struct view packed = view_slice(section, at, view_number(section, at + OFFLOAD_SIZE, 8));
        if (packed.size < OFFLOAD_HEADER || !view_starts(packed, "\x10\xFF\x10\xAD"))
            return;
        add_offload_entry(object, packed);
        at += (packed.size + 7) / 8 * 8;
    }
}

static void read_sections(struct object *object, const struct binary *binary)
{
    struct map bundles = {0};
    struct view kernels = {"", 0};
    for (struct section section = {0}; binary_next_section(binary, &section);) {
        const char *id = str_after(section.name, BUNDLE_MAGIC SYCL_PREFIX);
        /* A linked file has sections of the same name, with no vendor in the triple. */
        if (id && strchr(id, '-') && binary->kind == BINARY_OBJECT)
            map_put(&bundles, str_copy(id), add_bundle(object, id, section.bytes));
        else if (str_equal(section.name, ".tgtsym"))
            kernels = section.bytes;
        else if (str_equal(section.name, ".llvm.offloading"))
            add_offload_section(object, section.bytes);
        else if (str_equal(section.name, ".tgtimg"))
            object->has_images = true;
    }
    if (bundles.count)
        assign_kernels(kernels, &bundles);
}

bool object_read(struct object *object, struct view bytes)
{
    *object = (struct object){.kind = BINARY_OBJECT};
    struct binary binary;
    if (binary_open(&binary, bytes)) {
        object->kind = binary.kind;
        read_sections(object, &binary);
        binary_close(&binary);
        return true;
    }
    struct vec entries = image_unpack(bytes);
    VEC_EACH (const struct packed_entry, entry, &entries) {
        const char *id = str_after(entry->id, SYCL_PREFIX);
        struct bundle *bundle = id ? add_bundle(object, id, entry->bytes) : NULL;
        if (bundle && !bundle->has_kernels)
            add_kernels(bundle, entry->bytes);
    }
    return entries.count || bitcode_is(bytes);
}

void object_symbols(struct view bytes, symbol_visitor *visit, void *context)
{
    struct vec entries = image_unpack(bytes);
    VEC_EACH (const struct packed_entry, entry, &entries)
        if (str_after(entry->id, "host-"))
            bytes = entry->bytes;
    struct binary binary;
    if (binary_open(&binary, bytes)) {
        binary_symbols(&binary, visit, context);
        binary_close(&binary);
    } else {
        bitcode_symbols(bytes, visit, context);
    }
}

bool object_has_kernels(const struct object *object)
{
    VEC_EACH (const struct bundle, bundle, &object->bundles)
        if (bundle->has_kernels)
            return true;
    return false;
}
