#include "toolchain/sample.h"

#include "base/fs.h"
#include "plan/plan.h"
#include "toolchain/probe.h"

static const char *plan_text(const struct compiler *compiler, struct strs args, const char *watch,
                             const struct settings *settings)
{
    /* A configuration file may appear beside the driver, or change. */
    struct probe probe = {
        .argv = STRS(compiler->cxx, "-fsycl", "-###", "-x", "c++", "/dev/null"),
        .variables = STRS("ICPXCFG", "ROCM_PATH", "HIP_*"),
        .watch = STRS(compiler->driver_dir, path_dir(compiler->cxx), compiler->config_file),
        .names = compiler_rules()->launched,
        .in_place = true,
        .keep_failure = watch != NULL};
    strs_append(&probe.argv, args);
    strs_append(&probe.watch, STRS(watch));
    /* The compiler finds a toolkit that nobody names through PATH. */
    if (!watch)
        vec_push(&probe.variables, "PATH");
    return probe_run(&probe, settings).output;
}

struct sample sample_plan(const struct compiler *compiler, struct strs args, const char *watch,
                          const struct settings *settings)
{
    struct plan plan = {0};
    const char *text = plan_text(compiler, args, watch, settings);
    plan_read(&plan, text);
    return (struct sample){text, plan.steps, strstr(text, ": error: ")};
}

struct strs sample_args(const struct family *family, struct strs devices)
{
    struct strs args = STRS("-c", str_format("-fsycl-targets=%s", family->triple));
    STR_EACH (device, &devices)
        if (family->each_options.count)
            strs_append(&args, STRS(str_format("-Xsycl-target-backend=%s", family->triple),
                                    str_format("%s%s", family->each_options.items[0], device)));
    return args;
}

struct strs sample_devices(const struct sample *sample, enum step_kind kind)
{
    struct strs devices = {0};
    VEC_EACH (const struct step, step, &sample->steps)
        if (step->kind == kind && step->device)
            strs_add(&devices, step->device);
    return devices;
}

bool sample_has_device_pass(const struct sample *sample)
{
    VEC_EACH (const struct step, step, &sample->steps)
        if (step->kind == STEP_DEVICE_PASS)
            return true;
    return false;
}

bool sample_uses_new_driver(const struct compiler *compiler, struct strs args,
                            const struct settings *settings)
{
    return strstr(plan_text(compiler, args, compiler->root, settings), "clang-linker-wrapper\"");
}
