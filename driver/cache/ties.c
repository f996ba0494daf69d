#include "cache/ties.h"

#include "base/regex.h"
#include "cache/relocation.h"
#include "cache/source_text.h"
#include "objects/attachments.h"
#include "objects/binary.h"
#include "objects/search.h"

#include <string.h>

static folder_set bit_of(size_t folder)
{
    return UINT64_C(1) << folder % 64;
}

folder_set folders_where(bool (*names)(struct view, const char *), struct view bytes,
                         const struct action *action)
{
    folder_set found = 0;
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && names(bytes, folder))
            found |= bit_of(folder_at);
    return found;
}

static bool may_name(struct view bytes, const char *folder)
{
    return code_holds(bytes, folder_stem(folder));
}

folder_set folders_in(struct view bytes, const struct action *action)
{
    return folders_where(may_name, bytes, action);
}

folder_set folders_in_text(const char *text, const struct action *action)
{
    return text ? folders_in((struct view){text, strlen(text)}, action) : 0;
}

static void depend_on(struct audit *audit, const struct action *action, enum dependency_kind kind,
                      const char *folder)
{
    dependency_add(&audit->dependencies, &audit->seen, action, kind,
                   with_folder_placeholder(&action->bindings, folder));
}

void tie_to(struct audit *audit, const struct action *action, folder_set folders)
{
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && folders & bit_of(folder_at))
            depend_on(audit, action, DEPENDS_ON_FOLDER, folder);
}

folder_set folder_holding(const char *path, const struct action *action)
{
    const char *innermost = innermost_folder(&action->bindings, path);
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && str_equal(folder, innermost))
            return bit_of(folder_at);
    return 0;
}

static const char *tail_of(const struct action *action, size_t folder)
{
    return folder && action->pass
               ? relocation_tail(action->pass, action->bindings.folders.items[folder])
               : NULL;
}

folder_set tails_in_text(const char *text, folder_set among, const struct action *action)
{
    folder_set found = 0;
    for (size_t folder = 0; folder < action->bindings.folders.count; folder++)
        if (among & bit_of(folder) && tail_of(action, folder) &&
            strstr(text, tail_of(action, folder)))
            found |= bit_of(folder);
    return found;
}

folder_set tails_in_use(const struct audit *audit, const struct action *action)
{
    folder_set found = 0;
    for (size_t folder = 0; folder < action->bindings.folders.count; folder++)
        found |= tail_of(action, folder) ? bit_of(folder) : 0;
    return found & audit->with_code;
}

void tie_to_tails(struct audit *audit, const struct action *action, folder_set folders,
                  struct view bytes)
{
    STR_EACH (folder, &action->bindings.folders) {
        const char *tail = audit->with_code & bit_of(folder_at) ? tail_of(action, folder_at) : NULL;
        if (tail && (folders & bit_of(folder_at) || (bytes.size && code_holds(bytes, tail))))
            depend_on(audit, action, DEPENDS_ON_TAIL, folder);
    }
}

void tie_to_offsets(struct audit *audit, const struct action *action)
{
    tie_to_tails(audit, action, ALL_FOLDERS, (struct view){0});
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && audit->in_text & bit_of(folder_at))
            depend_on(audit, action, DEPENDS_ON_LENGTH, folder);
}

void tie_to_sighting(struct audit *audit, const struct action *action, const struct access *access)
{
    folder_set folders = *access->text ? folders_in_text(access->text, action) : ALL_FOLDERS;
    audit->tails_seen |=
        *access->text ? tails_in_text(access->text, ALL_FOLDERS, action) : ALL_FOLDERS;
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && folders & bit_of(folder_at))
            depend_on(audit, action,
                      access->kind == ACCESS_FILE_MACRO &&
                              str_equal(folder, action->compiler_folder)
                          ? DEPENDS_ON_FILE_MACRO
                          : DEPENDS_ON_FOLDER,
                      folder);
}

void tie_to_words(struct audit *audit, const struct action *action)
{
    struct strs words = action_serialise(action);
    STR_EACH (word, &words)
        tie_to(audit, action, folders_in_text(word, action));
}

void tie_to_links(struct audit *audit, const struct action *action, const char *path)
{
    struct binary binary;
    if (binary_open_file(&binary, path)) {
        struct strs names = binary_needed(&binary);
        tie_to(audit, action,
               folders_in_text(binary_raw_run_path(&binary), action) |
                   folders_in_text(strs_join(&names, ":"), action));
        binary_close(&binary);
    }
}

void tie_to_command(struct audit *audit, const struct action *action,
                    const struct settings *settings)
{
    const struct relocation *pass = action->pass;
    /* A path under one of the folders may have come from a word that kept its name. */
    STR_EACH (word, &action->argv) {
        tie_to(audit, action, folders_in_text(word, action));
        if (str_after(word, "-D"))
            tie_to(audit, action,
                   folders_where(may_spell_path, (struct view){word, strlen(word)}, action));
    }
    STR_EACH (path, &pass->predefined_paths)
        audit->in_text |= folders_in_text(path, action);
    if (pass->unknown_option)
        dependency_add(&audit->dependencies, &audit->seen, action, DEPENDS_ON_FACT, FACT_OUTPUTS);
    if (!pass->may_move || !relocation_is_sound(action->program, settings) ||
        (audit->has_absolute_line && pass->has_maps))
        tie_to(audit, action, ALL_FOLDERS);
}

void tie_to_path_lines(struct audit *audit, const struct action *action,
                       const struct accesses *accesses)
{
    if (audit->in_path_lines && (action->pass->sums_files || file_that_may_embed(accesses)))
        tie_to(audit, action, audit->in_path_lines);
}

/* OpenMP names some variables after an offset. Past the predefined macros, that has five digits. */
static bool may_name_offsets(struct view bytes)
{
    return regex_all("\\.\\w+_(\\d{5,})", bytes.data, bytes.size).count;
}

void tie_to_hidden(struct audit *audit, const struct action *action, struct view bytes)
{
    struct view module = bitcode_in(bytes);
    /* Debug information splits a path where it parts from the working folder. */
    if (!action->pass->has_debug_info && code_holds(module, "Debug Info Version"))
        tie_to(audit, action, ALL_FOLDERS);
    if ((audit->in_text || tails_in_use(audit, action)) &&
        ((module.size && bitcode_attaches(module, OFFSET_METADATA)) || may_name_offsets(bytes)))
        tie_to_offsets(audit, action);
}

void tie_to_late_looks(struct audit *audit, const struct action *action,
                       const struct accesses *accesses)
{
    const char *here = path_real(".");
    size_t at = accesses->list.count;
    while (at && accesses->list.items[at - 1]->kind != ACCESS_READ)
        at--;
    for (; here && at < accesses->list.count; at++) {
        const struct access *access = accesses->list.items[at];
        const char *path = access->text;
        if (access->kind == ACCESS_LOOK && *path == '/' && !fs_is_dir(path) &&
            !is_temporary(path) && !strs_has(&audit->written, path))
            dependency_add(&audit->dependencies, &audit->seen, action, DEPENDS_ON_LINKS,
                           as_literal(path_from(here, path)));
    }
}
