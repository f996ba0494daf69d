/* Makes a result of the files that a step has left. */
#include "base/digest.h"
#include "base/fs.h"
#include "base/reason.h"
#include "base/regex.h"
#include "cache/accesses.h"
#include "cache/action.h"
#include "cache/audit.h"
#include "cache/dependency.h"
#include "cache/installation.h"
#include "cache/placeholder.h"
#include "cache/relocation.h"
#include "cache/result.h"
#include "cache/sighting.h"
#include "cache/ties.h"
#include "config/settings.h"
#include "objects/search.h"
#include "objects/structure.h"
#include "pass/depfile.h"
#include "store/memo.h"

#include <string.h>

struct gathering {
    struct result *result;
    const struct action *action;
    const struct accesses *accesses;
    struct bindings bindings; /* the action's, and those of the files that the tool added */
    struct audit audit;
};

static void depend_on_fact(struct gathering *gathering, const char *fact)
{
    dependency_add(&gathering->audit.dependencies, &gathering->audit.seen, gathering->action,
                   DEPENDS_ON_FACT, fact);
}

/* What is stored must name nothing that has a placeholder, or else depend on it. */
static void inspect(struct gathering *gathering, struct view bytes)
{
    const char *prefix = map_get(&gathering->action->facts, FACT_PREFIX);
    tie_to(&gathering->audit, gathering->action, folders_in(bytes, gathering->action));
    tie_to_tails(&gathering->audit, gathering->action, 0, bytes);
    if (prefix && code_holds(bytes, prefix))
        depend_on_fact(gathering, FACT_PREFIX);
}

static const char *depfile_with_placeholders(const struct gathering *gathering, const char *text)
{
    const char *target = map_get(&gathering->action->facts, FACT_DEPFILE_TARGET);
    struct bindings spelt = bindings_spelt(&gathering->bindings, depfile_escape);
    text = target ? str_after(text, target) : text;
    return text ? with_all_placeholders(&spelt, text) : NULL;
}

static struct refusal describe_bytes(struct gathering *gathering, struct output *output,
                                     struct view bytes)
{
    const struct action *action = gathering->action;
    const char *root = temporary_root();
    bool is_depfile = action_role_of(action, output->path) == FILE_DEPFILE,
         is_list = !action->backend && !memchr(bytes.data, '\0', bytes.size) &&
                   memmem(bytes.data, bytes.size, root, strlen(root));
    if (!bytes.size)
        return REFUSAL(action->backend ? CACHE_NOT_STORED : NO_REASON, "it wrote no output");
    /* Another run would give other bytes, and a compile must not depend on what the cache held. */
    if (!is_depfile && !is_list && action->pass && code_holds(bytes, root))
        return REFUSAL(CACHE_NOT_STORED, "its output names a temporary file");
    if (action->pass && output_names_inode(bytes))
        return REFUSAL(CACHE_NOT_STORED, "its output names a file's inode");
    if (!is_depfile && !is_list) {
        inspect(gathering, bytes);
        if (action->pass && action->pass->may_move)
            tie_to_hidden(&gathering->audit, action, bytes);
        content_remember(output->path, output->digest = digest_bytes(bytes.data, bytes.size));
        return (struct refusal){0};
    }
    const char *text = view_string(bytes, 0);
    output->text = is_depfile ? depfile_with_placeholders(gathering, text)
                              : with_file_placeholders(&gathering->bindings, text);
    if (!output->text)
        return REFUSAL(CACHE_NOT_STORED, "its depfile is unusual");
    output->has_placeholders = true;
    output->bytes = (struct view){output->text, strlen(output->text)};
    output->digest = digest_bytes(output->text, strlen(output->text));
    inspect(gathering, (struct view){output->text, strlen(output->text)});
    return (struct refusal){0};
}

/* Another build may write to the same path at any moment, so it is read once, and only if nothing
 * has touched it since the step. */
static bool read_lasting(const struct gathering *gathering, struct output *output,
                         struct view *bytes)
{
    struct buf content = {0};
    struct stat status;
    bool is_ours = fs_read(output->path, SIZE_MAX, &content) && stat(output->path, &status) == 0 &&
                   (size_t)status.st_size == content.size &&
                   !written_after(&status, gathering->result->ended);
    output->bytes = *bytes = (struct view){content.data, content.size};
    return is_ours && (content.size || gathering->action->backend || gathering->action->pass) &&
           structure_of(*bytes) != STRUCTURE_BROKEN;
}

static struct refusal add_output(struct gathering *gathering, const char *name, const char *path)
{
    struct output *output = NEW(struct output);
    struct view bytes;
    *output = (struct output){.name = name, .digest = "", .path = path};
    bool is_lasting = !is_temporary(path);
    if (!(is_lasting ? read_lasting(gathering, output, &bytes) : view_open(&bytes, path)))
        return is_lasting && fs_exists(path) ? REFUSAL(CACHE_CHANGED, path)
                                             : REFUSAL(CACHE_NOT_STORED, "it wrote no output");
    struct refusal refusal = describe_bytes(gathering, output, bytes);
    if (!is_lasting)
        view_close(&bytes);
    vec_push(&gathering->result->outputs, output);
    return refusal;
}

static struct refusal add_outputs(struct gathering *gathering)
{
    const struct action *action = gathering->action;
    const struct strs *written = &gathering->audit.written;
    struct strs added = {0};
    struct refusal refusal = {0};
    /* The temporary files of a pass's scans are among its accesses too, but not among its outputs.
     */
    STR_EACH (path, written) {
        if (map_get(&action->bindings.by_file, path) || (is_temporary(path) && action->pass))
            continue;
        if (!is_temporary(path) || action->backend)
            return REFUSAL(CACHE_SIDE_OUTPUT, path);
        bindings_add(&gathering->bindings, path);
        vec_push(&added, path);
    }
    VEC_EACH (const struct action_file, file, &action->files) {
        const char *path = action->bindings.files.items[file_at];
        bool is_output = file->role == FILE_OUTPUT || file->role == FILE_DEPFILE;
        /* What a tool did not write may be left from an earlier build. */
        bool is_new = is_temporary(path) ? fs_is_file(path) : strs_has(written, path);
        if (is_output && !is_new && action->backend)
            return REFUSAL(CACHE_NOT_STORED, "it wrote no output");
        if (is_output && is_new && !refusal.reason)
            refusal = add_output(gathering, map_get(&action->bindings.by_file, path), path);
    }
    STR_EACH (path, &added)
        if (!refusal.reason)
            refusal = add_output(gathering, path_base(path), path);
    return refusal;
}

/* Whether each folder in STREAM is there as the place of a file, unless the recorder has objected.
 * It watches only stderr. A #line can give any place, and a line breaks by the length of its paths.
 */
static bool has_movable_paths(const struct gathering *gathering, const char *const *stream)
{
    const struct relocation *pass = gathering->action->pass;
    return !pass || (stream == &gathering->result->streams[1] &&
                     !gathering->audit.has_absolute_line && !pass->measures_messages);
}

static void add_stream(struct gathering *gathering, const char **stream)
{
    const struct action *action = gathering->action;
    if (!**stream)
        return;
    /* For the compiler's own tools, its driver has asked. */
    if (!action->backend || gathering->audit.asked_for_terminal)
        depend_on_fact(gathering, FACT_TERMINAL);
    struct strs outputs = strs_split(map_get(&action->facts, FACT_OUTPUTS), "\n");
    STR_EACH (output, &outputs)
        if (strstr(*stream, path_base(output)))
            depend_on_fact(gathering, FACT_OUTPUTS);
    /* The lines of a buffer such as <scratch space> move with the length of all that went there. */
    if (action->pass && (gathering->audit.moves_columns ||
                         regex_test("<(scratch space|built-in|command line)>", *stream, NULL)))
        tie_to_offsets(&gathering->audit, action);
    if (action->pass && action->pass->has_debug_info)
        tie_to_late_looks(&gathering->audit, action, gathering->accesses);
    *stream = has_movable_paths(gathering, stream)
                  ? with_all_placeholders(&gathering->bindings, *stream)
                  : with_file_placeholders(&gathering->bindings, *stream);
    inspect(gathering, (struct view){*stream, strlen(*stream)});
}

/* A result depends on its messages, so those are the same wherever it serves. */
static bool speaks_like_sample(const struct result *result, const struct action *action,
                               const struct settings *settings)
{
    struct strs errors = strs_split(result->streams[1], "\n"),
                all = strs_split(result->streams[0], "\n");
    strs_append(&all, errors);
    STR_EACH (line, &action->sample->messages) {
        /* It was built in circumstances that have passed. */
        if (!strs_has(&all, line)) {
            memo_forget(settings, &action->sample->key);
            return false;
        }
    }
    STR_EACH (line, &errors)
        if (!strs_has(&action->sample->messages, line))
            return false;
    return true;
}

struct refusal result_gather(struct result *result, const struct action *action,
                             const struct accesses *accesses, const struct settings *settings)
{
    struct gathering gathering = {result, action, accesses,
                                  .bindings = bindings_spelt(&action->bindings, NULL)};
    if (action->pass && action->pass->unknown_option && is_temporary(action->pass->source))
        return REFUSAL(CACHE_NOT_STORED, str_format("%s may hash the name of its temporary source",
                                                    str_until(action->pass->unknown_option, "= ")));
    struct refusal refusal = audit_accesses(&gathering.audit, accesses, action, settings);
    if (refusal.reason || (refusal = add_outputs(&gathering)).reason)
        return refusal;
    if (action->pass &&
        output_names_inode((struct view){result->streams[1], strlen(result->streams[1])}))
        return REFUSAL(CACHE_NOT_STORED, "a message names a file's inode");
    if (gathering.audit.has_seen_machine && !speaks_like_sample(result, action, settings))
        return REFUSAL(CACHE_NOT_STORED, "its message may be about this machine");
    for (size_t i = 0; i < COUNT(result->streams); i++)
        add_stream(&gathering, &result->streams[i]);
    /* This comes after the variables and files, which say more about a miss. */
    if (action->sample)
        depend_on_fact(&gathering, FACT_SAMPLE);
    if (result->is_of_empty_pass)
        depend_on_fact(&gathering, FACT_SKIPPING);
    result->dependencies = gathering.audit.dependencies;
    result->name = result_name(action, &result->dependencies);
    return refusal;
}
