/* Who chooses the targets: the command, or the profile. */
#include "resolve/request.h"

#include "base/version.h"
#include "config/compilers.h"
#include "resolve/language.h"

static void check_requirements(const struct request *request)
{
    VEC_EACH (const struct yaml, range, &request->profile->requirements) {
        if (version_within(request->compiler->version, range->text))
            continue;
        struct diag *diag = diag_error(request->diags, "profile-needs-compiler",
                                       "the profile needs compiler %s, and %s is %s", range->text,
                                       request->compiler->path, request->compiler->version);
        diag_detail(diag, "required at", "%s", yaml_where(range));
    }
}

static struct targets profile_targets(const struct request *request)
{
    const char *detect = request->profile->detect;
    struct targets targets = {0};
    vec_append(&targets, &request->profile->targets);
    struct targets found = detect ? detect_targets(request->settings, detect) : (struct targets){0};
    if (detect && !found.count) {
        vec_push(&found, target_new(family_default(), detect));
        if (command_links(request->command))
            diag_error(request->diags, "native-no-gpu",
                       "this machine has no GPU, so %s builds for %s (JIT)", detect,
                       family_default()->name)
                ->severity = SEVERITY_NOTE;
    }
    VEC_EACH (struct target, target, &found)
        targets_merge(&targets, target);
    return targets;
}

static void supply_missing_devices(struct request *request, const struct targets *offered)
{
    VEC_EACH (struct target, target, &request->targets) {
        VEC_EACH (const struct target, offer, offered) {
            if (offer->family != target->family || target->devices.count || !offer->devices.count)
                continue;
            target->devices = offer->devices;
            target->add_devices = true;
            target->origin = str_format("%s, with devices from %s", target->origin, offer->origin);
        }
    }
}

/* The profile's flags join the command, so that checks see them. They go first, where the
 * command's own options beat them; but libraries must follow the objects that need them. */
static void add_profile_flags(struct request *request, bool with_sycl)
{
    struct command *command = request->command;
    struct strs words = {0};
    struct args args = {0};
    if (command->cxx_sources)
        strs_append(&words, request->profile->compile_flags);
    if (command_links(command))
        strs_append(&words, request->profile->link_flags);
    const struct command *flags = command_parse(words);
    VEC_EACH (struct arg, arg, &flags->args) {
        arg->from_profile = true;
        if (!with_sycl && language_is_for_sycl(arg))
            continue;
        if (arg->kind == ARG_INPUT && command_last(command, ARG_LANGUAGE))
            strs_append(&request->added, STRS("-x", "none"));
        if (arg->properties & OPT_LINK_INPUT)
            strs_append(&request->added, arg_words(arg));
        else
            vec_push(&args, arg);
    }
    vec_append(&args, &command->args);
    command->args = args;
}

/* -fsycl-device-only writes a file for each pass, and -o can name only one. */
static void fit_one_output(struct request *request)
{
    if (!request->targets.count || !command_has(request->command, "-fsycl-device-only") ||
        !command_last(request->command, ARG_OUTPUT))
        return;
    struct target *first = request->targets.items[0];
    if (first->devices.count > 1)
        first->devices = STRS(first->devices.items[0]);
    request->targets.count = 1;
}

static bool is_built(const struct request *request, const struct target *offer, const char *device)
{
    VEC_EACH (const struct target, target, &request->targets)
        if (target->family == offer->family && (!device || strs_has(&target->devices, device)))
            return true;
    return false;
}

/* Said at the link only, so once for a program and not for each of its files. */
static void note_overruled(const struct request *request, const struct targets *offered)
{
    const struct target *lost = NULL;
    VEC_EACH (const struct target, offer, offered) {
        bool built = is_built(request, offer, NULL);
        STR_EACH (device, &offer->devices)
            built &= is_built(request, offer, device);
        lost = lost || built ? lost : offer;
    }
    bool has_flags = request->profile->compile_flags.count || request->profile->link_flags.count;
    if (lost && command_links(request->command))
        diag_error(request->diags, "profile-not-used",
                   "%s is not used%s, since the command chooses its own targets; "
                   "set SYCL_CC_OVERRIDE_TARGETS=on (override-targets) to make it count",
                   lost->origin, has_flags ? " but for its flags" : "")
            ->severity = SEVERITY_NOTE;
}

/* A profile that a source's folder chose is trusted no further than the file that named it. */
static void check_trust(const struct request *request)
{
    const struct setting *of = request->settings->of;
    struct strs words = strs_from(&request->profile->compile_flags, 0);
    strs_append(&words, request->profile->link_flags);
    STR_EACH (word, &words)
        if (of[SET_PROFILE].source == FROM_SOURCE_FILE &&
            strs_match(compiler_rules()->program_options, word))
            diag_error(request->diags, "config-untrusted",
                       "%s: the profile may not add %s, since the file was found only through the "
                       "source's folder",
                       of[SET_PROFILE].origin, word);
}

void select_targets(struct request *request)
{
    if (!request->profile)
        request->profile = profile_resolve(request->settings, request->diags);
    check_requirements(request);
    check_trust(request);
    struct targets offered = profile_targets(request);
    bool override = offered.count && request->settings->of[SET_OVERRIDE_TARGETS].on;
    if (override)
        remove_own_targets(request, &offered);
    else if (command_chooses_targets(request->command))
        read_own_targets(request);
    if (request->own_targets) {
        supply_missing_devices(request, &offered);
        note_overruled(request, &offered);
    } else {
        request->targets = offered;
        request->chosen = offered.count;
        if (!override) {
            route_bare_options(request);
            read_own_devices(request);
        }
        fit_one_output(request);
    }
    add_profile_flags(request, true);
}

void select_plain_flags(struct request *request)
{
    check_trust(request);
    add_profile_flags(request, false);
}

void select_inferred(struct request *request, struct targets targets)
{
    request->targets = targets;
    route_bare_options(request);
    read_own_devices(request);
    VEC_EACH (struct target, target, &request->targets) {
        struct strs own = STRS(str_format("-Xsycl-target-backend=%s*", target->word));
        if (target->family && !target->options.count && !command_find(request->command, own))
            target->options = target->family->inferred_options;
    }
}
