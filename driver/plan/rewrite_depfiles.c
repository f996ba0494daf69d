#include "base/fs.h"
#include "parse/cc1.h"
#include "plan/passes.h"
#include "plan/plan.h"
#include "plan/rewrite.h"
#include "plan/step.h"

static const char *part_name(const struct plan *plan, const struct step *step)
{
    return str_format("%s%zu.d", plan->temp_prefix, step->index);
}

static void share_depfile(struct plan *plan, struct step *pass, struct map *depfiles)
{
    struct place *place = step_output_of(pass, STRS(DEPFILE_OPTION));
    const struct place *result = step_output_of(pass, STRS("-o"));
    if (!place || place->file->temporary)
        return;
    const char *path = place->file->path;
    if (!fs_is_replaceable(path))
        plan_refuse(plan, GRAPH_SPECIAL_FILE, path);
    if (!(pass->depfile = map_get(depfiles, path))) {
        map_put(depfiles, path, pass->depfile = NEW(struct depfile_parts));
        pass->depfile->path = path;
        pass->depfile->has_phony_rules = pass_value(pass, "-MP");
    }
    /* A pass that writes the result itself must also write the depfile, to keep their order. */
    if (!result || result->file->temporary) {
        step_rename(pass, place, part_name(plan, pass));
        place->file->temporary = true;
    }
    vec_push(&pass->depfile->parts, place->file->path);
    pass->depfile->unfinished++;
}

/* The driver asks a foreign host compiler for no depfile, so headers that only the host includes
 * would be in none. DEVICE is a pass of the same source. */
static void add_foreign_depfile(const struct plan *plan, struct step *host,
                                const struct step *device)
{
    bool compiles_source = strs_has(&host->argv, "-include") && !strs_has(&host->argv, "-E");
    if (!device->depfile || !compiles_source || !plan->whole_depfiles)
        return;
    STR_EACH (word, &host->argv)
        if (strs_match(STRS("-M*", "-Wp,-M*", "@*"), word))
            return;
    /* Not last, since its rule names a temp object. */
    struct strs parts = STRS(part_name(plan, host));
    strs_append(&host->argv, STRS(pass_value(device, "-sys-header-deps") ? "-MD" : "-MMD", "-MF",
                                  parts.items[0], device->depfile->has_phony_rules ? "-MP" : NULL));
    host->depfile = device->depfile;
    strs_append(&parts, host->depfile->parts);
    host->depfile->parts = parts;
    host->depfile->unfinished++;
}

void rewrite_depfiles(struct plan *plan)
{
    struct map depfiles = {0};
    const struct step *latest = NULL;
    VEC_EACH (struct step, step, &plan->steps) {
        if (step_is_cc1(step)) {
            share_depfile(plan, step, &depfiles);
            latest = step;
        } else if (latest && step->kind == STEP_HOST_PASS) {
            add_foreign_depfile(plan, step, latest);
        }
    }
}
