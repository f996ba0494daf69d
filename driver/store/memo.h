/* Memos: small answers that this user's calls remember in the local store. */
#ifndef STORE_MEMO_H
#define STORE_MEMO_H

#include "config/settings.h"

/* Finds the answer stored under KEY, unless one of the files it rests on has changed. */
bool memo_load(const struct settings *settings, const struct strs *key, struct strs *answer);
/* False if no store would take it. */
bool memo_store(const struct settings *settings, const struct strs *key, const struct strs *answer,
                const struct strs *files);
void memo_forget(const struct settings *settings, const struct strs *key);

enum { MEMO_LOCK_SECONDS = 300 };
/* Takes the right to work out the answer for KEY, waiting up to SECONDS. Returns a path for
 * lock_release, or NULL if it is taken or if no answer could be stored. */
const char *memo_lock(const struct settings *settings, const struct strs *key, unsigned seconds);

/* The digest of a large file, which is read only when it has changed. NULL if unreadable. */
const char *memo_file_digest(const struct settings *settings, const char *path);
/* Works that out ahead for a huge file, unless another call is doing so. Calls that need the same
 * files then divide them. */
void memo_share_reading(const struct settings *settings, const char *path);

#endif
