#include "resolve/request.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/words.h"
#include "parse/response.h"

enum { DEEPEST_CONFIG = 8 };

/* In a configuration file, an @file and <CFGDIR> are relative to the file's own folder. */
static struct strs config_words(const char *path, unsigned depth, struct diags *diags)
{
    struct buf text = {0};
    struct strs all = {0}, words = fs_read(path, (size_t)4 << 20, &text)
                                       ? response_words(path, &text, true, diags)
                                       : all;
    STR_EACH (written, &words) {
        const char *word = str_replace(written, "<CFGDIR>", path_dir(path_absolute(path)));
        const char *name = *word == '@' ? word + 1 : str_after(word, "--config=");
        const char *nested = name ? path_join(path_dir(path), name) : NULL;
        bool follow = nested && depth < DEEPEST_CONFIG && fs_is_file(nested);
        strs_append(&all, follow ? config_words(nested, depth + 1, diags) : STRS(word));
    }
    return all;
}

static void add_file(struct command *command, const char *path, struct diags *diags)
{
    if (path)
        command_add(command, config_words(path, 0, diags), path);
}

static void add_variable(struct command *command, const char *name)
{
    if (name && env_get(name))
        command_add(command, words_split(env_get(name)), name);
}

struct command *request_parse(struct strs words, const struct compiler *compiler,
                              struct diags *diags)
{
    const struct hidden_options *hidden = compiler->flavour->hidden_options;
    const char *variable = hidden ? hidden->file_variable : NULL;
    struct command *command = NEW(struct command);
    if (variable)
        add_file(command, env_get(variable) ? env_get(variable) : compiler->config_file, diags);
    struct strs configs = option_values(&words, STRS("--config", "--config="));
    STR_EACH (config, &configs)
        if (strchr(config, '/'))
            add_file(command, config, diags);
    add_variable(command, hidden ? hidden->before : NULL);
    command_add(command, words, NULL);
    add_variable(command, hidden ? hidden->after : NULL);
    return command;
}

enum verdict repair_or_report(struct request *request, const char *code, const char *fault,
                              const char *cure)
{
    if (!request->settings->of[SET_REPAIR].on) {
        diag_error(request->diags, code, "%s", fault);
        return REPORTED;
    }
    trace("repair: %s; %s", fault, cure);
    return REPAIRED;
}

struct map request_facts(const struct request *request)
{
    struct map facts = request->compiler ? compiler_values(request->compiler) : (struct map){0};
    const char *version = map_get(&facts, "compiler-version");
    map_put(&facts, "live", "");
    map_put(&facts, "headers",
            request->compiler && request->compiler->root
                ? path_join(request->compiler->root, "include")
                : NULL);
    map_put(&facts, "release", version ? regex_first("^(\\d+\\.\\d+)", version) : NULL);
    map_put(&facts, "sourced", env_get("SETVARS_COMPLETED") ? "" : NULL);
    if (request->own_targets)
        map_put(&facts, "own-targets", "");
    else if (request->settings)
        map_put(&facts, "use-jit",
                request->settings->of[SET_PROFILE].source == FROM_FLAG ? SETTING_FLAG_PREFIX
                    "profile=jit"
                                                                       : "SYCL_CC_PROFILE=jit");
    return facts;
}

void request_add_facts(const struct request *request, const struct diags *diags)
{
    if (!diags->count)
        return;
    struct map facts = request_facts(request);
    VEC_EACH (struct diag, diag, diags)
        map_merge(&diag->values, &facts);
}
