/* --kernels: what each kernel costs, and how that has changed. */
#include "actions/actions.h"

#include "base/regex.h"
#include "kernels/saved.h"
#include "kernels/table.h"
#include "kernels/times.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct inventory *read_old(const struct action_call *call)
{
    struct view text;
    struct strs paths = STRS(call->diff);
    view_open(&text, call->diff);
    bool is_json =
        regex_test("\\A(?:\\xEF\\xBB\\xBF)?\\s*[{\\[]",
                   view_string(view_slice(text, 0, text.size < 64 ? text.size : 64), 0), NULL);
    struct inventory *old = is_json ? inventory_from_json(call->diff, text, call->diags)
                                    : inventory_of(&paths, call->settings, call->diags);
    view_close(&text);
    return old && call->group && !is_json ? inventory_grouped(old) : old;
}

static bool add_times(const struct action_call *call, const struct inventory *inventory)
{
    FILE *journal = fopen(call->journal, "re");
    if (journal)
        inventory_add_times(inventory, journal);
    bool is_read = journal && !ferror(journal);
    if (!is_read)
        diag_error(call->diags, "usage", "cannot read %s: %s", call->journal, strerror(errno));
    if (journal)
        fclose(journal);
    return is_read;
}

static bool exceeds(double growth, uint64_t size, const char *threshold)
{
    return threshold && growth > (double)size * strtod(threshold, NULL) / 100;
}

static bool is_over(const struct kernel_change *change, const char *threshold)
{
    return threshold &&
           (change->spills_on.count ||
            (change->old_size && exceeds((double)change->growth, change->old_size, threshold)));
}

static void print_changes_json(const struct kernel_changes *changes, const struct inventory *old,
                               const struct inventory *new, const char *threshold)
{
    json *root = json_add_object(NULL, NULL);
    json_add_number(root, "old_size", inventory_size(old));
    json_add_number(root, "size", inventory_size(new));
    json *list = json_add_array(root, "changes");
    VEC_EACH (const struct kernel_change, change, changes) {
        const struct row *row = change->new ? change->new : change->old;
        json *entry = json_add_object(list, NULL);
        json_add_text(entry, "change", change_kind(change));
        json_add_text(entry, "name", row->name);
        json_add_texts(entry, "symbols", &row->symbols);
        json_add_number(entry, "old_size", change->old ? row_size(change->old) : 0);
        json_add_number(entry, "size", change->new ? row_size(change->new) : 0);
        json_add_texts(entry, "begins_to_spill", &change->spills_on);
        json_add_bool(entry, "over_threshold", is_over(change, threshold));
    }
    json_print(root);
}

static void compare(const struct action_call *call, const struct inventory *old,
                    const struct inventory *new)
{
    struct kernel_changes changes = inventory_diff(old, new);
    struct strs over = {0};
    if (call->json)
        print_changes_json(&changes, old, new, call->threshold);
    else
        changes_print(&changes, old, new);
    if (exceeds((double)inventory_size(new) - (double)inventory_size(old), inventory_size(old),
                call->threshold))
        vec_push(&over, "the images as a whole");
    VEC_EACH (const struct kernel_change, change, &changes)
        if (is_over(change, call->threshold))
            vec_push(&over, change->new->name);
    if (over.count)
        diag_error(call->diags, NULL, "over the threshold: %s", strs_summary(&over, 3));
}

int action_kernels(struct action_call *call)
{
    if (call->threshold &&
        (!call->diff || !regex_test("\\A\\d+(?:\\.\\d+)?%?\\z", call->threshold, NULL))) {
        diag_error(call->diags, "usage", "--threshold takes a percentage, and needs --diff");
        return EXIT_MISUSE;
    }
    const struct inventory *old = call->diff ? read_old(call) : NULL,
                           *inventory = inventory_of(&call->operands, call->settings, call->diags);
    if (diags_failed(call->diags) || (call->journal && !add_times(call, inventory)))
        return EXIT_MISUSE;
    inventory = call->group ? inventory_grouped(inventory) : inventory;
    if (old)
        compare(call, old, inventory);
    else
        (call->json ? inventory_print_json : inventory_print)(inventory);
    return diags_failed(call->diags) ? EXIT_PROBLEM : EXIT_FINE;
}
