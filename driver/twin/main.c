/* Carries out the orders of protocol.h through libsycl's C++ interface. By the C++ ABI, a function
 * that returns a class gets the place for it as its first argument, and then `this`. */
#include "twin/twin.h"

#include <dlfcn.h>
#include <search.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXECUTABLE_STATE = 2, KERNEL_ID_SIZE = 2 * sizeof(void *) };

struct vector {
    char *begin, *end, *capacity;
};

/* Room for any of the runtime's classes. Zeroed, it is an empty property_list. Each of its string
 * classes starts with a pointer to the text. */
union object {
    const char *text;
    void *words[32];
};

static struct {
    void (*register_images)(void *);
    void (*get_devices)(struct vector *, uint64_t);
    void (*default_device)(union object *);
    uint8_t (*backend)(const void *);
    bool (*is_gpu)(const void *), (*is_cpu)(const void *);
    void (*name)(union object *, const void *), (*version)(union object *, const void *);
    void (*context)(union object *, const void *, const union object *);
    void (*kernel_ids)(struct vector *);
    const char *(*kernel_name)(const void *);
    bool (*is_compatible)(const struct vector *, const void *); /* since 2023 */
    void (*bundle)(union object *, const union object *, const struct vector *,
                   const struct vector *, int);
    void (*kernel)(union object *, const union object *, const void *);
} sycl;

static char *file_base;
static struct vector devices, device;
static size_t device_size;
static union object context;

void answer(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("\n" ANSWER_MARK, stdout);
    vprintf(format, args);
    va_end(args);
    putchar('\n');
    fflush(stdout);
}

void require(bool condition, const char *what)
{
    if (!condition) {
        answer("fault\t%s", what);
        _exit(1);
    }
}

static void bind_role(const char *fields)
{
#define ROLE(member)                                                                               \
    {                                                                                              \
#member "\t", &sycl.member                                                                 \
    }
    static const struct role {
        const char *name;
        void *function;
    } roles[] = {
        ROLE(register_images), ROLE(get_devices), ROLE(default_device), ROLE(backend),
        ROLE(is_gpu),          ROLE(is_cpu),      ROLE(name),           ROLE(version),
        ROLE(context),         ROLE(kernel_ids),  ROLE(kernel_name),    ROLE(is_compatible),
        ROLE(bundle),          ROLE(kernel)};
    for (const struct role *role = roles; role < roles + sizeof roles / sizeof *roles; role++) {
        if (strncmp(fields, role->name, strlen(role->name)) != 0)
            continue;
        void *function = dlsym(RTLD_DEFAULT, fields + strlen(role->name));
        require(function, "finding a function of libsycl");
        memcpy(role->function, &function, sizeof function);
    }
}

static void map_file(const char *path)
{
    file_base = map_data(path);
}

static void register_image(const char *address)
{
    struct images {
        uint16_t version, count;
        void *first, *unused[2];
    } *images = calloc(1, sizeof *images);
    require(images, "allocating memory");
    *images = (struct images){1, 1, .first = file_base + strtoull(address, NULL, 0)};
    sycl.register_images(images);
}

/* The header defines the size of a device, so it is found by seeing what a constructor writes. */
static void list_devices(const char *type)
{
    union object chosen = {0}, text;
    sycl.get_devices(&devices, strtoull(type, NULL, 0));
    if (devices.begin == devices.end)
        return;
    sycl.default_device(&chosen);
    device_size = (chosen.words[1] ? 2 : 1) * sizeof(void *);
    for (const char *one = devices.begin; one < devices.end; one += device_size) {
        sycl.version(&text, one);
        const char *version = strdup(text.text && *text.text ? text.text : "-");
        sycl.name(&text, one);
        answer("device\t%u\t%s\t%s\t%s", sycl.backend(one),
               sycl.is_gpu(one)   ? "gpu"
               : sycl.is_cpu(one) ? "cpu"
                                  : "other",
               version, text.text);
        free((void *)version);
        if (memcmp(one, &chosen, sizeof(void *)) == 0)
            answer("default\t%zu", (size_t)(one - devices.begin) / device_size);
    }
}

static void list_unified(const char *unused)
{
    (void)unused;
    list_unified_devices();
}

static void use_device(const char *index)
{
    struct vector ids;
    char *one = devices.begin + strtoul(index, NULL, 10) * device_size;
    require(one < devices.end, "finding the device again");
    device = (struct vector){one, one + device_size, one + device_size};
    sycl.context(&context, one, &(union object){0});
    sycl.kernel_ids(&ids);
    require(hcreate((size_t)(ids.end - ids.begin) / KERNEL_ID_SIZE * 2 + 1), "allocating memory");
    for (char *id = ids.begin; id < ids.end; id += KERNEL_ID_SIZE)
        hsearch((ENTRY){(char *)sycl.kernel_name(id), id}, ENTER);
}

/* The one id of that kernel; empty if the device cannot have it. */
static struct vector fitting_id(const char *kernel)
{
    const ENTRY *entry = hsearch((ENTRY){(char *)kernel, NULL}, FIND);
    if (!entry)
        return (struct vector){0};
    char *id = entry->data;
    struct vector ids = {id, id + KERNEL_ID_SIZE, id + KERNEL_ID_SIZE};
    return !sycl.is_compatible || sycl.is_compatible(&ids, device.begin) ? ids : (struct vector){0};
}

static void try_fit(const char *kernel)
{
    if (!fitting_id(kernel).begin)
        answer("unfit\t%s", kernel);
}

static void build(const char *kernel)
{
    struct vector ids = fitting_id(kernel);
    union object bundle, made;
    if (!ids.begin)
        return;
    answer("building\t%s", kernel);
    sycl.bundle(&bundle, &context, &device, &ids, EXECUTABLE_STATE);
    sycl.kernel(&made, &bundle, ids.begin);
    answer("built\t%s", kernel);
}

int main(void)
{
    static const struct order {
        const char *verb;
        void (*obey)(const char *fields);
    } orders[] = {{"call", bind_role},       {"file", map_file},        {"image", register_image},
                  {"devices", list_devices}, {"unified", list_unified}, {"use", use_device},
                  {"fits", try_fit},         {"build", build}};
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        char *fields = line;
        line[strcspn(line, "\n")] = '\0';
        const char *verb = strsep(&fields, "\t");
        for (const struct order *one = orders; one < orders + sizeof orders / sizeof *orders; one++)
            if (strcmp(verb, one->verb) == 0)
                one->obey(fields ? fields : "");
    }
    answer("done");
    /* Drivers often crash while they shut down, which no user's kernel would notice. */
    _exit(0);
}
