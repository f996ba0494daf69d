#include "config/handover.h"

#include "base/fs.h"

#define PREFIX "SYCL_CC_INTERNAL_"

const char *handover_name(enum handover what)
{
    static const char *const names[] = {[HANDOVER_HOST_ONLY] = PREFIX "HOST_ONLY",
                                        [HANDOVER_TEMPORARY] = PREFIX "TEMPORARY",
                                        [HANDOVER_REHEARSAL] = PREFIX "REHEARSAL",
                                        [HANDOVER_REPLAY] = PREFIX "REPLAY",
                                        [HANDOVER_SELF_TEST] = PREFIX "SELF_TEST",
                                        [HANDOVER_ANALYSIS] = PREFIX "ANALYSIS",
                                        [HANDOVER_SCANNING] = PREFIX "SCANNING",
                                        [HANDOVER_FAILURES] = PREFIX "RECORDS",
                                        [HANDOVER_STANDING_IN] = PREFIX "STANDING_IN",
                                        [HANDOVER_PROBING] = PREFIX "PROBE",
                                        [HANDOVER_SLOT] = PREFIX "SLOT",
                                        [HANDOVER_OUTPUT] = PREFIX "OUTPUT",
                                        [HANDOVER_PATIENCE] = PREFIX "PATIENCE",
                                        [HANDOVER_STEP] = PREFIX "STEP"};
    return names[what];
}

const char *handover_get(enum handover what)
{
    return env_get(handover_name(what));
}

static const char *change(const char *name, const char *value)
{
    return value ? str_format("%s=%s", name, value) : name;
}

void handover_set(enum handover what, const char *value)
{
    struct strs changes = STRS(change(handover_name(what), value));
    env_change(&changes);
}

const char *handover_entry(enum handover what, const char *value)
{
    return str_format("%s=%s", handover_name(what), value);
}

static const char *tool_variable(const char *name)
{
    return str_format(PREFIX "TOOL_%s", str_upper(str_replace(name, "-", "_")));
}

const char *handover_get_tool(const char *name)
{
    return env_get(tool_variable(name));
}

const char *handover_tool(const char *name, const char *path)
{
    return change(tool_variable(name), path);
}

struct strs handover_settings(const struct settings *settings)
{
    struct strs changes = {0};
    static const enum setting_id needed[] = {
        SET_REPAIR,  SET_GRAPH,        SET_DEPFILE,          SET_SHARE_PASSES,
        SET_VERIFY,  SET_CACHE,        SET_CACHE_DIR,        SET_CACHE_SIZE,
        SET_JOBS,    SET_REMOTE_CACHE, SET_REMOTE_READ_ONLY, SET_REMOTE_RUN,
        SET_JOURNAL, SET_VERBOSE};
    for (size_t i = 0; i < COUNT(needed); i++) {
        const struct setting *setting = &settings->of[needed[i]];
        bool is_path = setting->text && (needed[i] == SET_CACHE_DIR || needed[i] == SET_JOURNAL);
        vec_push(&changes, change(setting_variable(setting),
                                  is_path ? path_absolute(setting->text) : setting->text));
    }
    return changes;
}
