/* The adapters, drivers and devices that a program's runtime finds here. */
#ifndef RUNTIME_DEVICES_H
#define RUNTIME_DEVICES_H

#include "runtime/openings.h"
#include "runtime/rules.h"
#include "runtime/twin.h"

struct device {
    const struct backend *backend;
    const char *type, *name;
    const char *architecture; /* in its family's terms, or NULL */
    size_t index;             /* in the runtime's list */
    struct trial *trial;      /* runtime/trial.h */
};

struct machine {
    struct table adapters;    /* by name, why it does not load; NULL if it does */
    struct openings drivers;  /* that were opened, whether they load or not */
    struct openings failures; /* of adapters, of drivers and of what those open in turn */
    struct VEC(struct device) devices;
    struct device *chosen;   /* by the default selector; NULL if there is none */
    const struct twin *twin; /* that was asked */
};

/* Asks a twin, with the variable WITHOUT unset unless that is NULL. */
struct machine machine_ask(const struct likeness *likeness, const char *without, double seconds);

/* "opencl:cpu" */
const char *device_selector(const struct device *device);
/* The word of a profile that builds for DEVICE, or NULL. */
const char *device_profile(const struct device *device);
/* Whether our tables say that an image of KERNEL suits DEVICE. Only WITH_JIT does SPIR-V count. */
bool device_suits(const struct device *device, const struct kernel *kernel, bool with_jit);

/* The device files that exist and that this user cannot open. */
struct strs closed_device_files(void);

#endif
