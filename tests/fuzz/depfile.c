/* A depfile that we write names the same files as the one that we read. */
#include "pass/depfile.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const void *mark = mem_mark();
    struct strs hidden = STRS("/t m/");
    struct depfile first = {0}, second = {0};
    /* With a last line end, as compilers write them. */
    const char *text = str_format("%s\n", (const char *)mem_copy(data, size));
    if (depfile_merge(&first, text, &hidden) &&
        (!depfile_merge(&second, depfile_text(&first), &hidden) ||
         !str_equal(strs_join(&first.files, "\n"), strs_join(&second.files, "\n"))))
        abort();
    mem_rewind(mark);
    return 0;
}
