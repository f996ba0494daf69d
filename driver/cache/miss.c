#include "cache/miss.h"

#include "base/digest.h"
#include "base/fs.h"
#include "cache/loader.h"
#include "cache/recorded_action.h"
#include "cache/relocation.h"
#include "config/handover.h"
#include "store/memo.h"

#include <string.h>

#define TARGET_MACRO "-D__SYCL_"

static struct miss miss_of(const char *cause, const char *detail)
{
    return (struct miss){.cause = cause, .detail = detail};
}

struct miss miss_of_compiler_folder(const struct dependency *changed, const struct action *action)
{
    const char *folder = action->compiler_folder,
               *path = with_paths(&action->bindings, changed->subject);
    bool is_about_place =
        changed->kind == DEPENDS_ON_FOLDER || changed->kind == DEPENDS_ON_LENGTH ||
        changed->kind == DEPENDS_ON_FILE_MACRO ||
        (changed->kind == DEPENDS_ON_CODE && path && str_equal(changed->digest, digest_file(path)));
    if (!action->pass || !folder || !is_about_place ||
        !str_after(changed->subject, with_folder_placeholder(&action->bindings, folder)) ||
        relocation_hides(action->pass, folder))
        return (struct miss){0};
    return miss_of("compiler-folder", str_format("add -ffile-prefix-map=%s=/compiler", folder));
}

static struct miss of_dependency(const struct dependency *changed, const struct action *action,
                                 const struct step *step)
{
    const char *subject = with_paths(&action->bindings, changed->subject);
    struct miss moved = miss_of_compiler_folder(changed, action);
    if (moved.cause)
        return moved;
    switch (subject ? changed->kind : DEPENDS_ON_FOLDER) {
    case DEPENDS_ON_VARIABLE:
    case DEPENDS_ON_ENVIRONMENT:
        return miss_of("variable", subject);
    case DEPENDS_ON_LIBRARY_PATH:
        return miss_of("variable", LIBRARY_PATH);
    case DEPENDS_ON_LIBRARY_FOLDER:
        return miss_of("file", str_format("a library in %s", str_until(subject, "\n")));
    case DEPENDS_ON_LIBRARY_CACHE:
        return miss_of("file", "a library of the system");
    case DEPENDS_ON_MATHS:
        return miss_of("circumstance", THE_PROCESSOR);
    case DEPENDS_ON_FACT:
        return miss_of("circumstance", subject);
    case DEPENDS_ON_FOLDER:
    case DEPENDS_ON_LENGTH:
    case DEPENDS_ON_TAIL:
    case DEPENDS_ON_FILE_MACRO:
        return miss_of("folder", NULL);
    case DEPENDS_ON_PATH:
        return miss_of(str_equal(changed->state, "absent") ? "new-file" : "file",
                       path_absolute(subject));
    case DEPENDS_ON_CODE:
    case DEPENDS_ON_DIRECTIVES:
        if (fs_exists(subject) && str_equal(changed->digest, digest_file(subject)))
            return miss_of("moved-file", path_absolute(subject));
        return miss_of(str_equal(subject, step->source) ? "source" : "header",
                       path_absolute(subject));
    default:
        return miss_of("file", path_absolute(subject));
    }
}

/* The first word that only one of the two has. */
static const char *odd_word(const struct strs *now, const struct strs *before)
{
    const struct strs *sides[] = {now, before};
    for (size_t side = 0; side < COUNT(sides); side++) {
        struct map others = {0};
        STR_EACH (word, sides[!side])
            map_add(&others, word);
        STR_EACH (word, sides[side])
            if (!map_get(&others, word))
                return word;
    }
    return NULL;
}

static bool are_equal(struct strs a, struct strs b)
{
    return str_equal(digest_strings(&a), digest_strings(&b));
}

static struct strs without_target_macros(const struct strs *argv)
{
    struct strs kept = {0};
    STR_EACH (word, argv)
        if (!str_after(word, TARGET_MACRO))
            vec_push(&kept, word);
    return kept;
}

static struct miss of_arguments(const struct action *action, const struct action *before)
{
    const char *word = odd_word(&action->argv, &before->argv),
               *spelt = word ? with_paths(&action->bindings, word) : NULL;
    struct miss miss = miss_of("option", spelt && !strstr(spelt, temporary_root()) ? spelt : NULL);
    if (action->pass && are_equal(action->context, before->context) &&
        are_equal(without_target_macros(&action->argv), without_target_macros(&before->argv))) {
        struct strs macros = action_macros(&before->argv);
        STR_EACH (macro, &macros)
            strs_append(&miss.earlier_macros, STRS(with_paths(&action->bindings, macro)));
    }
    return miss;
}

static bool inputs_differ(const struct action *action, const struct action *before)
{
    bool differ = action->files.count != before->files.count;
    VEC_EACH (const struct action_file, file, &action->files)
        differ = differ || !str_equal(file->digest, before->files.items[file_at]->digest);
    return differ;
}

static struct miss compare(const struct step *step, const struct action *action,
                           const struct action *before)
{
    if (!before)
        return miss_of("new", NULL);
    if (str_equal(action->key, before->key))
        return miss_of("not-kept", NULL);
    if (!str_equal(action->tool_digest, before->tool_digest))
        return miss_of("tool", step->tool->name);
    if (action->source_digest && !strs_has(&before->context, action->source_digest))
        return miss_of("source", step->source ? path_absolute(step->source) : NULL);
    if (!are_equal(action->variables, before->variables)) {
        const char *variable = odd_word(&action->variables, &before->variables);
        return miss_of("variable", variable ? str_until(variable, "=") : NULL);
    }
    /* A tool of a link names each of its inputs. */
    if (!are_equal(action->argv, before->argv) &&
        (action->pass || action->files.count == before->files.count))
        return of_arguments(action, before);
    if (inputs_differ(action, before))
        return miss_of("input", action->pass ? "the integration header" : NULL);
    return miss_of(action->pass ? "folder" : "file", NULL);
}

/* All images of a loop share one place. */
static const struct action *exchange(const struct strs *place, const struct action *action,
                                     const struct settings *settings)
{
    static struct map met;
    static const struct action none;
    const char *name = digest_strings(place);
    if (!map_get(&met, name)) {
        struct strs words = {0}, now = action_serialise(action);
        const struct action *before =
            memo_load(settings, place, &words) ? action_parse(&words) : NULL;
        map_put(&met, name, before ? before : &none);
        memo_store(settings, place, &now, &(struct strs){0});
    }
    const struct action *before = map_get(&met, name);
    return before == &none ? NULL : before;
}

struct miss miss_explain(const struct step *step, const struct action *action,
                         const struct dependency *changed, const char *output,
                         const struct settings *settings)
{
    struct strs place = STRS("last action", step_kind_name(step->kind), step->tool->name,
                             step->triple ? step->triple : "", step->device ? step->device : "",
                             output ? output : "",
                             step->source                 ? path_absolute(step->source)
                             : step->kind == STEP_BACKEND ? ""
                                                          : str_format("%zu", step->index));
    /* Under -MD, older compilers have a further host pass that lists the headers. */
    if (step->kind == STEP_HOST_PASS && !step->passes)
        vec_push(&place, "headers");
    /* A stand-in does not know where in the link it is. */
    if (handover_get(HANDOVER_TEMPORARY))
        vec_push(&place, digest_strings(&action->argv));
    const struct action *before = exchange(&place, action, settings);
    return changed ? of_dependency(changed, action, step) : compare(step, action, before);
}
