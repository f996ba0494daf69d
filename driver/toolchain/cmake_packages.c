#include "toolchain/cmake_packages.h"

#include "base/fs.h"
#include "config/build_folder.h"

/* CMake empties the folder on each run, so what the package needs goes into its cache. */
#define CONFIG_TEXT                                                                                \
    "set(%1$s_DIR [==[%2$s]==] CACHE PATH \"Folder of %1$sConfig.cmake\" FORCE)\n"                 \
    "set(ENV{SYCL_INCLUDE_DIR_HINT} [==[%3$s]==])\n"                                               \
    "set(ENV{SYCL_LIBRARY_DIR_HINT} [==[%3$s]==])\n"                                               \
    "include([==[%2$s/%1$sConfig.cmake]==])\n"

void cmake_offer_packages(const struct compiler *compiler)
{
    const char *redirects = path_join(build_folder()->path, "CMakeFiles/pkgRedirects");
    STR_EACH (name, &compiler->flavour->cmake_packages) {
        const char *folder = path_real(str_format("%s/lib/cmake/%s", compiler->root, name));
        if (!folder || !fs_is_dir(redirects))
            continue;
        const char *config = str_format(CONFIG_TEXT, name, folder, path_real(compiler->root)),
                   *version = str_format("include([==[%s/%sConfigVersion.cmake]==] OPTIONAL)\n",
                                         folder, name);
        fs_write(str_format("%s/%sConfig.cmake", redirects, name), config, strlen(config));
        fs_write(str_format("%s/%sConfigVersion.cmake", redirects, name), version, strlen(version));
    }
}
