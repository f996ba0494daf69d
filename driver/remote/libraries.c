#include "remote/libraries.h"

#include "base/process.h"
#include "cache/searches.h"
#include "cache/sighting.h"
#include "config/layout.h"
#include "objects/binary.h"
#include "remote/tree.h"

static const char *loader_of(const char *program)
{
    struct binary binary;
    const char *loader = NULL;
    if (binary_open_file(&binary, program)) {
        loader = binary_interpreter(&binary);
        binary_close(&binary);
    }
    return loader;
}

/* As for ldd, the loader stops before it runs any code. */
static bool trace_searches(struct accesses *searches, const char *program, const struct strs *ours)
{
    struct strs preloads = strs_from(ours, 0);
    strs_append(&preloads, STRS(env_get("LD_PRELOAD")));
    struct buf streams[2] = {0};
    struct process loader = {.argv = STRS(program),
                             .env = STRS("LD_TRACE_LOADED_OBJECTS=1", "LD_DEBUG_OUTPUT",
                                         str_format("LD_DEBUG=%s", LOADER_LOG_TOPICS),
                                         str_format("LD_PRELOAD=%s", strs_join(&preloads, ":")))};
    struct outcome outcome = process_capture_apart(&loader, streams);
    searches->started = outcome.started;
    return outcome_ok(outcome) && !searches_add(searches, buf_string(&streams[1]));
}

static const struct libraries *examine(const char *program, const struct settings *settings)
{
    struct libraries *libraries = NEW(struct libraries);
    struct strs all = STRS(preload_path("shadow.so"), preload_path("recorder.so"));
    libraries->paths = STRS(loader_of(program));
    if (all.count != LIBRARY_LOADER || !libraries->paths.count ||
        !trace_searches(&libraries->searches, program, &all))
        return NULL;
    VEC_EACH (const struct access, access, &libraries->searches.list)
        if (access->kind == ACCESS_LINK)
            strs_add(&libraries->paths, link_library(access->text));
    strs_append(&all, libraries->paths);
    struct map names = {0};
    STR_EACH (path, &all) {
        const char *digest = present_digest(path, DEPENDS_ON_CONTENT, settings);
        if (!digest || !map_add(&names, path_base(path)))
            return NULL;
        strs_append(&libraries->entries, STRS(str_format("%c", ENTRY_PROGRAM), path, digest));
    }
    return libraries;
}

const struct libraries *libraries_of(const char *program, const struct settings *settings)
{
    static struct map known;
    if (!map_get(&known, program))
        map_put(&known, program, examine(program, settings));
    return map_get(&known, program);
}

static struct strs texts_of(const struct accesses *accesses, enum access_kind kind)
{
    struct strs texts = {0};
    VEC_EACH (const struct access, access, &accesses->list)
        if (access->kind == kind)
            strs_add(&texts, access->text);
    return texts;
}

/* One that is among SOME and not among OTHERS, or NULL. */
static const char *only_among(const struct strs *some, const struct strs *others)
{
    STR_EACH (text, some)
        if (!strs_has(others, text))
            return text;
    return NULL;
}

struct refusal libraries_check(const struct libraries *libraries, const struct accesses *accesses)
{
    struct strs loaded = texts_of(accesses, ACCESS_LOAD),
                sought = texts_of(accesses, ACCESS_LIBRARY_PATH),
                sought_here = texts_of(&libraries->searches, ACCESS_LIBRARY_PATH);
    VEC_EACH (const struct access, access, &accesses->list)
        if (access->kind == ACCESS_LINK && access->found)
            return REFUSAL(REMOTE_UNSEEN, str_format("it loaded %s", link_library(access->text)));
    const char *odd = only_among(&loaded, &libraries->paths);
    if (odd || (odd = only_among(&libraries->paths, &loaded)))
        return REFUSAL(REMOTE_LIBRARY, str_format("choice of libraries, such as %s", odd));
    return REFUSAL(only_among(&sought, &sought_here) ? REMOTE_UNSEEN : NO_REASON,
                   "it sought a further library");
}
