#include "call/kernel_places.h"

#include "base/fs.h"
#include "kernels/places.h"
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

void kernel_places_keep(const struct call *call)
{
    const struct command *command = call->command;
    struct strs objects = command_objects(command);
    if (command_links(command) && command_output(command))
        places_remember(command_output(command), NULL, call->settings);
    if (command->mode != MODE_COMPILE)
        return;
    /* With several sources, each object is named after its own. */
    STR_EACH (source, &call->places.keys) {
        const char *base = path_base(source);
        const char *own =
            str_format("%.*so", (int)(strlen(base) - strlen(path_suffix(base))), base);
        if (objects.count == 1 || strs_has(&objects, own))
            places_remember(objects.count == 1 ? objects.items[0] : own,
                            call->places.values.items[source_at], call->settings);
    }
}
