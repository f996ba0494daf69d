#include "run/prefix.h"

#include "base/digest.h"
#include "base/fs.h"
#include "objects/search.h"
#include "parse/cc1.h"
#include "pass/origin.h"
#include "plan/passes.h"
#include "plan/rewrite.h"
#include "run/runners.h"
#include "run/scan.h"
#include "run/scheduler.h"

#include <string.h>

/* Without the markers, whose paths differ between equal builds. */
static const char *digest_of(const struct step *pass, struct view text)
{
    struct buf kept = {0};
    while (text.size) {
        struct view line = view_line(text);
        if (!marker_read(line, &(struct marker){0}))
            buf_add(&kept, line.data, line.size + (line.size < text.size));
        text = view_from(text, line.size + 1);
    }
    /* A literal may hold a NUL, which would end the string. */
    for (size_t at = 0; at < kept.size; at++)
        if (!kept.data[at])
            kept.data[at] = '\n';
    const char *mapped = names_mapped(pass, buf_string(&kept));
    return digest_bytes(mapped, strlen(mapped));
}

/* With one of these in a source's own text, its prefix comes from the text at the first attempt. */
static const struct strs prefix_hints = LIST("device_global", "specialization_id", "host_pipe");

void prefix_want_text(const struct plan *plan, bool all)
{
    VEC_EACH (const struct step, first, &plan->steps) {
        struct passes *passes = first->passes;
        if (!passes || !passes->prefix || first != passes->device.items[0] ||
            !(passes->wants_text = all || pass_source_holds(first, prefix_hints)))
            continue;
        VEC_EACH (struct step, step, &plan->steps)
            if (strs_has(&step->argv, passes->prefix))
                vec_push(&passes->holders, step);
    }
}

/* None if we cannot have all the text. */
static struct steps readers_of(const struct passes *passes)
{
    struct steps readers = {0};
    if (!passes->host || !step_is_cc1(passes->host) || !empty_file())
        return readers;
    /* Under -save-temps some passes read what others have preprocessed. */
    VEC_EACH (struct step, pass, &passes->device)
        if (pass_reads_source(pass))
            vec_push(&readers, pass);
    vec_push(&readers, passes->host);
    return readers;
}

static const char *prefix_with_text(const struct passes *passes, const struct steps *readers)
{
    struct strs parts = STRS(passes->prefix);
    VEC_EACH (const struct step, pass, readers) {
        if (!scan_read(pass->scan))
            return passes->random_prefix;
        vec_push(&parts, digest_of(pass, pass->scan->text));
    }
    return readers->count ? names_prefix(&parts) : passes->random_prefix;
}

static enum progress start(struct job *job, void *state)
{
    struct passes *passes = job->step->passes;
    (void)state;
    if (!passes || !passes->wants_text)
        return PROGRESS_PASS;
    struct steps readers = readers_of(passes);
    bool has_all = true;
    VEC_EACH (struct step, pass, &readers)
        has_all &= job_await(job, scan_of(job->scheduler, pass, ROLE_KEPT_SCAN)->job);
    if (!has_all)
        return PROGRESS_WAIT;
    const char *prefix = prefix_with_text(passes, &readers);
    trace("names: the unique prefix of %s is %s", job->step->source,
          prefix == passes->random_prefix ? "the compiler's" : "made from its text");
    VEC_EACH (const struct step, step, &passes->holders)
        STR_EACH (word, &step->argv)
            if (str_equal(word, passes->prefix))
                step->argv.items[word_at] = prefix;
    passes->prefix = NULL;
    passes->wants_text = false;
    passes->has_text_prefix = true;
    return PROGRESS_PASS;
}

const struct runner prefix_runner = {.start = start};

bool prefix_lacks_text(const struct step *step)
{
    const char *prefix = step->passes ? step->passes->prefix : NULL;
    bool holds = false;
    VEC_EACH (const struct place, output, &step->outputs) {
        struct view bytes;
        if (!prefix || holds || !view_open(&bytes, output->file->path))
            continue;
        holds = code_holds(bytes, str_after(prefix, PREFIX_OPTION));
        view_close(&bytes);
    }
    return holds;
}
