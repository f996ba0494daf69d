/* icpx's own options, for a compiler that lacks them. */
#include "resolve/request.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/template.h"
#include "config/layout.h"

static void translate(struct request *request, struct arg *arg, const char *option,
                      const struct yaml *entry, const struct map *values)
{
    struct vec to = template_fill_all(yaml_strings(entry, "to"), values);
    const char *fault = str_format("%s is an option of icpx, which %s does not have", option,
                                   path_base(request->compiler->path));
    const char *nearest = to.count ? strs_join(&to, " ") : yaml_text(entry, "nearest");
    if (!to.count && !request->settings->of[SET_CHECK].on)
        return;
    struct diag *diag =
        to.count ? request_repair(request, "icpx-only-flag", fault, str_format("using %s", nearest))
                 : diag_error(request->diags, "icpx-only-flag", "%s", fault);
    if (!diag) {
        bool idle = yaml_flag(entry, "link") && !command_links(request->command);
        arg_replace(arg, idle ? (struct vec){0} : to);
        return;
    }
    map_put(&diag->values, "option", option);
    if (nearest)
        diag_detail(diag, "nearest", "%s", nearest);
}

void translate_options(struct request *request)
{
    const char *file = yaml_text(request->compiler->flavour, "translate");
    if (!file)
        return;
    const struct yaml *table = data_yaml(path_join("configs", file));
    VEC_EACH (const struct yaml, entry, &table->items) {
        const char *error;
        struct regex *regex =
            regex_compile(str_format("^(?:%s)$", yaml_text(entry, "from")), &error);
        VEC_EACH (struct arg, arg, &request->command->args) {
            if (!regex || arg->kind != ARG_OTHER || arg->edited)
                continue;
            const char *option = arg->next ? str_format("%s=%s", arg->word, arg->next) : arg->word;
            struct map values = {0};
            if (!regex_search(regex, option, strlen(option)))
                continue;
            regex_captures(regex, option, &values);
            translate(request, arg, option, entry, &values);
            if (diags_failed(request->diags))
                return;
        }
    }
}
