#include "toolchain/compiler.h"

#include "base/fs.h"
#include "base/regex.h"
#include "base/version.h"
#include "config/handover.h"
#include "config/layout.h"
#include "parse/command.h"
#include "toolchain/probe.h"
#include "toolchain/search.h"

#define NEWEST_VERSION "9999"

bool compiler_is_launched(const char *word)
{
    if (*word == '-')
        return false;
    struct strs path = path_list("PATH");
    const struct command *input = command_parse(STRS(word));
    if (!strs_match(compiler_rules()->launched, path_base(word)) || input->cxx_sources ||
        input->plain_sources || strs_match(STRS("*.[oa]", "*.so", "*.so.*"), word))
        return false;
    if (strchr(word, '/'))
        return fs_is_program(word) || (!fs_exists(word) && !*path_suffix(word));
    return !fs_exists(word) && (!*path_suffix(word) || search_program(&path, word));
}

/* NAME with the longest driver name in it replaced by its counterpart, or NULL. */
static const char *counterpart(const char *name, bool to_c)
{
    const struct table *drivers = &compiler_rules()->drivers;
    const char *best = NULL;
    size_t longest = 0;
    STR_EACH (cxx, &drivers->keys) {
        const char *c = drivers->values.items[cxx_at], *from = to_c ? cxx : c;
        if (c && strstr(name, from) && strlen(from) > longest) {
            longest = strlen(from);
            best = str_replace(name, from, to_c ? c : cxx);
        }
    }
    return best;
}

bool compiler_name_is_cxx(const char *name)
{
    const char *cxx = counterpart(name, false);
    /* clang-dpcpp is a C driver although dpcpp is not. */
    return strstr(name, "++") || (!cxx && counterpart(name, true));
}

static void pair_drivers(struct compiler *compiler)
{
    const char *path = compiler->path;
    bool cxx = compiler_name_is_cxx(path_base(path));
    const char *name = counterpart(path_base(path), cxx);
    const char *other = name ? path_join(path_dir(path), name) : NULL;
    if (other && (!fs_is_program(other) || is_self(other)))
        other = NULL;
    compiler->cxx = !cxx && other ? other : path;
    compiler->c = cxx && other ? STRS(other) : other ? STRS(path) : STRS(path, "--driver-mode=gcc");
}

static const char *banner_field(const char *output, const char *label)
{
    const char *at = strstr(output, label);
    return at ? str_until(at + strlen(label), "\r\n") : NULL;
}

static struct probe_result ask(const struct compiler *compiler, struct strs args,
                               const struct settings *settings)
{
    struct probe probe = {.argv = STRS(compiler->path),
                          .variables =
                              STRS("ICPXCFG", "ICXCFG", "OMPI_CXX", "MPICH_CXX", "I_MPI_CXX"),
                          .names = compiler_rules()->launched,
                          .in_place = true,
                          .keep_failure = args.count > 1,
                          .patient = true};
    strs_append(&probe.argv, args);
    return probe_run(&probe, settings);
}

static void recognize(struct compiler *compiler, const char *output,
                      const struct settings *settings)
{
    VEC_EACH (const struct flavour, flavour, &compiler_rules()->flavours) {
        struct map found = {0};
        const char *sign = flavour->plan;
        if (!regex_test(flavour->banner, output, &found) &&
            !(sign && strstr(output, "clang version") &&
              strstr(ask(compiler, STRS("-fsycl", "-###", "-c", "-x", "c++", "/dev/null"), settings)
                         .output,
                     sign)))
            continue;
        const struct table *by_clang = &flavour->versions_by_clang;
        const char *clang = banner_field(output, "clang version ");
        const char *release = map_get(&found, "release");
        const char *version = release && by_clang->keys.count
                                  ? table_by_version(&flavour->versions_by_release, release)
                                  : release;
        if (!version && clang)
            version = table_by_version(by_clang, clang);
        compiler->flavour = flavour;
        compiler->version = version ? version : NEWEST_VERSION;
        compiler->tried = flavour->tried && version_within(compiler->version, flavour->tried);
        return;
    }
    compiler->foreign = regex_test(compiler_rules()->foreign, output, NULL);
}

static const char *program_folder(const char *path)
{
    const char *real = str_equal(path_follow(path), path) ? NULL : path_real(path);
    return path_dir(real ? real : path);
}

static struct compiler *identify(const char *path, const char *origin,
                                 const struct settings *settings)
{
    static const struct flavour unknown;
    struct compiler *compiler = NEW(struct compiler);
    *compiler = (struct compiler){
        .path = path, .origin = origin, .flavour = &unknown, .version = NEWEST_VERSION};
    struct probe_result version = ask(compiler, STRS("--version"), settings);
    const char *output = version.output;
    compiler->wrapped = version.wrapped;
    if (strstr(output, handover_name(HANDOVER_PROBING)))
        return NULL;
    recognize(compiler, output, settings);
    pair_drivers(compiler);
    /* dpcpp says first that it is deprecated. */
    struct strs lines = strs_split(output, "\r\n");
    STR_EACH (line, &lines)
        if (!compiler->banner && !strstr(line, "warning:"))
            compiler->banner = line;
    const char *installed = banner_field(output, "InstalledDir: ");
    compiler->driver_dir = installed && fs_is_dir(installed) ? installed : program_folder(path);
    compiler->config_file = banner_field(output, "Configuration file: ");
    compiler->root = path_dir(compiler->driver_dir);
    if (!fs_is_dir(path_join(compiler->root, "include")) &&
        str_equal(path_base(compiler->root), "bin"))
        compiler->root = path_dir(compiler->root);
    return compiler;
}

void compiler_report_foreign(const struct compiler *compiler, struct diags *diags)
{
    struct diag *diag =
        diag_error(diags, "no-compiler", "%s is not a SYCL compiler", compiler->path);
    diag_detail(diag, "it is", "%s", compiler->banner);
    diag_detail(diag, "chosen by", "%s", compiler->origin);
}

static struct strs usual_folders(void)
{
    return search_folders(compiler_rules()->folders, &(struct map){0});
}

const struct compiler *compiler_named(const char *name, const char *origin,
                                      const struct settings *settings, struct diags *diags)
{
    struct strs folders = path_list("PATH");
    const char *path = strchr(name, '/') ? path_absolute(name) : search_program(&folders, name);
    if (!path) {
        folders = usual_folders();
        path = search_program(&folders, name);
    }
    if (!path || !fs_is_program(path)) {
        diag_error(diags, "no-compiler", "compiler '%s' (%s) %s", name, origin,
                   path && fs_exists(path) ? "is not a program" : "was not found");
        return NULL;
    }
    const struct compiler *compiler = is_self(path) ? NULL : identify(path, origin, settings);
    if (!compiler)
        diag_error(diags, "compiler-loop", "compiler '%s' (%s) leads back to sycl-cc", name,
                   origin);
    return compiler;
}

static const struct compiler *first_in(struct strs folders, const struct settings *settings,
                                       struct strs *passed_over)
{
    const struct table *drivers = &compiler_rules()->drivers;
    STR_EACH (folder, &folders) {
        STR_EACH (name, &drivers->keys) {
            const char *path = path_join(folder, name);
            if (!search_accepts(path))
                continue;
            const struct compiler *compiler = identify(path_absolute(path), "search", settings);
            if (compiler && compiler->flavour->name)
                return compiler;
            vec_push(passed_over, path);
        }
    }
    return NULL;
}

const struct compiler *compiler_find(const struct settings *settings, struct diags *diags)
{
    const struct setting *named = &settings->of[SET_COMPILER];
    if (named->text) {
        const struct compiler *compiler =
            compiler_named(named->text, named->origin, settings, diags);
        if (compiler && compiler->foreign)
            compiler_report_foreign(compiler, diags);
        return compiler && !compiler->foreign ? compiler : NULL;
    }
    struct strs passed_over = {0};
    const struct compiler *compiler = first_in(path_list("PATH"), settings, &passed_over);
    if (compiler || (compiler = first_in(usual_folders(), settings, &passed_over)))
        return compiler;
    struct diag *diag = diag_error(diags, "no-compiler", "no SYCL compiler was found");
    diag_detail(diag, "looked in",
                "PATH, CMPLR_ROOT, ONEAPI_ROOT, CONDA_PREFIX and the usual prefixes");
    if (passed_over.count)
        diag_detail(diag, "not DPC++", "%s", strs_summary(&passed_over, 3));
    return NULL;
}

const char *compiler_lib_dir(const struct compiler *compiler)
{
    struct strs names = compiler_rules()->library_folders;
    STR_EACH (name, &names) {
        const char *dir = path_join(compiler->root, name);
        if (fs_exists(path_join(dir, "libsycl.so")))
            return dir;
    }
    return NULL;
}

struct map compiler_values(const struct compiler *compiler)
{
    struct map values = {0};
    map_put(&values, "compiler", path_base(compiler->path));
    if (!str_equal(compiler->version, NEWEST_VERSION))
        map_put(&values, "compiler-version", compiler->version);
    return values;
}
