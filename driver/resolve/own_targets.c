/* The targets and devices that a command chooses for itself. */
#include "resolve/request.h"

#include "base/template.h"
#include "base/version.h"
#include "base/words.h"
#include "config/compilers.h"
#include "toolchain/sample.h"

#define BACKEND_OPTION "-Xsycl-target-backend"

static const char *origin_of(const struct arg *arg)
{
    const char *option = str_until(arg->word, "=");
    return arg->hidden_in ? str_format("%s in %s", option, arg->hidden_in)
                          : str_format("the command's %s", option);
}

static bool compiler_takes(const struct request *request, const char *word)
{
    struct sample sample = sample_plan(
        request->compiler, STRS("-c", "-nogpulib", str_format("-fsycl-targets=%s", word)),
        request->compiler->root, request->settings);
    return !sample.refused && sample_has_device_pass(&sample);
}

static struct target *parse_word(struct request *request, const char *word, const char *origin)
{
    struct target *target = target_parse(word, origin);
    if (target && target->alias &&
        !version_within(request->compiler->version, compiler_rules()->aliases_since) &&
        !compiler_takes(request, target->word))
        target_drop_alias(target);
    if (target)
        return target;
    struct strs known = target_words();
    const char *nearest = strs_nearest(&known, word);
    if (nearest && request->settings->of[SET_CHECK].on && !compiler_takes(request, word)) {
        struct diag *diag =
            diag_error(request->diags, "sycl-target-invalid",
                       "'%s' is not a SYCL target; did you mean '%s'?", word, nearest);
        diag_detail(diag, "asked for by", "%s", origin);
        map_put(&diag->values, "target", word);
        map_put(&diag->values, "suggestion", nearest);
    }
    target = target_new(NULL, origin);
    target->word = word;
    return target;
}

static void read_list(struct request *request, struct arg *list)
{
    struct strs words = strs_commas(list->value), spelt = {0};
    STR_EACH (word, &words) {
        struct target *target = parse_word(request, word, origin_of(list));
        size_t before = request->targets.count;
        targets_merge(&request->targets, target);
        /* A plain duplicate is the compiler's to warn about. */
        bool merged = request->targets.count == before;
        if (!merged || (str_equal(word, target->word) &&
                        strs_has(&(struct strs){words.items, word_at, 0}, word)))
            vec_push(&spelt, target->word);
    }
    const char *value = strs_join(&spelt, ",");
    if (spelt.count && !str_equal(value, list->value))
        arg_replace(list, STRS(str_format("-fsycl-targets=%s", value)));
}

static bool applies(const struct request *request, const struct arg *arg,
                    const struct target *target)
{
    if (arg->kind == ARG_XS)
        return target->family && target->family->takes_xs;
    if (arg->kind != ARG_BACKEND && arg->kind != ARG_TARGET_TOOL)
        return false;
    if (!arg->qualifier)
        return request->targets.count == 1;
    const struct target *named = target_parse(arg->qualifier, NULL);
    if (!named || named->family != target->family)
        return false;
    return str_equal(named->word, target->word) ||
           (target->family && !named->alias && !target->alias);
}

static struct strs option_words(const struct arg *arg)
{
    return arg->kind == ARG_XS && !arg->next ? STRS(str_format("-%s", arg->value))
                                             : words_split(arg->value);
}

/* Sorts the words of ARG into the DEVICES that they name and the rest, which is returned.
 * *EXPECT_LIST carries a -device whose list is in the next argument. */
static struct strs take_devices(const struct arg *arg, const struct family *family,
                                struct strs *devices, bool *expect_list)
{
    struct strs words = option_words(arg), rest = {0};
    STR_EACH (word, &words) {
        const char *list = *expect_list ? word : NULL;
        STR_EACH (prefix, &family->each_options)
            list = list ? list : str_after(word, prefix);
        *expect_list = !list && str_equal(word, family->list_option);
        strs_append(devices, strs_commas(list));
        if (!list && !*expect_list)
            vec_push(&rest, word);
    }
    return rest;
}

/* OPTION=TARGET WORDS, or nothing when there are no words. */
static struct strs qualified(const struct arg *arg, const struct target *target,
                             const struct strs *words)
{
    const char *option = arg->kind == ARG_TARGET_TOOL ? str_until(arg->word, "=") : BACKEND_OPTION;
    return words->count ? STRS(str_format("%s=%s", option, target->word), words_join(words, " "))
                        : (struct strs){0};
}

/* Spells ARG out for each target that it reaches, less the devices of STRIPPED. */
static void respell(struct request *request, struct arg *arg, const struct target *skipped,
                    const struct target *stripped, const struct strs *rest)
{
    struct strs replacement = {0}, whole = option_words(arg);
    VEC_EACH (const struct target, target, &request->targets)
        if (target != skipped && applies(request, arg, target))
            strs_append(&replacement,
                        qualified(arg, target, target == stripped || !stripped ? rest : &whole));
    arg_replace(arg, replacement);
}

static void read_devices(struct request *request, struct target *target)
{
    const struct family *family = target->family;
    struct strs devices = {0};
    bool expect_list = false;
    const struct arg *crowded = NULL;
    VEC_EACH (const struct arg, arg, &request->command->args) {
        size_t before = devices.count;
        if (arg->kind != ARG_TARGET_TOOL && applies(request, arg, target))
            take_devices(arg, family, &devices, &expect_list);
        if (!family->list_option && devices.count > before + 1)
            crowded = arg;
        if (family->list_option && devices.count > before)
            devices = strs_from(&devices, before); /* ocloc takes the last list */
    }
    if (crowded &&
        repair_or_report(
            request, "device-choice-ignored",
            str_format("the compiler builds only the first architecture of '%s'", crowded->value),
            "giving each its own option") == REPAIRED)
        target->add_devices = true;
    STR_EACH (device, &devices)
        strs_add(&target->devices, device);
    if (!target->add_devices)
        return;
    /* We state all of the devices, so the command must state none. */
    VEC_EACH (struct arg, arg, &request->command->args) {
        if (arg->kind == ARG_TARGET_TOOL || !applies(request, arg, target))
            continue;
        struct strs rest = take_devices(arg, family, &devices, &expect_list);
        if (rest.count != option_words(arg).count)
            respell(request, arg, NULL, target, &rest);
    }
}

/* Beside -fsycl-targets the compiler ignores a top-level --offload-arch, and builds its default. */
static void adopt_offload_archs(struct request *request)
{
    if (command_uses_new_driver(request->command) ||
        command_last(request->command, ARG_OPENMP_TARGETS))
        return;
    VEC_EACH (struct target, target, &request->targets) {
        if (!target->family || !target->family->each_options.count || target->devices.count)
            continue;
        VEC_EACH (struct arg, arg, &request->command->args) {
            struct strs devices = strs_commas(arg->kind == ARG_OFFLOAD_ARCH ? arg->value : NULL);
            STR_EACH (device, &devices) {
                const struct target *named = target_parse(device, NULL);
                if (!named || named->family != target->family ||
                    repair_or_report(
                        request, "device-choice-ignored",
                        str_format("the compiler ignores %s beside -fsycl-targets", arg->word),
                        "passing it to the backend") == REPORTED)
                    continue;
                strs_add(&target->devices, device);
                target->add_devices = true;
                arg_replace(arg, (struct strs){0});
            }
        }
    }
}

/* -Xs reaches every SPIR-V backend, and opencl-aot fails on ocloc's -device. */
static void keep_xs_from(struct request *request, const struct target *target)
{
    const struct xs_refusal *refusal = target->family->refuses_xs;
    const char *option = refusal->option;
    bool expect_list = false;
    VEC_EACH (struct arg, arg, &request->command->args) {
        struct strs words =
            arg->kind == ARG_XS && !arg->edited ? option_words(arg) : (struct strs){0};
        if (!words.count || !(expect_list || strs_has(&words, option)))
            continue;
        expect_list = str_equal(words.items[words.count - 1], option);
        if (repair_or_report(
                request, refusal->code,
                str_format("-Xs '%s' also reaches the backend of %s", arg->value, target->word),
                "passing it to the other targets only") == REPAIRED)
            respell(request, arg, target, NULL, &words);
    }
}

static void respell_qualifiers(struct request *request)
{
    VEC_EACH (struct arg, arg, &request->command->args) {
        const struct target *named =
            arg->qualifier && !arg->edited ? target_parse(arg->qualifier, NULL) : NULL;
        if (!named || str_equal(named->word, arg->qualifier))
            continue;
        VEC_EACH (const struct target, target, &request->targets)
            if (applies(request, arg, target))
                arg_replace(arg, STRS(str_format("%s=%s", str_until(arg->word, "="), target->word),
                                      arg->value));
    }
}

static bool is_bare(const struct arg *arg)
{
    return !arg->edited && (arg->kind == ARG_XS || (arg->kind == ARG_BACKEND && !arg->qualifier));
}

bool command_chooses_targets(const struct command *command)
{
    bool chooses = command_last(command, ARG_TARGETS) || command_last(command, ARG_OFFLOAD_ARCH);
    VEC_EACH (const struct arg, arg, &command->args)
        VEC_EACH (const struct family, family, families())
            if (is_bare(arg) &&
                take_devices(arg, family, &(struct strs){0}, &(bool){false}).count !=
                    option_words(arg).count)
                chooses = true;
    return chooses;
}

/* The family whose backend has WORD as an option of its own, or NULL. */
static const struct family *owner_of(const char *word)
{
    VEC_EACH (const struct family, family, families())
        if (family->bare_options && strs_match(family->bare_options->own, word))
            return family;
    return NULL;
}

/* What TARGET gets of WORDS. An option's values, which are the next word of one that ends in
 * `options` and all that start with no dash, go where it goes. */
static struct strs share_of(const struct target *target, const struct strs *words)
{
    const struct bare_options *rule = target->family ? target->family->bare_options : NULL;
    const struct family *owner = NULL;
    struct strs given = {0}, for_builder = {0};
    STR_EACH (word, words) {
        bool is_value =
            word_at && (*word != '-' || (owner && str_ends(words->items[word_at - 1], "options")));
        owner = is_value ? owner : owner_of(word);
        if (owner ? owner == target->family : target->family == family_default())
            vec_push(&given, word);
        else if (!owner && rule && strs_match(rule->build_options, word))
            vec_push(&for_builder, word);
    }
    struct map values = {0};
    map_put(&values, "options", strs_join(&for_builder, " "));
    if (for_builder.count)
        strs_append(&given, template_fill_all(rule->through, &values));
    return given;
}

void route_bare_options(struct request *request)
{
    struct strs words = {0}, replacement = {0};
    struct arg *last = NULL;
    if (!request->targets.count)
        return;
    VEC_EACH (struct arg, arg, &request->command->args) {
        if (!is_bare(arg))
            continue;
        strs_append(&words, option_words(arg));
        arg_replace(last = arg, (struct strs){0});
    }
    if (!last)
        return;
    VEC_EACH (const struct target, target, &request->targets) {
        struct strs given = share_of(target, &words);
        /* With one target, whoever wrote the option can have meant no other. */
        if (!given.count && request->targets.count == 1 && last->kind == ARG_BACKEND &&
            !(target->family && target->family->takes_xs))
            given = words;
        trace("options: %s gets '%s' of '%s'", target->word, strs_join(&given, " "),
              strs_join(&words, " "));
        strs_append(&replacement, qualified(last, target, &given));
    }
    arg_replace(last, replacement);
}

/* Fills in the targets alone. Returns whether the command chooses any. */
static bool read_targets(struct request *request)
{
    struct arg *list = command_last(request->command, ARG_TARGETS);
    const struct arg *bare = command_last(request->command, ARG_XS);
    VEC_EACH (const struct arg, arg, &request->command->args)
        if (arg->kind == ARG_BACKEND && !arg->qualifier)
            bare = arg;
    if (list)
        read_list(request, list);
    else if (command_last(request->command, ARG_OFFLOAD_ARCH))
        return true;
    else if (bare) /* meant for the default target, and harmful to the others */
        vec_push(&request->targets, target_new(family_default(), origin_of(bare)));
    return list || bare;
}

void read_own_targets(struct request *request)
{
    request->chosen = request->own_targets = read_targets(request);
    VEC_EACH (struct target, target, &request->targets)
        if (family_has_devices(target->family) && !target->alias)
            read_devices(request, target);
    VEC_EACH (const struct target, target, &request->targets)
        if (target->family && target->family->refuses_xs && request->targets.count > 1)
            keep_xs_from(request, target);
    adopt_offload_archs(request);
    respell_qualifiers(request);
}

void read_own_devices(struct request *request)
{
    VEC_EACH (struct target, target, &request->targets) {
        if (!family_has_devices(target->family) || target->alias)
            continue;
        struct target own = *target;
        own.devices = (struct strs){0};
        own.add_devices = false;
        read_devices(request, &own);
        if (own.devices.count)
            *target = own;
    }
    respell_qualifiers(request);
}

void remove_own_targets(struct request *request, const struct targets *targets)
{
    struct request own = *request;
    own.diags = &(struct diags){0};
    read_targets(&own);
    bool expect_list = false;
    VEC_EACH (struct arg, arg, &request->command->args) {
        if (!(arg->properties & OPT_CHOOSES_TARGETS))
            continue;
        struct strs replacement = {0}, devices = {0}, rest = option_words(arg);
        VEC_EACH (const struct target, old, &own.targets)
            if (family_has_devices(old->family) && applies(&own, arg, old))
                rest = take_devices(arg, old->family, &devices, &expect_list);
        VEC_EACH (const struct target, target, targets) {
            bool reached = arg->qualifier && applies(&own, arg, target);
            VEC_EACH (const struct target, old, &own.targets)
                reached |= old->family == target->family && applies(&own, arg, old);
            if (reached && arg->qualifier && family_has_devices(target->family))
                rest = take_devices(arg, target->family, &devices, &(bool){false});
            if (reached)
                strs_append(&replacement, qualified(arg, target, &rest));
        }
        arg_replace(arg, replacement);
    }
}
