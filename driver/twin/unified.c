/* Lists devices through Unified Runtime's C interface. */
#include "twin/twin.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

/* From ur_api.h; they are the same in oneAPI 2025.1 to 2025.3. */
enum { PLATFORM_BACKEND = 6, TYPE_ALL = 2, TYPE_GPU = 3, TYPE_CPU = 4 };
enum { DEVICE_TYPE = 0, DEVICE_NAME = 66, DEVICE_VERSION = 70, DEVICE_IP_VERSION = 113 };
enum { MOST = 256, LONGEST_TEXT = 1024 };

typedef int info_function(void *handle, int what, size_t size, void *value, size_t *real_size);

static struct {
    int (*init)(unsigned flags, void *config);
    int (*adapters)(unsigned most, void **found, unsigned *count);
    int (*platforms)(void *adapter, unsigned most, void **found, unsigned *count);
    int (*devices)(void *platform, int type, unsigned most, void **found, unsigned *count);
    info_function *platform_info, *device_info;
} ur;

static void describe(void *device, unsigned backend)
{
    /* libsycl numbers Level Zero, OpenCL, CUDA and HIP otherwise. */
    static const unsigned numbers[] = {0, 2, 1, 3, 6};
    char name[LONGEST_TEXT] = "", version[LONGEST_TEXT] = "-";
    unsigned type = 0, ip = 0;
    ur.device_info(device, DEVICE_TYPE, sizeof type, &type, NULL);
    ur.device_info(device, DEVICE_NAME, sizeof name - 1, name, NULL);
    ur.device_info(device, DEVICE_VERSION, sizeof version - 1, version, NULL);
    if (ur.device_info(device, DEVICE_IP_VERSION, sizeof ip, &ip, NULL) == 0 && ip)
        snprintf(version, sizeof version, "%u.%u.%u", ip >> 22, ip >> 14 & 0xff, ip & 0x3f);
    if (backend && backend < sizeof numbers / sizeof *numbers)
        answer("device\t%u\t%s\t%s\t%s", numbers[backend],
               type == TYPE_GPU   ? "gpu"
               : type == TYPE_CPU ? "cpu"
                                  : "other",
               version, name);
}

static void list_devices(void *platform)
{
    void *devices[MOST] = {0};
    unsigned count = 0, backend = 0;
    ur.platform_info(platform, PLATFORM_BACKEND, sizeof backend, &backend, NULL);
    if (ur.devices(platform, TYPE_ALL, 0, NULL, &count) == 0 && count && count <= MOST &&
        ur.devices(platform, TYPE_ALL, count, devices, NULL) == 0)
        for (unsigned i = 0; i < count; i++)
            describe(devices[i], backend);
}

static void list_platforms(void *adapter)
{
    void *platforms[MOST] = {0};
    unsigned count = 0;
    if (ur.platforms(adapter, 0, NULL, &count) == 0 && count && count <= MOST &&
        ur.platforms(adapter, count, platforms, NULL) == 0)
        for (unsigned i = 0; i < count; i++)
            list_devices(platforms[i]);
}

static void *function(const char *name)
{
    void *found = dlsym(RTLD_DEFAULT, name);
    require(found, "finding the interface of this runtime");
    return found;
}

void list_unified_devices(void)
{
    void *adapters[MOST] = {0};
    unsigned count = 0;
    /* Before this function came, urPlatformGet had other parameters. */
    function("urGetAdapterProcAddrTable");
    ur.init = function("urLoaderInit");
    ur.adapters = function("urAdapterGet");
    ur.platforms = function("urPlatformGet");
    ur.devices = function("urDeviceGetSelected");
    ur.platform_info = function("urPlatformGetInfo");
    ur.device_info = function("urDeviceGetInfo");
    if (ur.init(0, NULL) == 0 && ur.adapters(0, NULL, &count) == 0 && count && count <= MOST &&
        ur.adapters(count, adapters, NULL) == 0)
        for (unsigned i = 0; i < count; i++)
            list_platforms(adapters[i]);
}
