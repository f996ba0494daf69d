/* -### output, through the rewrites to the order of its steps. */
#include "plan/plan.h"
#include "config/family.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    families();
    const void *mark = mem_mark();
    struct plan plan = {.temp_prefix = "/t/",
                        .sources = STRS("a.cpp"),
                        .host_compiler = "g++",
                        .folder = "/project",
                        .whole_depfiles = true};
    plan_read(&plan, mem_copy(data, size));
    plan_prepare(&plan);
    VEC_EACH (const struct step, step, &plan.steps)
        VEC_EACH (const struct step, earlier, &step->earlier)
            if (earlier->index >= step->index || earlier->priority <= step->priority)
                abort();
    mem_rewind(mark);
    return 0;
}
