#include "resolve/request.h"

#include "base/fs.h"
#include "base/words.h"
#include "parse/response.h"

static void add_file(struct command *command, const char *path, struct vec *diags)
{
    struct buf text = {0};
    if (path && fs_read(path, (size_t)4 << 20, &text))
        command_add(command, response_expand(response_words(path, &text, true, diags), diags),
                    path);
}

static void add_variable(struct command *command, const char *name)
{
    if (name && env_get(name))
        command_add(command, words_split(env_get(name)), name);
}

struct command *request_parse(struct vec words, const struct compiler *compiler, struct vec *diags)
{
    const struct yaml *hidden = yaml_get(compiler->flavour, "hidden-options");
    const char *variable = yaml_text(hidden, "file-variable");
    struct command *command = NEW(struct command);
    if (variable)
        add_file(command, env_get(variable) ? env_get(variable) : compiler->config_file, diags);
    STR_EACH (word, &words) {
        const char *config = str_equal(word, "--config") ? strs_at(&words, word_at + 1)
                                                         : str_after(word, "--config=");
        if (config && strchr(config, '/'))
            add_file(command, config, diags);
    }
    add_variable(command, yaml_text(hidden, "before"));
    command_add(command, words, NULL);
    add_variable(command, yaml_text(hidden, "after"));
    return command;
}

struct diag *request_repair(struct request *request, const char *code, const char *fault,
                            const char *cure)
{
    if (!request->settings->of[SET_REPAIR].on)
        return diag_error(request->diags, code, "%s", fault);
    trace("repair: %s; %s", fault, cure);
    return NULL;
}
