/* Small answers that this user's calls remember, under cache-dir/probes-UID. */
#ifndef TOOLCHAIN_MEMO_H
#define TOOLCHAIN_MEMO_H

#include "config/settings.h"

/* Finds the answer stored under KEY, unless one of the files it rests on has changed. */
bool memo_load(const struct settings *settings, const struct strs *key, struct strs *answer);
void memo_store(const struct settings *settings, const struct strs *key, const struct strs *answer,
                const struct strs *files);
/* Takes the right to work out the answer for KEY, waiting for it with WAIT. Returns a descriptor to
 * close, or -1 if it is taken or if no answer could be stored. */
int memo_lock(const struct settings *settings, const struct strs *key, bool wait);
void memo_clear(const struct settings *settings);

/* The hash of a large file's content, read only when the file has changed. NULL if unreadable. */
const char *memo_file_hash(const struct settings *settings, const char *path);

#endif
