/* Make-style dependency files. */
#ifndef RUN_DEPFILE_H
#define RUN_DEPFILE_H

#include "base/str.h"

/* Adds FILES to the first rule of the depfile at PATH, with empty rules for them if PHONY. */
bool depfile_add(const char *path, const struct vec *files, bool phony);

#endif
