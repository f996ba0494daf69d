/* .tgtimg gives each image's address. Its target and kernels are in the descriptor that
 * the program hands to the SYCL runtime, which is readable even when the image is compressed. No
 * symbol need survive to name the descriptor, so it is found by that address, which it holds:
 *
 *   version, kind, target, compile options, link options, [manifest start, end: before version 3],
 *   image start, image end, entries start, entries end
 */
#include "objects/linked.h"

#include "objects/compressed.h"
#include "objects/image.h"
#include "objects/structure.h"

#include <ctype.h>
#include <stdlib.h>

enum { WORD = 8, KIND_SYCL = 4 };

struct spot {
    uint64_t start;
    uint64_t descriptor; /* the address of its "image start", or 0 */
};

static int by_start(const void *a, const void *b)
{
    const struct spot *left = a, *right = b;
    return (left->start > right->start) - (left->start < right->start);
}

static uint64_t word_at(const struct sections *loaded, uint64_t address)
{
    return view_number(binary_at(loaded, address), 0, WORD);
}

static const char *string_at(const struct sections *loaded, uint64_t pointer_address)
{
    return view_string(binary_at(loaded, word_at(loaded, pointer_address)), 0);
}

/* Where it starts; 0 unless DESCRIPTOR is preceded by the fields of one. */
static uint64_t start_of(const struct sections *loaded, uint64_t descriptor)
{
    for (unsigned manifest = 0; manifest <= 2; manifest += 2) {
        uint64_t start = descriptor - (4 + manifest) * WORD;
        struct view head = binary_at(loaded, start);
        uint64_t version = view_number(head, 0, 2);
        if (view_number(head, 2, 1) == KIND_SYCL && (manifest ? version < 3 : version == 3))
            return start;
    }
    return 0;
}

/* Returns how many are still MISSING. It starts at the end, behind the program's own data. */
static size_t find_descriptors(const struct sections *loaded, const struct section *section,
                               struct spot *spots, size_t count, size_t missing)
{
    size_t first = -section->address % WORD;
    for (size_t words = section->bytes.size > first ? (section->bytes.size - first) / WORD : 0;
         missing && words--;) {
        size_t at = first + words * WORD;
        struct spot key;
        memcpy(&key.start, section->bytes.data + at, WORD);
        if (key.start < spots[0].start || key.start > spots[count - 1].start)
            continue;
        struct spot *spot = bsearch(&key, spots, count, sizeof key, by_start);
        if (spot && !spot->descriptor && start_of(loaded, section->address + at)) {
            spot->descriptor = section->address + at;
            missing--;
        }
    }
    return missing;
}

static int smallest_first(const void *a, const void *b)
{
    const struct section *left = *(void *const *)a, *right = *(void *const *)b;
    return (left->bytes.size > right->bytes.size) - (left->bytes.size < right->bytes.size);
}

static void add_entries(struct bundle *bundle, const struct sections *loaded, uint64_t descriptor)
{
    uint64_t start = word_at(loaded, descriptor + 2 * WORD);
    struct view entries =
        view_slice(binary_at(loaded, start), 0, word_at(loaded, descriptor + 3 * WORD) - start);
    /* The longer entries of 2025.3 have a version where the older ones have their name. */
    bool versioned = view_number(entries, WORD, 2) == 1 && !*string_at(loaded, start + WORD);
    size_t size = (versioned ? 7 : 4) * WORD, name_at = (versioned ? 3 : 1) * WORD;
    for (size_t at = 0; at + size <= entries.size; at += size) {
        const char *name = string_at(loaded, start + at + name_at);
        if (names_kernel(name))
            vec_push(&bundle->kernels, name);
    }
}

static struct bundle *read_image(const struct sections *loaded, const struct spot *spot)
{
    /* For a compressed image, .tgtimg gives the size that it had before. */
    uint64_t size = word_at(loaded, spot->descriptor + WORD) - spot->start;
    uint64_t descriptor = start_of(loaded, spot->descriptor);
    struct bundle *bundle = bundle_new(string_at(loaded, descriptor + WORD), size);
    bundle->descriptor = descriptor;
    bundle->stored = view_slice(binary_at(loaded, spot->start), 0, size);
    struct view image = decompressed_briefly(bundle->stored);
    struct image_devices devices = image_devices(image);
    STR_EACH (device, &devices.names)
        bundle_add_device(bundle, device);
    if (bundle->family && bundle->family->image_levels.keys.count && binary_is(image))
        bundle->level = binary_flags(image);
    if (bundle->family && bundle->family->leaves_imports)
        bundle->imports = image_imports(image);
    bundle->finished = true;
    bundle->has_ptx = devices.has_ptx;
    add_entries(bundle, loaded, spot->descriptor);
    bundle->broken =
        bundle->kernels.count && (!image.size || structure_of(image) == STRUCTURE_BROKEN);
    view_release(bundle->stored);
    return bundle;
}

struct bundles linked_images(const struct binary *binary)
{
    struct sections loaded = binary_load(binary);
    struct bundles images = {0};
    /* The result of -fsycl-link has one such section for each target. */
    struct buf tables = {0};
    VEC_EACH (const struct section, section, &loaded)
        if (str_equal(section->name, ".tgtimg"))
            buf_add(&tables, section->bytes.data, section->bytes.size);
    struct view table = {buf_string(&tables), tables.size};
    size_t count = table.size / (2 * WORD);
    struct spot *spots = mem_alloc(count * sizeof *spots);
    for (size_t i = 0; i < count; i++)
        spots[i].start = view_number(table, 2 * i * WORD, WORD);
    qsort(spots, count, sizeof *spots, by_start);
    struct sections by_size = {0};
    size_t missing = count;
    vec_append(&by_size, &loaded);
    vec_sort(&by_size, smallest_first);
    VEC_EACH (const struct section, section, &by_size)
        if (!str_after(section->name, BUNDLE_MAGIC))
            missing = find_descriptors(&loaded, section, spots, count, missing);
    for (size_t i = 0; i < count; i++)
        if (spots[i].descriptor)
            vec_push(&images, read_image(&loaded, &spots[i]));
    return images;
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$';
}

/* Adds each string of BYTES that holds SIGN. A kernel named after a type starts with its sign. */
static void add_names(struct strs *names, struct view bytes, const char *sign, bool starts_name)
{
    const char *end = bytes.data + bytes.size;
    for (const char *at = bytes.data; (at = memmem(at, (size_t)(end - at), sign, strlen(sign)));) {
        const char *start = at;
        while (!starts_name && start > bytes.data && is_name_byte(start[-1]))
            start--;
        const char *least = at + strlen(sign);
        while (at < end && is_name_byte(*at))
            at++;
        if (at > least && at < end && !*at)
            vec_push(names, str_copy(start));
    }
}

struct strs linked_host_names(const struct binary *binary, size_t limit)
{
    struct strs names = {0};
    for (struct section section = {0}; binary_next_section(binary, &section);) {
        if (section.bytes.size > limit ||
            (!str_after(section.name, ".rodata") && !str_after(section.name, ".lrodata")))
            continue;
        add_names(&names, section.bytes, "_ZTS", true);
        add_names(&names, section.bytes, "__sycl_kernel_", false);
    }
    return names;
}
