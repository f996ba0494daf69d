#include "objects/object.h"

#include "base/digest.h"
#include "objects/bitcode.h"
#include "objects/compressed.h"
#include "objects/image.h"
#include "objects/linked.h"

#define SYCL_PREFIX "sycl-"

enum { LONGEST_RECORD = 8192 };

/* Returns NULL for a bundle of -fno-sycl-rdc, which is an object with finished images. */
static struct bundle *add_bundle(struct object *object, const char *id, struct view code)
{
    struct binary inner;
    if (strstr(id, "_image-") && binary_open(&inner, code)) {
        struct bundles images = linked_images(&inner);
        vec_append(&object->bundles, &images);
        binary_close(&inner);
        return NULL;
    }
    struct bundle *bundle = bundle_new(id, code.size);
    vec_push(&object->bundles, bundle);
    return bundle;
}

/* .tgtsym holds a string "sycl-ID.SYMBOL" for each device symbol of each bundle. Returns the next
 * symbol from *AT on, having cut its ID off in place, or NULL. */
static const char *next_symbol(char **at, const char *end, const char **id)
{
    while (*at < end) {
        char *entry = *at, *dot = strchr(entry, '.');
        *at += strlen(entry) + 1;
        if (dot && (*id = str_after(entry, SYCL_PREFIX))) {
            *dot = '\0';
            return dot + 1;
        }
    }
    return NULL;
}

static void assign_symbols(struct view table, const struct map *bundles)
{
    char *at = mem_copy(table.data, table.size);
    const char *end = at + table.size, *id, *symbol;
    while ((symbol = next_symbol(&at, end, &id)))
        if (map_get(bundles, id))
            bundle_add_symbol(map_get(bundles, id), symbol);
}

struct bundles object_compiled_bundles(const struct binary *binary)
{
    struct bundles bundles = {0};
    struct map by_id = {0};
    for (struct section section = {0}; binary_next_section(binary, &section);) {
        if (!str_equal(section.name, ".tgtsym"))
            continue;
        char *at = mem_copy(section.bytes.data, section.bytes.size);
        const char *end = at + section.bytes.size, *id, *symbol;
        while ((symbol = next_symbol(&at, end, &id))) {
            struct bundle *bundle = map_get(&by_id, id);
            if (!bundle) {
                map_put(&by_id, id, bundle = bundle_new(id, 0));
                vec_push(&bundles, bundle);
            }
            bundle_add_symbol(bundle, symbol);
        }
    }
    return bundles;
}

/* The layout of LLVM's OffloadBinary. Version 2 counts its entries, and gives each string a size.
 */
enum { OFFLOAD_VERSION = 4, OFFLOAD_SIZE = 8, OFFLOAD_ENTRY = 16, OFFLOAD_ENTRY_COUNT = 24 };
enum { OFFLOAD_HEADER = 32, NEWEST_OFFLOAD_VERSION = 2 };
enum { ENTRY_KIND = 2, ENTRY_STRINGS = 8, ENTRY_STRING_COUNT = 16, ENTRY_CODE = 24 };
enum { ENTRY_CODE_SIZE = 32, ENTRY_SIZE = 40, STRING_PAIR = 16, SIZED_STRING_PAIR = 24 };
/* 4 meant SYCL up to 2025.1 and has meant HIP since. */
enum { KIND_SYCL_OR_HIP = 4, KIND_SYCL = 8 };

static const char *offload_string(struct view packed, struct view entry, const char *key)
{
    size_t pair_size =
        view_number(packed, OFFLOAD_VERSION, 4) == 1 ? STRING_PAIR : SIZED_STRING_PAIR;
    struct view pairs = view_slice(packed, view_number(entry, ENTRY_STRINGS, 8),
                                   pair_size * view_number(entry, ENTRY_STRING_COUNT, 1));
    for (size_t at = 0; at < pairs.size; at += pair_size)
        if (str_equal(view_string(packed, view_number(pairs, at, 8)), key))
            return view_string(packed, view_number(pairs, at + 8, 8));
    return "";
}

static void add_offload_entry(struct object *object, struct view packed, struct view entry)
{
    struct view code = view_slice(packed, view_number(entry, ENTRY_CODE, 8),
                                  view_number(entry, ENTRY_CODE_SIZE, 8));
    uint64_t kind = view_number(entry, ENTRY_KIND, 2);
    if (kind != KIND_SYCL && kind != KIND_SYCL_OR_HIP)
        return;
    struct bundle *bundle = bundle_new(offload_string(packed, entry, "triple"), code.size);
    bundle_read_symbols(bundle, code);
    if (kind == KIND_SYCL_OR_HIP && !bundle->kernels.count)
        return;
    struct strs devices = strs_commas(offload_string(packed, entry, "arch"));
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
        uint64_t version = view_number(packed, OFFLOAD_VERSION, 4),
                 count = version == 1 ? 1 : view_number(packed, OFFLOAD_ENTRY_COUNT, 8);
        struct view entries = view_from(packed, view_number(packed, OFFLOAD_ENTRY, 8));
        object->opaque |= !version || version > NEWEST_OFFLOAD_VERSION;
        for (uint64_t i = 0; !object->opaque && i < count && i < entries.size / ENTRY_SIZE; i++)
            add_offload_entry(object, packed, view_slice(entries, i * ENTRY_SIZE, ENTRY_SIZE));
        at += (packed.size + 7) / 8 * 8;
    }
}

static void read_sections(struct object *object, const struct binary *binary)
{
    struct map bundles = {0};
    struct view kernels = {"", 0};
    object->stripped_bare = true;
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
        else if (str_equal(section.name, RECORD_SECTION))
            object->recorded = view_string(section.bytes, 0);
        else if (str_equal(section.name, ".comment"))
            object->stripped_bare = false;
    }
    object->has_kernel_table = kernels.size;
    if (bundles.count)
        assign_symbols(kernels, &bundles);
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
    struct view whole = decompressed(bytes);
    struct packed_entries entries = image_unpack(whole);
    VEC_EACH (const struct packed_entry, entry, &entries) {
        const char *id = str_after(entry->id, SYCL_PREFIX);
        struct bundle *bundle = id ? add_bundle(object, id, entry->bytes) : NULL;
        if (bundle)
            bundle_read_symbols(bundle, entry->bytes);
    }
    /* An object that is not ELF has its record at the end. */
    size_t tail = bytes.size < LONGEST_RECORD ? bytes.size : LONGEST_RECORD;
    const char *record =
        memmem(bytes.data + bytes.size - tail, tail, RECORD_SECTION, sizeof RECORD_SECTION);
    object->recorded =
        record ? view_string(bytes, (size_t)(record - bytes.data) + sizeof RECORD_SECTION) : NULL;
    object->opaque = view_starts(whole, COMPRESSED_BUNDLE_MAGIC);
    return entries.count || object->opaque || bitcode_is(bytes);
}

static const char *hash_of_images(const struct binary *binary)
{
    struct bundles images = linked_images(binary);
    struct strs hashes = {0};
    VEC_EACH (const struct bundle, image, &images) {
        vec_push(&hashes, hash_text(image->stored));
        view_release(image->stored);
    }
    return hashes.count ? digest_strings(&hashes) : NULL;
}

const char *object_code_hash(struct view bytes)
{
    struct binary binary;
    if (!binary_open(&binary, bytes))
        return hash_text(bytes);
    const char *hash = NULL;
    bool has_images = false;
    for (struct section section = {0}; binary_next_section(&binary, &section);) {
        has_images |= str_equal(section.name, ".tgtimg");
        if (!hash && binary.kind == BINARY_OBJECT &&
            (str_after(section.name, BUNDLE_MAGIC SYCL_PREFIX) ||
             str_equal(section.name, ".llvm.offloading")))
            hash = hash_text(section.bytes);
    }
    hash = has_images && !hash ? hash_of_images(&binary) : hash;
    binary_close(&binary);
    return hash;
}

bool object_is_plain(struct view bytes)
{
    struct binary binary;
    if (!binary_open(&binary, bytes))
        return false;
    bool is_plain = binary.kind == BINARY_OBJECT;
    for (struct section section = {0}; is_plain && binary_next_section(&binary, &section);)
        is_plain = !str_after(section.name, BUNDLE_MAGIC) && !str_after(section.name, ".tgt") &&
                   !str_after(section.name, ".llvm.offloading");
    binary_close(&binary);
    return is_plain;
}

void object_symbols(struct view bytes, symbol_visitor *visit, void *context)
{
    struct packed_entries entries = image_unpack(decompressed(bytes));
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
        if (bundle->kernels.count)
            return true;
    return false;
}
