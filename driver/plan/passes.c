#include "plan/passes.h"

#include "base/fs.h"
#include "parse/cc1.h"
#include "plan/plan.h"
#include "plan/rewrite.h"

#include <string.h>

const char *pass_output(const struct step *pass, const char *option)
{
    const struct place *place = step_output_of(pass, STRS(option));
    return place ? place->file->path : NULL;
}

const char *pass_value(const struct step *pass, const char *option)
{
    struct cc1 command = cc1_parse(&pass->argv);
    return cc1_value(&command, option);
}

bool pass_reads_source(const struct step *pass)
{
    return step_is_cc1(pass) && str_equal(cc1_parse(&pass->argv).source, pass->source);
}

/* By the words, since a header that stays is no temp file and does not exist yet. */
static void join_readers(struct step *step, const struct map *by_header)
{
    STR_EACH (word, &step->argv) {
        struct passes *passes = map_get(by_header, word);
        if (passes && step->kind == STEP_HOST_PASS) {
            passes->host = step;
            step->passes = passes;
        }
    }
}

void rewrite_passes(struct plan *plan)
{
    struct map by_header = {0};
    VEC_EACH (struct step, step, &plan->steps) {
        const char *header =
            step->kind == STEP_DEVICE_PASS ? pass_output(step, HEADER_OPTION) : NULL;
        if (!header) {
            join_readers(step, &by_header);
            continue;
        }
        if (!map_get(&by_header, header))
            map_put(&by_header, header, NEW(struct passes));
        step->passes = map_get(&by_header, header);
        vec_push(&step->passes->device, step);
    }
}

bool pass_source_holds(const struct step *pass, struct strs hints)
{
    struct view source;
    bool holds = false;
    view_open(&source, pass->source ? pass->source : "");
    STR_EACH (hint, &hints)
        holds = holds || memmem(source.data, source.size, hint, strlen(hint));
    view_close(&source);
    return holds;
}
