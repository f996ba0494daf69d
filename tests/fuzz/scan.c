/* A preprocessor's output, and a pass's messages. The two halves of the input are compared. */
#include "pass/declarations.h"
#include "pass/device_code.h"
#include "pass/difference.h"
#include "pass/like_host.h"
#include "pass/repeats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *mark = mem_mark();
    struct view text = {(const char *)data, size};
    struct strs folders = STRS("/usr/");
    struct map seen = {0};
    device_code_sign(text, &folders);
    text_unlike_host(text, text, &folders);
    text_difference(view_slice(text, 0, size / 2), view_from(text, size / 2), &folders);
    struct declarations declarations = declarations_read(text);
    VEC_EACH (const struct declaration, declaration, &declarations)
        declaration_inert_name(declaration);
    repeats_remove(mem_copy(data, size), &seen);
    repeats_remove(mem_copy(data, size), &seen);
    mem_rewind(mark);
    return 0;
}
