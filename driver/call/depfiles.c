#include "call/depfiles.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "parse/cc1.h"
#include "pass/depfile.h"
#include "pass/options.h"
#include "plan/passes.h"
#include "plan/rewrite.h"
#include "run/runners.h"
#include "run/scan.h"
#include "run/scheduler.h"

/* The one fault that fails the call, since a second try may succeed. */
static const char UNWRITABLE[] = "it cannot be written";

/* The passes that write one depfile. */
struct writers {
    const char *path; /* "-" for stdout */
    struct steps passes;
    bool bundled; /* under -M the driver joins the lists of all passes into its output */
};

struct all_writers VEC(struct writers);

static struct all_writers find_writers(const struct plan *plan, const struct command *command)
{
    struct all_writers all = {0};
    struct map by_path = {0};
    const char *folder = command_value(command, ARG_WORKING_FOLDER),
               *output = command_value(command, ARG_OUTPUT);
    VEC_EACH (struct step, pass, &plan->steps) {
        const struct place *place = step_output_of(pass, STRS(DEPFILE_OPTION));
        if (!place || (place->file->temporary && command->mode != MODE_PREPROCESS))
            continue;
        const char *path = !place->file->temporary ? place->file->path : output ? output : "-";
        path = str_equal(path, "/dev/stdout")    ? "-"
               : folder && !str_equal(path, "-") ? path_join(folder, path)
                                                 : path;
        struct writers *writers = map_get(&by_path, path);
        if (!writers) {
            map_put(&by_path, path, writers = NEW(struct writers));
            writers->path = path;
            vec_push(&all, writers);
        }
        writers->bundled |= place->file->temporary;
        vec_push(&writers->passes, pass);
    }
    return all;
}

/* Runs the preprocessor of each pass but the last, side by side. Returns false if one fails. */
static bool list_lost_headers(const struct writers *writers, const struct settings *settings,
                              struct strs *parts)
{
    struct scheduler scheduler = {.settings = settings, .runners = plain_runners};
    struct jobs jobs = {0};
    for (size_t i = 0; i + 1 < writers->passes.count; i++) {
        const struct step *pass = writers->passes.items[i];
        if (!empty_file() || !fs_is_file(pass->source ? pass->source : "."))
            return false;
        const char *part = temp_path("headers.d");
        struct step *step = pass_redirected(pass, temp_path("unwanted"), part, empty_file());
        step_add_options(step, STRS("-Eonly"));
        step->role = ROLE_HELPER;
        step->source = pass->source;
        vec_push(parts, part);
        vec_push(&jobs, scheduler_add(&scheduler, step, NULL));
    }
    scheduler_run(&scheduler);
    VEC_EACH (const struct job, job, &jobs)
        if (!outcome_ok(job->entry.outcome))
            return false;
    return true;
}

/* The compiler's own list is whole here, and make lets a target have a second rule. */
static bool append_rules(const struct writers *writers, const struct strs *files, bool phony)
{
    struct buf text = {0};
    struct map seen = {0};
    if (!str_equal(writers->path, "-") && !fs_read(writers->path, SIZE_MAX, &text))
        return false;
    VEC_EACH (const struct step, pass, &writers->passes) {
        struct strs names = option_values(&pass->argv, STRS("-MT"));
        struct depfile rule = {.targets = strs_join(&names, " ")};
        depfile_add_files(&rule, files, phony);
        if (files->count && map_add(&seen, rule.targets))
            buf_text(&text, depfile_text(&rule));
    }
    return str_equal(writers->path, "-") ? fs_write_fd(1, text.data, text.size)
                                         : fs_write(writers->path, text.data, text.size);
}

static const char *complete(const struct call *call, const struct writers *writers,
                            const struct strs *files)
{
    bool phony = pass_value(writers->passes.items[0], "-MP");
    if (str_equal(writers->path, "/dev/null"))
        return NULL;
    if (writers->bundled || str_equal(writers->path, "-"))
        return append_rules(writers, files, phony) ? NULL : UNWRITABLE;
    if (!fs_is_file(writers->path))
        return fs_exists(writers->path) && files->count
                   ? "it is not a regular file, so the settings cannot be added"
                   : NULL;
    struct depfile_sources sources = {
        STRS(writers->path), STRS(temp_dir() ? path_join(temp_dir(), "") : NULL), *files, phony};
    bool is_whole = list_lost_headers(writers, call->settings, &sources.parts);
    sources.parts.count = is_whole ? sources.parts.count : 1;
    if (!depfile_unite(writers->path, &sources))
        return UNWRITABLE;
    return is_whole ? NULL : "a pass could not read its source a second time, to list its headers";
}

static bool asks_for_depfile(const struct command *command)
{
    return command_with(command, OPT_WRITES_DEPFILE | OPT_ONLY_DEPENDENCIES) ||
           command_last(command, ARG_DEPFILE);
}

static void report(struct diags *diags, const char *path, const char *why)
{
    diag_error(diags, "depfile-incomplete", "%s may lack some files: %s", path, why)->severity =
        why == UNWRITABLE ? SEVERITY_ERROR : SEVERITY_WARNING;
}

void depfiles_complete(struct call *call, struct diags *diags)
{
    const struct command *command = call->command;
    const struct strs *files = &call->dependencies;
    if (!command->cxx_sources || !asks_for_depfile(command) ||
        (call->ran_as_graph && !command_last(command, ARG_HOST_COMPILER)))
        return;
    if (!call->settings->of[SET_DEPFILE].on) {
        if (files->count && command_depfile(command))
            depfile_add(command_depfile(command), files, command_has(command, "-MP"));
        return;
    }
    struct plan *plan = call_plan(call);
    rewrite_guessed_files(plan);
    struct all_writers all = find_writers(plan, command);
    VEC_EACH (const struct writers, writers, &all) {
        const char *fault = call->ran_as_graph ? NULL : complete(call, writers, files);
        if (!fault && plan->host_compiler &&
            (!call->ran_as_graph ||
             command_find(command, STRS("-fsycl-host-compiler-options=*-M*",
                                        "-fsycl-host-compiler-options=*@*"))))
            fault = "the host compiler's own headers are listed only under the job graph, and if "
                    "its options ask for no depfile";
        if (fault)
            report(diags, writers->path, fault);
    }
    /* Without a plan, the command still tells where the usual depfile is. */
    const char *named = all.count ? NULL : command_depfile(command);
    if (named && files->count)
        depfile_add(named, files, command_has(command, "-MP"));
    if (named && !plan->steps.count && fs_is_file(named))
        report(diags, named, refusal_text(plan->refusal));
}
