#include "cache/ties.h"

#include "base/regex.h"
#include "cache/relocation.h"
#include "cache/source_text.h"
#include "objects/attachments.h"
#include "objects/binary.h"
#include "objects/bitcode.h"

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

void tie_to_sighting(struct audit *audit, const struct action *action, const struct access *access)
{
    folder_set folders = *access->text ? folders_in_text(access->text, action) : ALL_FOLDERS;
    STR_EACH (folder, &action->bindings.folders)
        if (folder_at && folders & bit_of(folder_at))
            depend_on(audit, action,
                      access->kind == ACCESS_FILE_MACRO &&
                              str_equal(folder, action->compiler_folder)
                          ? DEPENDS_ON_FILE_MACRO
                          : DEPENDS_ON_FOLDER,
                      folder);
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
    if (pass->unknown_option || !relocation_is_sound(action->program, settings) ||
        (audit->has_absolute_line && (pass->has_maps || pass->has_path_macros)))
        tie_to(audit, action, ALL_FOLDERS);
}

/* OpenMP names some variables after one. The predefined macros alone take five digits. */
static bool may_hold_offsets(struct view bytes)
{
    return (bitcode_is(bytes) && bitcode_attaches(bytes, OFFSET_METADATA)) ||
           regex_all("\\.\\w+_(\\d{5,})", bytes.data, bytes.size).count;
}

static folder_set hidden_in_code(const struct audit *audit, const struct action *action,
                                 struct view bytes)
{
    /* Debug information splits a path where it parts from the working folder. */
    if (!action->pass->has_debug_info && bitcode_is(bytes) &&
        code_holds(bytes, "Debug Info Version"))
        return ALL_FOLDERS;
    return audit->in_text && may_hold_offsets(bytes) ? audit->in_text : 0;
}

static folder_set hidden_in_sections(const struct audit *audit, const struct action *action,
                                     struct view bytes)
{
    struct binary object;
    struct buf expanded = {0};
    folder_set folders = 0;
    if ((action->pass->compresses && !binary_expand(bytes, &expanded)) ||
        !binary_open(&object, bytes))
        return ALL_FOLDERS;
    for (struct section section = {0}; binary_next_section(&object, &section);)
        if (bitcode_is(section.bytes))
            folders |=
                folders_in(section.bytes, action) | hidden_in_code(audit, action, section.bytes);
    binary_close(&object);
    return folders | folders_in((struct view){buf_string(&expanded), expanded.size}, action);
}

void tie_to_hidden(struct audit *audit, const struct action *action, struct view bytes)
{
    tie_to(audit, action,
           hidden_in_code(audit, action, bytes) |
               (binary_is(bytes) ? hidden_in_sections(audit, action, bytes) : 0));
}
