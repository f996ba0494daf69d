/* Where our own files are. Everything is relative to the running program, so a tree can move. */
#ifndef CONFIG_LAYOUT_H
#define CONFIG_LAYOUT_H

#include "base/yaml.h"

const char *self_path(void);
/* Whether PATH is this program under any name, or an alias made by --make-prefix. */
bool is_self(const char *path);
#define PREFIX_MARKER ".sycl-cc-prefix"

/* NAME under share/sycl-cc. */
const char *data_path(const char *name);
/* A shipped YAML file, read once. Ends the program if the installation is damaged. */
const struct yaml *data_yaml(const char *name);
/* The folder of stand-ins for -B. */
const char *standin_dir(void);
/* A folder that only this user can reach and that outlives the call, or NULL. */
const char *private_dir(void);

#endif
