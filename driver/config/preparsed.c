#include "config/preparsed.h"

static const struct yaml *unpack(const struct preparsed_node **next, const char *file)
{
    const struct preparsed_node *packed = (*next)++;
    struct yaml *node = NEW(struct yaml);
    *node = (struct yaml){
        .kind = packed->kind, .file = file, .line = packed->line, .column = packed->column};
    if (node->kind == NODE_SCALAR)
        node->text = (const char *)preparsed_bytes + packed->text;
    for (size_t i = 0; i < packed->count; i++) {
        if (node->kind == NODE_MAP)
            vec_push(&node->keys, unpack(next, file));
        vec_push(&node->items, unpack(next, file));
    }
    return node;
}

const struct yaml *preparsed_load(const char *path, struct vec *diags)
{
    struct buf text = {0};
    if (!yaml_read(path, &text, diags))
        return NULL;
    for (const struct preparsed_file *file = preparsed_files; file->size; file++) {
        const struct preparsed_node *root = &preparsed_nodes[file->root];
        if (file->size == text.size &&
            memcmp(preparsed_bytes + file->source, text.data, text.size) == 0)
            return unpack(&root, path);
    }
    return yaml_parse(path, text.data, text.size, diags);
}
