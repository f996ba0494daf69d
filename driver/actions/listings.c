/* Actions that show what exists and what is set. */
#include "actions/actions.h"

#include "base/json.h"
#include "base/words.h"
#include "preflight/check.h"
#include "run/slots.h"

#include <stdio.h>

int action_list_profiles(struct action_call *call)
{
    struct strs names = profile_names(call->settings);
    json *list = call->json ? json_add_array(NULL, NULL) : NULL;
    STR_EACH (name, &names) {
        struct settings settings = *call->settings;
        settings.of[SET_PROFILE] = (struct setting){.text = name, .origin = "--list-profiles"};
        const struct profile *profile = profile_resolve(&settings, call->diags);
        const char *file = profile_find(&settings, name);
        const char *description = profile->description;
        if (!list) {
            printf("%-18s %s\n", name, description ? str_trim(description) : "");
            if (profile->targets.count)
                printf("%-18s   %s\n", "", targets_label(&profile->targets));
            continue;
        }
        json *entry = json_add_object(list, NULL);
        json_add_text(entry, "name", name);
        json_add_text(entry, "description", description);
        json_add_text(entry, "file", file);
        json *targets = json_add_array(entry, "targets");
        VEC_EACH (const struct target, target, &profile->targets) {
            json *item = json_add_object(targets, NULL);
            json_add_text(item, "target", target->family ? target->family->name : target->word);
            json_add_texts(item, "devices", &target->devices);
            json_add_texts(item, "backend-options", &target->options);
            json_add_bool(item, "optional", target->optional);
        }
    }
    if (list)
        json_print(list);
    return diags_failed(call->diags) ? EXIT_PROBLEM : EXIT_FINE;
}

int action_list_targets(struct action_call *call)
{
    json *list = call->json ? json_add_array(NULL, NULL) : NULL;
    VEC_EACH (const struct family, family, families()) {
        struct strs devices = family->devices.keys, tools = {0};
        VEC_EACH (const struct tool, tool, &family->tools)
            vec_push(&tools, tool->name);
        const char *title = family->title;
        if (!list) {
            printf("%-15s %s%s%s\n", family->name, title, tools.count ? "; needs " : "",
                   strs_join(&tools, ", "));
            if (devices.count)
                printf("%-15s   %s\n", "", strs_join(&devices, " "));
            continue;
        }
        json *entry = json_add_object(list, NULL);
        json_add_text(entry, "name", family->name);
        json_add_text(entry, "triple", family->triple);
        json_add_text(entry, "description", title);
        json_add_texts(entry, "tools", &tools);
        json_add_texts(entry, "devices", &devices);
    }
    if (list)
        json_print(list);
    return EXIT_FINE;
}

int action_show_config(struct action_call *call)
{
    json *all = call->json ? json_add_object(NULL, NULL) : NULL;
    for (size_t id = 0; id < SETTING_COUNT; id++) {
        struct setting setting = call->settings->of[id];
        const struct compiler *found = NULL;
        if (id == SET_COMPILER && !setting.text &&
            (found = compiler_find(call->settings, &(struct diags){0})))
            setting =
                (struct setting){.key = setting.key, .text = found->path, .origin = found->origin};
        if (id == SET_JOBS && !setting.text)
            setting.text = str_format("%zu", slots_limit(call->settings));
        const char *origin = setting.origin ? setting.origin : "default";
        if (!all) {
            printf("%-17s %-32s (%s)\n", setting.key, setting.text ? setting.text : "-", origin);
            continue;
        }
        json *entry = json_add_object(all, setting.key);
        json_add_text(entry, "value", setting.text);
        json_add_text(entry, "origin", origin);
    }
    if (all)
        json_print(all);
    return EXIT_FINE;
}

int action_print_flags(struct action_call *call)
{
    const char *step = call->operands.items[0];
    if (!str_equal(step, "compile") && !str_equal(step, "link")) {
        diag_error(call->diags, "usage", "--print-flags takes 'compile' or 'link', not '%s'", step);
        return EXIT_MISUSE;
    }
    /* The flags may be meant for a machine that has the tools. */
    struct settings settings = *call->settings;
    settings.of[SET_CHECK].on = false;
    struct request request = {.settings = &settings,
                              .compiler = compiler_find(&settings, call->diags),
                              .diags = call->diags};
    if (!request.compiler)
        return EXIT_PROBLEM;
    request.command = command_parse(str_equal(step, "link") ? STRS("a.o") : STRS("-c", "a.cpp"));
    select_targets(&request);
    check_targets(&request);
    if (diags_failed(call->diags))
        return EXIT_PROBLEM;
    VEC_EACH (struct arg, arg, &request.command->args)
        if (!arg->from_profile)
            arg_replace(arg, (struct strs){0});
    struct strs flags = emit_sycl(&request);
    if (call->json) {
        json *root = json_add_object(NULL, NULL);
        json_add_texts(root, "flags", &flags);
        json_print(root);
    } else {
        puts(words_shell(&flags));
    }
    return EXIT_FINE;
}
