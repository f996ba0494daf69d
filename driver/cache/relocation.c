#include "cache/relocation.h"

#include "base/diag.h"
#include "base/digest.h"
#include "base/regex.h"
#include "config/build_folder.h"
#include "config/layout.h"
#include "preload/recorder.h"
#include "toolchain/probe.h"

#include <ctype.h>
#include <string.h>

static void add_folder(struct bindings *bindings, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    while (length && folder[length - 1] == '/')
        length--;
    folder = length ? mem_copy(folder, length) : NULL;
    if (folder && !strs_has(&bindings->folders, folder) && may_have_placeholder(folder))
        vec_push(&bindings->folders, folder);
}

/* The folder to which a relative PATH climbs before it descends, or NULL. */
static const char *top_of(const char *path)
{
    const char *rest = path;
    while (str_after(rest, "../"))
        rest += strlen("../");
    return str_equal(rest, "..") ? path_real(path)
           : rest != path        ? path_real(mem_copy(path, (size_t)(rest - path)))
                                 : NULL;
}

static void add_path(struct relocation *pass, struct bindings *bindings, const char *path)
{
    add_folder(bindings, top_of(path));
    if (*path == '/' && !strs_has(&pass->search_folders, path))
        strs_add(&pass->search_folders, fs_is_file(path) ? path_dir(path) : path);
}

/* The path in an OPTION like -DNAME="/PATH", or NULL. */
static const char *macro_path(const struct cc1_option *option)
{
    return str_equal(option->name, "-D")
               ? regex_first("\\A\\w+=\"(/[^\"\\\\?]*)\"\\z", option->value)
               : NULL;
}

/* Unless each entry of a sanitizer's list is for a function. */
static bool may_match_paths(const char *list)
{
    const char *text = fs_text(list);
    return !text || regex_test("^(?!#|fun:|$)", text, NULL);
}

const struct relocation *relocation_of(const struct cc1 *command, struct bindings *bindings)
{
    struct relocation *pass = NEW(struct relocation);
    struct strs unknown = cc1_lacking(command, CC1_PATHLESS),
                lists = cc1_values(command, IGNORE_LIST_OPTION);
    STR_EACH (list, &lists)
        if (may_match_paths(list))
            vec_push(&unknown, str_format(IGNORE_LIST_OPTION "%s", list));
    *pass = (struct relocation){.macro_maps = cc1_values(command, MACRO_MAP_OPTION),
                                .debug_maps = cc1_values(command, DEBUG_MAP_OPTION),
                                .has_debug_info = cc1_has(command, CC1_PLACES),
                                .unknown_option = strs_at(&unknown, 0),
                                .measures_messages =
                                    cc1_value(command, "-fmessage-length=") ||
                                    cc1_value(command, "-fdiagnostics-print-source-range-info")};
    const char *dwarf = cc1_value(command, "-dwarf-version=");
    pass->sums_files = dwarf && !strs_match(STRS("[234]"), dwarf);
    pass->has_maps = pass->macro_maps.count || pass->debug_maps.count;
    /* Without a map, debug information holds the folders, so watching them would only cost time. */
    pass->may_move = !unknown.count && (pass->has_maps || !pass->has_debug_info);
    if (unknown.count)
        trace("cache: the pass stays with its folder, because of %s", strs_join(&unknown, " "));
    VEC_EACH (const struct cc1_option, option, &command->options) {
        if (str_ends(option->name, "-prefix-map="))
            add_folder(bindings, str_until(option->value, "="));
        else if (str_ends(option->name, "-compilation-dir="))
            add_folder(bindings, option->value);
        else if (option->properties & CC1_PATH)
            add_path(pass, bindings, option->value);
        else if (macro_path(option))
            add_path(pass, bindings, macro_path(option));
        if (strs_match(STRS("-D", "-include*", "-imacros"), option->name))
            vec_push(&pass->predefined_paths, option->value);
    }
    pass->source = command->source;
    add_path(pass, bindings, command->source);
    add_folder(bindings, path_real("."));
    add_folder(bindings, build_folder() ? build_folder()->path : NULL);
    STR_EACH (folder, &bindings->folders)
        add_folder(bindings, folder_at ? path_real(folder) : NULL);
    pass->folders_digest = digest_strings(&bindings->folders);
    return pass;
}

const char *folder_stem(const char *folder)
{
    size_t length = 0;
    while (isalnum((unsigned char)folder[length]) ||
           (folder[length] && strchr("/._-", folder[length])))
        length++;
    return mem_copy(folder, length);
}

static const char *watch_of(const struct strs *folders)
{
    return str_format(RECORDER_FOLDERS "=%s", strs_join(folders, "\n"));
}

const char *relocation_watch(const struct action *action)
{
    struct strs stems = {0};
    if (!action->pass || !action->pass->may_move)
        return NULL;
    STR_EACH (folder, &action->bindings.folders) {
        const char *tail = folder_at ? relocation_tail(action->pass, folder) : NULL;
        if (folder_at)
            strs_add(&stems, folder_stem(folder));
        if (tail)
            strs_add(&stems, tail);
    }
    return stems.count ? watch_of(&stems) : NULL;
}

/* By release and by kind of map, the last one wins or the longest. So one that is both ousts those
 * before it; any other counts beside them. */
static bool add_mapped(struct buf *shown, const struct strs *maps, const char *path)
{
    size_t before = shown->size, longest = 0;
    STR_EACH (map, maps) {
        size_t length = strcspn(map, "=");
        if (!map[length] || strncmp(path, map, length) != 0)
            continue;
        if (length > longest) {
            shown->size = before;
            longest = length;
        }
        buf_format(shown, "%s\t%s\n", map + length + 1, path + length);
    }
    return shown->size > before;
}

const char *relocation_shown(const struct relocation *pass, const char *path)
{
    struct buf shown = {0};
    add_mapped(&shown, &pass->macro_maps, path);
    buf_text(&shown, " and ");
    if (!add_mapped(&shown, &pass->debug_maps, path) && pass->has_debug_info)
        buf_text(&shown, path);
    return shown.data;
}

const char *relocation_tail(const struct relocation *pass, const char *folder)
{
    const char *tail = NULL;
    if (!pass->may_move || pass->has_debug_info)
        return NULL;
    STR_EACH (map, &pass->macro_maps) {
        const char *rest = str_after(folder, str_until(map, "="));
        tail = rest && (!tail || rest > tail) ? rest : tail;
    }
    tail = !tail || tail == folder ? NULL : *tail == '/' ? tail + 1 : tail[-1] == '/' ? tail : NULL;
    /* Only such a name is spelt alike everywhere. */
    return tail && str_equal(folder_stem(tail), tail) && !strstr(folder, "/.") &&
                   !strstr(folder, "//")
               ? tail
               : NULL;
}

const char *relocation_shown_but_tail(const struct relocation *pass,
                                      const struct bindings *bindings, const char *path)
{
    const char *shown = relocation_shown(pass, path), *folder = innermost_folder(bindings, path),
               *tail =
                   folder && !str_equal(path, pass->source) ? relocation_tail(pass, folder) : NULL;
    const char *rest = tail ? path + strlen(folder) : NULL;
    /* A map that ends in a slash has taken the one before the tail. */
    for (const char *before = "/\t"; tail && *before; before++)
        shown = str_replace(shown, str_format("%c%s%s\n", *before, tail, rest),
                            str_format("%c\n%s\n", *before, rest));
    return shown;
}

bool relocation_hides(const struct relocation *pass, const char *path)
{
    return add_mapped(&(struct buf){0}, &pass->macro_maps, path);
}

bool relocation_maps(const struct relocation *pass, const char *path)
{
    struct buf shown = {0};
    return add_mapped(&shown, &pass->macro_maps, path) ||
           add_mapped(&shown, &pass->debug_maps, path);
}

struct strs relocation_origins(const struct strs *search_folders, const struct bindings *bindings,
                               const char *path)
{
    const char *innermost = with_folder_placeholder(bindings, path);
    struct strs origins = {0};
    if (!str_equal(innermost, path)) {
        STR_EACH (folder, search_folders) {
            const char *rest = str_after(path, folder);
            if (rest && (!*rest || *rest == '/' || str_ends(folder, "/")))
                strs_add(&origins, str_format("%s%s", with_folder_placeholder(bindings, folder),
                                              as_literal(rest)));
        }
    }
    struct strs ordered = STRS(!origins.count || strs_has(&origins, innermost) ? innermost : NULL);
    STR_EACH (origin, &origins)
        strs_add(&ordered, origin);
    return ordered;
}

bool relocation_is_sound(const char *front_end, const struct settings *settings)
{
    const char *source = data_path("configs/self-test/paths.cpp");
    struct strs folders =
        STRS("/probed/literal", "/probed/joined", "/probed/wide", "/probed/long",
             "/probed/unevaluated", "/probed/name", "/probed/file", "/probed/pragma",
             "/probed/macro", "/probed/pasted", "/probed/message");
    struct probe probe = {
        .argv = STRS(front_end, "-cc1", "-std=c++17", "-S", "-o", "-", "-disable-free",
                     "-clear-ast-before-backend", DEBUG_OPTION "line-tables-only",
                     MACRO_MAP_OPTION "/out=outer", MACRO_MAP_OPTION "/out/in=inner",
                     DEBUG_MAP_OPTION "/out=outer", DEBUG_MAP_OPTION "/out/in=inner",
                     str_format(MACRO_MAP_OPTION "%s=@", source), source),
        .watch = STRS(source, preload_path("recorder.so")),
        .keep_failure = true,
        .folders = watch_of(&folders)};
    struct probe_result result = probe_run(&probe, settings);
    STR_EACH (folder, &folders)
        if (!strstr(result.output, str_format("[%s]", folder)))
            return false;
    return result.passed && strstr(result.output, "\"inner");
}
