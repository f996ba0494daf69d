/* The one format of all that sycl-cc stores or sends: a list of byte strings, compressed with zstd
 * and covered by its checksum. sycl-cc(5) gives the layout. */
#ifndef BASE_CONTAINER_H
#define BASE_CONTAINER_H

#include "base/fs.h"

struct container VEC(struct view);

/* A container borrows the bytes that are added. */
void container_add(struct container *container, struct view bytes);
void container_add_text(struct container *container, const char *text);
/* As one item. */
void container_add_texts(struct container *container, const struct strs *texts);
void container_add_number(struct container *container, uint64_t number);

/* Past the end, an item is empty. One that was read is followed by a NUL. */
struct view container_item(const struct container *container, size_t index);
const char *container_text(const struct container *container, size_t index);
struct strs container_texts(const struct container *container, size_t index);
uint64_t container_number(const struct container *container, size_t index);

bool container_write(const struct container *container, int fd);
/* Readers of PATH see all of it or none. */
bool container_save(const struct container *container, const char *path, mode_t mode);

/* These give an empty container for damaged bytes. The first passes over anything before the
 * container, such as a login banner. */
struct container container_read(struct view bytes);
struct container container_load(const char *path);
/* For a container of two items, of which the first must be LABEL: writes the second to FD, in
 * constant memory. */
bool container_extract(const char *path, const char *label, int fd);

#endif
