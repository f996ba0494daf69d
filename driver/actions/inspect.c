/* --inspect: what is in a binary, and what it runs on. */
#include "actions/actions.h"

#include "base/json.h"
#include "config/profile.h"
#include "kernels/names.h"
#include "kernels/places.h"
#include "objects/contents.h"
#include "objects/libraries.h"
#include "resolve/request.h"
#include "verify/coverage.h"

#include <stdio.h>

static const char *devices_text(const struct contents *file, const struct target_contents *target)
{
    struct strs devices = strs_from(&target->devices.list, 0);
    if (family_has_devices(target->family) && target->lacks_devices)
        vec_push(&devices, file->needs_link ? "those named at the link" : "devices not recorded");
    unsigned level = 0;
    VEC_EACH (const struct bundle, image, &target->bundles)
        level = image->kernels.count && image->level > level ? image->level : level;
    if (level)
        STR_EACH (option, &target->family->image_levels.keys)
            if (strtoul(target->family->image_levels.values.items[option_at], NULL, 10) == level)
                vec_push(&devices, option);
    return strs_join(&devices, ", ");
}

static const char *runs_on_text(const struct contents *file, const struct target_contents *target)
{
    const char *devices = devices_text(file, target);
    struct buf text = {0};
    buf_text(&text, target->family ? target->family->title : target->name);
    if (*devices)
        buf_format(&text, ": %s", devices);
    if (target->has_ptx)
        buf_text(&text, "; newer ones compile its PTX when the program starts");
    if (target->kernels.list.count < file->kernels.list.count)
        buf_format(&text, " (only %zu of the %zu kernels)", target->kernels.list.count,
                   file->kernels.list.count);
    return buf_string(&text);
}

static struct strs runs_on(const struct contents *file)
{
    struct strs lines = {0};
    VEC_EACH (const struct target_contents, target, &file->targets)
        if (target->kernels.list.count)
            vec_push(&lines, runs_on_text(file, target));
    return lines;
}

static const char *counted(size_t count, const char *noun)
{
    return count ? str_format("%zu %s%s", count, noun, count == 1 ? "" : "s")
                 : str_format("no %ss", noun);
}

static void print_list(const char *title, const struct strs *lines)
{
    if (lines->count)
        printf("  %s:\n", title);
    STR_EACH (line, lines)
        printf("    %s\n", line);
}

static const char *member_text(const struct contents *member)
{
    struct strs labels = {0};
    VEC_EACH (const struct target_contents, target, &member->targets) {
        const char *devices = devices_text(member, target);
        if (target->kernels.list.count)
            vec_push(&labels,
                     *devices ? str_format("%s (%s)", target->name, devices) : target->name);
    }
    return str_format("%s: %s", member->name,
                      labels.count ? strs_join(&labels, ", ") : "no kernels");
}

/* IDENTITIES are some of FILE's, whose other kernels they must be told from. */
static struct strs names_in(const struct contents *file, const struct strs *identities)
{
    struct strs all = contents_lost(file), chosen = {0};
    struct map is_lost = {0}, by_identity = {0};
    STR_EACH (identity, &all)
        map_add(&is_lost, identity);
    STR_EACH (identity, &file->kernels.list)
        if (!map_get(&is_lost, identity))
            vec_push(&all, identity);
    struct strs names = kernel_names(&all);
    STR_EACH (identity, &all)
        map_put(&by_identity, identity, names.items[identity_at]);
    STR_EACH (identity, identities)
        vec_push(&chosen, (const char *)map_get(&by_identity, identity));
    return chosen;
}

static void print_file(const struct contents *file)
{
    printf("%s: %s%s%s\n", file->name, file->kind,
           file->new_driver ? " for --offload-new-driver" : "",
           file->targets.count ? "" : " with no SYCL device code");
    struct strs targets = {0}, members = {0}, places = runs_on(file), lost = contents_lost(file);
    VEC_EACH (const struct target_contents, target, &file->targets)
        vec_push(&targets, str_trim(str_format("%-14s %-10s %-10s %-12s %s", target->name,
                                               counted(target->bundles.count, "image"),
                                               str_bytes(target->size),
                                               counted(target->kernels.list.count, "kernel"),
                                               devices_text(file, target))));
    VEC_EACH (const struct contents, member, &file->members)
        vec_push(&members, member_text(member));
    print_list("targets", &targets);
    print_list("members", &members);
    struct strs kernels = names_in(file, &file->kernels.list);
    lost = names_in(file, &lost);
    print_list("kernels", &kernels);
    print_list("kernels that the link left with no image, and that fail when launched", &lost);
    if (file->unlisted)
        printf("  unchecked: %s\n", file->unlisted);
    print_list("needs", &file->libraries.list);
    print_list(file->needs_link ? "can be linked for" : "runs on", &places);
}

static void add_target(json *targets, const struct target_contents *target)
{
    json *entry = json_add_object(targets, NULL);
    json_add_text(entry, "target", target->name);
    json_add_texts(entry, "devices", &target->devices.list);
    json_add_bool(entry, "ptx", target->has_ptx);
    json_add_number(entry, "images", target->bundles.count);
    json_add_number(entry, "size", target->size);
    json *sizes = json_add_array(entry, "image_sizes");
    VEC_EACH (const struct bundle, bundle, &target->bundles)
        json_add_number(sizes, NULL, bundle->size);
    json_add_texts(entry, "kernels", &target->kernels.list);
    json *symbols = json_add_array(entry, "symbols");
    VEC_EACH (const struct bundle, bundle, &target->bundles)
        STR_EACH (symbol, &bundle->kernels)
            json_add_text(symbols, NULL, symbol);
}

static json *add_file(json *files, const struct contents *file)
{
    json *entry = json_add_object(files, NULL);
    struct strs places = runs_on(file), lost = contents_lost(file);
    json_add_text(entry, "file", file->name);
    json_add_text(entry, "kind", file->kind);
    json_add_bool(entry, "new_driver", file->new_driver);
    json *targets = json_add_array(entry, "targets");
    VEC_EACH (const struct target_contents, target, &file->targets)
        add_target(targets, target);
    json_add_texts(entry, "lost_kernels", &lost);
    json_add_text(entry, "unchecked", file->unlisted);
    json_add_texts(entry, "libraries", &file->libraries.list);
    json_add_texts(entry, "runs_on", &places);
    json *members = json_add_array(entry, "members");
    VEC_EACH (const struct contents, member, &file->members)
        add_file(members, member);
    return entry;
}

static struct targets required_targets(const struct action_call *call)
{
    struct settings settings = *call->settings;
    settings.of[SET_PROFILE] = (struct setting){.text = call->require, .origin = "--require"};
    const struct profile *profile = profile_resolve(&settings, call->diags);
    struct targets targets =
        profile->detect ? detect_targets(&settings, profile->detect) : (struct targets){0};
    VEC_EACH (struct target, target, &profile->targets)
        targets_merge(&targets, target);
    if (!targets.count)
        vec_push(&targets, target_new(family_default(), "--require"));
    return targets;
}

/* Reports what FILE lacks of TARGETS, also in the array LIST if that is not NULL. */
static void check_required(const struct contents *file, const struct targets *targets, json *list,
                           struct diags *diags)
{
    if (file->unlisted)
        diag_error(diags, "kernels-unchecked", "the kernels of %s are unchecked: %s", file->name,
                   file->unlisted);
    for (enum cover cover = NOT_COVERED; cover < COVERED; cover++) {
        struct gaps gaps = coverage_gaps(&file->index, targets, cover);
        VEC_EACH (const struct gap, gap, &gaps) {
            struct diag *diag =
                cover == NOT_COVERED
                    ? diag_error(diags, "kernel-lacks-target", "kernels in %s have no image for %s",
                                 file->name, gap->label)
                    : diag_error(diags, "kernels-unchecked",
                                 "kernels in %s are unchecked for %s: the image or sycl-cc's table "
                                 "does not name the device",
                                 file->name, gap->label);
            diag_detail(diag, "kernels", "%s", kernels_summary(&gap->kernels));
            if (!list)
                continue;
            json *item = json_add_object(list, NULL);
            json_add_text(item, "file", file->name);
            json_add_text(item, "target", gap->label);
            json_add_bool(item, "certain", cover == NOT_COVERED);
            json *names = json_add_array(item, "kernels");
            VEC_EACH (const struct kernel, kernel, &gap->kernels)
                json_add_text(names, NULL, kernel->identity);
        }
    }
    VEC_EACH (const struct target_contents, target, &file->targets)
        VEC_EACH (const struct bundle, image, &target->bundles)
            if (image->broken)
                diag_error(diags, "image-cut-short", "an image for %s in %s is cut short",
                           target->name, file->name);
}

static void check_with_libraries(const struct contents *file, const struct libraries *libraries,
                                 const struct targets *targets, json *entry, struct diags *diags)
{
    json *gaps = entry ? json_add_array(entry, "gaps") : NULL;
    size_t kernels = file->index.count;
    check_required(file, targets, gaps, diags);
    VEC_EACH (struct contents, library, libraries) {
        /* The runtime has kernels of its own, which no profile builds. */
        if (!library->index.count || str_after(path_base(library->name), "libsycl"))
            continue;
        kernels += library->index.count;
        libraries_add_images(library, (struct strs){0});
        check_required(library, targets, gaps, diags);
    }
    if (!kernels && !file->unlisted)
        diag_error(diags, "no-kernels", "%s has no kernel, and nor has a library that it needs",
                   file->name);
}

int action_inspect(struct action_call *call)
{
    struct targets targets = call->require ? required_targets(call) : (struct targets){0};
    if (diags_failed(call->diags))
        return EXIT_MISUSE;
    json *root = call->json ? json_add_object(NULL, NULL) : NULL;
    json *files = root ? json_add_array(root, "files") : NULL;
    STR_EACH (path, &call->operands) {
        struct contents *file = contents_read(path, call->diags);
        if (!file)
            continue;
        struct libraries libraries = call->require || contents_lost(file).count
                                         ? libraries_add_images(file, (struct strs){0})
                                         : (struct libraries){0};
        places_forget();
        places_recall(&file->code_hashes, path, call->settings);
        json *entry = files ? add_file(files, file) : NULL;
        if (!files)
            print_file(file);
        if (call->require)
            check_with_libraries(file, &libraries, &targets, entry, call->diags);
    }
    if (root)
        json_print(root);
    return diags_failed(call->diags) ? EXIT_PROBLEM : EXIT_FINE;
}
