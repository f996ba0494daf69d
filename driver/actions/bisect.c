/* --bisect: narrows a kept failure with no limit, and leaves what a bug report needs. */
#include "actions/actions.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/words.h"
#include "config/family.h"
#include "explain/keep.h"
#include "explain/report.h"
#include "kernels/places.h"
#include "narrow/narrow.h"
#include "toolchain/probe.h"

#include <errno.h>
#include <stdio.h>
#include <sys/utsname.h>

/* Copies the files that the command names into FOLDER. Returns it as it runs there, or NULL. */
static const char *copy_inputs(const struct specimen *specimen, struct variant variant,
                               const char *folder)
{
    struct strs argv = STRS(path_base(variant.argv.items[0])),
                kept = fs_glob(specimen->folder, "input*");
    const char *name = specimen->input ? path_base(specimen->input) : NULL;
    for (size_t at = 1; at < variant.argv.count; at++) {
        const char *word = variant.argv.items[at];
        word = name ? str_replace(word, variant.input, name) : word;
        vec_push(&argv, str_replace(word, path_join(specimen->folder, ""), ""));
    }
    STR_EACH (path, &kept)
        if (!fs_copy(str_equal(path, specimen->input) ? variant.input : path,
                     path_join(folder, path_base(path))))
            return NULL;
    return words_shell(&argv);
}

static const char *version_of(const struct specimen *specimen)
{
    const struct question *question = specimen->tool->version;
    const char *output =
                   probe_ask(specimen->argv.items[0], specimen->tool,
                             question ? question->args : STRS("--version"), specimen->settings)
                       .output,
               *version = regex_first(question ? question->pattern : "(.*\\d+\\.\\d+.*)", output);
    return version ? version : "of a version that it does not tell";
}

static bool write_bundle(const struct specimen *specimen, const struct narrowing *narrowing,
                         const struct diag *diag, const char *folder)
{
    const char *command =
        fs_make_dirs(folder, 0777) ? copy_inputs(specimen, narrowing->smallest, folder) : NULL;
    const char *release = fs_text("/etc/os-release"),
               *system = release ? regex_first("^PRETTY_NAME=\"?([^\"\\n]*)", release) : NULL;
    struct utsname machine;
    struct buf text = {0};
    if (!command || uname(&machine) != 0)
        return false;
    buf_format(&text, "To reproduce, in this folder:\n\n    %s\n\n", command);
    buf_format(&text, "tool: %s %s\nsystem: %s, Linux %s\nreduced by: sycl-cc " VERSION "\n",
               specimen->tool->name, version_of(specimen), system ? system : "unknown",
               machine.release);
    VEC_EACH (const struct detail, detail, &diag->details)
        buf_format(&text, "%s: %s\n", detail->label, detail->text);
    buf_format(&text, "\nIt prints:\n\n%s", narrowing->failure->output);
    const char *script = str_format("#!/bin/sh\ncd \"$(dirname \"$0\")\" && exec %s\n", command);
    return fs_write(path_join(folder, "README.txt"), text.data, text.size) &&
           fs_publish(path_join(folder, "reproduce.sh"), script, strlen(script), 0755);
}

int action_bisect(struct action_call *call)
{
    const char *folder = call->operands.items[0];
    struct specimen *specimen = specimen_load(folder, call->settings);
    if (!specimen) {
        diag_error(call->diags, "usage",
                   "%s holds no failed step that this release has kept; the report of a failed "
                   "link names such a folder",
                   folder);
        return EXIT_MISUSE;
    }
    places_learn(fs_text(path_join(folder, KEPT_PLACES)));
    struct narrowing narrowing = narrow(specimen, NULL, true);
    if (!narrowing.failure) {
        diag_error(call->diags, NULL,
                   narrowing.passes_now ? "%s does not fail now" : "%s cannot be run",
                   specimen->tool->name);
        return EXIT_PROBLEM;
    }
    struct diag diag = {0};
    struct failed_step failure = *narrowing.failure;
    struct failed_steps steps = {0};
    failure.reproduce = failure.folder = "";
    vec_push(&steps, &failure);
    failed_steps_describe(&steps, &diag);
    narrowing_describe(&narrowing, specimen,
                       specimen->tool->family ? specimen->tool->family->triple : NULL, &diag);
    if (diag.cure)
        diag_detail(&diag, "fix", "%s", diag.cure);
    VEC_EACH (const struct detail, detail, &diag.details)
        printf("%s: %s\n", detail->label, detail->text);
    const char *bundle = str_format("%s-report", path_base(path_real(folder)));
    if (!write_bundle(specimen, &narrowing, &diag, bundle)) {
        diag_error(call->diags, NULL, "cannot write %s: %s", bundle, strerror(errno));
        return EXIT_PROBLEM;
    }
    printf("For a bug report: %s\n", bundle);
    return EXIT_FINE;
}
