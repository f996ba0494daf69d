/* Device images: what a backend tool reads or writes. */
#ifndef OBJECTS_IMAGE_H
#define OBJECTS_IMAGE_H

#include "base/fs.h"

/* The mangled names of the kernels in SPIR-V, PTX, ELF or bitcode, in order and without repeats. */
struct vec image_kernels(struct view image);

#endif
