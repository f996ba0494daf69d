/* --make-prefix: a folder that looks like a DPC++ install, whose compilers are sycl-cc. */
#include "actions/actions.h"

#include "base/fs.h"
#include "base/words.h"
#include "config/layout.h"
#include "toolchain/compiler.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* Scripts, not links: build systems resolve a link and then look for include/ beside its target.
 * The real compiler is a default, so that the usual settings still choose another. */
static bool write_alias(const char *bin, const char *name, const struct compiler *compiler)
{
    const char *program =
        compiler_name_is_cxx(name) ? path_join(path_dir(self_path()), "sycl-c++") : self_path();
    struct strs real = STRS(compiler->cxx), ours = STRS(program);
    const char *script =
        str_format("#!/bin/sh\n[ -n \"$SYCL_CC_COMPILER\" ] || export SYCL_CC_COMPILER=%s\n"
                   "exec %s \"$@\"\n",
                   words_shell(&real), words_shell(&ours));
    return fs_publish(path_join(bin, name), script, strlen(script), 0755);
}

static bool link_to(const char *target, const char *path)
{
    unlink(path);
    return !fs_exists(target) || symlink(target, path) == 0;
}

int action_make_prefix(struct action_call *call)
{
    const char *prefix = path_absolute(call->operands.items[0]), *bin = path_join(prefix, "bin");
    const struct compiler *compiler = compiler_find(call->settings, call->diags);
    if (!compiler)
        return EXIT_PROBLEM;
    if (fs_list(prefix).count && !fs_exists(path_join(bin, PREFIX_MARKER))) {
        diag_error(call->diags, "prefix-unusable", "%s holds files that --make-prefix did not make",
                   prefix);
        return EXIT_PROBLEM;
    }
    bool ok = fs_make_dirs(bin, 0755) && fs_write(path_join(bin, PREFIX_MARKER), "", 0) &&
              link_to(path_join(compiler->root, "include"), path_join(prefix, "include")) &&
              link_to(path_join(compiler->root, "lib"), path_join(prefix, "lib")) &&
              link_to(compiler->driver_dir, path_join(bin, "compiler"));
    struct strs names = STRS("icpx", "icx", "clang++", "clang", "c++", "cc", "sycl-c++", "sycl-cc");
    struct strs helpers = STRS("llvm-ar", "llvm-ranlib");
    STR_EACH (name, &names)
        ok = ok && write_alias(bin, name, compiler);
    STR_EACH (name, &helpers)
        ok = ok && link_to(path_join(compiler->driver_dir, name), path_join(bin, name));
    ok = ok && link_to(self_path(), path_join(bin, "clang-scan-deps"));
    if (!ok) {
        diag_error(call->diags, "prefix-unusable", "cannot write in %s: %s", prefix,
                   strerror(errno));
        return EXIT_PROBLEM;
    }
    printf("%s now stands in for %s\n", prefix, compiler->root);
    return EXIT_FINE;
}
