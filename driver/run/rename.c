#include "run/rename.h"

#include "base/overlay.h"
#include "cache/placeholder.h"
#include "parse/cc1.h"
#include "run/runners.h"

static struct strs renamed(const struct step *pass, struct strs argv)
{
    const char *overlay = overlay_write(pass->module_name, pass->source);
    if (!overlay)
        return argv;
    /* The new name lies in an empty folder, so -iquote must lead to the headers beside the source.
     */
    struct strs longer = STRS(argv.items[0], argv.items[1], "-iquote", path_dir(pass->source),
                              "-ivfsoverlay", overlay);
    strs_append(&longer, strs_from(&argv, 2));
    longer.items[cc1_parse(&longer).source_at] = pass->module_name;
    return longer;
}

bool rename_source(struct job *job, struct renaming *renaming, struct strs *argv)
{
    const struct step *pass = job->step;
    struct scan **scans = renaming->scans;
    if (!pass->module_name || !empty_file())
        return true;
    if (!scans[0]) {
        scans[0] = scan_add(job->scheduler, pass, STRS("-E", "-w"), NULL);
        scans[1] = scan_add(job->scheduler, pass, STRS("-E", "-w"), renamed);
    }
    if (!job_await(job, scans[0]->job) || !job_await(job, scans[1]->job))
        return false;
    /* But -iquote serves every header, and may give one of them another file of the same name. */
    if (scan_read(scans[0]) && scan_read(scans[1]) && view_equal(scans[0]->text, scans[1]->text))
        *argv = renamed(pass, *argv);
    else
        trace("names: %s keeps its path, since it reads differently under another", pass->source);
    for (size_t i = 0; i < COUNT(renaming->scans); i++) {
        accesses_merge(&job->accesses, &scans[i]->job->accesses);
        scan_release(scans[i]);
    }
    return true;
}

const char *option_lacking(const struct step *pass, enum cc1_property property)
{
    struct cc1 command = cc1_parse(&pass->argv);
    struct strs options = cc1_lacking(&command, property);
    STR_EACH (option, &options)
        if (!str_ends(option, OVERLAY_NAME) || !strstr(option, temporary_root()))
            return option;
    return NULL;
}

struct state {
    struct renaming renaming;
    struct step *original;
};

static enum progress start(struct job *job, void *own)
{
    struct state *state = own;
    struct strs argv = job->step->argv;
    if (!rename_source(job, &state->renaming, &argv))
        return PROGRESS_WAIT;
    state->original = job->step;
    if (argv.items != job->step->argv.items) {
        job->step = step_derive(job->step, argv);
        job->step->source = state->original->source;
        job->step->passes = state->original->passes;
    }
    return PROGRESS_PASS;
}

static enum progress finish(struct job *job, void *own)
{
    job->step = ((struct state *)own)->original;
    return PROGRESS_PASS;
}

const struct runner rename_runner = {sizeof(struct state), start, .finish = finish};
