#include "verify/coverage.h"

#include "kernels/names.h"

#include <ctype.h>

enum { NAMES_SHOWN = 3 };

/* What must agree: an Intel IP version less its revision, which changes with ocloc; an AMD name
 * less features such as :xnack+. NULL for an Intel name that our table lacks. */
static const char *identity(const struct family *family, const char *device)
{
    if (!family->list_option)
        return str_until(device, ":");
    const char *name = family_device_name(family, device),
               *version = table_get(&family->devices, name);
    version = version || !isdigit((unsigned char)*name) ? version : name;
    const char *revision = version ? strrchr(version, '.') : NULL;
    return revision && revision != strchr(version, '.')
               ? mem_copy(version, (size_t)(revision - version))
               : NULL;
}

static enum cover image_cover(const struct bundle *image, const struct family *family,
                              const char *device)
{
    if (image->family != family)
        return NOT_COVERED;
    /* An object for spir64_gen gets its devices at the link. */
    if (!device || (!image->finished && !image->devices.count))
        return COVERED;
    const char *wanted = identity(family, device);
    STR_EACH (own, &image->devices)
        if (str_equal(own, device) || str_equal(identity(family, own), wanted))
            return COVERED;
    return wanted && image->devices.count ? NOT_COVERED : COVER_UNKNOWN;
}

/* Whether IMAGE runs on every processor that the options of TARGET name. */
static bool level_suits(const struct bundle *image, const struct target *target)
{
    STR_EACH (option, &target->options) {
        const char *level = table_get(&target->family->image_levels, option);
        if (level && image->level > strtoul(level, NULL, 10))
            return false;
    }
    return true;
}

enum cover images_cover(const struct bundles *images, const struct target *target,
                        const char *device)
{
    const void *mark = mem_mark();
    enum cover best = NOT_COVERED;
    VEC_EACH (const struct bundle, image, images) {
        enum cover cover = best == COVERED || !level_suits(image, target)
                               ? best
                               : image_cover(image, target->family, device);
        best = cover > best ? cover : best;
    }
    mem_rewind(mark);
    return best;
}

bool target_takes(const struct target *target, const struct bundle *bundle)
{
    if (!target->family || target->family != bundle->family)
        return false;
    /* spir64_gen and each of its aliases are separate targets, whatever their devices. */
    if (target->family->list_option && target->alias != (bundle->arch != NULL))
        return false;
    STR_EACH (device, &target->devices)
        if (image_cover(bundle, target->family, device) != NOT_COVERED)
            return true;
    return !target->devices.count;
}

struct gaps coverage_gaps(const struct kernels *kernels, const struct targets *targets,
                          enum cover cover)
{
    struct gaps gaps = {0};
    VEC_EACH (const struct target, target, targets) {
        for (size_t i = 0; target->family && (i == 0 || i < target->devices.count); i++) {
            const char *device = strs_at(&target->devices, i), *name = target->family->name;
            struct gap *gap = NEW(struct gap);
            const char *choice = device;
            STR_EACH (option, &target->options)
                choice = table_get(&target->family->image_levels, option) ? option : choice;
            *gap = (struct gap){.target = target,
                                .label = choice ? str_format("%s (%s)", name, choice) : name};
            VEC_EACH (struct kernel, kernel, kernels)
                if (images_cover(&kernel->images, target, device) == cover)
                    vec_push(&gap->kernels, kernel);
            if (gap->kernels.count)
                vec_push(&gaps, gap);
        }
    }
    return gaps;
}

const char *kernels_summary(const struct kernels *kernels)
{
    struct strs symbols = {0};
    VEC_EACH (const struct kernel, kernel, kernels)
        vec_push(&symbols, kernel->symbol);
    struct strs identities = kernel_identities(&symbols);
    return kernel_list(&identities, NAMES_SHOWN);
}
