#include "objects/inputs.h"

#include "objects/archive.h"

#include <ctype.h>

struct scan {
    struct link_inputs *inputs;
    const struct link_file *file;
    size_t position;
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

static void find_cxx(struct symbol symbol, void *found)
{
    *(bool *)found |= symbol.role == SYMBOL_NEEDED && is_cxx(symbol.name);
}

/* MEMBER is NULL for a file that is no archive. */
static void scan_object(const char *member, struct view bytes, void *context)
{
    struct scan *scan = context;
    struct link_inputs *inputs = scan->inputs;
    struct link_object object = {.position = scan->position++};
    if (!object_read(&object.code, bytes) || object.code.kind != BINARY_OBJECT)
        return;
    if (!inputs->needs_cxx)
        object_symbols(bytes, find_cxx, &inputs->needs_cxx);
    inputs->has_linked_code |= object.code.has_images;
    inputs->has_device_code |= object.code.has_images || object.code.bundles.count;
    if (!object.code.bundles.count)
        return;
    const char *path = scan->file->path;
    object.name = member ? str_format("%s(%s)", path, member) : path;
    object.archive = member ? path : NULL;
    object.certain = !member || scan->file->whole;
    vec_push(&inputs->objects, mem_copy(&object, sizeof object));
}

static void scan_file(struct link_inputs *inputs, const struct link_file *file)
{
    struct scan scan = {inputs, file, 0};
    struct view bytes;
    view_open(&bytes, file->path);
    if (archive_is(bytes))
        archive_members(file->path, bytes, scan_object, &scan);
    else
        scan_object(NULL, bytes, &scan);
    view_close(&bytes);
}

struct link_inputs *inputs_scan(const struct command *command)
{
    struct link_inputs *inputs = NEW(struct link_inputs);
    inputs->line = link_line(command);
    /* Build systems repeat archives. Each is read once, as a whole one if it ever is. */
    struct map chosen = {0};
    VEC_EACH (const struct link_file, file, &inputs->line.files)
        if (file->whole || !map_get(&chosen, file->path))
            map_put(&chosen, file->path, file);
    VEC_EACH (const struct link_file, file, &inputs->line.files)
        if (map_get(&chosen, file->path) == file)
            scan_file(inputs, file);
    return inputs;
}
