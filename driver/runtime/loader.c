#include "runtime/loader.h"

#include "base/process.h"
#include "base/regex.h"
#include "base/template.h"
#include "explain/evidence.h"
#include "objects/binary.h"
#include "runtime/rules.h"

enum { LOADER_TIMEOUT_MS = 10000, OUTPUT_LIMIT = 16 << 20 };

const char *release_of_soname(const char *soname)
{
    const char *number = regex_first("^libsycl\\.so\\.(\\d+)", soname);
    VEC_EACH (const struct fact, fact, &evidence_rules()->facts)
        if (number && str_equal(fact->name, "runtime-release"))
            return table_get(&fact->means, number);
    return NULL;
}

const char *loading_find(const struct loading *loading, const char *stem)
{
    STR_EACH (soname, &loading->libraries.keys)
        if (str_after(soname, str_format("%s.so", stem)) &&
            loading->libraries.values.items[soname_at])
            return loading->libraries.values.items[soname_at];
    return NULL;
}

/* Another release of the library SONAME that the search would find, or NULL. */
static const char *other_release(const char *soname, struct strs folders)
{
    const char *stem = regex_first("^([\\w+-]+\\.so)\\.", soname);
    STR_EACH (folder, &folders) {
        struct strs found =
            stem ? fs_glob(folder, str_format("%s.[0-9]*", stem)) : (struct strs){0};
        STR_EACH (path, &found)
            if (!str_after(path_base(path), soname))
                return path;
    }
    return NULL;
}

static void report_missing(const char *soname, const char *user, struct strs folders,
                           struct diags *diags)
{
    const char *other = other_release(soname, folders);
    bool is_oneapi = regex_test(
        "^lib(?:sycl|ur_|umf|mkl|svml|imf|intlc|irng|iomp|dnnl|ccl|tbb|OpenCL|ze_)", soname, NULL);
    struct diag *diag = diag_error(diags,
                                   !is_oneapi ? "library-not-found"
                                   : other    ? "sycl-runtime-of-another-release"
                                              : "sycl-runtime-not-found",
                                   "the loader does not find %s, which %s needs", soname, user);
    if (other)
        diag_detail(diag, "it finds", "%s", other);
    map_put(&diag->values, "library", soname);
    map_put(&diag->values, "runtime-release", release_of_soname(soname));
    map_put(&diag->values, "sourced", env_get("SETVARS_COMPLETED") ? "" : NULL);
}

const char *code_for_version(const char *version)
{
    return strs_match(STRS("GLIBCXX*", "CXXABI*"), version) ? "libstdcxx-too-old"
           : strs_match(STRS("LIBUR*", "UMF*"), version)    ? "sycl-version-mismatch"
                                                            : "library-too-old";
}

static void read_line(struct loading *loading, const char *line, const char *user,
                      struct strs folders, struct diags *diags)
{
    struct map parts = {0};
    const char *symbol = regex_first("undefined symbol: ([^\\s,]+)", line);
    if (regex_test("^\\t(?<soname>\\S+) => (?:(?<path>.+) \\(0x|not found)", line, &parts)) {
        const char *soname = map_get(&parts, "soname"), *path = map_get(&parts, "path");
        if (strs_has(&loading->libraries.keys, soname))
            return;
        vec_push(&loading->libraries.keys, soname);
        vec_push(&loading->libraries.values, path);
        if (!path && !diags_failed(diags))
            report_missing(soname, user, folders, diags);
    } else if (diags_failed(diags)) {
        return;
    } else if (regex_test("version `(?<version>[^']+)' not found", line, &parts)) {
        diag_error(diags, code_for_version(map_get(&parts, "version")), "%s", line);
    } else if (symbol && !regex_test(runtime_rules()->own_symbols, symbol, NULL)) {
        /* A library may get a symbol from whoever loads it, but a program had it at its link. */
        if (!strstr(path_base(user), ".so") && str_ends(line, str_format("(%s)", path_real(user))))
            diag_error(diags, "symbol-not-found", "no library that the loader takes has %s",
                       demangle(symbol));
    } else if (symbol) {
        diag_detail(diag_error(diags, "sycl-version-mismatch",
                               "no library that the loader takes has %s", demangle(symbol)),
                    "loader", "%s", str_shorten(line, 300));
    }
}

/* False if the loader would run code of the file's choosing even to list its libraries. */
static bool read_paths(const char *path, struct strs *searched, struct strs *inherited)
{
    struct binary binary;
    bool safe = binary_open_file(&binary, path);
    if (safe) {
        struct strs folders = binary_run_path(&binary, path);
        strs_append(searched, folders);
        STR_EACH (folder, &folders)
            if (binary_hands_down_path(&binary))
                strs_add(inherited, folder);
        safe = !binary_names_auditor(&binary);
        binary_close(&binary);
    }
    return safe;
}

/* LD_PRELOAD is split at spaces and colons, so a path with one is given from the host's folder. */
static const char *preloads(const struct host *host, const char *path, const char **folder)
{
    struct strs paths = strs_split(env_get("LD_PRELOAD"), " :"), own = strs_from(&host->earlier, 0);
    if (host->program)
        vec_push(&own, path);
    STR_EACH (one, &own) {
        if (!*folder && strpbrk(one, " :"))
            *folder = path_dir(one);
        while (*folder && !str_after(one, path_join(*folder, "")) && strlen(*folder) > 1)
            *folder = path_dir(*folder);
    }
    STR_EACH (one, &own)
        vec_push(&paths, *folder ? str_format(".%s", one + strlen(*folder)) : one);
    return strs_join(&paths, ":");
}

void loading_add(struct loading *loading, const char *path, const struct host *host,
                 struct diags *diags)
{
    struct strs folders = strs_from(&host->folders, 0);
    STR_EACH (folder, &folders)
        strs_add(&loading->inherited, folder);
    strs_append(&folders, path_list("LD_LIBRARY_PATH"));
    const char *variable = str_format("LD_LIBRARY_PATH=%s", strs_join(&folders, ":")),
               *working_folder = NULL;
    if (!read_paths(path, &folders, &loading->inherited) ||
        (host->program && !read_paths(host->program, &folders, &loading->inherited))) {
        diag_error(diags, "run-unchecked", "%s names an audit library, which the loader would run",
                   path);
        return;
    }
    /* With these variables the loader binds every symbol, prints its list and runs nothing. */
    struct process process = {
        .argv = STRS(runtime_rules()->loader, path_real(host->program ? host->program : path)),
        .timeout_ms = LOADER_TIMEOUT_MS,
        .env = STRS("LD_TRACE_LOADED_OBJECTS=1", "LD_BIND_NOW=1", "LD_WARN=1", "LD_AUDIT", variable,
                    str_format("LD_PRELOAD=%s", preloads(host, path, &working_folder)))};
    process.cwd = working_folder;
    struct buf output = {0};
    struct outcome outcome = process_capture(&process, &output, OUTPUT_LIMIT);
    struct strs lines = strs_split(output.data, "\n");
    /* A missing library explains the missing symbols, so the list comes first. */
    for (int listed = 1; listed >= 0; listed--)
        STR_EACH (line, &lines)
            if ((*line == '\t') == listed)
                read_line(loading, line, path, folders, diags);
    const char *damaged = regex_first(
        "shared libraries: (/.*: (?:file too short|invalid ELF|wrong ELF).*)", output.data);
    if (damaged && !diags_failed(diags))
        diag_error(diags, "library-damaged", "the loader cannot read %s", damaged);
    if (!outcome_ok(outcome) && !diags_failed(diags))
        diag_error(diags, "run-unchecked", "the loader refuses %s: %s", path,
                   lines.count ? lines.items[0] : "it gives no reason");
}

void loading_check_releases(const struct loading *loading, struct diags *diags)
{
    STR_EACH (stem, &runtime_rules()->single_libraries) {
        struct strs paths = {0};
        STR_EACH (soname, &loading->libraries.keys)
            if (str_after(soname, str_format("%s.so", stem)) &&
                loading->libraries.values.items[soname_at])
                strs_add(&paths, path_real(loading->libraries.values.items[soname_at]));
        if (paths.count > 1) {
            diag_detail(diag_error(diags, "sycl-version-mismatch",
                                   "two releases of %s would be in one process", stem),
                        "they are", "%s", strs_join(&paths, "\n"));
            return;
        }
    }
    const char *sycl = loading_find(loading, "libsycl"),
               *loader = loading_find(loading, "libur_loader");
    if (sycl && loader && !str_equal(path_real(path_dir(sycl)), path_real(path_dir(loader))))
        diag_error(diags, "sycl-version-mismatch", "%s and %s come from different folders", sycl,
                   loader)
            ->severity = SEVERITY_WARNING;
}

const char *loading_runtime(const struct loading *loading)
{
    const char *path = loading_find(loading, "libsycl");
    return path ? path : loading_find(loading, "libsycl-preview");
}

struct strs needed_by(const char *path)
{
    struct binary binary;
    struct strs needed = {0};
    if (binary_open_file(&binary, path)) {
        needed = binary_needed(&binary);
        binary_close(&binary);
    }
    return needed;
}
