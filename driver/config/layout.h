/* Where our own files are. Everything is relative to the running program, so a tree can move. */
#ifndef CONFIG_LAYOUT_H
#define CONFIG_LAYOUT_H

#include "base/schema.h"

const char *self_path(void);
/* Whether PATH is this program under any name, or an alias made by --make-prefix. */
bool is_self(const char *path);
#define PREFIX_MARKER ".sycl-cc-prefix"

/* NAME under share/sycl-cc. */
const char *data_path(const char *name);
/* Reads the shipped file NAME by SCHEMA. Ends the program if the file is faulty. */
void *data_read(const char *name, const struct schema *schema);
/* Ends the program if DIAGS holds a fault of a shipped file. */
void data_stop_on_fault(const struct diags *diags);
/* The folder of stand-ins for -B. */
const char *standin_dir(void);
/* NAME under libexec/sycl-cc. */
const char *helper_path(const char *name);
/* The library NAME of driver/preload, as the loader can take it; NULL if it is missing. */
const char *preload_path(const char *name);
/* LD_PRELOAD=..., with that library before the user's own; or NULL. */
const char *preload_entry(const char *name);
/* A folder that only this user can reach and that outlives the call, or NULL. */
const char *private_dir(void);

#endif
