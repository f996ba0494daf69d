#include "exec/module_name.h"

#include <unistd.h>

#include "base/cleanup.h"
#include "base/diag.h"
#include "base/fs.h"
#include "base/hash.h"
#include "base/overlay.h"
#include "base/process.h"

/* NULL if the preprocessor fails; the pass itself will say why. */
static const char *hash_of_text(struct strs argv)
{
    const char *text = temp_path("text");
    if (!text)
        return NULL;
    struct process preprocessor = {.argv = strs_from(&argv, 0)};
    strs_append(&preprocessor.argv, STRS("-E", "-w", "-o", text));
    const char *hash =
        outcome_ok(process_capture(&preprocessor, &(struct buf){0}, 0)) ? hash_file(text) : NULL;
    unlink(text);
    return hash;
}

struct strs with_module_name(const struct step *step, struct strs argv)
{
    const char *overlay = step->module_name && strs_has(&argv, step->source)
                              ? overlay_write(step->module_name, step->source)
                              : NULL;
    if (!overlay)
        return argv;
    /* The new name lies in an empty folder, so -iquote must lead to the headers beside the source.
     */
    struct strs renamed = STRS(argv.items[0], argv.items[1], "-iquote", path_dir(step->source),
                               "-ivfsoverlay", overlay);
    for (size_t at = 2; at < argv.count; at++) {
        bool is_source =
            str_equal(argv.items[at], step->source) && str_equal(argv.items[at - 1], "c++");
        vec_push(&renamed, is_source ? step->module_name : argv.items[at]);
    }
    /* But -iquote serves every header, and may give one of them another file of the same name. */
    const char *expected = hash_of_text(argv);
    if (expected && str_equal(expected, hash_of_text(renamed)))
        return renamed;
    trace("names: %s keeps its path, since it reads differently under another", step->source);
    return argv;
}
