#include "check/kernels.h"

#include "base/template.h"
#include "objects/needed.h"

enum { NAMES_SHOWN = 3, KERNEL_WIDTH = 70 };

/* The target that picks BUNDLE, whose family is known, out of an object. */
static struct target *target_of(const struct bundle *bundle, const char *origin)
{
    const struct family *family = bundle->family;
    struct target *target = target_new(family, origin);
    strs_append(&target->devices, bundle->devices);
    if (bundle->arch && family->list_option) {
        target->word = str_format("%s%s", yaml_text(family->data, "alias-prefix"),
                                  str_replace(bundle->arch, "-", "_"));
        target->alias = true;
    } else {
        target->add_devices = bundle->devices.count;
        if (!str_equal(bundle->triple, family->bundle))
            target->word = bundle->triple;
    }
    return target;
}

/* Adds the targets that OBJECT has kernels for. SEEN saves the work for those met before. */
static void add_targets(struct vec *targets, const struct link_object *object, struct map *seen)
{
    VEC_EACH (const struct bundle, bundle, &object->code.bundles) {
        if (!bundle->has_kernels || !bundle->family ||
            !map_add(seen, str_format("%s %s", bundle->triple, strs_join(&bundle->devices, ","))))
            continue;
        struct target *target = target_of(bundle, str_format("the inputs (%s)", object->name));
        target->optional = !object->certain;
        targets_merge(targets, target);
    }
}

static struct vec union_of_targets(const struct link_inputs *inputs)
{
    struct vec targets = {0};
    struct map seen = {0};
    /* Those that are certain come first, so that they are the ones named as the origin. */
    for (int certain = 1; certain >= 0; certain--)
        VEC_EACH (const struct link_object, object, &inputs->objects)
            if (object->certain == certain && !object->code.new_driver)
                add_targets(&targets, object, &seen);
    return targets;
}

struct vec kernels_infer_targets(const struct link_inputs *inputs)
{
    struct vec targets = inputs->has_linked_code ? (struct vec){0} : union_of_targets(inputs);
    bool only_default = true, in_doubt = false;
    VEC_EACH (const struct target, target, &targets) {
        bool is_default = str_equal(target->word, family_default()->triple);
        only_default &= is_default;
        in_doubt |= target->optional && !is_default;
    }
    if (only_default)
        return (struct vec){0};
    if (!in_doubt)
        return targets;
    needed_mark(inputs);
    return union_of_targets(inputs);
}

static bool same_device(const struct family *family, const char *linked, const char *compiled)
{
    /* Features such as :xnack+ follow an AMD name; the bundler judges those. */
    linked = family_device_name(family, linked);
    size_t length = strcspn(linked, ":");
    return length == strcspn(compiled, ":") && strncmp(linked, compiled, length) == 0;
}

static bool target_takes(const struct target *target, const struct bundle *bundle)
{
    if (target->family != bundle->family)
        return false;
    /* spir64_gen and each of its aliases are separate targets, whatever their devices. */
    if (target->family->list_option && target->alias != (bundle->arch != NULL))
        return false;
    if (!bundle->arch || !target->devices.count)
        return true;
    STR_EACH (device, &target->devices)
        if (same_device(target->family, device, strs_at(&bundle->devices, 0)))
            return true;
    return false;
}

static bool loses_kernels(const struct object *code, const struct vec *targets, bool keeps_default)
{
    VEC_EACH (const struct bundle, bundle, &code->bundles) {
        if (!bundle->has_kernels)
            continue;
        if (!bundle->family || (keeps_default && bundle->family == family_default()))
            return false;
        VEC_EACH (const struct target, target, targets)
            if (target_takes(target, bundle))
                return false;
    }
    return object_has_kernels(code);
}

/* The value of the `profile` setting that gives TARGETS, or NULL if it needs unknown devices. */
static const char *profile_of(const struct vec *targets)
{
    struct vec words = {0};
    VEC_EACH (const struct target, target, targets) {
        bool by_device = target->devices.count && !(target->alias && target->family->list_option);
        if (!by_device && !target->alias && target->family->list_option)
            return NULL;
        struct vec own = by_device ? target->devices : STRS(target->word);
        STR_EACH (word, &own)
            strs_add(&words, word);
    }
    return strs_join(&words, ",");
}

static struct vec targets_of(const struct vec *objects)
{
    struct vec targets = {0};
    struct map seen = {0};
    VEC_EACH (const struct link_object, object, objects)
        add_targets(&targets, object, &seen);
    return targets;
}

/* Starts a diagnostic whose headline is the names of OBJECTS and then SAYS. */
static struct diag *report(const struct vec *objects, const char *code, const char *says,
                           struct vec *diags)
{
    const struct link_object *first = objects->items[0];
    struct vec names = {0}, kernels = {0};
    VEC_EACH (const struct link_object, object, objects)
        vec_push(&names, object->name);
    const char *summary = strs_summary(&names, NAMES_SHOWN);
    struct diag *diag = diag_error(diags, code, "the kernels in %s %s", summary, says);
    map_put(&diag->values, "objects", summary);
    VEC_EACH (const struct bundle, bundle, &first->code.bundles)
        kernels = kernels.count ? kernels : bundle->kernels;
    if (kernels.count)
        diag_detail(diag, "such as", "%s",
                    str_shorten(demangle(strs_at(&kernels, kernels.count - 1)), KERNEL_WIDTH));
    if (!first->certain) {
        diag->severity = SEVERITY_WARNING;
        diag_detail(diag, "harmless if", "the program uses nothing from %s",
                    objects->count == 1 ? "this archive member" : "these archive members");
    }
    return diag;
}

static void report_lost(const struct vec *objects, const struct vec *targets, struct vec *diags)
{
    struct diag *diag = report(objects, "lost-kernels", "would get no image in this link", diags);
    struct vec own = targets_of(objects), origins = {0}, both = {0};
    VEC_EACH (const struct target, target, targets)
        strs_add(&origins, target->origin);
    diag_detail(diag, "compiled for", "%s", targets_label(&own));
    diag_detail(diag, "linked for", "%s", targets_label(targets));
    diag_detail(diag, "chosen by", "%s", strs_summary(&origins, NAMES_SHOWN));
    strs_append(&both, *targets);
    strs_append(&both, own);
    map_put(&diag->values, "link_profile", profile_of(targets));
    map_put(&diag->values, "both_profile", profile_of(&both));
    VEC_EACH (const struct target, target, &own)
        if (target->family->list_option && !target->devices.count)
            map_put(&diag->values, "target_without_devices", target->word);
}

/* Splits OBJECTS into those that are certain to be linked in, and the others. */
static void split_by_certainty(const struct link_inputs *inputs, const struct vec *objects,
                               struct vec groups[2])
{
    bool in_doubt = false;
    VEC_EACH (const struct link_object, object, objects)
        in_doubt |= !object->certain;
    if (in_doubt)
        needed_mark(inputs);
    VEC_EACH (const struct link_object, object, objects)
        vec_push(&groups[!object->certain], object);
}

static void check_driver(const struct link_inputs *inputs, struct vec *diags)
{
    struct vec objects = {0}, groups[2] = {{0}};
    VEC_EACH (const struct link_object, object, &inputs->objects)
        if (object->code.new_driver && object_has_kernels(&object->code))
            vec_push(&objects, object);
    split_by_certainty(inputs, &objects, groups);
    for (size_t i = 0; i < COUNT(groups); i++)
        if (groups[i].count)
            report(&groups[i], "new-driver-object",
                   "were compiled with --offload-new-driver, and a link without it drops them",
                   diags);
}

static void check_targets(const struct link_inputs *inputs, struct vec targets, bool keeps_default,
                          struct vec *diags)
{
    VEC_EACH (const struct target, target, &targets)
        if (!target->family)
            return;
    if (!targets.count) {
        targets = (struct vec){0};
        vec_push(&targets, target_new(family_default(), "the compiler's default"));
    }
    struct vec objects = {0}, groups[2] = {{0}};
    VEC_EACH (const struct link_object, object, &inputs->objects)
        if (!object->code.new_driver && loses_kernels(&object->code, &targets, keeps_default))
            vec_push(&objects, object);
    split_by_certainty(inputs, &objects, groups);
    for (size_t i = 0; i < COUNT(groups); i++)
        if (groups[i].count)
            report_lost(&groups[i], &targets, diags);
}

void kernels_check(const struct link_inputs *inputs, const struct vec *targets,
                   const struct command *command, struct vec *diags)
{
    if (!inputs->objects.count || inputs->has_linked_code ||
        command_enables(command, "--offload-new-driver", "--no-offload-new-driver"))
        return;
    check_driver(inputs, diags);
    if (!command_joined(command, "-fsycl-force-target="))
        check_targets(inputs, *targets, !command_has(command, "-fno-sycl-link-spirv"), diags);
}
