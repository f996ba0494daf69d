/* A step of the build: prints the tables of config/preparsed.h, as C, for the YAML files named. */
#include "base/yaml.h"

#include <stdio.h>

struct tables {
    struct buf bytes;
    struct buf nodes, files; /* as C initializers */
    size_t node_count;
};

static size_t add_bytes(struct tables *tables, const char *text, size_t size)
{
    size_t offset = tables->bytes.size;
    buf_add(&tables->bytes, text, size);
    buf_char(&tables->bytes, '\0');
    return offset;
}

static void add_node(struct tables *tables, const struct yaml *node)
{
    size_t text = node->text ? add_bytes(tables, node->text, strlen(node->text)) : 0;
    buf_format(&tables->nodes, "{%d, %zu, %zu, %zu, %zu},\n", (int)node->kind, node->line,
               node->column, node->items.count, text);
    tables->node_count++;
    VEC_EACH (const struct yaml, item, &node->items) {
        if (node->kind == NODE_MAP)
            add_node(tables, node->keys.items[item_at]);
        add_node(tables, item);
    }
}

static bool add_file(struct tables *tables, const char *path, struct vec *diags)
{
    struct buf text = {0};
    const struct yaml *root =
        yaml_read(path, &text, diags) ? yaml_parse(path, text.data, text.size, diags) : NULL;
    if (!root || !text.size)
        return root;
    buf_format(&tables->files, "{%zu, %zu, %zu},\n", add_bytes(tables, text.data, text.size),
               text.size, tables->node_count);
    add_node(tables, root);
    return true;
}

int main(int argc, char **argv)
{
    struct tables tables = {0};
    struct vec diags = {0};
    for (int i = 1; i < argc; i++) {
        if (!add_file(&tables, argv[i], &diags)) {
            fprintf(stderr, "%s\n", diags_failed(&diags)->headline);
            return 1;
        }
    }
    puts("#include \"config/preparsed.h\"\nconst unsigned char preparsed_bytes[] = {");
    for (size_t i = 0; i < tables.bytes.size; i++)
        printf("%d,%s", (unsigned char)tables.bytes.data[i], i % 32 == 31 ? "\n" : "");
    printf("};\nconst struct preparsed_node preparsed_nodes[] = {\n%s};\n"
           "const struct preparsed_file preparsed_files[] = {\n%s{0}};\n",
           buf_string(&tables.nodes), buf_string(&tables.files));
    return fflush(stdout) != 0 || ferror(stdout);
}
