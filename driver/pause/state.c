#include "pause/state.h"

#include "base/container.h"
#include "base/digest.h"
#include "cache/audit.h"
#include "cache/sighting.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STATE "state"
enum { PREAMBLE_SIZE, PADDED_SIZE, PREAMBLE_DIGEST, FILES_DIGEST, INPUTS, VARIABLES, DEPENDENCIES };

static const char *digest_of(const char *text)
{
    return digest_bytes(text, strlen(text));
}

static const char *input_digest(const struct pause *pause, const char *path)
{
    struct buf bytes = pause_input(pause, path);
    return bytes.data ? digest_bytes(bytes.data, bytes.size) : "unreadable";
}

/* The compiler tells files and folders apart by their inodes, so equal content is not enough. */
static const char *files_digest(const struct pause *pause)
{
    struct strs identities = {0};
    VEC_EACH (const struct dependency, one, &pause->state.dependencies) {
        const char *path = with_paths(&pause->action->bindings, one->subject);
        bool is_file = *one->digest || one->kind == DEPENDS_ON_PATH;
        const struct stat *status = path && is_file ? path_status(path) : NULL;
        if (status)
            vec_push(&identities, S_ISREG(status->st_mode)
                                      ? fs_identity_of(status)
                                      : str_format("%lx.%lx", status->st_dev, status->st_ino));
    }
    return digest_strings(&identities);
}

static bool save(const struct pause *pause)
{
    const struct pause_state *state = &pause->state;
    struct container file = {0};
    struct strs dependencies = {0};
    dependencies_serialise(&state->dependencies, &dependencies);
    container_add_number(&file, state->preamble_size);
    container_add_number(&file, state->padded_size);
    container_add_text(&file, state->preamble_digest);
    container_add_text(&file, state->files_digest);
    container_add_texts(&file, &state->inputs);
    container_add_texts(&file, &state->variables);
    container_add_texts(&file, &dependencies);
    return container_save(&file, path_join(pause->folder.path, STATE), 0600);
}

struct refusal state_take(struct pause *pause, const struct accesses *before)
{
    struct pause_state *state = &pause->state;
    struct audit audit = {0};
    struct map used = {0};
    struct refusal refusal = audit_accesses(&audit, before, pause->action, pause->settings);
    if (refusal.reason)
        return refusal;
    state->dependencies = audit.dependencies;
    state->preamble_digest = digest_bytes(pause->text.data, state->preamble_size);
    state->files_digest = files_digest(pause);
    VEC_EACH (const struct access, access, &before->list)
        map_add(&used, access->text);
    STR_EACH (input, &pause->inputs)
        strs_append(&state->inputs, STRS(map_get(&used, input) ? input_digest(pause, input) : ""));
    for (char **variable = environ; *variable; variable++)
        strs_append(&state->variables,
                    STRS(digest_of(*variable), digest_of(str_until(*variable, "="))));
    return REFUSAL(save(pause) ? NO_REASON : PAUSE_FAILURE, "writing to its folder");
}

bool state_load(struct pause *pause)
{
    struct container file = container_load(path_join(pause->folder.path, STATE));
    struct strs dependencies = container_texts(&file, DEPENDENCIES);
    pause->state = (struct pause_state){.preamble_size = container_number(&file, PREAMBLE_SIZE),
                                        .padded_size = container_number(&file, PADDED_SIZE),
                                        .preamble_digest = container_text(&file, PREAMBLE_DIGEST),
                                        .files_digest = container_text(&file, FILES_DIGEST),
                                        .inputs = container_texts(&file, INPUTS),
                                        .variables = container_texts(&file, VARIABLES),
                                        .dependencies = dependencies_parse(&dependencies)};
    return file.count && pause->state.inputs.count == pause->inputs.count;
}

const char *state_changed(const struct pause *pause)
{
    const struct pause_state *state = &pause->state;
    if (pause->text.size < state->preamble_size ||
        !str_equal(state->preamble_digest, digest_bytes(pause->text.data, state->preamble_size)))
        return "the start of the source";
    STR_EACH (digest, &state->inputs)
        if (*digest && !str_equal(digest, input_digest(pause, pause->inputs.items[digest_at])))
            return "the integration header";
    path_status_forget();
    const struct dependency *changed =
        dependencies_changed(&state->dependencies, pause->action, pause->settings);
    if (changed)
        return placeholders_shown(changed->subject);
    return str_equal(state->files_digest, files_digest(pause)) ? NULL : "a file's time or inode";
}

bool state_has_variable(const struct pause *pause, const char *name)
{
    const char *value = getenv(name);
    return value ? strs_has(&pause->state.variables, digest_of(str_format("%s=%s", name, value)))
                 : !strs_has(&pause->state.variables, digest_of(name));
}
