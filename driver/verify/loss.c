#include "verify/loss.h"

#include "base/words.h"

enum { NAMES_SHOWN = 3 };

struct target *target_of_bundle(const struct bundle *bundle, const char *origin)
{
    const struct family *family = bundle->family;
    struct target *target = target_new(family, origin);
    strs_append(&target->devices, bundle->devices);
    if (bundle->arch && family->list_option) {
        target->word =
            str_format("%s%s", family->alias_prefix, str_replace(bundle->arch, "-", "_"));
        target->alias = true;
    } else {
        target->add_devices = bundle->devices.count;
        if (!str_equal(bundle->triple, family->bundle))
            target->word = bundle->triple;
    }
    return target;
}

/* The value of the `profile` setting that gives TARGETS. NULL if none does: a profile needs the
 * devices of a list, and never yields their aliases. */
static const char *profile_of(const struct targets *targets)
{
    struct strs words = {0};
    VEC_EACH (const struct target, target, targets) {
        if (target->family->list_option && (target->alias || !target->devices.count))
            return NULL;
        struct strs own = target->devices.count ? target->devices : STRS(target->word);
        STR_EACH (word, &own)
            strs_add(&words, word);
    }
    return strs_join(&words, ",");
}

/* The compiler's options that give TARGETS. NULL if that takes devices that nobody has named. */
static const char *options_of(const struct targets *targets)
{
    struct strs words = {0}, options = STRS("-fsycl-targets=");
    VEC_EACH (const struct target, target, targets) {
        const struct family *family = target->family;
        const char *prefix = family->alias_prefix;
        if (prefix && !target->devices.count)
            return NULL;
        if (!family->list_option && prefix) {
            STR_EACH (device, &target->devices)
                strs_add(&words, str_format("%s%s", prefix, device));
            continue;
        }
        strs_add(&words, target->word);
        if (family->list_option && !target->alias)
            strs_append(&options, STRS(str_format("-Xsycl-target-backend=%s", target->word),
                                       str_format("%s %s", family->list_option,
                                                  strs_join(&target->devices, ","))));
    }
    options.items[0] = str_format("-fsycl-targets=%s", strs_join(&words, ","));
    return words_shell(&options);
}

/* How a user asks for TARGETS, or NULL. */
static const char *request_for(const struct targets *targets)
{
    const char *profile = profile_of(targets);
    return profile ? str_format("SYCL_CC_PROFILE=%s", profile) : options_of(targets);
}

void loss_add(struct loss *loss, struct kernel *kernel, struct link_object *object)
{
    if (map_add(&loss->seen, kernel->symbol)) {
        vec_push(&loss->kernels, kernel);
        vec_append(&loss->compiled, &kernel->compiled);
    }
    if (object && map_add(&loss->seen, object->name)) {
        vec_push(&loss->objects, object);
        vec_append(&loss->compiled, &object->code.bundles);
    }
}

/* Each value selects one fix of a rule. */
static void offer_fixes(const struct loss *loss, const struct targets *own,
                        const struct targets *linked, struct map *values)
{
    static const char *const causes[] = {[SEEN] = "seen",
                                         [UNSEEN_IN_LINKER_OPTION] = "in_linker_option",
                                         [UNSEEN_SUFFIX] = "odd_suffix",
                                         [UNSEEN_FOLDER] = "unsearched_archive",
                                         [UNSEEN_THIN_MEMBER] = "thin_archive",
                                         [UNSEEN_IN_SCRIPT] = "unnamed_inputs"};
    VEC_EACH (const struct link_object, object, &loss->objects)
        if (!map_get(values, causes[object->oversight]))
            map_put(values, causes[object->oversight],
                    object->archive ? object->archive : object->name);
    if (loss->objects.count)
        map_put(values, "archive", loss->objects.items[0]->archive);
    if (!loss->objects.count || map_get(values, causes[SEEN]))
        map_put(values, "unnamed_inputs", "each SYCL object and archive");

    struct targets known = {0}, both = {0};
    VEC_EACH (struct target, target, linked)
        if (target->family)
            vec_push(&known, target);
    vec_append(&both, &known);
    vec_append(&both, own);
    map_put(values, "link_targets", known.count ? request_for(&known) : NULL);
    map_put(values, "both_targets", own->count ? request_for(&both) : NULL);
    map_put(values, "both_options", own->count ? options_of(&both) : NULL);
    VEC_EACH (const struct target, target, own)
        if (target->family->list_option && !target->devices.count)
            map_put(values, "target_without_devices", target->word);
}

struct diag *loss_report(const struct loss *loss, const char *code, const char *says,
                         const struct targets *linked, struct diags *diags)
{
    if (!loss->kernels.count)
        return NULL;
    struct strs names = {0}, origins = {0};
    struct targets own = {0};
    VEC_EACH (const struct link_object, object, &loss->objects)
        vec_push(&names, object->name);
    VEC_EACH (const struct bundle, bundle, &loss->compiled)
        if (bundle->family && bundle->kernels.count)
            targets_merge(&own, target_of_bundle(bundle, NULL));
    VEC_EACH (const struct target, target, linked)
        strs_add(&origins, target->origin);

    const char *objects = names.count ? strs_summary(&names, NAMES_SHOWN) : NULL;
    struct diag *diag = diag_error(diags, code, "%skernels%s%s %s", objects ? "" : "some ",
                                   objects ? " in " : "", objects ? objects : "", says);
    diag_detail(diag, loss->kernels.count == 1 ? "kernel" : "kernels", "%s",
                kernels_summary(&loss->kernels));
    if (own.count)
        diag_detail(diag, "compiled for", "%s", targets_label(&own));
    if (linked->count) {
        diag_detail(diag, "linked for", "%s", targets_label(linked));
        diag_detail(diag, "chosen by", "%s", strs_summary(&origins, NAMES_SHOWN));
    }
    map_put(&diag->values, "objects", objects);
    offer_fixes(loss, &own, linked, &diag->values);
    return diag;
}
