/* Plan text in, steps out: each tests/plans/VERSION/CASE.plan must give its .steps file. With
 * UPDATE_GOLDEN set, the files are written instead. Run it from the top of the repository. */
#include "base/cleanup.h"
#include "base/fs.h"
#include "base/regex.h"
#include "parse/command.h"
#include "plan/plan.h"

#include <setjmp.h>
#include <unistd.h>

#include <cmocka.h>

enum { RECORDED_PLANS = 31 };

/* Stands for the compiler's folder, and holds the files whose place -### only guesses at. */
static const char *make_compiler_root(const char *text)
{
    const char *root = temp_path("oneapi");
    struct strs libraries = regex_all("/(remangled-[^/\"]+\\.bc)\"", text, strlen(text));
    struct strs folders = regex_all("\"/oneapi/([^\"]+?)/\\.\\./", text, strlen(text));
    vec_push(&folders, "lib/clc");
    STR_EACH (folder, &folders)
        assert_true(fs_make_dirs(path_join(root, folder), 0700));
    STR_EACH (library, &libraries)
        assert_true(fs_write(str_format("%s/lib/clc/%s", root, library), "", 0));
    return root;
}

static void describe_files(struct buf *out, const char *label, const struct places *places)
{
    struct strs names = {0};
    VEC_EACH (const struct place, place, places)
        strs_add(&names, path_base(place->file->path));
    if (names.count)
        buf_format(out, "    %s %s\n", label, strs_join(&names, " "));
}

/* The words of the step that the driver's plan did not have, and then those that are gone. */
static void describe_rewrites(struct buf *out, const struct step *step, const struct strs *before)
{
    STR_EACH (word, &step->argv)
        if (!strs_has(before, word))
            buf_format(out, "    + %s\n", word);
    STR_EACH (word, before)
        if (!strs_has(&step->argv, word))
            buf_format(out, "    - %s\n", word);
    if (step->module_name)
        buf_format(out, "    as %s\n", step->module_name);
    VEC_EACH (const struct place, input, &step->inputs)
        if (input->file->from_driver)
            buf_format(out, "    needs the driver's %s\n", path_base(input->file->path));
}

static void describe_step(struct buf *out, const struct step *step)
{
    struct strs earlier = {0};
    VEC_EACH (const struct step, other, &step->earlier)
        strs_add(&earlier, str_format("%02zu", other->index));
    strs_sort(&earlier);
    buf_format(out, "%02zu %s %s", step->index, step_kind_name(step->kind), step->tool->name);
    const char *const facts[][2] = {{"for", step->triple},
                                    {"device", step->device},
                                    {"of", step->source},
                                    {"into", step->depfile ? step->depfile->path : NULL},
                                    {"after", earlier.count ? strs_join(&earlier, " ") : NULL}};
    for (size_t i = 0; i < COUNT(facts); i++)
        if (facts[i][1])
            buf_format(out, " %s %s", facts[i][0], facts[i][1]);
    buf_char(out, '\n');
    describe_files(out, "reads", &step->inputs);
    describe_files(out, "writes", &step->outputs);
}

/* The first line of a recording holds the command's arguments. */
static const char *steps_of(const char *recording)
{
    struct strs arguments = strs_split(str_until(recording, "\n"), "\t");
    const struct command *command = command_parse(arguments);
    struct plan plan = {.temp_prefix = "/temp/",
                        .sources = command_sources(command),
                        .host_compiler = command_value(command, ARG_HOST_COMPILER),
                        .folder = "/build",
                        .arguments = arguments,
                        .output = command_value(command, ARG_OUTPUT),
                        .has_script = command_has(command, "-flink-huge-device-code"),
                        .whole_depfiles = true};
    const char *root = make_compiler_root(recording);
    plan_read(&plan, str_replace(strchr(recording, '\n') + 1, "/oneapi", root));
    struct strs *before = mem_alloc(plan.steps.count * sizeof *before);
    VEC_EACH (const struct step, step, &plan.steps)
        before[step_at] = strs_from(&step->argv, 0);
    plan_prepare(&plan);
    struct buf out = {0};
    if (plan.refusal.reason)
        buf_format(&out, "refused: %s\n", reason_name(plan.refusal.reason));
    VEC_EACH (const struct step, step, &plan.steps) {
        describe_step(&out, step);
        describe_rewrites(&out, step, &before[step_at]);
    }
    return str_replace(buf_string(&out), root, "/oneapi");
}

static void recorded_plans_give_their_steps(void **state)
{
    (void)state;
    struct strs plans = fs_glob(path_real("tests/plans"), "*/*.plan");
    assert_true(plans.count >= RECORDED_PLANS);
    /* Where no word of a plan can name a file by chance. */
    assert_int_equal(chdir(temp_dir()), 0);
    STR_EACH (path, &plans) {
        const char *golden = str_format("%.*ssteps", (int)(strlen(path) - strlen("plan")), path);
        const char *steps = steps_of(fs_text(path));
        if (env_get("UPDATE_GOLDEN"))
            assert_true(fs_write(golden, steps, strlen(steps)));
        if (!str_equal(fs_text(golden), steps))
            fail_msg("%s differs from:\n%s", golden, steps);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(recorded_plans_give_their_steps)};
    cleanup_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
