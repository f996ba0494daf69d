#include "call/plain_objects.h"

#include "base/fs.h"
#include "objects/object.h"

#include <string.h>

#define PLACEHOLDER "--sycl-cc-objects-"

static bool is_plain_object(const struct arg *arg)
{
    struct view bytes = {"", 0};
    if (arg->kind != ARG_INPUT || arg->language != LANG_NONE || arg->forced ||
        !str_ends(arg->word, ".o") || strchr("-@", *arg->word))
        return false;
    bool is_plain = view_open(&bytes, arg->word) && object_is_plain(bytes);
    view_close(&bytes);
    return is_plain;
}

struct plain_objects plain_objects_hide(const struct strs *argv, const struct command *command)
{
    struct plain_objects objects = {.argv = STRS(argv->items[0])};
    struct strs *run = NULL;
    bool has_other_object = command->cxx_sources;
    /* Debug information records the command. And the new driver's linker reads the objects itself.
     */
    if (command->mode != MODE_LINK || command->cxx_sources || command_uses_new_driver(command) ||
        command_has(command, "--"))
        return (struct plain_objects){.argv = *argv};
    VEC_EACH (const struct arg, arg, &command->args) {
        if (!is_plain_object(arg)) {
            has_other_object |= arg->kind == ARG_INPUT && str_ends(arg->word, ".o");
            strs_append(&objects.argv, arg_words(arg));
            run = NULL;
            continue;
        }
        /* The driver names its files after the first object, and plans otherwise without any. */
        if (!has_other_object) {
            has_other_object = true;
            vec_push(&objects.argv, arg->word);
            continue;
        }
        if (!run) {
            const char *placeholder = str_format(PLACEHOLDER "%zu", objects.runs.count);
            map_put(&objects.runs, placeholder, run = NEW(struct strs));
            strs_append(&objects.argv, STRS("-Xlinker", placeholder));
        }
        vec_push(run, arg->word);
    }
    return objects;
}

static void add_quoted(struct buf *text, const char *word)
{
    buf_text(text, " \"");
    for (; *word; word++) {
        if (strchr("\"\\$", *word))
            buf_char(text, '\\');
        buf_char(text, *word);
    }
    buf_char(text, '"');
}

const char *plain_objects_restore(const struct plain_objects *objects, const char *plan)
{
    struct buf text = {0};
    struct map restored = {0};
    if (!objects->runs.count)
        return plan;
    for (const char *hit; (hit = strstr(plan, " \"" PLACEHOLDER));) {
        const char *placeholder = str_until(hit + strlen(" \""), "\"");
        const struct strs *run = map_get(&objects->runs, placeholder);
        if (!run)
            return NULL;
        buf_add(&text, plan, (size_t)(hit - plan));
        STR_EACH (object, run)
            add_quoted(&text, object);
        map_add(&restored, placeholder);
        plan = hit + strlen(placeholder) + strlen(" \"\"");
    }
    buf_text(&text, plan);
    return restored.count == objects->runs.count && !strstr(text.data, PLACEHOLDER) ? text.data
                                                                                    : NULL;
}
