#include "modes/apart.h"

#include "base/cleanup.h"
#include "config/layout.h"
#include "modes/call_out.h"
#include "resolve/language.h"

#include <errno.h>
#include <string.h>

/* Several sources and one output is the compiler's error to give. */
static bool is_misuse(const struct command *command)
{
    return !command_links(command) && command_last(command, ARG_OUTPUT);
}

/* NULL unless the command links. */
static const char *temp_object(const struct request *request)
{
    const char *object = command_links(request->command) ? temp_path("apart.o") : NULL;
    if (command_links(request->command) && !object)
        diag_error(request->diags, "temp-folder-unusable", "cannot make a temporary folder: %s",
                   strerror(errno));
    stop_on_error(request);
    return object;
}

void compile_c_apart(const struct request *request)
{
    struct command *command = request->command;
    if (is_misuse(command))
        return;
    VEC_EACH (struct arg, arg, &command->args) {
        if (arg->language != LANG_PLAIN)
            continue;
        const char *object = temp_object(request);
        struct strs argv =
            joined(request->compiler->c, language_compile_alone(command, arg, object));
        if (announce(request, &argv))
            run_or_end(request, argv);
        language_replace_source(command, arg, object);
    }
}

void compile_cxx_apart(const struct request *request, const struct args *sources)
{
    struct command *command = request->command;
    if (is_misuse(command) || !sources->count)
        return;
    VEC_EACH (struct arg, source, sources) {
        const char *object = temp_object(request);
        struct strs argv = joined(STRS(self_path()), settings_flags(request->settings));
        vec_push(&argv, str_format(SETTING_FLAG_PREFIX "compiler=%s", request->compiler->cxx));
        strs_append(&argv, language_compile_alone(command, source, object));
        struct outcome outcome =
            process_run(&(struct process){.argv = argv, .inherit_stdin = true});
        if (!outcome_ok(outcome))
            process_end_as(outcome);
        language_replace_source(command, source, object);
    }
    if (!command_links(command) && !command->cxx_sources && !command->plain_sources)
        cleanup_exit(0);
}
