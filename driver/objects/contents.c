#include "objects/contents.h"

#include "base/template.h"
#include "kernels/names.h"
#include "objects/archive.h"
#include "objects/image.h"
#include "objects/linked.h"

#include <errno.h>

#define UNREADABLE "inspect-unreadable"

enum { QUICK_SCAN_BYTES = 64 << 20 };

static void names_add(struct names *names, const char *name)
{
    if (map_add(&names->seen, name))
        vec_push(&names->list, name);
}

static struct target_contents *target_for(struct contents *contents, const struct bundle *bundle)
{
    const char *name = bundle->family ? bundle->family->name : str_until(bundle->triple, "-");
    VEC_EACH (struct target_contents, target, &contents->targets)
        if (str_equal(target->name, name))
            return target;
    struct target_contents *target = NEW(struct target_contents);
    *target = (struct target_contents){.name = name, .family = bundle->family};
    vec_push(&contents->targets, target);
    return target;
}

struct kernel *contents_kernel(struct contents *contents, const char *symbol)
{
    if (str_ends(symbol, OFFSET_SUFFIX))
        symbol = mem_copy(symbol, strlen(symbol) - strlen(OFFSET_SUFFIX));
    struct kernel *kernel = map_get(&contents->by_symbol, symbol);
    if (!kernel) {
        kernel = NEW(struct kernel);
        *kernel = (struct kernel){.symbol = symbol, .identity = kernel_identity(symbol)};
        map_put(&contents->by_symbol, symbol, kernel);
        vec_push(&contents->index, kernel);
    }
    return kernel;
}

struct strs contents_lost(const struct contents *contents)
{
    struct names lost = {0};
    VEC_EACH (const struct kernel, kernel, &contents->index)
        if (!kernel->images.count)
            names_add(&lost, kernel->identity);
    return lost.list;
}

static void add_bundles(struct contents *contents, const struct bundles *bundles)
{
    VEC_EACH (struct bundle, bundle, bundles) {
        struct target_contents *target = target_for(contents, bundle);
        vec_push(&target->bundles, bundle);
        target->size += bundle->size;
        target->has_ptx |= bundle->has_ptx;
        target->lacks_devices |= bundle->kernels.count && !bundle->devices.count;
        /* A link makes an image for each of its devices, even with no kernel to put there. */
        if (bundle->kernels.count && !target->kernels.list.count)
            target->devices = (struct names){0};
        STR_EACH (device, &bundle->devices)
            if (bundle->kernels.count || !target->kernels.list.count)
                names_add(&target->devices, device);
        STR_EACH (symbol, &bundle->kernels) {
            struct kernel *kernel = contents_kernel(contents, symbol);
            vec_push(&kernel->images, bundle);
            names_add(&target->kernels, kernel->identity);
            names_add(&contents->kernels, kernel->identity);
        }
    }
}

/* An object names no libraries, but its references tell. */
static void add_library_of(struct symbol symbol, void *libraries)
{
    if (symbol.role != SYMBOL_NEEDED)
        return;
    if (str_after(symbol.name, "_ZN6oneapi3mkl"))
        names_add(libraries, "libmkl_sycl");
    else if (names_sycl_runtime(symbol.name))
        names_add(libraries, "libsycl");
}

static void find_registration(struct symbol symbol, void *found)
{
    *(bool *)found |= symbol.role == SYMBOL_NEEDED && str_equal(symbol.name, "__sycl_register_lib");
}

static void add_launchable(struct contents *contents, const struct object *object,
                           const struct binary *binary)
{
    struct bundles compiled = contents->compiled = object_compiled_bundles(binary);
    VEC_EACH (struct bundle, bundle, &compiled)
        STR_EACH (symbol, &bundle->kernels)
            vec_push(&contents_kernel(contents, symbol)->compiled, bundle);
    bool uses_sycl = false, registers = false;
    STR_EACH (library, &contents->needed)
        uses_sycl |= str_after(library, "libsycl") != NULL;
    if (!uses_sycl && !contents->index.count)
        return;

    /* Huge data is searched only if the table of kernels is missing, or shows a loss. */
    bool in_order = compiled.count && !contents_lost(contents).count;
    struct strs named = linked_host_names(binary, in_order ? QUICK_SCAN_BYTES : SIZE_MAX);
    STR_EACH (symbol, &named)
        if (map_get(&contents->by_symbol, symbol) ||
            (str_after(symbol, "_ZTS") && demangle(symbol) != symbol))
            contents_kernel(contents, symbol)->named = true;

    if (!contents->targets.count)
        binary_symbols(binary, find_registration, &registers);
    if (registers)
        contents->unlisted = "it registers device images in a form that sycl-cc cannot read";
    else if (!contents->index.count && object->stripped_bare)
        contents->unlisted = "it was stripped of its table of kernels";
}

static void add_linked(struct contents *contents, const struct object *object,
                       const struct binary *binary)
{
    struct bundles images = object->has_images ? linked_images(binary) : (struct bundles){0};
    add_bundles(contents, &images);
    contents->needed = binary_needed(binary);
    contents->run_path = binary_run_path(binary, contents->name);
    STR_EACH (library, &contents->needed)
        if (strs_match(STRS("libsycl*", "libmkl*", "libonemkl*", "libonemath*"), library))
            names_add(&contents->libraries, library);
    if (binary->kind != BINARY_OBJECT)
        add_launchable(contents, object, binary);
}

static bool add_object(struct contents *contents, struct view bytes)
{
    static const char *const kinds[] = {
        [BINARY_OBJECT] = "object", [BINARY_LIBRARY] = "library", [BINARY_PROGRAM] = "program"};
    struct object object;
    struct binary binary;
    if (!object_read(&object, bytes))
        return false;
    contents->kind = kinds[object.kind];
    if (object.has_images || object_has_kernels(&object))
        strs_append(&contents->code_hashes, STRS(object_code_hash(bytes)));
    contents->needs_link = object.bundles.count;
    contents->new_driver = object.new_driver;
    contents->has_kernel_table = object.has_kernel_table;
    contents->unlisted = object.opaque ? "its device code is damaged, or in a newer format" : NULL;
    add_bundles(contents, &object.bundles);
    if (object.kind == BINARY_OBJECT)
        object_symbols(bytes, add_library_of, &contents->libraries);
    if (binary_open(&binary, bytes)) {
        add_linked(contents, &object, &binary);
        binary_close(&binary);
    }
    return true;
}

static void add_member(const char *name, struct view bytes, void *context)
{
    struct contents *archive = context, *member = NEW(struct contents);
    member->name = str_copy(name);
    add_object(member, bytes);
    STR_EACH (library, &member->libraries.list)
        names_add(&archive->libraries, library);
    VEC_EACH (const struct target_contents, target, &member->targets)
        add_bundles(archive, &target->bundles);
    strs_append(&archive->code_hashes, member->code_hashes);
    archive->unlisted = archive->unlisted ? archive->unlisted : member->unlisted;
    archive->needs_link |= member->needs_link;
    archive->new_driver |= member->new_driver;
    if (member->targets.count)
        vec_push(&archive->members, member);
}

struct contents *contents_parse(const char *path, struct view bytes, struct diags *diags)
{
    struct contents *contents = NEW(struct contents);
    *contents = (struct contents){.name = path, .kind = "archive"};
    if (archive_is(bytes) ? archive_members(path, bytes, add_member, contents)
                          : add_object(contents, bytes))
        return contents;
    const char *problem = "is not an object, an archive, a library or a program";
    if (archive_is(bytes))
        problem = "is a damaged archive, or a thin one whose members are gone";
    else if (binary_is(bytes))
        problem = "is an ELF file that is cut short, or has no table of sections";
    diag_error(diags, UNREADABLE, "%s %s", path, problem);
    return NULL;
}

struct contents *contents_read(const char *path, struct diags *diags)
{
    struct view bytes;
    if (!view_open(&bytes, path)) {
        diag_error(diags, UNREADABLE, "cannot read %s: %s", path,
                   errno == EINVAL ? "it is not a regular file" : strerror(errno));
        return NULL;
    }
    struct contents *contents = contents_parse(path, bytes, diags);
    view_close(&bytes);
    return contents;
}
