/* A stored container, and the action and the dependencies that its items may hold. */
#include "base/container.h"
#include "cache/action.h"
#include "cache/dependency.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *mark = mem_mark();
    struct view bytes = {(const char *)data, size};
    struct container stored = container_read(bytes), bare = {0};
    container_texts(&stored, 0);
    /* The checksum would stop nearly all input before it reaches these. */
    container_add(&bare, (struct view){mem_copy(data, size), size});
    struct strs words = container_texts(&bare, 0);
    struct action *action = action_parse(&words);
    struct strs argv = action ? action_bind(action, "tool", "/folder") : (struct strs){0};
    if (argv.count)
        VEC_EACH (const struct action_file, file, &action->files)
            if (!str_after(action->bindings.files.items[file_at], "/folder/"))
                abort();
    dependencies_parse(&words);
    mem_rewind(mark);
    return 0;
}
