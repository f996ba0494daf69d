#include "verify/verdict.h"

#include "config/build_folder.h"
#include "kernels/names.h"
#include "kernels/places.h"
#include "objects/libraries.h"
#include "resolve/recorded.h"
#include "verify/functions.h"
#include "verify/loss.h"

#include <unistd.h>

enum cause { NO_TARGET, UNSEEN, IN_ARCHIVE, NEW_DRIVER, NO_SYCL_LINK, LEFT_OUT, CAUSE_COUNT };

struct inquiry {
    const struct request *request;
    const struct link_inputs *inputs;
    bool with_sycl;
    struct contents *file;
    struct targets linked;  /* the request's, or the compiler's default */
    struct map holders;     /* by a kernel's symbol, an input that has it */
    bool knows_own_kernels; /* the places of those in the command's own sources */
    struct diags *diags;
};

/* An object made with -flto or by the new driver leaves no table of its kernels in the file. */
static void learn_from_inputs(struct inquiry *inquiry)
{
    VEC_EACH (const struct link_object, object, &inquiry->inputs->objects) {
        bool unlisted =
            !object->code.has_kernel_table && object->certain && !inquiry->inputs->line.may_omit;
        VEC_EACH (const struct bundle, bundle, &object->code.bundles) {
            STR_EACH (symbol, &bundle->kernels) {
                const struct link_object *holder = map_get(&inquiry->holders, symbol);
                if (!holder || (object->certain && !holder->certain))
                    map_put(&inquiry->holders, symbol, object);
                if (unlisted)
                    contents_kernel(inquiry->file, symbol);
            }
        }
    }
}

static bool was_compiled_for(const struct kernel *kernel, const struct link_object *holder,
                             const struct target *target)
{
    VEC_EACH (const struct bundle, bundle, holder ? &holder->code.bundles : &kernel->compiled)
        if (!bundle->finished && target_takes(target, bundle))
            return true;
    return false;
}

/* The new driver takes from an archive only for the targets that an object on the line has too. */
static bool is_passed_over(const struct inquiry *inquiry, const struct link_object *holder)
{
    if (!holder || holder->certain || !command_uses_new_driver(inquiry->request->command))
        return false;
    VEC_EACH (const struct bundle, bundle, &holder->code.bundles) {
        bool is_linked = false;
        VEC_EACH (const struct target_contents, target, &inquiry->file->targets)
            is_linked |= target->family == bundle->family;
        if (!is_linked)
            return true;
    }
    return false;
}

/* Why KERNEL has no image for TARGET. */
static enum cause cause_of(const struct inquiry *inquiry, const struct kernel *kernel,
                           const struct target *target)
{
    const struct command *command = inquiry->request->command;
    const struct link_object *holder = map_get(&inquiry->holders, kernel->symbol);
    if (!inquiry->with_sycl)
        return holder ? NO_SYCL_LINK : UNSEEN;
    if (holder && holder->code.new_driver && !command_uses_new_driver(command))
        return NEW_DRIVER;
    bool from_source = !holder && command->cxx_sources && !inquiry->inputs->has_unread_files;
    if (!was_compiled_for(kernel, holder, target) && !(from_source && !kernel->compiled.count))
        return NO_TARGET;
    if (is_passed_over(inquiry, holder))
        return IN_ARCHIVE;
    /* sycl-post-link drops what a device cannot run, where the target names a device that it knows.
     */
    bool filtered = target->family && (target->family->filters_by_aspect ||
                                       (target->alias && target->family->list_option));
    return filtered && (from_source || (holder && holder->oversight == SEEN)) ? LEFT_OUT : UNSEEN;
}

static void report(const struct inquiry *inquiry, const struct loss *loss, enum cause cause,
                   const char *says, enum severity severity)
{
    static const char *const codes[CAUSE_COUNT] = {[NO_TARGET] = "lost-kernels",
                                                   [UNSEEN] = "lost-kernels-unseen",
                                                   [IN_ARCHIVE] = "new-driver-archive",
                                                   [NEW_DRIVER] = "new-driver-object",
                                                   [NO_SYCL_LINK] = "linked-without-sycl-driver",
                                                   [LEFT_OUT] = "kernel-left-out"};
    static const char *const reasons[CAUSE_COUNT] = {
        [NO_TARGET] = "",
        [UNSEEN] = ": the compiler did not look there for device code",
        [IN_ARCHIVE] = ": the new offload driver passed over their archive",
        [NEW_DRIVER] = ": they were compiled with --offload-new-driver, and the link is without it",
        [NO_SYCL_LINK] = ": the link is without -fsycl",
        [LEFT_OUT] = ": the compiler leaves out what the device cannot run"};
    struct diag *diag = loss_report(loss, codes[cause], str_format("%s%s", says, reasons[cause]),
                                    &inquiry->linked, inquiry->diags);
    if (diag)
        diag->severity = severity;
}

static void report_imageless(const struct inquiry *inquiry)
{
    struct loss fatal[CAUSE_COUNT] = {0}, others[CAUSE_COUNT] = {0};
    bool is_program = !command_with(inquiry->request->command, OPT_SHARED) &&
                      str_equal(inquiry->file->kind, "program");
    VEC_EACH (struct kernel, kernel, &inquiry->file->index) {
        if (kernel->images.count)
            continue;
        struct link_object *holder = map_get(&inquiry->holders, kernel->symbol);
        enum cause cause = inquiry->with_sycl ? NO_TARGET : cause_of(inquiry, kernel, NULL);
        VEC_EACH (const struct target, target, &inquiry->linked) {
            enum cause own = cause_of(inquiry, kernel, target);
            cause = own > cause ? own : cause;
        }
        /* A name that nothing else shows to be a kernel's may be a mere string. Of this command's
         * own sources, only the graph has a list. */
        bool may_be_unlisted = inquiry->request->command->cxx_sources && cause == LEFT_OUT &&
                               (!inquiry->knows_own_kernels || place_of_kernel(kernel->identity));
        if (!holder && !kernel->compiled.count && !may_be_unlisted)
            continue;
        bool is_fatal = cause != LEFT_OUT && (kernel->named || (!is_program && holder));
        loss_add(is_fatal ? &fatal[cause] : &others[cause], kernel, holder);
    }
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        const char *says = str_format("have no image in %s", inquiry->file->name);
        report(inquiry, &fatal[cause], cause, says, SEVERITY_ERROR);
        report(inquiry, &others[cause], cause, says, SEVERITY_WARNING);
    }
}

enum gap_kind { GAP_LEFT_OUT, GAP_IN_ARCHIVE, GAP_FOREIGN, GAP_OWN, GAP_KINDS };

/* The user can compile an object of this build again, and meant it to have the profile's targets.
 */
static enum gap_kind kind_of_gap(const struct inquiry *inquiry, const struct kernel *kernel,
                                 const struct link_object *holder, const struct target *target)
{
    if (cause_of(inquiry, kernel, target) == LEFT_OUT)
        return GAP_LEFT_OUT;
    if (is_passed_over(inquiry, holder))
        return GAP_IN_ARCHIVE;
    bool is_own = holder && (!holder->archive || build_folder_holds(holder->archive));
    return is_own && inquiry->request->chosen && !inquiry->request->own_targets &&
                   !target->optional && !was_compiled_for(kernel, holder, target)
               ? GAP_OWN
               : GAP_FOREIGN;
}

static void report_partial(const struct inquiry *inquiry, const struct gaps *gaps)
{
    struct loss losses[GAP_KINDS] = {0};
    struct strs labels[GAP_KINDS] = {0};
    VEC_EACH (const struct gap, gap, gaps) {
        VEC_EACH (struct kernel, kernel, &gap->kernels) {
            struct link_object *holder = map_get(&inquiry->holders, kernel->symbol);
            if (!kernel->images.count ||
                (holder && recorded_leaves_out(holder->code.recorded, gap->target) &&
                 !is_passed_over(inquiry, holder)))
                continue;
            enum gap_kind kind = kind_of_gap(inquiry, kernel, holder, gap->target);
            loss_add(&losses[kind], kernel, holder);
            strs_add(&labels[kind], gap->label);
        }
    }
    for (enum gap_kind kind = 0; kind < GAP_KINDS; kind++) {
        const char *says = str_format("have no image for %s", strs_join(&labels[kind], ", "));
        if (kind == GAP_LEFT_OUT) {
            report(inquiry, &losses[kind], LEFT_OUT, says, SEVERITY_WARNING);
        } else if (kind == GAP_IN_ARCHIVE) {
            report(inquiry, &losses[kind], IN_ARCHIVE, says, SEVERITY_ERROR);
        } else {
            struct diag *diag = loss_report(&losses[kind], "kernel-lacks-target", says,
                                            &inquiry->request->wanted, inquiry->diags);
            if (diag && kind == GAP_FOREIGN)
                diag->severity = SEVERITY_WARNING;
        }
    }
}

static void report_broken(const struct inquiry *inquiry)
{
    VEC_EACH (const struct target_contents, target, &inquiry->file->targets) {
        VEC_EACH (const struct bundle, image, &target->bundles) {
            if (!image->broken)
                continue;
            struct diag *diag =
                diag_error(inquiry->diags, "image-cut-short", "an image for %s in %s is cut short",
                           target->name, inquiry->file->name);
            diag_detail(diag, "kernel", "%s", kernel_title(image->kernels.items[0]));
            return;
        }
    }
}

/* The linker found each needed library in one of these. */
static struct strs library_folders(const struct link_line *line)
{
    struct strs folders = {0};
    VEC_EACH (const struct link_file, file, &line->files)
        if (strstr(path_base(file->path), ".so"))
            strs_add(&folders, path_dir(file->path));
    strs_append(&folders, line->folders);
    return folders;
}

void verdict_on_link(const struct request *request, const struct link_inputs *inputs,
                     bool with_sycl, bool knows_own_kernels, struct diags *diags)
{
    const char *folder = command_value(request->command, ARG_WORKING_FOLDER),
               *output = command_output(request->command);
    if (request->command->mode != MODE_LINK || !request->settings->of[SET_CHECK].on)
        return;
    output = folder ? path_join(folder, output) : output;
    struct inquiry inquiry = {request,
                              inputs,
                              with_sycl,
                              contents_read(output, &(struct diags){0}),
                              .knows_own_kernels = knows_own_kernels,
                              .diags = diags};
    const char *unlisted = inquiry.file ? inquiry.file->unlisted
                           : inputs->objects.count && fs_is_file(output)
                               ? "it is not an ELF file with sections"
                               : NULL;
    if (unlisted && (inputs->objects.count || request->command->cxx_sources))
        diag_error(diags, "kernels-unchecked", "the kernels of %s are unchecked: %s", output,
                   unlisted)
            ->severity = SEVERITY_NOTE;
    if (unlisted || !inquiry.file || str_equal(inquiry.file->kind, "object"))
        return;

    vec_append(&inquiry.linked, &request->targets);
    if (with_sycl && !inquiry.linked.count)
        vec_push(&inquiry.linked, target_new(family_default(), "the compiler's default"));
    learn_from_inputs(&inquiry);
    struct gaps gaps = coverage_gaps(&inquiry.file->index, &request->wanted, NOT_COVERED);
    if (gaps.count || contents_lost(inquiry.file).count) {
        libraries_add_images(inquiry.file, library_folders(&inputs->line));
        gaps = coverage_gaps(&inquiry.file->index, &request->wanted, NOT_COVERED);
    }
    report_broken(&inquiry);
    report_imageless(&inquiry);
    report_partial(&inquiry, &gaps);
    functions_check(request, inputs, inquiry.file, diags);
    if (diags_failed(diags))
        unlink(output);
}
