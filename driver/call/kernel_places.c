#include "call/kernel_places.h"

#include "kernels/places.h"
#include "objects/append.h"
#include "parse/cc1.h"
#include "plan/passes.h"

void kernel_places_note(struct call *call, const struct step *host)
{
    const struct steps *passes = &host->passes->device;
    const char *path = pass_output(passes->items[passes->count - 1], HEADER_OPTION),
               *header = path ? fs_text(path) : NULL;
    if (!header || !host->source)
        return;
    const char *text = places_of_header(header, host->source);
    places_learn(text);
    vec_push(&call->places.keys, host->source);
    vec_push(&call->places.values, text);
}

static void append(const char *path, const char *text, struct diags *diags)
{
    if (text && *text && fs_is_file(path) &&
        !section_append(path, PLACES_SECTION, (struct view){text, strlen(text)},
                        FOR_LINKED_FILES) &&
        !fs_exists(path))
        diag_error(diags, NULL, "cannot write %s", path);
}

void kernel_places_write(const struct call *call, struct diags *diags)
{
    const struct command *command = call->command;
    struct strs objects = command_objects(command);
    if (!call->ran_as_graph)
        return;
    if (command->mode == MODE_LINK)
        append(command_output(command), strs_join(&call->places.values, ""), diags);
    if (command->mode != MODE_COMPILE)
        return;
    /* With several sources, each object is named after its own. */
    STR_EACH (source, &call->places.keys) {
        const char *base = path_base(source);
        const char *own =
            str_format("%.*so", (int)(strlen(base) - strlen(path_suffix(base))), base);
        if (objects.count == 1 || strs_has(&objects, own))
            append(objects.count == 1 ? objects.items[0] : own,
                   call->places.values.items[source_at], diags);
    }
}
