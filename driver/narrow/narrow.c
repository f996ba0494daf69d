#include "narrow/narrow.h"

#include "base/option.h"
#include "base/regex.h"
#include "base/template.h"
#include "base/words.h"
#include "kernels/names.h"
#include "toolchain/probe.h"

#include <stdio.h>

enum { KERNELS_SHOWN = 4 };
enum answer { PASSES, FAILS_ALIKE, FAILS_OTHERWISE, NO_ANSWER };

struct search {
    struct specimen *specimen;
    struct narrowing found;
    const char *signature; /* of the failure that is sought; NULL until one is seen */
    bool has_recurred, shows_progress;
};

static enum answer try(struct search *search, struct variant variant, const char *change,
                       bool is_reduction)
{
    static const char *const words[] = {"passes", "fails", "fails otherwise"};
    struct narrowing *found = &search->found;
    const struct failed_step *result =
        variant.argv.count ? variant_run(search->specimen, variant) : NULL;
    found->is_cut_short |= variant.argv.count && !result;
    if (!result)
        return NO_ANSWER;
    found->runs++;
    bool has_passed = outcome_ok(result->outcome);
    if (!has_passed && !search->signature)
        search->signature = result->signature;
    enum answer answer = has_passed                                        ? PASSES
                         : str_equal(result->signature, search->signature) ? FAILS_ALIKE
                                                                           : FAILS_OTHERWISE;
    search->has_recurred |= answer == FAILS_ALIKE;
    if (answer == FAILS_ALIKE && is_reduction) {
        found->failure = result;
        found->smallest = variant;
    }
    if (search->shows_progress)
        fprintf(stderr, "sycl-cc: %s: %s (%.1f s)\n", change, words[answer],
                result->outcome.seconds);
    return answer;
}

static struct strs slice(const struct strs *all, size_t first, size_t end)
{
    return strs_from(&(struct strs){all->items, end, 0}, first);
}

static bool fails_with_only(struct search *search, const struct strs *kernels)
{
    const char *change = kernels->count == 1 ? str_format("only %s", kernel_list(kernels, 1))
                                             : str_format("%zu of the kernels", kernels->count);
    return try(search, variant_with_only(search->specimen, kernels), change, true) == FAILS_ALIKE;
}

static void halve(struct search *search)
{
    struct narrowing *found = &search->found;
    for (struct strs *kernels = &found->kernels; kernels->count > 1 && !found->is_cut_short;) {
        struct strs first = slice(kernels, 0, kernels->count / 2),
                    second = slice(kernels, kernels->count / 2, kernels->count);
        if (fails_with_only(search, &first))
            *kernels = first;
        else if (fails_with_only(search, &second))
            *kernels = second;
        else
            return;
    }
}

static void try_changes(struct search *search)
{
    struct narrowing *found = &search->found;
    VEC_EACH (const struct experiment, experiment, &search->specimen->tool->experiments)
        if (!found->cure && try(search, variant_changed(found->smallest, experiment),
                                experiment->says, false) == PASSES)
            found->cure = experiment;
}

static void try_devices(struct search *search)
{
    struct narrowing *found = &search->found;
    const struct specimen *specimen = search->specimen;
    struct strs own = strs_commas(option_value(&specimen->argv, specimen->tool->device_option)),
                devices = {0};
    STR_EACH (device, &own)
        if (own.count > 1)
            strs_add(&devices, device);
    STR_EACH (device, &specimen->tool->other_devices)
        if (own.count == 1 && !devices.count && !strs_has(&own, device))
            vec_push(&devices, device);
    STR_EACH (device, &devices) {
        enum answer answer = try(search, variant_for_device(specimen, found->smallest, device),
                                 str_format("for %s", device), false);
        if (answer != NO_ANSWER)
            vec_push(answer == PASSES ? &found->good_devices : &found->bad_devices, device);
    }
}

static void try_other_kernels(struct search *search, const struct strs *all)
{
    struct strs others = {0};
    STR_EACH (identity, all)
        if (!strs_has(&search->found.kernels, identity))
            vec_push(&others, identity);
    if (others.count)
        search->found.others_fail = try(search, variant_with_only(search->specimen, &others),
                                        "the other kernels", false) == FAILS_ALIKE;
}

/* Without this, a lack of memory at the time would look like a cure now. An unchanged run takes a
 * third of the time, so it is made only if no other has shown the failure. */
static bool recurs(struct search *search)
{
    if (search->has_recurred)
        return true;
    /* The tool may word its failure otherwise on the copies. */
    search->signature = NULL;
    search->found.passes_now = try(search, search->found.smallest, "unchanged", true) == PASSES;
    return search->has_recurred;
}

struct narrowing narrow(struct specimen *specimen, const char *signature, bool shows_progress)
{
    struct strs all = kernel_identities(&specimen->symbols);
    struct search search = {
        specimen,
        {.smallest = {specimen->argv, specimen->input}, .kernels = all, .kernel_count = all.count},
        signature,
        .shows_progress = shows_progress};
    if (!signature && !recurs(&search))
        return search.found;
    halve(&search);
    /* If each half has passed, the whole may well pass too. */
    if (search.found.runs && !recurs(&search))
        return search.found;
    try_changes(&search);
    if (!recurs(&search)) {
        search.found.cure = NULL;
        return search.found;
    }
    try_devices(&search);
    try_other_kernels(&search, &all);
    /* A tool that is only told which kernels to build still reads them all. */
    if (specimen->tool->entry_option && (search.found.others_fail || search.found.is_cut_short))
        search.found.kernels = all;
    return search.found;
}

static void describe_kernels(const struct narrowing *narrowing, struct diag *diag)
{
    if (narrowing->kernels.count == narrowing->kernel_count)
        return;
    const char *text = str_format("%s%s", kernel_list(&narrowing->kernels, KERNELS_SHOWN),
                                  narrowing->others_fail ? "; others fail too" : "");
    struct detail own = {narrowing->kernels.count == 1 ? "kernel" : "kernels", text};
    VEC_EACH (struct detail, detail, &diag->details) {
        if (str_after(detail->label, "kernel")) {
            *detail = own;
            return;
        }
    }
    diag_detail(diag, own.label, "%s", text);
}

static void describe_age(const struct specimen *specimen, struct diag *diag)
{
    const struct question *question = specimen->tool->is_old;
    const char *output = question ? probe_ask(specimen->argv.items[0], specimen->tool,
                                              question->args, specimen->settings)
                                        .output
                                  : NULL;
    if (output && regex_test(question->prints, output, NULL) &&
        !regex_test(question->lacks, output, NULL))
        diag_detail(diag, "its age", "this %s is too old for current compilers; update it",
                    specimen->tool->name);
}

void narrowing_describe(const struct narrowing *narrowing, const struct specimen *specimen,
                        const char *target, struct diag *diag)
{
    struct map values = {0};
    map_put(&values, "target", target);
    describe_kernels(narrowing, diag);
    describe_age(specimen, diag);
    if (narrowing->passes_now)
        diag_detail(diag, "tried",
                    "the same command passes now, so the machine may have lacked memory or space");
    if (narrowing->good_devices.count)
        diag_detail(diag, "tried", "it passes for %s", strs_join(&narrowing->good_devices, ", "));
    if (narrowing->bad_devices.count)
        diag_detail(diag, "tried", "it fails for %s", strs_join(&narrowing->bad_devices, ", "));
    if (narrowing->cure) {
        diag_detail(diag, "tried", "it passes %s", narrowing->cure->says);
        diag->cure =
            str_format("add %s to the compile and the link, to build %s",
                       template_fill(narrowing->cure->flag, &values), narrowing->cure->says);
    }
    if (narrowing->is_cut_short) {
        struct strs argv = STRS("sycl-cc", "--bisect", specimen->folder);
        diag_detail(diag, "go on", "%s", words_shell(&argv));
    }
}
