#include "runtime/devices.h"

#include <unistd.h>

#include "base/process.h"
#include "base/regex.h"
#include "config/handover.h"
#include "config/layout.h"
#include "runtime/ask.h"
#include "verify/coverage.h"

enum { DRIVER_TIMEOUT_MS = 10000, OUTPUT_LIMIT = 1 << 20 };

static void add_device(struct machine *machine, const struct strs *fields)
{
    size_t number = strtoul(fields->items[1], NULL, 10);
    if (!number || number > runtime_rules()->backends.count)
        return;
    struct device device = {runtime_rules()->backends.items[number - 1], fields->items[2],
                            strs_at(fields, 4) ? fields->items[4] : "unnamed",
                            str_equal(fields->items[3], "-") ? NULL : fields->items[3]};
    if (device.architecture)
        device.architecture =
            family_device_name(family_of_triple(device.backend->family), device.architecture);
    vec_push(&machine->devices, (struct device *)mem_copy(&device, sizeof device));
}

struct machine machine_ask(const struct loading *loading, const char *without)
{
    struct strs folders = strs_from(&loading->inherited, 0);
    strs_append(&folders, path_list("LD_LIBRARY_PATH"));
    struct process child = {
        .argv = STRS(self_path()),
        .timeout_ms = DRIVER_TIMEOUT_MS,
        .env = STRS(handover_entry(HANDOVER_ASK_RUNTIME, loading_find(loading, "libur_loader")),
                    str_format("LD_LIBRARY_PATH=%s", strs_join(&folders, ":")), without)};
    struct buf output = {0};
    struct outcome outcome = process_capture(&child, &output, OUTPUT_LIMIT);
    struct strs lines = regex_all("^" ANSWER_MARK "(.*)", buf_string(&output), output.size);
    struct machine machine = {0};
    const char *asking = "the runtime";
    STR_EACH (line, &lines) {
        struct strs fields = strs_split(line, "\t");
        if (fields.count >= 2 && str_equal(fields.items[0], "asking")) {
            asking = fields.items[1];
        } else if (fields.count >= 2 && str_equal(fields.items[0], "adapter")) {
            vec_push(&machine.adapters.keys, fields.items[1]);
            vec_push(&machine.adapters.values, strs_at(&fields, 2));
        } else if (fields.count >= 4) {
            add_device(&machine, &fields);
        }
    }
    if (!outcome_ok(outcome))
        machine.breakdown = str_format(
            "asking %s %s", asking,
            outcome.timed_out ? "took over 10 seconds"
            : outcome.signal  ? str_format("ended in a crash (%s)", strsignal(outcome.signal))
                              : "failed");
    return machine;
}

/* NVIDIA's machine code serves later GPUs of its generation, and its PTX all later ones. */
static bool serves_later_gpu(const struct bundle *image, const char *architecture)
{
    const char *wanted = str_after(architecture, "sm_");
    STR_EACH (device, &image->devices) {
        char *suffix;
        unsigned long own = wanted && str_after(device, "sm_")
                                ? strtoul(device + strlen("sm_"), &suffix, 10)
                                : 0,
                      theirs = own ? strtoul(wanted, NULL, 10) : 0;
        if (own && (*suffix ? own == theirs
                            : own <= theirs && (image->has_ptx || own / 10 == theirs / 10)))
            return true;
    }
    return false;
}

static bool device_runs(const struct device *device, const struct kernel *kernel)
{
    const char *name =
        str_equal(device->type, "cpu") ? device->backend->cpu_family : device->backend->family;
    const struct family *family = name ? family_of_triple(name) : NULL;
    VEC_EACH (const struct bundle, image, &kernel->images)
        if ((device->backend->jit && image->family == family_default()) ||
            (device->architecture && image->family == family &&
             serves_later_gpu(image, device->architecture)))
            return true;
    return family && images_cover(&kernel->images, target_new(family, NULL),
                                  device->architecture) != NOT_COVERED;
}

size_t device_lacks(const struct device *device, const struct contents *file)
{
    size_t count = 0;
    VEC_EACH (const struct kernel, kernel, &file->index)
        count += (kernel->images.count || kernel->named) && !device_runs(device, kernel);
    return count;
}

struct strs closed_device_files(void)
{
    struct strs closed = {0};
    STR_EACH (pattern, &runtime_rules()->device_files) {
        struct strs paths = fs_glob("/dev", pattern);
        STR_EACH (path, &paths)
            if (access(path, R_OK | W_OK) != 0)
                vec_push(&closed, path);
    }
    return closed;
}
