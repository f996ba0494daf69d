#include "runtime/twin.h"

#include "base/cleanup.h"
#include "base/regex.h"
#include "base/version.h"
#include "config/layout.h"
#include "objects/binary.h"
#include "runtime/rules.h"
#include "twin/protocol.h"

enum { OUTPUT_LIMIT = 64 << 20 };

static void add_defined(struct symbol symbol, void *names)
{
    if (symbol.role == SYMBOL_DEFINED)
        buf_format(names, "%s\n", symbol.name);
}

/* Returns whether each role that is needed has a function. */
static bool order_roles(struct buf *orders, const char *runtime)
{
    const struct table *roles = &runtime_rules()->roles;
    struct buf names = {0};
    struct binary binary;
    if (binary_open_file(&binary, runtime)) {
        binary_symbols(&binary, add_defined, &names);
        binary_close(&binary);
    }
    STR_EACH (role, &roles->keys) {
        const char *symbol = regex_first(
            str_format("^(?=.*(?:%s))(.+)", roles->values.items[role_at]), buf_string(&names));
        if (symbol)
            buf_format(orders, "call\t%s\t%s\n", role, symbol);
        else if (!str_equal(role, "is_compatible"))
            return false;
    }
    return true;
}

/* libsycl and what it needs at any depth, in the program's order. */
static struct strs runtime_sonames(const struct loading *loading)
{
    struct strs wanted = STRS(path_base(loading_runtime(loading))), ordered = {0};
    STR_EACH (soname, &wanted) {
        const char *path = table_get(&loading->libraries, soname);
        struct strs needed = path ? needed_by(path) : (struct strs){0};
        STR_EACH (other, &needed)
            strs_add(&wanted, other);
    }
    STR_EACH (soname, &loading->libraries.keys)
        if (strs_has(&wanted, soname))
            vec_push(&ordered, soname);
    return ordered;
}

static struct strs environment_of(const struct loading *loading)
{
    struct buf substitutes = {0};
    struct strs folders = {0}, preloads = STRS(env_get("LD_PRELOAD"));
    STR_EACH (soname, &loading->libraries.keys)
        if (loading->libraries.values.items[soname_at])
            buf_format(&substitutes, "%s\n%s\n", soname,
                       loading->libraries.values.items[soname_at]);
    STR_EACH (folder, &loading->inherited)
        vec_push(&folders, str_format("%s" INHERITED_MARK, folder));
    strs_append(&folders, STRS(env_get("LD_LIBRARY_PATH")));
    strs_append(&preloads, runtime_sonames(loading));
    const char *auditor = preload_path("substitute.so");
    return STRS(str_format(SUBSTITUTES "=%s", buf_string(&substitutes)),
                str_format("LD_LIBRARY_PATH=%s", strs_join(&folders, ":")),
                str_format("LD_PRELOAD=%s", strs_join(&preloads, ":")), "LD_DEBUG_OUTPUT",
                auditor ? str_format("LD_AUDIT=%s", auditor) : NULL);
}

/* A kernel bundle would have all the images, so the twin gets only the one that a launch takes. */
static bool is_shadowed(const struct bundle *image, const struct contents *file)
{
    const struct kernel *kernel =
        image->kernels.count && image->family && image->family->each_options.count
            ? map_get(&file->by_symbol, image->kernels.items[0])
            : NULL;
    if (kernel)
        VEC_EACH (const struct bundle, other, &kernel->images)
            if (other->family == image->family && other->descriptor > image->descriptor)
                return true;
    return false;
}

struct likeness likeness_of(const struct loading *loading, const struct libraries *files)
{
    const char *runtime = loading_runtime(loading),
               *number = regex_first("\\.so\\.(\\d+)", path_base(runtime));
    struct buf orders = {0};
    if (!number || !order_roles(&orders, runtime))
        return (struct likeness){environment_of(loading), .orders = "unified\n"};
    bool takes_last = version_within(number, runtime_rules()->takes_last_image);
    VEC_EACH (const struct contents, file, files) {
        buf_format(&orders, "file\t%s\n", file->name);
        VEC_EACH (const struct target_contents, target, &file->targets)
            VEC_EACH (const struct bundle, image, &target->bundles)
                if (image->descriptor && !(takes_last && is_shadowed(image, file)))
                    buf_format(&orders, "image\t%#jx\n", (uintmax_t)image->descriptor);
    }
    buf_format(&orders, "devices\t%s\n", table_by_version(&runtime_rules()->all_devices, number));
    return (struct likeness){environment_of(loading), orders.data, .can_build = true};
}

static void collect(struct process *process, int fd, const char *data, size_t size)
{
    struct twin *twin = process->owner;
    if (twin->streams[fd - 1].size < OUTPUT_LIMIT)
        buf_add(&twin->streams[fd - 1], data, size);
    if (memmem(data, size, ANSWER_MARK, strlen(ANSWER_MARK)))
        twin->last_answer = clock_seconds();
}

struct twin *twin_start(const struct likeness *likeness, const char *orders, struct strs env,
                        double seconds)
{
    struct twin *twin = NEW(struct twin);
    const char *input = temp_path("orders"), *all = str_format("%s%s", likeness->orders, orders);
    twin->process = (struct process){.argv = STRS(helper_path("twin")),
                                     .env = strs_from(&likeness->env, 0),
                                     .input = input,
                                     .timeout_ms = (unsigned)(seconds * 1000),
                                     .on_output = collect,
                                     .owner = twin};
    strs_append(&twin->process.env, env);
    twin->last_answer = clock_seconds();
    if (!fs_is_program(helper_path("twin")))
        buf_format(&twin->streams[0], ANSWER_MARK "fault\tstarting %s\n", helper_path("twin"));
    else if (input && fs_write(input, all, strlen(all)))
        process_start(&twin->process);
    else
        buf_text(&twin->streams[0], ANSWER_MARK "fault\twriting to the temp folder\n");
    return twin;
}

void twin_await(struct twin *twin)
{
    while (twin->process.running)
        process_poll(100);
}

struct strs twin_answers(const struct twin *twin, const char *verb)
{
    return regex_all(str_format("^" ANSWER_MARK "%s(?:\\t|$)(.*)", verb),
                     buf_string(&twin->streams[0]), twin->streams[0].size);
}

const char *twin_messages(const struct twin *twin)
{
    const char *both =
        str_format("%s\n%s", buf_string(&twin->streams[0]), buf_string(&twin->streams[1]));
    struct strs lines = regex_all("^(?!" ANSWER_MARK "| *\\d+:\\t)(.*\\S.*)", both, strlen(both));
    return strs_join(&lines, "\n");
}

const char *twin_ending(const struct twin *twin)
{
    struct outcome outcome = twin->process.outcome;
    if (twin_answers(twin, "done").count)
        return NULL;
    if (outcome.timed_out)
        return str_format("did not finish in %.0f s", twin->process.timeout_ms / 1000.0);
    if (strstr(twin_messages(twin), "what():"))
        return "threw an exception";
    return outcome.signal ? str_format("crashed (%s)", strsignal(outcome.signal))
                          : str_format("ended the process with status %d", outcome.status);
}
