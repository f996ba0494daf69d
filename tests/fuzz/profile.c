/* A profile file, through the YAML reader and the profile's own checks. */
#include "config/profile.h"
#include "config/layout.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    families();
    data_yaml("configs/compilers.yaml");
    const void *mark = mem_mark();
    struct vec diags = {0};
    const struct yaml *tree =
        yaml_parse("/nonexistent/fuzz.yaml", (const char *)data, size, &diags);
    /* An absolute path in `extends` could name a device or a pipe of this machine. */
    struct vec bases = yaml_strings(tree, "extends");
    if (tree && !strchr(strs_join(&bases, ""), '/'))
        profile_add(NEW(struct profile), tree, NEW(struct settings), &diags);
    mem_rewind(mark);
    return 0;
}
