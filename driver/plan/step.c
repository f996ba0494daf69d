#include "plan/step.h"

#include "base/fs.h"
#include "base/option.h"
#include "config/family.h"
#include "config/plan_tools.h"
#include "parse/cc1.h"

#include <string.h>

/* What may stand between an option's text and a path inside one word. */
#define SEPARATORS " =,@\"'"

const char *step_kind_name(enum step_kind kind)
{
    static const char *const names[STEP_KIND_COUNT] = {
        [STEP_DEVICE_PASS] = "device-pass", [STEP_HOST_PASS] = "host-pass", [STEP_LOOP] = "loop",
        [STEP_BACKEND] = "backend",         [STEP_LINK] = "link",           [STEP_OTHER] = "other",
        [STEP_WHOLE_CALL] = "whole-call"};
    return names[kind];
}

bool step_is_cc1(const struct step *step)
{
    return !step->tool_at && str_equal(strs_at(&step->argv, 1), "-cc1");
}

bool step_is_pass(const struct step *step)
{
    return step->kind == STEP_HOST_PASS || step->kind == STEP_DEVICE_PASS;
}

bool step_is_built(const struct step *step)
{
    return step->role == ROLE_BUILD || step->role == ROLE_AHEAD;
}

const char *step_title(const struct step *step)
{
    if (!step_is_pass(step) || !step->source)
        return step->tool->name;
    return str_format("the %s %s of %s", step->triple ? step->triple : "host",
                      step_is_built(step) ? "pass" : "scan", step->source);
}

static void add_place(struct places *places, struct place place, const char *path, bool temporary)
{
    place.file = NEW(struct file);
    *place.file = (struct file){.path = path, .temporary = temporary};
    vec_push(places, (struct place *)mem_copy(&place, sizeof place));
}

void step_add_file(const struct step *step, struct places *places, const char *path)
{
    STR_EACH (word, &step->argv)
        if (str_equal(word, path))
            add_place(places, (struct place){.word = word_at}, path, true);
}

/* The plan separates temporary paths with commas, and they may follow an option's text. */
static bool add_temp_paths(struct places *places, const char *word, size_t index,
                           const char *prefix)
{
    size_t before = places->count;
    for (const char *at = word; prefix && (at = strstr(at, prefix));) {
        size_t length = strlen(prefix) + strcspn(at + strlen(prefix), ",");
        add_place(places, (struct place){.word = index, .offset = (size_t)(at - word)},
                  mem_copy(at, length), true);
        at += length;
    }
    return places->count > before;
}

static void add_existing_files(struct places *places, const char *word, size_t index)
{
    for (const char *at = word; *(at += strspn(at, SEPARATORS));) {
        const char *path = str_until(at, SEPARATORS);
        path = at == word && word[strlen(path)] && fs_is_file(word) ? word : path;
        if (path == word || fs_is_file(path))
            add_place(places, (struct place){.word = index, .offset = (size_t)(at - word)}, path,
                      false);
        at += strlen(path);
    }
}

/* The options that name a file which a step writes, for tools with no `output` of their own. */
static const struct strs usual_outputs = LIST(
    "-o=", "-output=", "-outputs=", "--output=", "--out-file-list=", "--out-increment=", "-MF");

static struct strs output_options(const struct step *step)
{
    if (step->tool->output.count && !step->tool_at)
        return step->tool->output;
    struct strs options = cc1_output_options();
    strs_append(&options, usual_outputs);
    return options;
}

static void find_files(struct step *step, const char *temp_prefix)
{
    bool reads_no_source = step->kind == STEP_BACKEND || step->kind == STEP_LOOP;
    struct strs outputs = output_options(step), headers = STRS(HEADER_OPTION, FOOTER_OPTION);
    for (size_t at = 1; at < step->argv.count; at++) {
        /* A command that compiles and links hands these to the code generator too, which ignores
         * them. */
        if (reads_no_source && option_take(&step->argv, &at, headers))
            continue;
        const char *output = option_take(&step->argv, &at, outputs), *word = step->argv.items[at];
        if (add_temp_paths(output ? &step->outputs : &step->inputs, word, at, temp_prefix))
            continue;
        if (output)
            add_place(&step->outputs, (struct place){.word = at, .offset = (size_t)(output - word)},
                      output, false);
        else if (at != step->tool_at)
            add_existing_files(&step->inputs, word, at);
    }
}

static size_t find_tool(const struct strs *argv)
{
    if (str_equal(path_base(argv->items[0]), "llvm-foreach"))
        STR_EACH (word, argv)
            if (str_equal(word, "--") && word_at + 1 < argv->count)
                return word_at + 1;
    return 0;
}

static enum step_kind kind_of(const struct step *step, bool for_device)
{
    if (step->tool_at)
        return STEP_LOOP;
    if (step->tool->kind != TOOL_FRONT_END)
        return step->tool->kind == TOOL_BACKEND  ? STEP_BACKEND
               : step->tool->kind == TOOL_LINKER ? STEP_LINK
                                                 : STEP_OTHER;
    if (!step_is_cc1(step) || str_equal(cc1_parse(&step->argv).language, "ir"))
        return for_device ? STEP_BACKEND : STEP_OTHER;
    return for_device ? STEP_DEVICE_PASS : STEP_HOST_PASS;
}

struct step *step_new(struct strs argv, const struct tool *tool, const char *temp_prefix)
{
    struct step *step = NEW(struct step);
    *step = (struct step){.argv = strs_from(&argv, 0), .tool_at = find_tool(&argv)};
    const char *program = path_base(argv.items[step->tool_at]);
    step->tool = tool ? tool : tool_named(program);
    if (!step->tool)
        step->tool = mem_copy(&(struct tool){.name = program, .cost = 1}, sizeof *tool);
    tool = step->tool;
    bool for_device = tool->kind != TOOL_FRONT_END || strs_has(&argv, "-fsycl-is-device");
    step->kind = kind_of(step, for_device);
    if (for_device) {
        const char *named = option_value(&argv, tool->target_option);
        const struct family *family = named ? family_of_triple(named) : tool->family;
        step->triple = family ? family->triple : named;
        step->device = option_value(&argv, tool->device_option);
    }
    find_files(step, temp_prefix);
    return step;
}

struct step *step_derive(const struct step *step, struct strs argv)
{
    struct step *derived = step_new(argv, step->tool, NULL);
    derived->triple = step->triple;
    derived->device = step->device;
    derived->priority = step->priority;
    derived->role = step->role;
    derived->index = step->index;
    derived->depfile = step->depfile;
    derived->origin = step->origin;
    return derived;
}

static void shift_places(const struct places *places, const struct place *moved, size_t by)
{
    VEC_EACH (struct place, other, places)
        if (other->word == moved->word && other->offset > moved->offset)
            other->offset += by;
}

void step_rename(struct step *step, struct place *place, const char *path)
{
    const char *word = step->argv.items[place->word], *old = place->file->path;
    if (!str_after(word + place->offset, old))
        BUG("%s is not at its place in %s", old, word);
    step->argv.items[place->word] =
        str_format("%.*s%s%s", (int)place->offset, word, path, word + place->offset + strlen(old));
    shift_places(&step->inputs, place, strlen(path) - strlen(old));
    shift_places(&step->outputs, place, strlen(path) - strlen(old));
    place->file->path = path;
}

struct place *step_output_of(const struct step *step, struct strs options)
{
    struct place *found = NULL;
    VEC_EACH (struct place, output, &step->outputs) {
        size_t at = output->word - (output->offset == 0);
        if (option_take(&step->argv, &at, options) && at == output->word)
            found = output;
    }
    return found;
}

void step_add_options(struct step *step, struct strs options)
{
    size_t at = cc1_parse(&step->argv).options_end;
    struct strs last = strs_from(&step->argv, at);
    step->argv.count = at;
    strs_append(&step->argv, options);
    strs_append(&step->argv, last);
    const struct places *both[] = {&step->inputs, &step->outputs};
    for (size_t i = 0; i < COUNT(both); i++)
        VEC_EACH (struct place, place, both[i])
            place->word += place->word >= at ? options.count : 0;
}
