/* Whether device code serves a target. */
#ifndef VERIFY_COVERAGE_H
#define VERIFY_COVERAGE_H

#include "config/target.h"
#include "objects/contents.h"

enum cover { NOT_COVERED, COVER_UNKNOWN, COVERED };

/* Whether one of IMAGES runs on DEVICE of TARGET. DEVICE is NULL for a target without devices. A
 * JIT image serves the JIT target only. The answer is unknown when an image does not record its
 * devices, or DEVICE is a name that our table lacks. */
enum cover images_cover(const struct bundles *images, const struct target *target,
                        const char *device);

/* Whether a link for TARGET builds an image from BUNDLE. */
bool target_takes(const struct target *target, const struct bundle *bundle);

/* Kernels that have no image, or perhaps none, for one target or device. */
struct gap {
    const struct target *target;
    const char *label; /* "spir64_gen (pvc)" */
    struct kernels kernels;
};

struct gaps VEC(struct gap);

/* The gaps among KERNELS for the known families of TARGETS, where the answer is COVER. */
struct gaps coverage_gaps(const struct kernels *kernels, const struct targets *targets,
                          enum cover cover);

/* The readable names of the first few. */
const char *kernels_summary(const struct kernels *kernels);

#endif
