#include "runtime/devices.h"

#include "base/regex.h"
#include "base/template.h"
#include "verify/coverage.h"

#include <unistd.h>

static const struct backend *backend_numbered(const char *number)
{
    VEC_EACH (const struct backend, backend, &runtime_rules()->backends)
        if (backend->number == strtoul(number, NULL, 10))
            return backend;
    return mem_copy(&(struct backend){.name = str_format("backend %s", number)},
                    sizeof(struct backend));
}

/* The steppings of one Intel GPU differ in the last part of their version. */
static const char *name_in(const struct family *family, const char *device)
{
    const char *release = regex_first("^(\\d+\\.\\d+\\.)", device);
    STR_EACH (version, &family->devices.values)
        if (release && version && str_after(version, release))
            return family->devices.keys.items[version_at];
    return device;
}

static void add_device(struct machine *machine, const char *answer)
{
    enum { BACKEND, TYPE, DEVICE_VERSION, NAME };
    struct strs fields = strs_split(answer, "\t");
    struct map parts = {0};
    if (fields.count < NAME)
        return;
    const struct backend *backend = backend_numbered(fields.items[BACKEND]);
    struct device *device = NEW(struct device);
    *device = (struct device){backend, fields.items[TYPE],
                              fields.count > NAME ? str_trim(fields.items[NAME]) : "unnamed",
                              .index = machine->devices.count};
    if (str_equal(device->type, "gpu") &&
        regex_test(backend->version, fields.items[DEVICE_VERSION], &parts))
        device->architecture =
            name_in(family_of_triple(backend->family), template_fill(backend->device, &parts));
    /* OpenCL does not give the version of a GPU that Level Zero has listed too. */
    VEC_EACH (struct device, other, &machine->devices)
        if (!device->architecture && str_equal(other->name, device->name))
            device->architecture = other->architecture;
    vec_push(&machine->devices, device);
}

static void add_opening(struct machine *machine, struct opening *opening)
{
    const struct runtime_rules *rules = runtime_rules();
    const char *adapter = regex_first(rules->adapter, path_base(opening->name));
    bool is_driver = strs_match(rules->driver_loaders, path_base(opening->opener));
    /* Level Zero tries every driver that it has heard of, but OpenCL only those that are
     * registered. */
    if (!opening->path && !str_after(path_base(opening->opener), "libOpenCL"))
        return;
    if (adapter) {
        vec_push(&machine->adapters.keys, adapter);
        vec_push(&machine->adapters.values, opening->error);
    } else if (is_driver) {
        vec_push(&machine->drivers, opening);
    }
    if (opening->error &&
        !(opening->missing && strs_match(rules->vendor_libraries, opening->missing)))
        vec_push(&machine->failures, opening);
}

struct machine machine_ask(const struct likeness *likeness, const char *without, double seconds)
{
    struct twin *twin = twin_start(likeness, "", STRS("LD_DEBUG=files,libs", without), seconds);
    struct machine machine = {.twin = twin};
    twin_await(twin);
    struct openings openings = openings_read(buf_string(&twin->streams[1]));
    struct strs devices = twin_answers(twin, "device"), chosen = twin_answers(twin, "default");
    VEC_EACH (struct opening, opening, &openings)
        add_opening(&machine, opening);
    STR_EACH (answer, &devices)
        add_device(&machine, answer);
    size_t index = chosen.count ? strtoul(chosen.items[0], NULL, 10) : 0;
    machine.chosen = index < machine.devices.count ? machine.devices.items[index] : NULL;
    return machine;
}

const char *device_selector(const struct device *device)
{
    return str_format("%s:%s", device->backend->name, device->type);
}

const char *device_profile(const struct device *device)
{
    if (str_equal(device->type, "cpu") && device->backend->cpu_family)
        return "portable";
    return device->architecture ? device->architecture : device->backend->jit ? "jit" : NULL;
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

static bool serves_related_gpu(const struct bundle *image, const char *architecture)
{
    STR_EACH (device, &image->devices) {
        struct strs related = strs_split(
            table_get(&image->family->runs_on, family_device_name(image->family, device)), " ");
        if (strs_has(&related, architecture))
            return true;
    }
    return false;
}

bool device_suits(const struct device *device, const struct kernel *kernel, bool with_jit)
{
    const char *name =
        str_equal(device->type, "cpu") ? device->backend->cpu_family : device->backend->family;
    const struct family *family = name ? family_of_triple(name) : NULL;
    VEC_EACH (const struct bundle, image, &kernel->images)
        if ((with_jit && device->backend->jit && image->family == family_default()) ||
            (device->architecture && image->family == family &&
             (serves_later_gpu(image, device->architecture) ||
              serves_related_gpu(image, device->architecture))))
            return true;
    return family && images_cover(&kernel->images, target_new(family, NULL),
                                  device->architecture) != NOT_COVERED;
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
