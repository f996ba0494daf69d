/* Sources that the `exceptions` of a profile leave out of some targets. */
#include "resolve/request.h"

bool source_is_excepted(const struct request *request, const char *source)
{
    VEC_EACH (const struct exception, exception, &request->profile->exceptions)
        if (exception_covers(exception, source))
            return true;
    return false;
}

/* The devices of TARGET that are left once NAMED is taken out. */
static struct strs other_devices(const struct target *target, const struct target *named)
{
    struct strs rest = {0}, gone = {0};
    STR_EACH (device, &named->devices)
        vec_push(&gone, family_device_name(named->family, device));
    STR_EACH (device, &target->devices)
        if (gone.count && !strs_has(&gone, family_device_name(target->family, device)))
            vec_push(&rest, device);
    return rest;
}

static void leave_out(struct request *request, const struct exception *exception,
                      const struct target *named)
{
    struct targets kept = {0};
    VEC_EACH (struct target, target, &request->targets) {
        struct strs rest = target->family == named->family && target->family
                               ? other_devices(target, named)
                               : (struct strs){0};
        bool is_named = target->family
                            ? target->family == named->family &&
                                  (!target->devices.count || rest.count < target->devices.count)
                            : str_equal(target->word, named->word);
        if (is_named && rest.count && target->family->list_option)
            yaml_error(exception->without, request->diags,
                       "one pass serves all devices of %s, so a source is left out of all or none; "
                       "name %s too",
                       target->word, strs_join(&rest, ", "));
        if (is_named)
            strs_add(&request->left_out, target->word);
        if (is_named && rest.count) {
            target = mem_copy(target, sizeof *target);
            target->devices = rest;
        }
        if (!is_named || rest.count)
            vec_push(&kept, target);
    }
    request->targets = kept;
}

void apply_exceptions(struct request *request, const char *source)
{
    bool without_jit = false;
    VEC_EACH (const struct exception, exception, &request->profile->exceptions) {
        if (!request->targets.count || !exception_covers(exception, source))
            continue;
        VEC_EACH (const struct target, named, &exception->left_out) {
            leave_out(request, exception, named);
            without_jit |= named->family == family_default();
        }
        if (!request->targets.count)
            yaml_error(exception->sources, request->diags,
                       "this exception leaves %s with no target; add jit to the profile", source);
    }
    /* Its kernels must still run on the devices that it was left out of. */
    if (request->left_out.count && !without_jit)
        targets_merge(&request->targets, target_new(family_default(), "an exception"));
}
