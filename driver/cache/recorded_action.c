#include "cache/recorded_action.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/machine.h"
#include "base/option.h"
#include "base/regex.h"
#include "cache/dependency.h"
#include "cache/path_lines.h"
#include "cache/relocation.h"
#include "parse/cc1.h"
#include "store/memo.h"

#include <sys/ioctl.h>
#include <unistd.h>

/* The loader and Intel's runtime do not use getenv. LD_LIBRARY_PATH is left to cache/loader.h. */
const struct strs hidden_variables = LIST("LD_[!L]*", "INTEL_*", "__INTEL_*");

bool step_is_recorded(const struct step *step)
{
    return step->tool->is_recorded && step->kind != STEP_BACKEND && step->kind != STEP_LOOP;
}

/* A plan has hundreds of steps for one tool. */
static const char *program_digest(const char *path, const struct settings *settings)
{
    static struct map known;
    if (!map_get(&known, path)) {
        const char *real = path_real(path);
        map_put(&known, path, real ? memo_file_digest(settings, real) : NULL);
    }
    return map_get(&known, path);
}

/* A temporary path that is no file is a folder, or the start of names that the tool makes up. */
static void add_temporary_inputs(struct action *action, const struct step *step)
{
    VEC_EACH (const struct place, input, &step->inputs)
        if (is_temporary(input->file->path))
            action_add_file(action, fs_is_file(input->file->path) ? FILE_INPUT : FILE_FOLDER,
                            input->file->path);
    const char *folder =
        step->temp_folder ? step->temp_folder : option_value(&step->argv, STRS("-base-temp-dir="));
    if (folder && is_temporary(folder))
        action_add_file(action, FILE_FOLDER, folder);
}

/* We put a new file in the place of an output. A pass does that only with its main one. */
static bool is_written_through_link(const struct step *step, const struct place *output)
{
    struct stat info;
    return step_is_cc1(step) && output != step_output_of(step, STRS("-o")) &&
           !is_temporary(output->file->path) && lstat(output->file->path, &info) == 0 &&
           (S_ISLNK(info.st_mode) || info.st_nlink > 1);
}

static struct refusal add_outputs(struct action *action, const struct step *step)
{
    const struct place *depfile =
        step_is_cc1(step) ? step_output_of(step, STRS(DEPFILE_OPTION)) : NULL;
    struct strs lasting = {0};
    VEC_EACH (const struct place, output, &step->outputs) {
        const char *path = output->file->path;
        if (!fs_is_replaceable(path) || is_written_through_link(step, output))
            return REFUSAL(CACHE_OUTPUT, NULL);
        action_add_file(action, output == depfile ? FILE_DEPFILE : FILE_OUTPUT, path);
        if (!is_temporary(path))
            vec_push(&lasting, path);
    }
    map_put(&action->facts, FACT_OUTPUTS, strs_join(&lasting, "\n"));
    return (struct refusal){0};
}

/* The top of the installation that PROGRAM is part of, or NULL. In oneAPI that holds the other
 * components too, since setvars.sh puts those on the search paths. */
static const char *compiler_folder_of(const char *program)
{
    const char *folder = regex_first("\\A(/.+?)(?:/compiler/(?:\\d[\\d.]*|latest)(?:/linux)?)?"
                                     "/bin[^/]*/(?:compiler/)?[^/]+\\z",
                                     program);
    return folder && may_have_placeholder(folder) ? folder : NULL;
}

/* TEXT, in which an option or a list may name the compiler's files. */
static const char *with_compiler_placeholder(const struct action *action, const char *text)
{
    const char *folder = action->compiler_folder;
    text = with_file_placeholders(&action->bindings, text);
    if (!folder || !strstr(text, folder))
        return text;
    const char *placeholder = with_folder_placeholder(&action->bindings, folder);
    text = str_format(",%s", text);
    for (const char *start = ",=:"; *start; start++)
        text = str_replace(text, str_format("%c%s/", *start, folder),
                           str_format("%c%s/", *start, placeholder));
    return text + 1;
}

/* A tool may give other characters a meaning: the bundler fails for a name with a %. */
static bool is_plain_name(const char *path)
{
    return regex_test("\\A[\\w/.+ \\x80-\\xff-]+\\z", path, NULL);
}

/* Returns false if the action would have to hold this machine's CPU, and that is unknown. */
static bool describe_tool(struct action *action, const struct step *step)
{
    struct strs argv = strs_from(&step->argv, 0);
    STR_EACH (word, &argv)
        argv.items[word_at] = with_compiler_placeholder(action, word);
    VEC_EACH (const struct place, output, &step->outputs)
        if (!is_temporary(output->file->path) && !step_is_cc1(step) &&
            is_plain_name(output->file->path))
            argv.items[output->word] = str_format(
                "%s%s", as_literal(mem_copy(step->argv.items[output->word], output->offset)),
                bindings_add(&action->bindings, output->file->path));
    action->argv = strs_from(&argv, 1);
    /* A driver asks the processor itself what -march=native means. */
    if (step->tool->kind != TOOL_FRONT_END || step_is_cc1(step))
        return true;
    strs_append(&action->context, STRS(host_cpu()));
    return host_cpu();
}

static bool is_macro(const char *word)
{
    return str_after(word, "-D") || str_after(word, "-U");
}

static size_t first_macro(const struct strs *argv)
{
    size_t at = argv->count;
    while (at && is_macro(argv->items[at - 1]))
        at--;
    return at;
}

struct strs action_macros(const struct strs *argv)
{
    return strs_from(argv, first_macro(argv));
}

struct strs action_options(const struct strs *argv)
{
    return (struct strs){argv->items, first_macro(argv), 0};
}

static bool is_made_up_prefix(const struct cc1_option *option)
{
    return str_equal(option->name, PREFIX_OPTION) &&
           regex_test("^uid[0-9a-f]{16}$", option->value, NULL);
}

/* The value of OPTION as the action holds it. */
static const char *value_of(struct action *action, const struct cc1 *command,
                            const struct cc1_option *option)
{
    if (is_made_up_prefix(option) && !map_get(&action->facts, FACT_PREFIX)) {
        map_put(&action->facts, FACT_PREFIX, option->value);
        return "";
    }
    if (str_equal(option->name, "-MT") && cc1_values(command, "-MT").count == 1) {
        map_put(&action->facts, FACT_DEPFILE_TARGET, option->value);
        return "";
    }
    const char *macro =
        str_equal(option->name, "-D") ? portable_macro(option->value, action) : NULL;
    if (macro)
        return macro;
    if (option->properties & CC1_OUTPUT && option->properties & CC1_PATHLESS)
        return bindings_add(&action->bindings, option->value);
    return option->properties & CC1_PATH ? with_folder_placeholder(&action->bindings, option->value)
                                         : with_file_placeholders(&action->bindings, option->value);
}

/* Before 2025 the host pass reads a copy of the source. That starts with a #line that names the
 * source, and may end with an #include of the footer. */
static const char *digest_of_copy(struct action *action, struct view copy)
{
    struct view first = view_line(copy);
    const char *root = temporary_root(),
               *path = view_starts(first, "#line 1 \"")
                           ? regex_first("^#line 1 \"([^\"\\\\]+)\"$", view_string(first, 0))
                           : NULL;
    if (path) {
        copy = view_from(copy, first.size);
        action->copied_source = path;
        strs_append(&action->context, STRS(with_folder_placeholder(&action->bindings, path),
                                           relocation_shown(action->pass, path)));
    }
    const char *ours = memmem(copy.data, copy.size, root, strlen(root));
    size_t own_size = ours ? (size_t)(ours - copy.data) : copy.size;
    const char *ending = view_string(copy, own_size);
    if (own_size + strlen(ending) != copy.size)
        return digest_bytes(copy.data, copy.size);
    struct strs included = temporary_files_in(ending);
    STR_EACH (file, &included)
        action_add_file(action, FILE_INPUT, file);
    struct strs parts = STRS(path_lines_digest((struct view){copy.data, own_size}, action),
                             with_file_placeholders(&action->bindings, ending));
    return digest_strings(&parts);
}

static void add_source(struct action *action, const char *source)
{
    struct buf text = {0};
    bool was_read = fs_is_file(source) && fs_read(source, SIZE_MAX, &text);
    struct view bytes = {buf_string(&text), text.size};
    if (is_temporary(source)) {
        action_add_file(action, FILE_LABEL, source);
        action_add_file(action, FILE_LABEL, path_dir(source));
        action->source_digest = digest_of_copy(action, bytes);
        vec_push(&action->context, path_base(source));
    } else if (was_read) {
        action->source_digest = path_lines_digest(bytes, action);
    }
    strs_append(&action->context, STRS(action->source_digest));
}

static void describe_pass(struct action *action, const struct step *step, const struct cc1 *command)
{
    struct strs macros = {0}, style = STRS(map_get(&action->facts, FACT_TERMINAL));
    action->argv = STRS("-cc1");
    VEC_EACH (const struct cc1_option, option, &command->options) {
        if (option->properties & CC1_STYLE) {
            vec_push(&style, step->argv.items[option->first]);
            continue;
        }
        const char *name = with_file_placeholders(&action->bindings, option->name),
                   *value = value_of(action, command, option);
        if (is_macro(name))
            vec_push(&macros, str_format("%s%s", name, value));
        else if (option->last > option->first)
            strs_append(&action->argv, STRS(name, value));
        else
            vec_push(&action->argv, *value ? str_format("%s%s", name, value) : name);
    }
    strs_append(&action->argv, STRS("-x", command->language,
                                    with_folder_placeholder(&action->bindings, command->source)));
    strs_append(&action->argv, macros);
    map_put(&action->facts, FACT_TERMINAL, strs_join(&style, " "));
    strs_append(&action->context, STRS(step->module_name));
    if (action->pass->has_debug_info) {
        const char *folder = cc1_value(command, "-fdebug-compilation-dir=");
        vec_push(&action->context,
                 relocation_shown(action->pass, folder ? folder : path_absolute(".")));
    }
}

/* The driver plans for colours and for the width of a terminal, and tools ask for themselves. */
const char *terminal_fact(void)
{
    struct winsize window = {0};
    if (!isatty(STDERR_FILENO))
        return "none";
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    return str_format("%u columns of %s", window.ws_col, env_get("TERM") ? env_get("TERM") : "");
}

struct refusal recorded_action(const struct step *step, const struct settings *settings,
                               struct action **action)
{
    const char *program = step->argv.items[0];
    struct action *made = action_new(step);
    /* A script reads its variables where we cannot see it. */
    if (fs_is_script(program))
        return REFUSAL(CACHE_SCRIPT, NULL);
    if (!*temporary_root() || !(made->tool_digest = program_digest(program, settings)))
        return REFUSAL(CACHE_UNREADABLE, NULL);
    made->is_personal = step->role == ROLE_QUERY;
    made->program = program;
    /* The answer to a query names the compiler's files, and stays on this machine. */
    if (!made->is_personal && (made->compiler_folder = compiler_folder_of(program)))
        vec_push(&made->bindings.folders, made->compiler_folder);
    struct strs variables = env_matching(hidden_variables);
    STR_EACH (variable, &variables)
        vec_push(&made->variables, with_compiler_placeholder(made, variable));
    /* It finds its own files from there. */
    made->context = STRS(with_compiler_placeholder(made, program));
    map_put(&made->facts, FACT_TERMINAL, terminal_fact());
    map_put(&made->facts, FACT_SKIPPING, settings->of[SET_SHARE_PASSES].on ? "on" : "off");

    struct cc1 command = step_is_cc1(step) ? cc1_parse(&step->argv) : (struct cc1){0};
    if (command.source) {
        made->pass = relocation_of(&command, &made->bindings);
        add_source(made, command.source);
    }
    struct refusal refusal = add_outputs(made, step);
    add_temporary_inputs(made, step);
    if (command.source)
        describe_pass(made, step, &command);
    else if (!describe_tool(made, step))
        refusal = REFUSAL(CACHE_UNKNOWN_CPU, NULL);
    if (!refusal.reason)
        action_finish(*action = made);
    return refusal;
}
