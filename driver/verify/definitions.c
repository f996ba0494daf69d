#include "verify/definitions.h"

#include "base/template.h"
#include "objects/archive.h"
#include "verify/loss.h"

struct search {
    const char *symbol; /* mangled or not, as the tool has printed it */
    const char *name;   /* the function's own, which its symbol must hold */
    const char *path, *found_in;
    bool is_found, is_in_library;
};

static bool is_sought(const struct search *search, const char *symbol)
{
    return str_equal(symbol, search->symbol) ||
           (strstr(symbol, search->name) && str_equal(demangle(symbol), search->symbol));
}

static void check_symbol(struct symbol symbol, void *context)
{
    struct search *search = context;
    search->is_found |= symbol.role == SYMBOL_DEFINED && is_sought(search, symbol.name);
}

static void check_object(const char *member, struct view bytes, void *context)
{
    struct search *search = context;
    struct object object;
    if (search->is_found)
        return;
    object_symbols(bytes, check_symbol, search);
    if (search->is_found) {
        search->found_in = member ? str_format("%s(%s)", search->path, member) : search->path;
        search->is_in_library = object_read(&object, bytes) && object.kind != BINARY_OBJECT;
    }
}

static void find_in_host_code(struct search *search, const struct link_inputs *inputs)
{
    VEC_EACH (const struct link_file, file, &inputs->line.files) {
        struct view bytes;
        view_open(&bytes, search->path = file->path);
        if (archive_is(bytes))
            archive_members(file->path, bytes, check_object, search);
        else
            check_object(NULL, bytes, search);
        view_close(&bytes);
    }
}

static bool find_in_device_code(const struct search *search, const struct link_inputs *inputs,
                                struct diag *diag)
{
    VEC_EACH (const struct link_object, object, &inputs->objects) {
        struct targets targets = {0};
        VEC_EACH (const struct bundle, bundle, &object->code.bundles)
            STR_EACH (function, &bundle->functions)
                if (bundle->family && is_sought(search, function))
                    targets_merge(&targets, target_of_bundle(bundle, NULL));
        if (targets.count) {
            diag_detail(diag, "defined in", "%s, for %s", object->name, targets_label(&targets));
            map_put(&diag->values, object->oversight == SEEN ? "for-other-targets" : "passed-over",
                    object->name);
            return true;
        }
    }
    return false;
}

void definitions_look_up(const struct link_inputs *inputs, bool has_sources,
                         const struct diags *diags)
{
    VEC_EACH (struct diag, diag, diags) {
        const char *symbol = map_get(&diag->values, "symbol");
        if (!symbol || !diag->code || !str_after(diag->code, "device-function-un"))
            continue;
        const char *qualified = str_until(symbol, "(<"), *colon = strrchr(qualified, ':');
        struct search search = {symbol, .name = colon ? colon + 1 : qualified};
        bool is_device_code = find_in_device_code(&search, inputs, diag);
        if (!is_device_code)
            find_in_host_code(&search, inputs);
        if (is_device_code || search.found_in || !has_sources)
            map_put(&diag->values, "looked-up", "");
        if (is_device_code || (!search.found_in && has_sources))
            continue;
        if (search.found_in)
            diag_detail(diag, "defined in",
                        search.is_in_library ? "the shared library %s" : "%s, for the host only",
                        search.found_in);
        map_put(&diag->values,
                !search.found_in       ? "nowhere"
                : search.is_in_library ? "in-library"
                                       : "host-only",
                search.found_in ? search.found_in : "");
    }
}
