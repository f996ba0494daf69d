/* The images that a linked file gets from the shared libraries that it needs. */
#ifndef OBJECTS_LIBRARIES_H
#define OBJECTS_LIBRARIES_H

#include "objects/contents.h"

struct libraries VEC(struct contents);

/* Gives the kernels of FILE the images that those libraries have for them, at any depth. Libraries
 * are sought in FOLDERS and where the loader would look; one that is not found adds nothing.
 * Returns those that were found. */
struct libraries libraries_add_images(struct contents *file, struct strs folders);

#endif
