/* Finding libraries, and the images that a linked file gets from those that it needs. */
#ifndef OBJECTS_LIBRARIES_H
#define OBJECTS_LIBRARIES_H

#include "objects/contents.h"

struct libraries VEC(struct contents);

/* The first of NAMES in the first of FOLDERS that has one, as linker and loader seek; or NULL. */
const char *library_search(const struct strs *folders, struct strs names);

/* Gives the kernels of FILE the images that those libraries have for them, at any depth. Libraries
 * are sought in FOLDERS and where the loader would look; one that is not found adds nothing.
 * Returns those that were found. */
struct libraries libraries_add_images(struct contents *file, struct strs folders);

#endif
