#include "objects/inputs.h"

#include "objects/archive.h"
#include "objects/image.h"
#include "objects/linked.h"

#include <ctype.h>

struct scan {
    struct link_inputs *inputs;
    const struct link_file *file;

    bool thin;
    struct map *linked_kernels;
};

static bool is_cxx(const char *symbol)
{
    /* C code calls vector maths as _ZGVbN2v_sin, and these two __cxa_ functions are libc's. */
    const char *vector = str_after(symbol, "_ZGV"), *abi = str_after(symbol, "__cxa_");
    if (vector)
        return !islower((unsigned char)*vector);
    if (abi)
        return !str_equal(abi, "atexit") && !str_equal(abi, "finalize");
    return str_after(symbol, "_Z") || str_after(symbol, "__gxx_personality") ||
           str_equal(symbol, "__dynamic_cast");
}

static void find_runtimes(struct symbol symbol, void *context)
{
    struct link_inputs *inputs = context;
    inputs->needs_cxx |= symbol.role == SYMBOL_NEEDED && is_cxx(symbol.name);
    inputs->needs_sycl |= symbol.role == SYMBOL_NEEDED && names_sycl_runtime(symbol.name);
}

/* MEMBER, here and below, is NULL for a file that is no archive. */
static enum oversight oversight_of(const struct scan *scan, const char *member)
{
    const struct link_file *file = scan->file;
    if (file->in_script)
        return UNSEEN_IN_SCRIPT;
    if (!member && !file->direct)
        return UNSEEN_IN_LINKER_OPTION;
    if (!member) {
        struct strs known = STRS("o", "obj", "");
        return strs_has(&known, path_suffix(file->path)) ? SEEN : UNSEEN_SUFFIX;
    }
    if (file->unsearched)
        return UNSEEN_FOLDER;
    /* The bundler looks for thin members from the working folder, not from the archive's. */
    const char *real = scan->thin ? path_real(path_join(path_dir(file->path), member)) : NULL;
    return real && !str_equal(real, path_real(member)) ? UNSEEN_THIN_MEMBER : SEEN;
}

static void note_linked_kernels(const struct scan *scan, struct view bytes)
{
    struct binary binary;
    if (!binary_open(&binary, bytes))
        return;
    struct bundles images = linked_images(&binary);
    binary_close(&binary);
    scan->inputs->has_linked_code = true;
    VEC_EACH (const struct bundle, image, &images)
        STR_EACH (kernel, &image->kernels)
            map_add(scan->linked_kernels, kernel);
}

/* Leaves the objects that still need a device link; with any of those, it is not done. */
static void drop_linked_objects(struct link_inputs *inputs, const struct map *linked_kernels)
{
    struct link_objects waiting = {0};
    VEC_EACH (struct link_object, object, &inputs->objects) {
        bool waits = false;
        VEC_EACH (const struct bundle, bundle, &object->code.bundles)
            STR_EACH (kernel, &bundle->kernels)
                waits |= names_kernel(kernel) && !map_get(linked_kernels, kernel);
        if (waits)
            vec_push(&waiting, object);
    }
    inputs->objects = waiting;
    inputs->has_linked_code = !waiting.count;
}

static void find_definition(struct symbol symbol, void *found)
{
    *(bool *)found |=
        symbol.role == SYMBOL_DEFINED && !str_after(symbol.name, "__sycl") && *symbol.name != '.';
}

static bool defines_host_code(struct view bytes)
{
    bool found = false;
    object_symbols(bytes, find_definition, &found);
    return found;
}

static bool needs_libsycl(struct view bytes)
{
    struct binary binary;
    bool needs = false;
    if (!binary_open(&binary, bytes))
        return false;
    struct strs needed = binary_needed(&binary);
    STR_EACH (library, &needed)
        needs |= str_after(library, "libsycl") != NULL;
    binary_close(&binary);
    return needs;
}

static void scan_object(const char *member, struct view bytes, void *context)
{
    struct scan *scan = context;
    struct link_inputs *inputs = scan->inputs;
    struct link_object object = {0};
    bool readable = object_read(&object.code, bytes);
    inputs->has_unread_files |= (!readable && !member) || object.code.opaque;
    inputs->has_library_images |= object.code.kind != BINARY_OBJECT && object.code.has_images;
    inputs->has_sycl_library |=
        readable && object.code.kind != BINARY_OBJECT && needs_libsycl(bytes);
    if (!readable || object.code.kind != BINARY_OBJECT)
        return;
    if (!inputs->needs_sycl && !inputs->has_device_code)
        object_symbols(bytes, find_runtimes, inputs);
    if (object.code.recorded && (!member || object_has_kernels(&object.code)))
        strs_add(&inputs->records, object.code.recorded);
    /* Nothing refers to the result of -fsycl-link, so the linker leaves one in an archive. */
    if (object.code.has_images && (!member || scan->file->whole || defines_host_code(bytes)))
        note_linked_kernels(scan, bytes);
    inputs->has_device_code |=
        object.code.has_images || object.code.bundles.count || object.code.opaque;
    inputs->needs_cxx |= inputs->has_device_code;
    if (object.code.has_images || object_has_kernels(&object.code))
        strs_append(&inputs->code_hashes, STRS(object_code_hash(bytes)));
    if (!object.code.bundles.count)
        return;
    const char *path = scan->file->path;
    object.name = member ? str_format("%s(%s)", path, member) : path;
    object.archive = member ? path : NULL;
    object.certain = !member || scan->file->whole;
    object.oversight = oversight_of(scan, member);
    struct binary binary;
    if (object.certain && object_has_kernels(&object.code) && binary_open(&binary, bytes)) {
        object.host_names = linked_host_names(&binary, SIZE_MAX);
        binary_close(&binary);
    }
    vec_push(&inputs->objects, mem_copy(&object, sizeof object));
}

static void scan_file(struct link_inputs *inputs, const struct link_file *file,
                      struct map *linked_kernels)
{
    struct view bytes;
    view_open(&bytes, file->path);
    struct scan scan = {.inputs = inputs,
                        .file = file,
                        .thin = archive_is_thin(bytes),
                        .linked_kernels = linked_kernels};
    if (archive_is(bytes))
        archive_members(file->path, bytes, scan_object, &scan);
    else
        scan_object(NULL, bytes, &scan);
    view_close(&bytes);
}

/* Build systems repeat archives. Each is read once, with all that its mentions say of it. */
static struct link_files distinct_files(const struct link_line *line)
{
    struct link_files files = {0};
    struct map by_path = {0};
    VEC_EACH (const struct link_file, mention, &line->files) {
        struct link_file *file = map_get(&by_path, mention->path);
        if (!file) {
            vec_push(&files, file = mem_copy(mention, sizeof *mention));
            map_put(&by_path, file->path, file);
        }
        file->whole |= mention->whole;
        file->in_script &= mention->in_script;
        file->unsearched &= mention->unsearched;
    }
    return files;
}

struct link_inputs *inputs_scan(const struct command *command)
{
    struct link_inputs *inputs = NEW(struct link_inputs);
    inputs->line = link_line(command);
    struct link_files files = distinct_files(&inputs->line);
    struct map linked_kernels = {0};
    VEC_EACH (const struct link_file, file, &files)
        scan_file(inputs, file, &linked_kernels);
    if (inputs->has_linked_code)
        drop_linked_objects(inputs, &linked_kernels);
    return inputs;
}
