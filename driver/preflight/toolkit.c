/* What a compile for NVIDIA or AMD reads: the vendor's device libraries and the compiler's
 * libspirv. */
#include "preflight/check.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/template.h"
#include "toolchain/probe.h"
#include "toolchain/sample.h"
#include "toolchain/search.h"

#include <stdlib.h>

/* The folder at or below ROOT that holds the toolkit's marker, or NULL. */
static const char *toolkit_at(const struct toolkit *toolkit, const char *root)
{
    struct strs below = toolkit->under;
    STR_EACH (name, &below) {
        struct strs dirs = str_equal(name, ".") ? STRS(root) : fs_glob(root, name);
        STR_EACH (dir, &dirs)
            if (fs_glob(dir, toolkit->marker).count)
                return dir;
    }
    return NULL;
}

static const char *search_toolkit(const struct toolkit *toolkit)
{
    struct strs variables = toolkit->variables, roots = {0}, path = path_list("PATH");
    const char *found = NULL, *name = toolkit->beside_program;
    STR_EACH (variable, &variables) {
        struct strs named = path_list(variable);
        STR_EACH (root, &named)
            if ((found = toolkit_at(toolkit, root)))
                return found;
    }
    const char *program = name ? search_program(&path, name) : NULL;
    if (program)
        vec_push(&roots, path_dir(path_dir(path_real(program))));
    strs_append(&roots, search_folders(toolkit->folders, &(struct map){0}));
    STR_EACH (root, &roots)
        if ((found = toolkit_at(toolkit, root)))
            break;
    return found;
}

/* The compiler may know places that we do not, so it has the last word on what is missing. OPTION
 * names a toolkit, and may be NULL. */
static struct sample compiler_plan(const struct request *request, const struct target *target,
                                   const char *option, const char *watch)
{
    struct strs args = sample_args(target->family, STRS(strs_at(&target->devices, 0)));
    strs_append(&args, STRS(option));
    return sample_plan(request->compiler, args, watch, request->settings);
}

static void locate(struct request *request, struct target *target, const struct toolkit *toolkit,
                   struct diags *diags)
{
    struct strs options = toolkit->options;
    const struct setting *setting = settings_find(request->settings, toolkit->setting);
    const char *named = NULL, *named_by = NULL;
    STR_EACH (option, &options)
        if (!named && (named = command_joined(request->command, option)))
            named_by = str_until(option, "=");
    bool in_command = named;
    if (!named && (named = setting->text))
        named_by = setting->origin;
    target->toolkit = named ? toolkit_at(toolkit, named) : search_toolkit(toolkit);
    if (!target->toolkit && (!named || in_command)) {
        const char *option =
            in_command ? str_format("%s=%s", named_by, path_absolute(named)) : NULL;
        const char *planned =
            regex_first(toolkit->in_plan, compiler_plan(request, target, option, NULL).text);
        target->toolkit = planned ? toolkit_at(toolkit, planned) : NULL;
    }
    if (target->toolkit && !in_command)
        strs_add(&request->added, str_format("%s%s", strs_at(&options, 0), target->toolkit));
    if (target->toolkit)
        return;
    struct diag *diag =
        target_error(diags, target, toolkit->missing,
                     str_format("needs %s, which could not be found", toolkit->name));
    struct strs places = toolkit->variables;
    strs_append(&places, template_fill_all(toolkit->folders, &(struct map){0}));
    diag_detail(diag, "looked in", "%s",
                named ? str_format("%s (%s)", named, named_by) : strs_join(&places, ", "));
    diag_detail(diag, "looked for", "%s", toolkit->marker);
}

static bool has_file(const struct target *target, const char *pattern, const char *key,
                     const char *value)
{
    struct map values = {0};
    map_put(&values, key, value);
    const char *name = template_fill(pattern, &values);
    return !name || fs_exists(path_join(target->toolkit, name));
}

static void check_device_files(const struct target *target, const struct device_file *rule,
                               struct diags *diags)
{
    STR_EACH (device, &target->devices) {
        const char *number = regex_first(rule->pattern, device);
        if (!number || has_file(target, rule->name, "number", number))
            continue;
        struct diag *diag =
            target_error(diags, target, rule->code,
                         str_format("names %s, for which there is no device library", device));
        diag_detail(diag, "looked in", "%s", target->toolkit);
        map_put(&diag->values, "device", device);
        diag->unknown_device = true;
    }
}

static void fit_code_object(struct request *request, const struct target *target,
                            const struct code_object *rule)
{
    const char *option = rule->option;
    if (command_joined(request->command, option))
        return;
    const char *toolkit = path_absolute(target->toolkit);
    struct sample sample = compiler_plan(
        request, target, str_format("%s%s", target->family->toolkit->options.items[0], toolkit),
        toolkit);
    const char *wanted = sample_has_device_pass(&sample)
                             ? regex_first(rule->lacking, sample.text)
                             : table_by_version(&rule->versions, request->compiler->version);
    if (!wanted)
        return;
    long newest = strtol(wanted, NULL, 10), oldest = (long)rule->oldest;
    for (long version = newest; version >= oldest; version--) {
        if (!has_file(target, rule->file, "version", str_format("%ld", version)))
            continue;
        const char *cure = str_format("%s%ld", option, version);
        const char *fault = str_format(
            "the libraries in %s are too old for code object version %ld", target->toolkit, newest);
        if (version != newest &&
            repair_or_report(request, rule->code, fault, str_format("adding %s", cure)) == REPAIRED)
            strs_add(&request->added, cure);
        return;
    }
}

/* For other compilers the layout is not certain, and their own quick error is explained instead. */
static void check_libspirv(const struct request *request, const struct target *target,
                           struct diags *diags)
{
    const char *root = request->compiler->root;
    const struct strs *patterns = &target->family->libspirv;
    if (!patterns->count || !request->compiler->tried ||
        command_find(request->command, STRS("-fsycl-libspirv-path=*", "-fno-sycl-libspirv")))
        return;
    STR_EACH (pattern, patterns)
        if (fs_glob(root, pattern).count)
            return;
    diag_detail(target_error(diags, target, "libspirv-missing",
                             "needs libspirv, which this compiler was shipped without"),
                "looked in", "%s", path_dir(path_join(root, patterns->items[0])));
}

void check_toolkit(struct request *request, struct target *target, struct diags *diags)
{
    const struct toolkit *toolkit = target->family->toolkit;
    check_libspirv(request, target, diags);
    if (!toolkit)
        return;
    bool unused = command_find(request->command, toolkit->skipped_by);
    locate(request, target, toolkit, unused ? &(struct diags){0} : diags);
    if (!target->toolkit || unused)
        return;
    if (toolkit->device_file)
        check_device_files(target, toolkit->device_file, diags);
    if (toolkit->code_object)
        fit_code_object(request, target, toolkit->code_object);
}
