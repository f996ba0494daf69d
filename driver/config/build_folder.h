/* The build folder of CMake or Meson in which a call runs. sycl-cc keeps its files for that build
 * in a subfolder. */
#ifndef CONFIG_BUILD_FOLDER_H
#define CONFIG_BUILD_FOLDER_H

#include <stdbool.h>

struct build_folder {
    const char *path;
    const char *sources; /* the top of the project, or NULL while that is not written down yet */
    const struct build_folder *outer; /* the one that holds it, as in a superbuild; or NULL */
    bool configuring;                 /* the call is one of the build system's own trials */
    bool identifying;                 /* and the one by which CMake learns what the compiler is */
    bool is_new; /* the folder is being configured for the first time, or afresh */
};

/* The one in or above the working folder, or NULL. Found once. */
const struct build_folder *build_folder(void);
/* The path of our file NAME in FOLDER. */
const char *build_folder_file(const struct build_folder *folder, const char *name);
/* The folder in /proc of the outermost make or ninja that runs in it, above us; or NULL. */
const char *build_folder_tool(void);
/* Where the user meant the relative PATH of a variable. A build system changes the working folder,
 * so that is beside the shell from which it was started. Outside a build folder it is PATH. */
const char *build_folder_users_path(const char *path);
/* Whether the file PATH lies in it, and not in another one below it. */
bool build_folder_holds(const char *path);

#define KEPT_SETTINGS "settings.yaml"

#endif
