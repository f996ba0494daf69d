#include "runtime/chain.h"

#include "base/regex.h"
#include "kernels/places.h"
#include "objects/binary.h"
#include "runtime/causes.h"
#include "runtime/environment.h"

#include <math.h>

/* However long the rest has taken, the images get this share of the time. */
#define LEAST_SHARE 0.5

static void add_file(struct chain *chain, const char *path, struct map *seen)
{
    if (!path || !map_add(seen, fs_identity(path)))
        return;
    struct strs needed = needed_by(path);
    bool uses_sycl = false;
    STR_EACH (soname, &needed)
        uses_sycl |= str_after(soname, "libsycl") != NULL;
    if (uses_sycl && !str_equal(path, chain->path) &&
        strs_match(runtime_rules()->choosing_libraries, path_base(path))) {
        vec_push(&chain->left_out, path_base(path));
        return;
    }
    struct contents *file = uses_sycl ? contents_read(path, &chain->diags) : NULL;
    if (file && file->unlisted && !strstr(file->unlisted, "stripped"))
        diag_error(&chain->diags, "run-unchecked", "the kernels of %s cannot be tried: %s", path,
                   file->unlisted);
    if (file && file->index.count) {
        vec_push(&chain->files, file);
        places_recall(&file->code_hashes, path, chain->settings);
    }
}

static void note_selector(struct symbol symbol, void *types)
{
    const struct table *selectors = &runtime_rules()->selectors;
    if (symbol.role == SYMBOL_NEEDED && strstr(symbol.name, "4sycl"))
        STR_EACH (type, &selectors->keys)
            if (regex_test(selectors->values.items[type_at], symbol.name, NULL))
                strs_add(types, type);
}

static const char *wanted_type_of(const struct strs *paths)
{
    struct strs types = {0};
    STR_EACH (path, paths) {
        struct view bytes;
        view_open(&bytes, path);
        object_symbols(bytes, note_selector, &types);
        view_close(&bytes);
    }
    return types.count == 1 && !str_equal(types.items[0], "any") ? types.items[0] : NULL;
}

/* Returns the files that the user has, as against the libraries that they need. */
static struct strs load_file(struct chain *chain)
{
    const struct contents *file = contents_read(chain->path, &chain->diags);
    chain->kind = file ? file->kind : NULL;
    if (file && !strs_match(STRS("program", "library"), chain->kind))
        diag_error(&chain->diags, "run-unchecked",
                   "%s is an %s, which must be linked before it can run", chain->path, chain->kind);
    else if (str_equal(chain->kind, "program") && !strstr(path_base(chain->path), ".so") &&
             !fs_is_program(chain->path))
        map_put(&diag_error(&chain->diags, "not-executable", "you may not execute %s", chain->path)
                     ->values,
                "file", chain->path);
    else if (file)
        loading_add(&chain->loading, chain->path, &(struct host){0}, &chain->diags);
    return STRS(chain->path);
}

static void load(struct chain *chain)
{
    struct map seen = {0};
    chain->kind = fs_is_dir(chain->path) ? "folder" : NULL;
    struct strs own = chain->kind ? environment_load(chain->path, &chain->loading, &chain->diags)
                                  : load_file(chain);
    if (diags_failed(&chain->diags))
        return;
    if (!loading_runtime(&chain->loading)) {
        diag_error(&chain->diags, "run-unchecked",
                   "%s has no SYCL in it: nothing there needs libsycl", chain->path);
        return;
    }
    loading_check_releases(&chain->loading, &chain->diags);
    STR_EACH (path, &own)
        add_file(chain, path, &seen);
    STR_EACH (path, &chain->loading.libraries.values)
        add_file(chain, path, &seen);
    chain->batches = batches_of(&chain->files);
    VEC_EACH (const struct contents, file, &chain->files)
        strs_add(&own, file->name);
    chain->wanted_type = str_equal(chain->kind, "program") ? wanted_type_of(&own) : NULL;
}

static void choose_device(struct chain *chain)
{
    struct machine *machine = &chain->machine;
    if (!chain->wanted_type ||
        (machine->chosen && str_equal(machine->chosen->type, chain->wanted_type)))
        return;
    machine->chosen = NULL;
    VEC_EACH (struct device, device, &machine->devices)
        if (!machine->chosen && str_equal(device->type, chain->wanted_type))
            machine->chosen = device;
}

struct chain *chain_follow(const char *path, double seconds, const struct settings *settings)
{
    double start = clock_seconds();
    struct chain *chain = NEW(struct chain);
    *chain = (struct chain){path, .settings = settings};
    load(chain);
    if (diags_failed(&chain->diags))
        return chain;
    chain->likeness = likeness_of(&chain->loading, &chain->files);
    chain->machine = machine_ask(&chain->likeness, NULL, seconds);
    choose_device(chain);
    double left = fmax(seconds - (clock_seconds() - start), seconds * LEAST_SHARE);
    if (!twin_ending(chain->machine.twin))
        trials_run(&chain->machine, &chain->likeness, &chain->batches, seconds > 0 ? left : 0);
    causes_find(chain, seconds);
    return chain;
}
