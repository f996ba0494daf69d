#include "base/digest.h"
#include "base/fs.h"
#include "base/option.h"
#include "base/regex.h"
#include "parse/cc1.h"
#include "plan/command_record.h"
#include "plan/passes.h"
#include "plan/plan.h"
#include "plan/rewrite.h"
#include "plan/step.h"

#include <string.h>

#define SOURCE_COPY "host-source.cpp"

enum { PREFIX_DIGITS = 16 };

const char *names_mapped(const struct step *step, const char *text)
{
    struct strs maps = option_values(&step->argv, STRS(DEBUG_MAP_OPTION, MACRO_MAP_OPTION));
    for (size_t at = maps.count; at--;) {
        const char *map = maps.items[at], *to = strchr(map, '=');
        if (!to || *map != '/')
            continue;
        const char *from = str_until(map, "=");
        text = command_record_replace(text, from, to + 1);
        /* A recorded command escapes its spaces. */
        if (strchr(from, ' '))
            text = command_record_replace(text, str_replace(from, " ", "\\ "),
                                          str_replace(to + 1, " ", "\\ "));
    }
    return text;
}

const char *names_prefix(const struct strs *parts)
{
    return str_format(PREFIX_OPTION "uid%.*s", PREFIX_DIGITS, digest_strings(parts));
}

/* run/prefix.h adds the text, where the prefix is used. */
static const char *unique_prefix(const struct plan *plan, const struct step *pass)
{
    struct strs parts =
        STRS(names_mapped(pass, path_join(plan->folder, pass->source)),
             names_mapped(pass, path_join(plan->folder, plan->output ? plan->output : "")),
             names_mapped(pass, strs_join(&plan->arguments, " ")), str_format("%zu", pass->index));
    return names_prefix(&parts);
}

/* By the driver's random option, ours. */
static struct map choose_prefixes(const struct plan *plan)
{
    struct map prefixes = {0};
    VEC_EACH (const struct step, pass, &plan->steps) {
        if (!pass->passes || !pass->source || pass != pass->passes->device.items[0])
            continue;
        /* The driver's comes first; a later one is the user's. */
        struct strs values = option_values(&pass->argv, STRS(PREFIX_OPTION));
        if (!values.count || !regex_test("^(uid)?[0-9a-f]{16}$", values.items[0], NULL))
            continue;
        const char *random = str_format(PREFIX_OPTION "%s", values.items[0]);
        if (!map_get(&prefixes, random))
            map_put(&prefixes, random, unique_prefix(plan, pass));
        pass->passes->random_prefix = random;
        pass->passes->prefix = map_get(&prefixes, random);
    }
    return prefixes;
}

static void rename_places(struct step *step, struct places *places, const char *old,
                          const char *path)
{
    VEC_EACH (struct place, place, places)
        if (str_equal(place->file->path, old))
            step_rename(step, place, path);
}

/* Under -save-temps the integration header and footer stay, with random digits in their names. */
static void name_kept_headers(const struct plan *plan, const struct step *pass)
{
    VEC_EACH (const struct place, output, &pass->outputs) {
        const char *old = output->file->path,
                   *stem = regex_first("^(.*-(?:header|footer)-)[0-9a-f]{6}\\.h$", old);
        if (!stem || output->file->temporary)
            continue;
        const char *path = str_format(
            "%s%.6s.h", stem, digest_bytes(pass->passes->prefix, strlen(pass->passes->prefix)));
        VEC_EACH (struct step, step, &plan->steps) {
            rename_places(step, &step->outputs, old, path);
            STR_EACH (word, &step->argv)
                if (str_equal(word, old))
                    step->argv.items[word_at] = path;
        }
        output->file->starts_empty = true;
    }
}

static bool has_debug_info(const struct step *host)
{
    if (step_is_cc1(host))
        return pass_value(host, DEBUG_OPTION);
    STR_EACH (word, &host->argv)
        if (str_after(word, "-g"))
            return true;
    return false;
}

/* Debug information names the integration header and footer, and before 2025 a copy of the source.
 */
static void map_temp_inputs(struct step *host)
{
    struct strs maps = {0};
    VEC_EACH (const struct place, input, &host->inputs) {
        const char *path = input->file->path,
                   *role = regex_first("-(header|footer)-\\w+\\.h$", path);
        if (input->file->temporary && !strchr(path, '='))
            strs_add(&maps, str_format(DEBUG_MAP_OPTION "%s=%s", path,
                                       role ? str_format("sycl-integration-%s.h", role)
                                            : "sycl-host-source.cpp"));
        /* icpx 2022 takes the source to lie beside its copy. */
        if (str_equal(path_base(path), SOURCE_COPY) && !strchr(path, '=') && host->source &&
            !strchr(path_base(host->source), '='))
            strs_add(&maps, str_format(DEBUG_MAP_OPTION "%s/%s=sycl-host-source.cpp",
                                       path_dir(path), path_base(host->source)));
    }
    if (step_is_cc1(host))
        step_add_options(host, maps);
    else
        strs_append(&host->argv, maps);
}

/* Before 2025, and with another host compiler, the host pass reads a copy of the source, whose
 * random name becomes a symbol. */
static void name_source_copy(struct plan *plan, const struct step *host)
{
    VEC_EACH (const struct place, input, &host->inputs) {
        const char *old = input->file->path;
        if (!input->file->temporary || !str_ends(old, ".cpp"))
            continue;
        const char *path = str_format("%s/%zu/" SOURCE_COPY, path_dir(old), host->index);
        VEC_EACH (struct step, step, &plan->steps) {
            rename_places(step, &step->inputs, old, path);
            rename_places(step, &step->outputs, old, path);
        }
    }
}

void rewrite_names(struct plan *plan)
{
    if (!plan->folder)
        return;
    struct map prefixes = choose_prefixes(plan);
    VEC_EACH (struct step, step, &plan->steps) {
        STR_EACH (word, &step->argv) {
            if (map_get(&prefixes, word))
                step->argv.items[word_at] = map_get(&prefixes, word);
            else if (word_at && strs_match(STRS("-dwarf-debug-flags", "-record-command-line"),
                                           step->argv.items[word_at - 1]))
                step->argv.items[word_at] = names_mapped(step, word);
        }
        /* Bitcode records the source's path, which no prefix map reaches. */
        const char *source = step->source;
        if (step->passes && pass_reads_source(step) && pass_value(step, "-emit-llvm-bc") &&
            !str_equal(names_mapped(step, source), source))
            step->module_name =
                str_format("/mapped/%s", str_replace(names_mapped(step, source), "../", "up/"));
        if (step->passes && step->passes->prefix && step == step->passes->device.items[0])
            name_kept_headers(plan, step);
        if (step->kind == STEP_HOST_PASS)
            name_source_copy(plan, step);
        if (step->kind == STEP_HOST_PASS && has_debug_info(step))
            map_temp_inputs(step);
    }
}
