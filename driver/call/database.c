#include "call/database.h"

#include "base/cleanup.h"
#include "base/fs.h"
#include "run/runners.h"

#include <string.h>

#define FILE_OPTION "-MJ"
#define FOLDER_OPTION "-gen-cdb-fragment-path"
#define RUN_NOTHING "-fdriver-only"

static bool copy_entries(const char *from, const char *to)
{
    struct buf entries = {0};
    if (!fs_read(from, SIZE_MAX, &entries))
        return false;
    const char *text = str_replace(buf_string(&entries), ", \"" RUN_NOTHING "\"", "");
    return fs_write(to, text, strlen(text));
}

static bool copy_fragments(const char *from, const char *to)
{
    struct strs names = fs_list(from);
    bool copied = fs_make_dirs(to, 0777);
    STR_EACH (name, &names)
        copied = copied && copy_entries(path_join(from, name), path_join(to, name));
    return copied;
}

void database_write(const struct call *call, struct plan *plan)
{
    const char *file = option_value(&call->argv, STRS(FILE_OPTION "*")),
               *folder = option_value(&call->argv, STRS(FOLDER_OPTION)),
               *option = file ? FILE_OPTION : FOLDER_OPTION;
    if (!file && !folder)
        return;
    /* The last of these options wins, and the entries name none of them. */
    const char *draft = temp_path("database");
    struct strs argv = STRS(call->argv.items[0], RUN_NOTHING);
    strs_append(&argv, strs_from(&call->argv, 1));
    strs_append(&argv, STRS(option, draft));
    if (!outcome_ok(run_alone(step_aside(argv, ROLE_HELPER), call->settings)->entry.outcome) ||
        !fs_exists(draft) || !(file ? copy_entries(draft, file) : copy_fragments(draft, folder)))
        plan_refuse(plan, GRAPH_OPTION, option);
}
