#include "runtime/causes.h"

#include "base/regex.h"
#include "explain/report.h"
#include "explain/scan.h"
#include "verify/coverage.h"

enum { LINES_QUOTED = 6, LINE_WIDTH = 240, FILES_NAMED = 3 };

static void quote(struct diag *diag, const struct twin *twin)
{
    struct strs lines = strs_split(twin_messages(twin), "\n"), shown = {0};
    STR_EACH (line, &lines)
        if (shown.count < LINES_QUOTED && !str_after(line, "terminate called"))
            strs_add(&shown, str_shorten(str_trim(line), LINE_WIDTH));
    if (shown.count)
        diag_detail(diag, "it said", "%s", strs_join(&shown, "\n"));
}

/* An error for a twin that failed: by a rule that knows its words, or else with the code USUAL. */
static struct diag *blame_twin(struct chain *chain, const struct twin *twin, const char *usual,
                               const char *headline)
{
    const char *messages = twin_messages(twin);
    struct scanner *scanner = scanner_new(report_catalogue(chain->settings));
    scanner_feed(scanner, messages, strlen(messages));
    struct findings findings = scanner_finish(scanner);
    struct diag *diag = diag_error(&chain->diags, usual, "%s", headline);
    VEC_EACH (const struct finding, finding, &findings) {
        if (diag->code == usual && finding->rule->severity == SEVERITY_ERROR &&
            !finding->rule->last_resort) {
            diag->code = finding->rule->code;
            map_merge(&diag->values, &finding->first->captures);
        }
    }
    quote(diag, twin);
    return diag;
}

static bool could_run(const struct chain *chain, const struct device *device)
{
    VEC_EACH (const struct batch, batch, &chain->batches)
        if (!device_suits(device, batch->kernels.items[0], true))
            return false;
    return !chain->wanted_type || str_equal(device->type, chain->wanted_type);
}

static bool find_hiding_variable(struct chain *chain, double seconds)
{
    struct strs variables = env_matching(runtime_rules()->hiding_variables);
    STR_EACH (variable, &variables) {
        struct machine other = machine_ask(&chain->likeness, str_until(variable, "="), seconds);
        VEC_EACH (const struct device, device, &other.devices) {
            if (!could_run(chain, device))
                continue;
            struct diag *diag = diag_error(&chain->diags, "device-hidden",
                                           "%s hides a device that could run it", variable);
            map_put(&diag->values, "variable", str_until(variable, "="));
            return true;
        }
    }
    return false;
}

static bool has_images_for(const struct chain *chain, const struct backend *backend)
{
    VEC_EACH (const struct contents, file, &chain->files)
        VEC_EACH (const struct target_contents, target, &file->targets)
            if (target->kernels.list.count && str_equal(target->name, backend->family))
                return true;
    return false;
}

/* For a GPU that the machine has and the file has images for. */
static bool find_missing_adapter(struct chain *chain, enum severity severity)
{
    VEC_EACH (const struct backend, backend, &runtime_rules()->backends) {
        bool is_known = strs_has(&chain->machine.adapters.keys, backend->name);
        VEC_EACH (const struct device, device, &chain->machine.devices)
            is_known |= device->backend == backend;
        /* With a selector, the runtime opens only the adapters that it names. */
        if (is_known || !backend->present || !fs_exists(backend->present) ||
            !has_images_for(chain, backend) ||
            fs_glob(path_dir(loading_runtime(&chain->loading)),
                    str_format("lib*_%s.so*", backend->name))
                .count)
            continue;
        struct diag *diag = diag_error(
            &chain->diags, "adapter-missing",
            "this runtime has no %s adapter, so it cannot use this machine's GPU", backend->name);
        map_put(&diag->values, "adapter", backend->name);
        diag->severity = severity;
        return true;
    }
    return false;
}

static bool report_failed_loads(struct chain *chain, enum severity severity)
{
    struct map told = {0};
    VEC_EACH (const struct opening, opening, &chain->machine.failures) {
        const char *adapter = regex_first(runtime_rules()->adapter, path_base(opening->name)),
                   *code = opening->version ? code_for_version(opening->version)
                           : adapter        ? "adapter-does-not-load"
                                            : "driver-does-not-load";
        if (!map_add(&told, opening->missing ? opening->missing : opening->error))
            continue;
        struct diag *diag = adapter ? diag_error(&chain->diags, code,
                                                 "the runtime's %s adapter does not load", adapter)
                                    : diag_error(&chain->diags, code, "the driver %s does not load",
                                                 opening->path ? opening->path : opening->name);
        diag_detail(diag, "loader", "%s", opening->error);
        map_put(&diag->values, "library", opening->missing);
        map_put(&diag->values, "gone", opening->path ? NULL : opening->name);
        map_put(&diag->values, "checked", "");
        diag->severity = severity;
    }
    return told.count;
}

/* Why a device that would serve is not there; false if we see no reason. */
static bool explain_absence(struct chain *chain, double seconds)
{
    struct strs closed = closed_device_files();
    if (report_failed_loads(chain, SEVERITY_ERROR) || find_hiding_variable(chain, seconds) ||
        find_missing_adapter(chain, SEVERITY_ERROR))
        return true;
    if (closed.count)
        map_put(&diag_error(&chain->diags, "device-not-permitted", "you may not open %s",
                            strs_join(&closed, ", "))
                     ->values,
                "file", closed.items[0]);
    return closed.count;
}

static void explain_no_device(struct chain *chain, double seconds)
{
    const struct machine *machine = &chain->machine;
    if (explain_absence(chain, seconds))
        return;
    if (!strs_has(&machine->adapters.keys, "opencl") && !machine->drivers.count &&
        !machine->devices.count && !env_get("ONEAPI_DEVICE_SELECTOR"))
        map_put(&diag_error(&chain->diags, "adapter-missing", "%s finds no %sadapter",
                            loading_runtime(&chain->loading),
                            machine->adapters.keys.count ? "opencl " : "")
                     ->values,
                "adapter", "opencl");
    else if (machine->devices.count)
        diag_error(&chain->diags, "driver-missing", "%s asks for a %s, and no driver offers one",
                   chain->path, str_upper(chain->wanted_type));
    else
        diag_error(&chain->diags, "driver-missing", "no driver offers a device");
}

static void describe(struct diag *diag, const struct batches *batches)
{
    struct kernels kernels = {0};
    struct strs files = {0};
    VEC_EACH (const struct batch, batch, batches) {
        vec_append(&kernels, &batch->kernels);
        strs_add(&files, batch->file->name);
    }
    diag_detail(diag, kernels.count == 1 ? "kernel" : "kernels", "%s", kernels_summary(&kernels));
    diag_detail(diag, "in", "%s", strs_summary(&files, FILES_NAMED));
}

static bool lacks_any_image(const struct batches *batches)
{
    VEC_EACH (const struct batch, batch, batches)
        if (!batch->kernels.items[0]->images.count)
            return true;
    return false;
}

static bool has_several_for_vendor(const struct kernel *kernel, const struct device *device)
{
    size_t count = 0;
    VEC_EACH (const struct bundle, image, &kernel->images)
        count += image->family && image->family->each_options.count &&
                 str_equal(image->family->name, device->backend->family);
    return count > 1;
}

static struct diag *explain_verdict(struct chain *chain, const struct device *device)
{
    const struct trial *trial = device->trial;
    const char *name = str_format("%s (%s)", device_selector(device), device->name);
    struct strs faults = trial->twin ? twin_answers(trial->twin, "fault") : (struct strs){0};
    struct diag *diag;
    if (trial->verdict == VERDICT_NO_IMAGE) {
        diag = diag_error(&chain->diags,
                          lacks_any_image(&trial->imageless) ? "linked-without-sycl-driver"
                                                             : "no-image-for-device",
                          "some kernels have no image for %s", name);
        describe(diag, &trial->imageless);
    } else if (trial->verdict == VERDICT_REFUSED) {
        /* The driver has had the last word, but our table may know why. */
        bool is_foreign = trial->last && !device_suits(device, trial->last->kernels.items[0], true);
        diag = blame_twin(chain, trial->twin, trial->last ? "image-refused" : "driver-broken",
                          str_format("%s for %s %s",
                                     trial->last ? "building an image" : "making a context", name,
                                     twin_ending(trial->twin)));
        diag->code = is_foreign ? "no-image-for-device" : diag->code;
        /* Those rules guess from an error code, and we know the images. */
        if (!is_foreign && strs_match(STRS("no-image-for-device", "cpu-image-too-new"), diag->code))
            diag->code = "image-refused";
        if (!is_foreign && trial->last &&
            has_several_for_vendor(trial->last->kernels.items[0], device))
            diag->code = "gpu-image-shadowed";
    } else if (trial->verdict != VERDICT_UNCHECKED) {
        diag = diag_error(&chain->diags, "kernel-unfit-for-device",
                          "some kernels need what %s lacks", name);
        describe(diag, &trial->unfit);
    } else if (!trial->twin || faults.count) {
        diag =
            diag_error(&chain->diags, "run-unchecked", "no image could be tried on %s: %s", name,
                       faults.count ? str_format("%s failed", faults.items[0])
                                    : "this libsycl has an interface that sycl-cc does not know");
    } else {
        diag = diag_error(&chain->diags, "image-takes-too-long", "building for %s %s", name,
                          twin_ending(trial->twin));
    }
    if (trial->last && trial->verdict != VERDICT_NO_IMAGE && trial->verdict != VERDICT_RUNS &&
        trial->verdict != VERDICT_UNFIT)
        describe(diag, &(struct batches){(struct batch **)&trial->last, 1, 0});
    map_put(&diag->values, "checked", "");
    map_put(&diag->values, "own-target", device_profile(device));
    return diag;
}

static void explain_chosen(struct chain *chain, double seconds)
{
    const struct device *chosen = chain->machine.chosen, *better = NULL;
    VEC_EACH (const struct device, device, &chain->machine.devices)
        if (!better && trial_passed(device->trial) && could_run(chain, device))
            better = device;
    if (!better && chosen->trial->verdict == VERDICT_NO_IMAGE &&
        !lacks_any_image(&chosen->trial->imageless) && explain_absence(chain, seconds))
        return;
    struct diag *diag = explain_verdict(chain, chosen);
    if (better)
        diag_detail(diag, "it runs", "with ONEAPI_DEVICE_SELECTOR=%s", device_selector(better));
    report_failed_loads(chain, SEVERITY_WARNING);
}

static void explain_breakdown(struct chain *chain, double seconds)
{
    const struct machine *machine = &chain->machine;
    struct strs faults = twin_answers(machine->twin, "fault"),
                selector = env_matching(STRS("ONEAPI_DEVICE_SELECTOR"));
    if (faults.count) {
        diag_error(&chain->diags, "run-unchecked", "its runtime cannot be asked: %s failed",
                   faults.items[0]);
    } else if (regex_test(runtime_rules()->malformed_selector, strs_join(&selector, ""), NULL)) {
        diag_error(&chain->diags, "device-selector-invalid", "the runtime cannot parse %s",
                   selector.items[0]);
    } else if (!strstr(twin_messages(machine->twin), "what():") ||
               !find_hiding_variable(chain, seconds)) {
        struct diag *diag =
            blame_twin(chain, machine->twin, "driver-broken",
                       str_format("the search for devices %s", twin_ending(machine->twin)));
        if (machine->drivers.count && str_equal(diag->code, "driver-broken"))
            diag_detail(diag, "last driver", "%s",
                        machine->drivers.items[machine->drivers.count - 1]->name);
        report_failed_loads(chain, SEVERITY_WARNING);
    }
}

void causes_find(struct chain *chain, double seconds)
{
    const struct machine *machine = &chain->machine;
    if (twin_ending(machine->twin)) {
        explain_breakdown(chain, seconds);
    } else if (!machine->chosen) {
        explain_no_device(chain, seconds);
    } else if (!trial_passed(machine->chosen->trial)) {
        explain_chosen(chain, seconds);
    } else {
        /* It runs, but perhaps not on the GPU that it was built for. */
        report_failed_loads(chain, SEVERITY_WARNING);
        find_missing_adapter(chain, SEVERITY_WARNING);
        VEC_EACH (const struct device, device, &machine->devices)
            if (device->trial->verdict == VERDICT_REFUSED ||
                (device == machine->chosen && device->trial->unfit.count))
                explain_verdict(chain, device)->severity = SEVERITY_WARNING;
    }
}
