#include "verify/functions.h"

#include "base/template.h"
#include "kernels/names.h"
#include "resolve/recorded.h"
#include "verify/loss.h"

enum { MOST_REPORTS = 5, NAME_WIDTH = 100 };

/* Where the device code of a function was seen. */
struct definition {
    const struct link_object *object; /* NULL if only the linked file tells */
    struct bundles bundles;
};

static struct definition find_definition(const char *symbol, const struct link_inputs *inputs,
                                         const struct contents *file)
{
    struct definition found = {0};
    VEC_EACH (const struct link_object, object, &inputs->objects) {
        VEC_EACH (struct bundle, bundle, &object->code.bundles)
            if (strs_has(&bundle->functions, symbol))
                vec_push(&found.bundles, bundle);
        if (found.bundles.count) {
            found.object = object;
            return found;
        }
    }
    VEC_EACH (struct bundle, bundle, &file->compiled)
        if (strs_has(&bundle->functions, symbol))
            vec_push(&found.bundles, bundle);
    return found;
}

static void describe_loss(struct diag *diag, struct definition definition,
                          const struct bundle *image)
{
    struct targets compiled = {0};
    bool for_this_target = false;
    VEC_EACH (const struct bundle, bundle, &definition.bundles) {
        for_this_target |= bundle->family == image->family;
        if (bundle->family)
            targets_merge(&compiled, target_of_bundle(bundle, NULL));
    }
    const char *name = definition.object ? definition.object->name : NULL;
    if (name)
        diag_detail(diag, "defined in", "%s", name);
    diag_detail(diag, "compiled for", "%s", targets_label(&compiled));
    if (name &&
        recorded_leaves_out(definition.object->code.recorded, target_new(image->family, NULL)))
        map_put(&diag->values, "excepted", name);
    else
        map_put(&diag->values, for_this_target ? "unseen" : "objects", name ? name : "its object");
}

void functions_check(const struct request *request, const struct link_inputs *inputs,
                     const struct contents *file, struct diags *diags)
{
    struct map reported = {0};
    /* With these, the runtime links images to each other, also across libraries. */
    if (command_find(request->command, STRS("-fsycl-allow-device-*dependencies")))
        return;
    VEC_EACH (const struct target_contents, target, &file->targets) {
        VEC_EACH (const struct bundle, image, &target->bundles) {
            VEC_EACH (const struct import, import, &image->imports) {
                struct definition definition = find_definition(import->symbol, inputs, file);
                bool is_lost = definition.bundles.count;
                if (!image->kernels.count ||
                    (reported.count >= MOST_REPORTS && (!is_lost || diags_failed(diags))) ||
                    !map_add(&reported, import->symbol))
                    continue;
                struct diag *diag = diag_error(
                    diags, is_lost ? "lost-device-function" : "device-function-undefined",
                    is_lost ? "the link has lost the device code of %s"
                            : "no input has device code for %s",
                    str_shorten(demangle(import->symbol), NAME_WIDTH));
                diag->severity = is_lost ? SEVERITY_ERROR : SEVERITY_WARNING;
                diag_detail(
                    diag, import->caller ? "called by" : "needed by", "%s",
                    kernel_title(import->caller ? import->caller : image->kernels.items[0]));
                map_put(&diag->values, "symbol", import->symbol);
                if (is_lost)
                    describe_loss(diag, definition, image);
            }
        }
    }
}
