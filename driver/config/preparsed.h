/* Shipped YAML files, parsed when sycl-cc is built: libyaml would be a fifth of what we add to a
 * call. The file on disk still decides, since a tree is used only for the very same bytes. */
#ifndef CONFIG_PREPARSED_H
#define CONFIG_PREPARSED_H

#include "base/yaml.h"

/* Gives what yaml_load would. */
const struct yaml *preparsed_load(const char *path, struct vec *diags);

/* The tables that preparse.c writes. Nodes hold no pointers, which the loader would have to
 * relocate on every call. A node is followed by its items, each after its key in a map. */
struct preparsed_node {
    uint32_t kind, line, column;
    uint32_t count; /* of items */
    uint32_t text;  /* of a scalar, as an offset in preparsed_bytes */
};

struct preparsed_file {
    uint32_t source, size; /* in preparsed_bytes; size 0 ends the table */
    uint32_t root;         /* in preparsed_nodes */
};

extern const unsigned char preparsed_bytes[];
extern const struct preparsed_node preparsed_nodes[];
extern const struct preparsed_file preparsed_files[];

#endif
