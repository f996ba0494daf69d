#include "plan/rewrite.h"

#include "base/fs.h"
#include "base/hash.h"
#include "base/option.h"
#include "base/regex.h"

#define PREFIX_OPTION "-fsycl-unique-prefix="
#define MAP_OPTION "-fdebug-prefix-map="

enum { PREFIX_DIGITS = 16 };

const char *names_mapped(const struct step *step, const char *text)
{
    struct strs maps = option_values(&step->argv, STRS(MAP_OPTION, "-fmacro-prefix-map="));
    for (size_t at = maps.count; at--;) {
        const char *map = maps.items[at], *to = strchr(map, '=');
        if (to && *map == '/')
            text = str_replace(text, str_until(map, "="), to + 1);
    }
    return text;
}

static const char *without_standins(const struct plan *plan, const char *text)
{
    text = str_replace(text, str_format("-B %s ", plan->standin_dir), "");
    return str_replace(text, str_format("-B%s ", plan->standin_dir), "");
}

const char *names_prefix(const struct strs *parts)
{
    return str_format(PREFIX_OPTION "uid%.*s", PREFIX_DIGITS, hash_strings(parts));
}

/* exec/prefix.h adds the text, where the prefix is used. */
static const char *unique_prefix(const struct plan *plan, const struct step *pass,
                                 const char *random)
{
    struct strs parts =
        STRS(names_mapped(pass, path_join(plan->folder, pass->source)),
             names_mapped(pass, path_join(plan->folder, plan->output ? plan->output : "")),
             names_mapped(pass, without_standins(plan, strs_join(&plan->arguments, " "))),
             str_format("%zu", pass->index));
    if (!pass->passes)
        return random;
    pass->passes->random_prefix = random;
    return pass->passes->prefix = names_prefix(&parts);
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
            "%s%.6s.h", stem, hash_bytes(pass->passes->prefix, strlen(pass->passes->prefix)));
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
    STR_EACH (word, &host->argv)
        if (str_after(word, step_is_cc1(host) ? "-debug-info-kind=" : "-g"))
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
            strs_add(&maps, str_format(MAP_OPTION "%s=%s", path,
                                       role ? str_format("sycl-integration-%s.h", role)
                                            : "sycl-host-source.cpp"));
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
        const char *path = str_format("%s/%zu-host-source.cpp", path_dir(old), host->index);
        VEC_EACH (struct step, step, &plan->steps) {
            rename_places(step, &step->inputs, old, path);
            rename_places(step, &step->outputs, old, path);
        }
    }
}

void rewrite_names(struct plan *plan)
{
    struct map prefixes = {0};
    if (!plan->folder)
        return;
    VEC_EACH (struct step, step, &plan->steps) {
        /* The driver's comes first; a later one is the user's. */
        const char *random = NULL;
        STR_EACH (word, &step->argv) {
            if (!random && step->source && str_after(word, PREFIX_OPTION "uid") &&
                !map_get(&prefixes, random = word))
                map_put(&prefixes, word, unique_prefix(plan, step, word));
            if (map_get(&prefixes, word))
                step->argv.items[word_at] = map_get(&prefixes, word);
            else if (word_at && strs_match(STRS("-dwarf-debug-flags", "-record-command-line"),
                                           step->argv.items[word_at - 1]))
                step->argv.items[word_at] = names_mapped(step, without_standins(plan, word));
        }
        /* Bitcode records the source's path, which no prefix map reaches. */
        const char *source = step->argv.items[step->argv.count - 1];
        if (step->passes && str_equal(source, step->source) &&
            strs_has(&step->argv, "-emit-llvm-bc") &&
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
