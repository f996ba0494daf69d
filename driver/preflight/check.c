#include "preflight/check.h"

#include "base/version.h"
#include "toolchain/sample.h"

#include <ctype.h>
#include <unistd.h>

struct diag *target_error(struct diags *diags, const struct target *target, const char *code,
                          const char *says)
{
    struct diag *diag = diag_error(diags, code, "target %s %s", target->word, says);
    diag_detail(diag, "asked for by", "%s", target->origin);
    map_put(&diag->values, "target", target->word);
    if (target->devices.count == 1)
        map_put(&diag->values, "device", target->devices.items[0]);
    return diag;
}

/* Older compilers fail on two architectures of one vendor, or silently keep the first. */
static void check_device_count(const struct request *request, const struct target *target,
                               struct diags *diags)
{
    const struct compiler *compiler = request->compiler;
    const char *range = target->family->several_devices;
    struct strs devices = {0};
    VEC_EACH (const struct target, other, &request->targets) {
        if (other->family != target->family)
            continue;
        STR_EACH (device, &other->devices)
            strs_add(&devices, device);
        if (other == target)
            break;
    }
    if (!range || devices.count < 2)
        return;
    struct strs args = sample_args(target->family, devices);
    vec_push(&args, "-nogpulib");
    struct sample sample = sample_plan(compiler, args, compiler->root, request->settings);
    size_t planned = sample.refused ? 0 : sample_devices(&sample, STEP_DEVICE_PASS).count;
    const char *named = strs_join(&devices, " and ");
    if (planned ? planned == 1 : compiler->tried && !version_within(compiler->version, range))
        target_error(
            diags, target, "several-architectures",
            str_format("names %s, but compiler %s builds only one of them; that takes icpx %s",
                       named, compiler->version, range));
    else if (!planned && !sample.refused && !compiler->tried && command_links(request->command))
        diag_error(request->diags, NULL,
                   "unchecked: this compiler's plan does not show whether it builds %s", named)
            ->severity = SEVERITY_NOTE;
}

/* The compiler's name for an alias that our table lacks, such as intel_gpu_20_1_4, is in its plan.
 */
static void resolve_alias(const struct request *request, struct target *target)
{
    const struct family *family = target->family;
    const char *spelt =
        target->alias && family->list_option ? str_after(target->word, family->alias_prefix) : NULL;
    if (!spelt || (!isdigit((unsigned char)*spelt) &&
                   strs_has(&family->devices.keys, strs_at(&target->devices, 0))))
        return;
    struct sample sample =
        sample_plan(request->compiler, STRS(str_format("-fsycl-targets=%s", target->word)),
                    request->compiler->root, request->settings);
    struct strs devices = sample_devices(&sample, STEP_LOOP);
    if (devices.count == 1)
        target->devices = STRS(family_device_name(family, devices.items[0]));
}

static void check_device_given(const struct target *target, struct diags *diags)
{
    const char *code = target->family->device_needed;
    if (code && !target->devices.count)
        target_error(diags, target, code, "has no default device, so one must be named");
}

static void demote(const struct diags *problems, const char *consequence, struct diags *diags)
{
    struct diag *diag = diags_failed(problems);
    diag->severity = SEVERITY_WARNING;
    diag->headline = str_format("%s; %s", diag->headline, consequence);
    vec_push(diags, diag);
}

/* Returns false when TARGET is optional and has to go. */
static bool check_target(struct request *request, struct target *target)
{
    bool backend_runs = command_runs_backend(request->command);
    bool watched = trace_enabled() || isatty(2);
    size_t added_before = request->added.count;
    struct diags now = {0}, later = {0};
    resolve_alias(request, target);
    check_toolkit(request, target, &now);
    if (!now.count)
        check_default_device(request, target);
    if (!request->settings->of[SET_CHECK].on && !target->optional)
        return true;
    check_device_count(request, target, &now);
    check_device_given(target, target->family->list_option ? &later : &now);
    if (!now.count && !later.count &&
        (backend_runs || watched || target->optional || target->guessed))
        check_tools(request, target, &later);
    /* A bare word that the tool does not know is a slip, not a matter for the link. */
    struct diag *late = diags_failed(&later);
    if (backend_runs || target->optional || (late && target->guessed && late->unknown_device))
        vec_append(&now, &later);
    else if (late && watched)
        demote(&later, "this compiles, but the link will fail", request->diags);
    if (!now.count || !target->optional) {
        vec_append(request->diags, &now);
        return true;
    }
    trace("leaving out optional %s: %s", target->word, diags_failed(&now)->headline);
    if (command_links(request->command))
        demote(&now, "it is optional, so it is left out", request->diags);
    request->added.count = added_before;
    return false;
}

void check_targets(struct request *request)
{
    struct targets kept = {0};
    VEC_EACH (struct target, target, &request->targets)
        if (!target->family || check_target(request, target))
            vec_push(&kept, target);
    request->targets = kept;
}
