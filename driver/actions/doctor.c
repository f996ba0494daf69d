/* --doctor: which families this machine can build, and what the others lack. */
#include "actions/actions.h"
#include "actions/proof.h"
#include "actions/speedups.h"
#include "base/diag.h"
#include "base/json.h"
#include "base/regex.h"
#include "base/schema.h"
#include "base/version.h"
#include "config/family.h"
#include "config/settings.h"
#include "config/target.h"
#include "config/tool.h"
#include "explain/report.h"
#include "parse/command.h"
#include "preflight/check.h"
#include "resolve/request.h"
#include "run/trip.h"
#include "store/http.h"
#include "toolchain/compiler.h"
#include "toolchain/probe.h"
#include "toolchain/wrapper.h"

#include <stdio.h>
#include <string.h>

struct tool_status {
    const char *name, *path, *version;
};

struct family_status {
    const struct family *family;
    struct VEC(struct tool_status) tools;
    struct strs devices;
    const char *toolkit;
    const struct diag *problem; /* NULL when it is ready */
    struct strs notes;
};

/* The first thing that stops FAMILY from being built for DEVICE, which may be NULL. */
static const struct diag *try_device(const struct request *base, struct target *target,
                                     const char *device)
{
    struct diags problems = {0};
    struct request request = {.settings = base->settings,
                              .compiler = base->compiler,
                              .command = base->command,
                              .diags = &problems};
    target->devices = STRS(device);
    check_toolkit(&request, target, &problems);
    if (!problems.count)
        check_tools(&request, target, &problems);
    return diags_failed(&problems);
}

static void examine_tools(struct family_status *status, const struct request *request,
                          struct target *target)
{
    VEC_EACH (const struct tool, tool, &status->family->tools) {
        struct tool_status *found = NEW(struct tool_status);
        found->name = tool->name;
        found->path = locate_tool(request, target, found->name, NULL);
        if (!found->path)
            continue;
        const struct question *version = tool->version;
        if (version)
            found->version =
                regex_first(version->pattern,
                            probe_ask(found->path, tool, version->args, request->settings).output);
        vec_push(&status->tools, found);
        VEC_EACH (const struct repair, repair, &tool->repairs) {
            if (!pair_needs_repair(request, found->path, tool, repair))
                continue;
            strs_append(&status->notes, STRS(repair->caution));
            strs_add(&status->notes,
                     str_format("%s; %s [%s]", repair->says,
                                request->settings->of[SET_REPAIR].on ? "sycl-cc repairs that"
                                                                     : "turn 'repair' on",
                                repair->code));
        }
    }
}

/* The version pairs that the driver would otherwise mend or report only during a build. */
static void examine_pairs(struct family_status *status, const struct request *base)
{
    struct settings strict = *base->settings;
    struct diags found = {0};
    struct request request = {
        .settings = &strict, .compiler = base->compiler, .command = base->command, .diags = &found};
    struct target *target = target_new(status->family, "--doctor");
    strict.of[SET_REPAIR].on = false;
    check_toolkit(&request, target, &(struct diags){0});
    check_default_device(&request, target);
    VEC_EACH (const struct diag, diag, &found)
        vec_push(&status->notes, str_format("%s [%s]", diag->headline, diag->code));
    const char *range = status->family->several_devices;
    if (range && !version_within(base->compiler->version, range))
        vec_push(&status->notes,
                 "this compiler builds one architecture at a time [several-architectures]");
}

static struct family_status *examine(const struct family *family, const struct request *request)
{
    struct family_status *status = NEW(struct family_status);
    struct target *target = target_new(family, "--doctor");
    struct strs devices = family->devices.keys;
    status->family = family;
    if (!devices.count)
        status->problem = try_device(request, target, NULL);
    STR_EACH (device, &devices) {
        const char *since = table_get(&family->device_since, device);
        if (since && !version_within(request->compiler->version, since))
            continue;
        proof_progress(str_format("trying %s", device));
        status->problem = try_device(request, target, device);
        if (!status->problem)
            vec_push(&status->devices, device);
        else if (!status->problem->unknown_device)
            break;
    }
    proof_progress(NULL);
    if (status->devices.count)
        status->problem = NULL;
    status->toolkit = target->toolkit;
    examine_tools(status, request, target);
    if (!status->problem)
        examine_pairs(status, request);
    return status;
}

static void print_wrapped(const char *label, const char *text)
{
    enum { INDENT = 26, WIDTH = 100 };
    struct strs words = strs_split(text, " \n");
    int column = printf("%*s", INDENT - 1, label);
    STR_EACH (word, &words) {
        if (word_at && column + (int)strlen(word) >= WIDTH)
            column = printf("\n%*s", INDENT - 1, "") - 1;
        column += printf(" %s", word);
    }
    putchar('\n');
}

static void print_family(const struct family_status *status, const struct settings *settings)
{
    printf("%-15s %-9s %s\n", status->family->name, status->problem ? "NOT READY" : "ready",
           status->family->title);
    VEC_EACH (const struct tool_status, tool, &status->tools)
        print_wrapped(
            tool_at ? "" : "tools:",
            str_format("%s %s (%s)", tool->name, tool->version ? tool->version : "", tool->path));
    if (status->toolkit)
        print_wrapped("toolkit:", status->toolkit);
    if (status->devices.count)
        print_wrapped("devices:", strs_join(&status->devices, " "));
    STR_EACH (note, &status->notes)
        print_wrapped("note:", note);
    if (!status->problem)
        return;
    const char *fix = report_first_fix(status->problem, settings);
    print_wrapped("problem:",
                  str_format("%s [%s]", status->problem->headline, status->problem->code));
    if (fix)
        print_wrapped("fix:", fix);
}

static void add_family(json *list, const struct family_status *status,
                       const struct settings *settings)
{
    json *entry = json_add_object(list, NULL);
    json_add_text(entry, "name", status->family->name);
    json_add_bool(entry, "ready", !status->problem);
    json *tools = json_add_array(entry, "tools");
    VEC_EACH (const struct tool_status, tool, &status->tools) {
        json *item = json_add_object(tools, NULL);
        json_add_text(item, "name", tool->name);
        json_add_text(item, "path", tool->path);
        json_add_text(item, "version", tool->version);
    }
    json_add_text(entry, "toolkit", status->toolkit);
    json_add_texts(entry, "devices", &status->devices);
    json_add_texts(entry, "notes", &status->notes);
    json_add_text(entry, "code", status->problem ? status->problem->code : NULL);
    json_add_text(entry, "problem", status->problem ? status->problem->headline : NULL);
    json_add_text(entry, "fix",
                  status->problem ? report_first_fix(status->problem, settings) : NULL);
}

/* ROOT may be NULL. */
static void report_speedups(const struct compiler *compiler, const struct settings *settings,
                            json *root)
{
    struct speedups speedups = speedups_examine(compiler, settings);
    json *list = root ? json_add_array(root, "speedups") : NULL;
    if (root)
        json_add_text(root, "front_end_digest", speedups.front_end_digest);
    else
        putchar('\n');
    VEC_EACH (const struct speedup_status, status, &speedups.list) {
        if (root) {
            json *entry = json_add_object(list, NULL);
            json_add_text(entry, "name", status->name);
            json_add_bool(entry, "used", !status->why_not);
            json_add_text(entry, "reason", status->why_not);
            continue;
        }
        printf("%-15s %-9s %s\n", status->name, status->why_not ? "not used" : "in use",
               status->title);
        if (status->why_not)
            print_wrapped("reason:", status->why_not);
    }
}

/* Tries the remote setting ID, if it is set. ROOT may be NULL. */
static bool try_remote(struct action_call *call, enum setting_id id,
                       void (*try)(const struct settings *, struct diags *), json *root)
{
    const struct setting *setting = &call->settings->of[id];
    struct diags found = {0};
    if (!setting->text)
        return true;
    try(call->settings, &found);
    bool works = !diags_failed(&found);
    vec_append(call->diags, &found);
    if (root)
        json_add_bool(root, str_replace(setting->key, "-", "_"), works);
    else
        printf("%-15s %-9s %s\n", setting->key, works ? "ready" : "NOT READY", setting->text);
    return works;
}

int action_doctor(struct action_call *call)
{
    const char *profile = strs_at(&call->operands, 0);
    const struct compiler *compiler = compiler_find(call->settings, call->diags);
    json *root = call->json ? json_add_object(NULL, NULL) : NULL;
    if (!compiler) {
        if (root) {
            json_add_text(root, "compiler", NULL);
            json_print(root);
        }
        return EXIT_PROBLEM;
    }
    struct map values = compiler_values(compiler);
    if (root) {
        json *entry = json_add_object(root, "compiler");
        json_add_text(entry, "path", compiler->path);
        json_add_text(entry, "flavour", compiler->flavour->name);
        json_add_text(entry, "version", map_get(&values, "compiler-version"));
        json_add_text(entry, "banner", compiler->banner);
    } else {
        printf("%-15s %s\n%-15s %s\n\n", "compiler",
               compiler->banner ? compiler->banner : "(no banner)", "", compiler->path);
    }
    struct request request = {
        .settings = call->settings, .compiler = compiler, .command = command_parse(STRS("a.o"))};
    json *list = root ? json_add_array(root, "families") : NULL;
    struct strs undo = wrapper_enter(compiler->wrapped);
    VEC_EACH (const struct family, family, families()) {
        const struct family_status *status = examine(family, &request);
        if (list)
            add_family(list, status, call->settings);
        else
            print_family(status, call->settings);
        fflush(stdout);
    }
    env_change(&undo);
    report_speedups(compiler, call->settings, root);
    bool remote_works = try_remote(call, SET_REMOTE_CACHE, http_try, root);
    remote_works &= try_remote(call, SET_REMOTE_RUN, trip_try, root);
    bool builds = !profile || proof_build(profile, call->settings, call->diags);
    if (profile && root) {
        json *entry = json_add_object(root, "profile");
        json_add_text(entry, "name", profile);
        json_add_bool(entry, "builds", builds);
    } else if (profile) {
        printf("\n%-15s %s: a test kernel %s\n", "profile", profile,
               builds ? "builds" : "DOES NOT BUILD");
    }
    if (root)
        json_print(root);
    return builds && remote_works ? EXIT_FINE : EXIT_PROBLEM;
}
