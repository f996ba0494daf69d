/* --check-run: whether a program, a library or a Python environment will start and find a device.
 */
#include "actions/actions.h"

#include "base/json.h"
#include "base/regex.h"
#include "explain/advice.h"
#include "explain/report.h"
#include "runtime/chain.h"

#include <stdio.h>

static bool is_worth_showing(const char *soname, const char *path)
{
    return !path ||
           regex_test("^lib(?:sycl|ur_|umf|mkl|dnnl|ccl|OpenCL|ze_|stdc\\+\\+)", soname, NULL);
}

static struct strs variables_set(void)
{
    struct strs names = strs_from(&runtime_rules()->hiding_variables, 0);
    strs_append(&names, runtime_rules()->other_variables);
    return env_matching(names);
}

static struct strs images_of(const struct chain *chain)
{
    struct strs images = {0};
    VEC_EACH (const struct contents, file, &chain->files)
        VEC_EACH (const struct target_contents, target, &file->targets)
            if (target->kernels.list.count)
                strs_add(&images, target->devices.list.count
                                      ? str_format("%s (%s)", target->name,
                                                   strs_join(&target->devices.list, ", "))
                                      : target->name);
    return images;
}

static const char *result_of(const struct chain *chain, const struct trial *trial)
{
    size_t all = batches_kernel_count(&chain->batches);
    if (!trial)
        return "not tried";
    if (trial->verdict == VERDICT_NO_IMAGE)
        return str_format("no image for %zu of %zu kernels",
                          batches_kernel_count(&trial->imageless), all);
    if (trial->verdict == VERDICT_PRESUMED)
        return "has an image of every kernel by sycl-cc's table; none was tried";
    if (trial->verdict == VERDICT_REFUSED)
        return "its driver fails";
    if (!trial->twin || !all)
        return trial_passed(trial) ? "ready" : "not tried";
    if (trial->built == chain->batches.count)
        return "can run every kernel";
    return str_format("built %zu of %zu images%s", trial->built, trial->buildable,
                      trial->unfit.count ? str_format("; %zu of %zu kernels need what it lacks",
                                                      batches_kernel_count(&trial->unfit), all)
                                         : "");
}

static void print_devices(const struct chain *chain)
{
    STR_EACH (name, &chain->machine.adapters.keys) {
        const char *error = chain->machine.adapters.values.items[name_at];
        printf("  adapter:  %s %s%s\n", name, error ? "does not load: " : "loads",
               error ? error : "");
    }
    VEC_EACH (const struct opening, driver, &chain->machine.drivers)
        printf("  driver:   %s %s%s\n", driver->path ? driver->path : driver->name,
               driver->error ? "does not load: " : "loads", driver->error ? driver->error : "");
    VEC_EACH (const struct device, device, &chain->machine.devices)
        printf("  device:   %s %s%s: %s\n", device_selector(device), device->name,
               device->architecture ? str_format(" (%s)", device->architecture) : "",
               result_of(chain, device->trial));
    if (chain->machine.twin && !chain->machine.devices.count)
        puts("  device:   none");
}

/* It promises no more than was tried. */
static void print_conclusion(const struct chain *chain)
{
    const struct device *device = chain->machine.chosen;
    const struct trial *trial = device->trial;
    if (trial->verdict == VERDICT_PRESUMED)
        printf("%s finds %s, but this runtime cannot be asked to try its images.\n", chain->path,
               device_selector(device));
    else if (trial->built < trial->buildable)
        printf("%s will start on %s. A sample of %zu of its %zu images was built; --limit 0 builds "
               "all.\n",
               chain->path, device_selector(device), trial->built, trial->buildable);
    else
        printf("%s will start and find a device: %s.\n", chain->path, device_selector(device));
    if (chain->left_out.count)
        printf("Not tried: the kernels of %s, which the library chooses by the device.\n",
               strs_join(&chain->left_out, ", "));
}

static void print_chain(const struct chain *chain, const struct settings *settings)
{
    struct strs images = images_of(chain), variables = variables_set();
    if (chain->kind)
        printf("%s: %s%s%s\n", chain->path, chain->kind, images.count ? " with images for " : "",
               strs_join(&images, ", "));
    STR_EACH (variable, &variables)
        if (chain->loading.libraries.keys.count)
            printf("  variable: %s\n", variable);
    VEC_EACH (const struct contents, file, &chain->files)
        if (!str_equal(file->name, chain->path))
            printf("  kernels:  %zu in %s\n", file->index.count, file->name);
    STR_EACH (soname, &chain->loading.libraries.keys) {
        const char *path = chain->loading.libraries.values.items[soname_at],
                   *release = release_of_soname(soname);
        if (is_worth_showing(soname, path))
            printf("  library:  %s%s: %s\n", soname,
                   release ? str_format(" (oneAPI %s)", release) : "", path ? path : "not found");
    }
    print_devices(chain);
    report_write(stdout, &chain->diags, settings);
    if (!diags_failed(&chain->diags))
        print_conclusion(chain);
}

static void add_table(json *entry, const char *key, const struct table *table,
                      const char *value_key)
{
    json *list = json_add_array(entry, key);
    STR_EACH (name, &table->keys) {
        json *item = json_add_object(list, NULL);
        json_add_text(item, "name", name);
        json_add_text(item, value_key, table->values.items[name_at]);
    }
}

static void add_chain(json *files, const struct chain *chain, const struct settings *settings)
{
    json *entry = json_add_object(files, NULL);
    struct strs images = images_of(chain), variables = variables_set();
    json_add_text(entry, "file", chain->path);
    json_add_text(entry, "kind", chain->kind);
    json_add_bool(entry, "ok", !diags_failed(&chain->diags));
    json_add_texts(entry, "images", &images);
    json_add_texts(entry, "variables", &variables);
    add_table(entry, "libraries", &chain->loading.libraries, "path");
    add_table(entry, "adapters", &chain->machine.adapters, "error");
    json *drivers = json_add_array(entry, "drivers");
    VEC_EACH (const struct opening, driver, &chain->machine.drivers) {
        json *item = json_add_object(drivers, NULL);
        json_add_text(item, "name", driver->path ? driver->path : driver->name);
        json_add_text(item, "error", driver->error);
    }
    json *devices = json_add_array(entry, "devices"), *findings = json_add_array(entry, "findings");
    VEC_EACH (const struct device, device, &chain->machine.devices) {
        json *item = json_add_object(devices, NULL);
        json_add_text(item, "backend", device->backend->name);
        json_add_text(item, "type", device->type);
        json_add_text(item, "name", device->name);
        json_add_text(item, "architecture", device->architecture);
        json_add_bool(item, "usable", device->trial && trial_passed(device->trial));
        json_add_bool(item, "chosen", device == chain->machine.chosen);
        json_add_number(item, "images", device->trial ? device->trial->buildable : 0);
        json_add_number(item, "images_built", device->trial ? device->trial->built : 0);
    }
    VEC_EACH (const struct diag, diag, &chain->diags) {
        const struct rule *rule = map_get(&report_catalogue(settings)->by_code, diag->code);
        struct advice advice = rule ? advice_for(rule, &diag->values) : (struct advice){0};
        json *item = json_add_object(findings, NULL);
        json_add_text(item, "code", diag->code);
        json_add_text(item, "severity", severity_name(diag->severity));
        json_add_text(item, "summary", diag->headline);
        json_add_text(item, "cause", advice.cause);
        json_add_texts(item, "fixes", &advice.fixes);
    }
}

int action_check_run(struct action_call *call)
{
    enum { USUAL_SECONDS = 8 };
    if (call->limit && !regex_test("\\A\\d{1,6}\\z", call->limit, NULL)) {
        diag_error(call->diags, "usage", "--limit takes a number of seconds, not '%s'",
                   call->limit);
        return EXIT_MISUSE;
    }
    double seconds = call->limit ? strtod(call->limit, NULL) : USUAL_SECONDS;
    json *root = call->json ? json_add_object(NULL, NULL) : NULL,
         *files = root ? json_add_array(root, "files") : NULL;
    bool failed = false;
    STR_EACH (path, &call->operands) {
        const struct chain *chain = chain_follow(path, seconds, call->settings);
        failed |= diags_failed(&chain->diags) != NULL;
        if (files)
            add_chain(files, chain, call->settings);
        else
            print_chain(chain, call->settings);
    }
    if (root)
        json_print(root);
    return failed ? EXIT_PROBLEM : EXIT_FINE;
}
