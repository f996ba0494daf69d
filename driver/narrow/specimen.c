#include "narrow/specimen.h"

#include "base/cleanup.h"
#include "base/container.h"
#include "base/option.h"
#include "base/regex.h"
#include "cache/action.h"
#include "config/family.h"
#include "config/plan_tools.h"
#include "explain/keep.h"
#include "explain/plain.h"
#include "kernels/names.h"
#include "objects/bitcode.h"
#include "objects/image.h"
#include "objects/spirv.h"
#include "run/runners.h"

struct specimen *specimen_load(const char *folder, const struct settings *settings)
{
    struct container kept = container_load(path_join(folder, KEPT_ACTION));
    struct strs words = container_texts(&kept, 1);
    struct action *action = action_parse(&words);
    struct specimen *specimen = NEW(struct specimen);
    *specimen = (struct specimen){action ? tool_named(action->tool_name) : NULL, settings,
                                  .folder = path_absolute(folder)};
    if (!specimen->tool ||
        !(specimen->argv = action_bind(action, container_text(&kept, 0), specimen->folder)).count)
        return NULL;
    VEC_EACH (const struct action_file, file, &action->files) {
        const char *path = action->bindings.files.items[file_at];
        struct view image;
        if (file->role != FILE_INPUT || !view_open(&image, path))
            continue;
        /* A compiler's libraries come before its input. */
        struct strs symbols = image_kernels(image);
        if (symbols.count) {
            specimen->input = path;
            specimen->symbols = symbols;
        }
        view_close(&image);
    }
    return specimen;
}

/* NULL if the time has run out. */
static const struct job *run_in_time(const struct specimen *specimen, struct strs argv)
{
    struct step *step = step_aside(argv, ROLE_HELPER);
    double left = specimen->deadline - clock_seconds();
    if (specimen->deadline > 0 && left <= 0)
        return NULL;
    step->timeout_ms = specimen->deadline > 0 ? (unsigned)(left * 1000) + 1 : 0;
    const struct job *job = run_alone(step, specimen->settings);
    return job->entry.outcome.timed_out ? NULL : job;
}

static struct variant with_input(struct variant base, const char *input)
{
    struct variant variant = {{0}, input};
    STR_EACH (word, &base.argv)
        vec_push(&variant.argv, str_replace(word, base.input, input));
    return variant;
}

static struct variant with_content(struct variant base, struct buf content)
{
    const char *path = temp_path(path_base(base.input));
    return content.size && path && fs_write(path, content.data, content.size)
               ? with_input(base, path)
               : (struct variant){0};
}

/* The tools that read bitcode lie beside those that split and join it. */
static bool run_beside(const struct specimen *specimen, struct strs argv)
{
    argv.items[0] = path_join(path_dir(specimen->argv.items[0]), argv.items[0]);
    const struct job *job = fs_is_program(argv.items[0]) ? run_in_time(specimen, argv) : NULL;
    return job && outcome_ok(job->entry.outcome);
}

static void split_bitcode(struct specimen *specimen)
{
    const char *folder = temp_path("kernels");
    if (!folder || !fs_make_dirs(folder, 0700) ||
        !run_beside(specimen, STRS("sycl-post-link", "-split=kernel", "-symbols", "-o",
                                   path_join(folder, "all.table"), specimen->input)))
        return;
    struct strs modules = fs_glob(folder, "*.bc");
    STR_EACH (module, &modules) {
        struct view image;
        view_open(&image, module);
        struct strs symbols = image_kernels(image);
        view_close(&image);
        STR_EACH (symbol, &symbols) {
            vec_push(&specimen->modules.keys, symbol);
            vec_push(&specimen->modules.values, module);
        }
    }
}

static struct variant bitcode_with_only(struct specimen *specimen, const struct map *symbols)
{
    const char *joined = temp_path(path_base(specimen->input));
    struct strs argv = STRS("llvm-link", "-o", joined);
    size_t usual = argv.count;
    if (!specimen->modules.keys.count)
        split_bitcode(specimen);
    STR_EACH (symbol, &specimen->modules.keys)
        if (map_get(symbols, symbol))
            strs_add(&argv, specimen->modules.values.items[symbol_at]);
    return joined && argv.count > usual && run_beside(specimen, argv)
               ? with_input((struct variant){specimen->argv, specimen->input}, joined)
               : (struct variant){0};
}

struct variant variant_with_only(struct specimen *specimen, const struct strs *identities)
{
    struct map is_wanted = {0}, symbols = {0};
    struct strs listed = {0};
    struct variant variant = {strs_from(&specimen->argv, 0), specimen->input};
    struct view image;
    STR_EACH (identity, identities)
        map_add(&is_wanted, identity);
    STR_EACH (symbol, &specimen->symbols)
        if (map_get(&is_wanted, kernel_identity(symbol)) && map_add(&symbols, symbol))
            vec_push(&listed, symbol);
    view_open(&image, specimen->input);
    if (specimen->tool->entry_option)
        strs_append(&variant.argv, STRS(specimen->tool->entry_option, strs_join(&listed, ",")));
    else if (view_starts(image, SPIRV_MAGIC))
        variant = with_content(variant, spirv_with_only(image, &symbols));
    else
        variant = bitcode_is(image) ? bitcode_with_only(specimen, &symbols) : (struct variant){0};
    view_close(&image);
    return variant;
}

/* Returns whether a word had the pattern. */
static bool take_out(struct strs *argv, const char *pattern)
{
    struct strs kept = {0};
    bool had = false;
    STR_EACH (word, argv) {
        struct map parts = {0};
        bool found =
            regex_test(str_format("\\A(?<before>.*?)(?:%s)(?<after>.*)", pattern), word, &parts);
        const char *before = map_get(&parts, "before"), *after = map_get(&parts, "after"),
                   *rest =
                       found ? str_format("%s%s", before ? before : "", after ? after : "") : word;
        had |= found;
        /* An empty value stays, and an option goes. */
        if (*rest || (word_at && str_ends(argv->items[word_at - 1], "options")))
            vec_push(&kept, rest);
    }
    *argv = kept;
    return had;
}

/* Returns whether the command lacked that value. */
static bool put_in(struct strs *argv, const struct experiment *experiment)
{
    if (strstr(strs_join(argv, " "), experiment->value))
        return false;
    STR_EACH (word, argv) {
        if (str_equal(word, experiment->option) && word_at + 1 < argv->count) {
            argv->items[word_at + 1] =
                str_format("%s %s", argv->items[word_at + 1], experiment->value);
            return true;
        }
    }
    strs_append(argv, experiment->option ? STRS(experiment->option, experiment->value)
                                         : STRS(experiment->value));
    return true;
}

struct variant variant_changed(struct variant base, const struct experiment *experiment)
{
    struct variant variant = {strs_from(&base.argv, 0), base.input};
    bool applies = experiment->without && take_out(&variant.argv, experiment->without);
    if (experiment->value)
        applies = put_in(&variant.argv, experiment);
    struct view image;
    if (experiment->strips_debug && base.input && view_open(&image, base.input)) {
        struct buf stripped =
            view_starts(image, SPIRV_MAGIC) ? spirv_without_debug(image) : (struct buf){0};
        if (stripped.size && memmem(image.data, image.size, "ebug", strlen("ebug")) &&
            stripped.size < image.size) {
            variant = with_content(variant, stripped);
            applies = true;
        }
        view_close(&image);
    }
    return applies ? variant : (struct variant){0};
}

struct variant variant_for_device(const struct specimen *specimen, struct variant base,
                                  const char *device)
{
    struct variant variant = {strs_from(&base.argv, 0), base.input};
    for (size_t at = 0; at < variant.argv.count; at++) {
        const char *value = option_take(&variant.argv, &at, specimen->tool->device_option);
        const char *word = variant.argv.items[at];
        if (value) {
            variant.argv.items[at] =
                str_format("%.*s%s", (int)(strlen(word) - strlen(value)), word, device);
            return variant;
        }
    }
    return (struct variant){0};
}

const struct failed_step *variant_run(const struct specimen *specimen, struct variant variant)
{
    struct strs argv = {0};
    const char *outputs = temp_path("output");
    STR_EACH (word, &variant.argv)
        vec_push(&argv, str_replace(word, path_join(specimen->folder, "output"), outputs));
    const struct job *job = outputs ? run_in_time(specimen, argv) : NULL;
    if (!job)
        return NULL;
    struct buf output = {0};
    struct failed_step *result = NEW(struct failed_step);
    spool_read(&job->output, &output, &output);
    *result = (struct failed_step){.step = step_new(argv, specimen->tool, NULL),
                                   .outcome = job->entry.outcome,
                                   .output = plain_text(buf_string(&output)),
                                   .kernels = specimen->symbols};
    result->signature = failed_step_signature(result);
    return result;
}
