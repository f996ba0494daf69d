#include "config/layout.h"

#include "base/cleanup.h"
#include "base/fs.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *self_path(void)
{
    static const char *path;
    if (!path)
        path = path_follow("/proc/self/exe");
    if (!path) {
        fputs("sycl-cc: error: cannot find my own files: /proc is not mounted\n", stderr);
        cleanup_exit(1);
    }
    return path;
}

bool is_self(const char *path)
{
    const char *real = path_follow(path);
    return real && (str_equal(path_base(real), path_base(self_path())) ||
                    (fs_exists(path_join(path_dir(real), PREFIX_MARKER))));
}

static const char *installed(const char *name)
{
    return path_join(path_dir(path_dir(self_path())), name);
}

const char *data_path(const char *name)
{
    return path_join(installed("share/sycl-cc"), name);
}

void data_stop_on_fault(const struct diags *diags)
{
    const struct diag *fault = diags_failed(diags);
    if (!fault)
        return;
    fprintf(stderr, "sycl-cc: error: %s [%s]\n", fault->headline, fault->code);
    VEC_EACH (const struct detail, detail, &fault->details)
        fprintf(stderr, "  %s: %s\n", detail->label, detail->text);
    fputs("  fix: correct this file of sycl-cc's, or reinstall; if you move its tree, move all of "
          "it\n",
          stderr);
    cleanup_exit(1);
}

void *data_read(const char *name, const struct schema *schema)
{
    struct diags diags = {0};
    const struct yaml *tree = yaml_load(data_path(name), &diags);
    void *result = tree ? schema_read(schema, tree, &diags) : NULL;
    data_stop_on_fault(&diags);
    return result;
}

const char *standin_dir(void)
{
    return installed("libexec/sycl-cc/tools");
}

const char *helper_path(const char *name)
{
    return installed(path_join("libexec/sycl-cc", name));
}

const char *preload_path(const char *name)
{
    const char *path = helper_path(name);
    if (!strpbrk(path, " :"))
        return fs_is_file(path) ? path : NULL;
    /* The loader splits its lists at spaces and colons. */
    static struct map opened;
    int fd = map_get(&opened, path) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0)
        map_put(&opened, path, str_format("/proc/%d/fd/%d", getpid(), fd));
    return map_get(&opened, path);
}

const char *preload_entry(const char *name)
{
    struct strs libraries = STRS(preload_path(name), env_get("LD_PRELOAD"));
    return libraries.count ? str_format("LD_PRELOAD=%s", strs_join(&libraries, ":")) : NULL;
}

const char *private_dir(void)
{
    const char *base = env_get("XDG_RUNTIME_DIR");
    const char *dir = base && fs_is_dir(base) ? path_join(base, "sycl-cc")
                                              : str_format("/tmp/sycl-cc-user-%u", geteuid());
    return fs_own_dir(dir, 077) ? dir : NULL;
}
