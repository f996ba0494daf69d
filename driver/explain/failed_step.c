#include "explain/failed_step.h"

#include "base/regex.h"
#include "base/template.h"
#include "config/family.h"
#include "explain/advice.h"
#include "kernels/names.h"

#include <ctype.h>

enum { WORDS_SHOWN = 3, WORDS_BYTES = 240, KERNELS_SHOWN = 4, NOT_FOUND = 127 };

static bool mentions(const char *text, const char *name)
{
    for (const char *hit = text; (hit = strstr(hit, name)); hit++)
        if (!isalnum((unsigned char)hit[strlen(name)]) &&
            (hit == text || !isalnum((unsigned char)hit[-1])))
            return true;
    return false;
}

struct strs failed_step_named_kernels(const struct failed_step *failed)
{
    struct strs named = {0};
    STR_EACH (kernel, &failed->kernels) {
        const char *name = demangle(kernel);
        /* A demangled name may be an ordinary word, so it counts only in quotes or as a symbol. */
        if (mentions(failed->output, kernel) || strstr(failed->output, str_format("'%s'", name)) ||
            strstr(failed->output, str_format("name for %s'", name)) ||
            strstr(failed->output, str_format("name for %s)", name)))
            strs_add(&named, kernel_identity(kernel));
    }
    return named;
}

struct strs failed_step_words(const struct failed_step *failed)
{
    const char *output = failed->output;
    struct strs lines =
        regex_all("(?i)^(?!Command was:)(?=.*(?:\\berror\\b|fatal|fail(?!ures/)))(.+)", output,
                  strlen(output));
    if (!lines.count) {
        lines = regex_all("^(?!Command was:)\\h*(\\S.*)", output, strlen(output));
        lines = strs_from(&lines, lines.count > WORDS_SHOWN ? lines.count - WORDS_SHOWN : 0);
    }
    struct strs words = {0};
    STR_EACH (line, &lines)
        if (words.count < WORDS_SHOWN)
            strs_add(&words, str_trim(str_replace(line, "_with_offset", "")));
    return words;
}

const char *failed_step_log(const struct failed_step *failed)
{
    struct outcome outcome = failed->outcome;
    const char *name = failed->step->tool->step;
    const char *cause = outcome.signal                ? strsignal(outcome.signal)
                        : outcome.status == NOT_FOUND ? "No such file or directory"
                                                      : "";
    int status = outcome.signal ? 254 : outcome.status == NOT_FOUND ? 255 : outcome.status;
    return str_format("%s\nllvm-foreach: %s\nclang++: error: %s command failed with exit code %d "
                      "(use -v to see invocation)\n",
                      str_trim(failed->output), cause, name ? name : failed->step->tool->name,
                      status);
}

static const char *ending(const struct failed_step *failed)
{
    struct outcome outcome = failed->outcome;
    if (outcome.signal)
        return str_format("was ended by signal %d (%s)", outcome.signal, strsignal(outcome.signal));
    const char *status = str_format("%d", outcome.status);
    const char *meaning = table_get(&failed->step->tool->exits, status);
    if (!meaning && outcome.status == NOT_FOUND)
        meaning = "it or a library that it needs was not found";
    return str_format("exited with %s%s%s", status, meaning ? ": " : "", meaning ? meaning : "");
}

static void describe_target(const struct failed_steps *steps, struct diag *diag)
{
    const char *target = steps->items[0]->step->triple;
    struct strs devices = {0};
    VEC_EACH (const struct failed_step, failed, steps) {
        const char *device = failed->step->device;
        if (device)
            strs_add(&devices, device);
    }
    if (target)
        diag_detail(diag, "target", "%s%s", target,
                    devices.count ? str_format(" (%s)", strs_join(&devices, ", ")) : "");
}

static void describe_kernels(const struct failed_steps *steps, struct diag *diag)
{
    struct strs identities = {0};
    struct map listed = {0};
    bool narrowed = true;
    VEC_EACH (const struct failed_step, failed, steps) {
        struct strs named = failed_step_named_kernels(failed),
                    own = named.count ? named : kernel_identities(&failed->kernels);
        narrowed &= named.count > 0;
        STR_EACH (identity, &own)
            if (map_add(&listed, identity))
                vec_push(&identities, identity);
    }
    if (identities.count)
        diag_detail(diag, identities.count > 1 ? "kernels" : "kernel", "%s%s",
                    kernel_list(&identities, KERNELS_SHOWN),
                    narrowed || identities.count == 1 ? "" : " (the tool does not say which)");
}

static void offer_value(struct diag *diag, const char *name, const char *value)
{
    if (value && !map_get(&diag->values, name))
        map_put(&diag->values, name, value);
}

void failed_steps_describe(const struct failed_steps *steps, struct diag *diag)
{
    const struct failed_step *failed = steps->items[0];
    struct strs words = failed_step_words(failed), named = failed_step_named_kernels(failed),
                said = {0};
    describe_target(steps, diag);
    diag_detail(diag, "step", "%s %s%s", failed->step->tool->name, ending(failed),
                steps->count > 1 ? str_format("; %zu images failed this way", steps->count) : "");
    if (failed->step->failed_on)
        diag_detail(diag, "ran", "on this machine, after it had failed on %s",
                    failed->step->failed_on);
    STR_EACH (line, &words)
        vec_push(&said, str_shorten(line, WORDS_BYTES));
    diag_detail(diag, "it said", "%s", said.count ? strs_join(&said, "\n") : "nothing");
    describe_kernels(steps, diag);
    if (*failed->reproduce)
        diag_detail(diag, "reproduce", "%s", failed->reproduce);

    map_put(&diag->values, WITH_STEP, "");
    map_put(&diag->values, "step", failed->step->tool->name);
    offer_value(diag, "aot", family_tool(failed->step->tool->name) ? "" : NULL);
    offer_value(diag, "target", failed->step->triple);
    offer_value(diag, "device", failed->step->device);
    offer_value(diag, "kernel", strs_at(&named, 0));
    offer_value(diag, KEPT_FOLDER, *failed->folder ? failed->folder : NULL);
    map_put(&diag->values, STEP_SIGNATURE, failed->signature);
    map_put(&diag->values, STEP_SECONDS, str_format("%f", failed->outcome.seconds));
}
