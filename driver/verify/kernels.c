#include "verify/kernels.h"

#include "resolve/recorded.h"
#include "verify/loss.h"

static bool any_takes(const struct targets *targets, const struct bundle *bundle)
{
    VEC_EACH (const struct target, target, targets)
        if (target_takes(target, bundle))
            return true;
    return false;
}

/* SEEN saves the work for bundles like those met before. */
static void add_targets(struct targets *targets, const struct link_object *object, struct map *seen)
{
    VEC_EACH (const struct bundle, bundle, &object->code.bundles) {
        if (!bundle->kernels.count || !bundle->family || bundle->finished ||
            !map_add(seen, str_format("%s %s", bundle->triple, strs_join(&bundle->devices, ","))) ||
            any_takes(targets, bundle))
            continue;
        struct target *target =
            target_of_bundle(bundle, str_format("the inputs (%s)", object->name));
        target->optional = !object->certain;
        targets_merge(targets, target);
    }
}

void kernels_infer_targets(struct request *request, const struct link_inputs *inputs)
{
    struct targets targets = recorded_read(&inputs->records, request->diags);
    struct map seen = {0};
    size_t recorded = targets.count;
    bool infers = request->settings->of[SET_CHECK].on && !command_uses_new_driver(request->command);
    vec_append(&request->wanted, &targets);
    /* Those that are certain come first, so that they are the ones named as the origin. */
    for (int certain = 1; infers && certain >= 0; certain--)
        VEC_EACH (const struct link_object, object, &inputs->objects)
            if (object->certain == certain && !object->code.new_driver)
                add_targets(&targets, object, &seen);
    if (recorded || targets.count > 1 ||
        (targets.count && !str_equal(targets.items[0]->word, family_default()->triple)))
        select_inferred(request, targets);
}

static bool has_family(const struct link_inputs *inputs, const struct family *family)
{
    VEC_EACH (const struct link_object, object, &inputs->objects)
        VEC_EACH (const struct bundle, bundle, &object->code.bundles)
            if (bundle->family == family)
                return true;
    return false;
}

void kernels_fit_finished(struct request *request, const struct link_inputs *inputs)
{
    if (command_switch(request->command, ARG_RDC) != CHOSEN_OFF || request->own_targets ||
        request->command->cxx_sources || !inputs->objects.count)
        return;
    struct targets kept = {0};
    VEC_EACH (struct target, target, &request->targets)
        if (has_family(inputs, target->family))
            vec_push(&kept, target);
    if (kept.count || has_family(inputs, family_default()))
        request->targets = kept;
}

/* Errs toward yes: a link may keep spir64 unasked, and a finished image always. */
static bool may_keep(const struct bundle *bundle, const struct targets *targets)
{
    VEC_EACH (const struct target, target, targets)
        if (!target->family)
            return true;
    return bundle->finished || !bundle->family || bundle->family == family_default() ||
           any_takes(targets, bundle);
}

void kernels_check(const struct request *request, const struct link_inputs *inputs)
{
    const struct command *command = request->command;
    if (command->mode != MODE_LINK || command_with(command, OPT_SHARED | OPT_RELOCATABLE) ||
        command->cxx_sources || inputs->line.may_omit || inputs->has_unread_files ||
        inputs->has_library_images || inputs->has_linked_code || !request->targets.count ||
        command_uses_new_driver(command) || command_joined(command, "-fsycl-force-target="))
        return;
    /* A template's kernel may be in several objects, and one image serves them all. */
    struct map kept = {0};
    struct contents doomed = {0};
    VEC_EACH (const struct link_object, object, &inputs->objects)
        VEC_EACH (const struct bundle, bundle, &object->code.bundles)
            if (may_keep(bundle, &request->targets))
                STR_EACH (symbol, &bundle->kernels)
                    map_add(&kept, symbol);
    struct loss loss = {0};
    VEC_EACH (struct link_object, object, &inputs->objects)
        VEC_EACH (const struct bundle, bundle, &object->code.bundles)
            STR_EACH (symbol, &bundle->kernels)
                if (!map_get(&kept, symbol) && strs_has(&object->host_names, symbol))
                    loss_add(&loss, contents_kernel(&doomed, symbol), object);
    loss_report(&loss, "lost-kernels", "would get no image in this link", &request->targets,
                request->diags);
}
