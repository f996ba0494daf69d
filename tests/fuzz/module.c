/* A module of bitcode, as a device pass writes it. */
#include "objects/attachments.h"
#include "objects/retarget.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *mark = mem_mark();
    struct view module = {(const char *)data, size};
    bitcode_attaches(module, "srcloc");
    bitcode_retarget(module, "spir64_gen-unknown-unknown", &(struct buf){0});
    mem_rewind(mark);
    return 0;
}
