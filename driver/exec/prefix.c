#include "exec/prefix.h"

#include "base/hash.h"
#include "base/regex.h"
#include "config/pass_rules.h"
#include "exec/scan.h"
#include "objects/bitcode.h"
#include "pass/origin.h"
#include "plan/passes.h"
#include "plan/rewrite.h"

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
    return hash_bytes(mapped, strlen(mapped));
}

static const char *prefix_with_text(const struct passes *passes, const struct settings *settings)
{
    struct steps readers = {0};
    if (!passes->host || !step_is_cc1(passes->host))
        return passes->random_prefix;
    /* Under -save-temps some passes read what others have preprocessed. */
    VEC_EACH (struct step, pass, &passes->device)
        if (str_equal(pass->argv.items[pass->argv.count - 1], pass->source))
            vec_push(&readers, pass);
    vec_push(&readers, passes->host);
    struct scans scans = scan_all(&readers, settings);
    struct strs parts = STRS(passes->prefix);
    VEC_EACH (struct scan, scan, &scans) {
        vec_push(&parts, digest_of(readers.items[scan_at], scan->text));
        scan_release(scan);
    }
    return scans.count ? names_prefix(&parts) : passes->random_prefix;
}

void prefix_add_text(const struct plan *plan, bool all, const struct settings *settings)
{
    VEC_EACH (const struct step, first, &plan->steps) {
        struct passes *passes = first->passes;
        if (!passes || !passes->prefix || first != passes->device.items[0] ||
            (!all && !pass_source_holds(first, pass_rules()->prefix_hints)))
            continue;
        const char *prefix = prefix_with_text(passes, settings);
        trace("names: the unique prefix of %s is %s", first->source,
              prefix == passes->random_prefix ? "the compiler's" : "made from its text");
        VEC_EACH (const struct step, step, &plan->steps)
            STR_EACH (word, &step->argv)
                if (str_equal(word, passes->prefix))
                    step->argv.items[word_at] = prefix;
        passes->prefix = NULL;
    }
}

bool prefix_lacks_text(const struct step *step)
{
    const char *prefix = step->passes ? step->passes->prefix : NULL;
    bool holds = false;
    VEC_EACH (const struct place, output, &step->outputs) {
        struct view bytes;
        if (!prefix || holds || !view_open(&bytes, output->file->path))
            continue;
        const char *value = strchr(prefix, '=') + 1;
        holds = bitcode_is(bytes) ? bitcode_holds(bytes, value)
                                  : memmem(bytes.data, bytes.size, value, strlen(value)) != NULL;
        view_close(&bytes);
    }
    return holds;
}

bool prefix_is_in_object(const char *path)
{
    const char *error;
    struct view bytes;
    view_open(&bytes, path);
    bool holds = regex_search(
        regex_compile("uid[0-9a-f]{16}___|device_global_map3add|17specialization_id", &error),
        bytes.data, bytes.size);
    view_close(&bytes);
    return holds;
}
