#include "plan/rewrite.h"

#include "base/fs.h"
#include "parse/cc1.h"

/* Under -### the driver names the first place where it would look for these, without looking. */
static const struct strs guessed_files = LIST("/*libspirv[-.]*bc");

static const char *find_guessed_file(const char *path)
{
    struct strs places = STRS(path, str_replace(path, "/../lib/clc/", "/../../lib/clc/"),
                              str_replace(path, "/../../clc/", "/../../../share/clc/"));
    STR_EACH (place, &places)
        if (fs_exists(place))
            return place;
    return NULL;
}

void rewrite_guessed_files(struct plan *plan)
{
    VEC_EACH (struct step, step, &plan->steps) {
        STR_EACH (word, &step->argv) {
            const char *found = strs_match(guessed_files, word) ? find_guessed_file(word) : word;
            if (found)
                step->argv.items[word_at] = found;
            else
                plan_refuse(plan, GRAPH_MISSING_FILE, word);
        }
    }
}

/* Every device pass writes the same integration header. With a new name for each write, a pass
 * need not wait for those before it, and a reader still gets what it would have got. */
static void rewrite_headers(struct plan *plan)
{
    struct map latest = {0};
    struct strs headers = STRS(HEADER_OPTION, FOOTER_OPTION);
    VEC_EACH (struct step, step, &plan->steps) {
        VEC_EACH (struct place, input, &step->inputs)
            if (map_get(&latest, input->file->path))
                step_rename(step, input, map_get(&latest, input->file->path));
        STR_EACH (option, &headers) {
            struct place *output = step_output_of(step, STRS(option));
            if (!output || !output->file->temporary)
                continue;
            const char *path = output->file->path;
            step_rename(step, output,
                        str_format("%s/%zu-%s", path_dir(path), step->index, path_base(path)));
            map_put(&latest, path, output->file->path);
        }
    }
    /* Under -MD, older compilers list the host's headers before any pass has run. */
    VEC_EACH (const struct step, step, &plan->steps)
        VEC_EACH (struct place, input, &step->inputs)
            input->file->starts_empty = map_get(&latest, input->file->path);
}

static void rewrite_script(struct plan *plan)
{
    VEC_EACH (const struct step, step, &plan->steps)
        VEC_EACH (struct place, input, &step->inputs)
            input->file->from_driver = plan->has_script && input->file->temporary &&
                                       str_equal(step->argv.items[input->word - 1], "-T");
}

void plan_prepare(struct plan *plan)
{
    /* plan_connect is last, since it reads what the rewrites have left. */
    static void (*const stages[])(struct plan *) = {
        rewrite_guessed_files, rewrite_script,   rewrite_passes, rewrite_headers,
        rewrite_names,         rewrite_depfiles, plan_connect};
    for (size_t i = 0; i < COUNT(stages) && !plan->refusal.reason; i++)
        stages[i](plan);
}
