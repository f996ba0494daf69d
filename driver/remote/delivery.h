/* Brings the caller's files to a node, by their digests. */
#ifndef REMOTE_DELIVERY_H
#define REMOTE_DELIVERY_H

#include "remote/service.h"
#include "store/store.h"

struct receipt {
    struct store *store; /* of the files that have travelled; or NULL */
    struct map arrived;  /* views, by digest */
};

/* Asks the caller for the files among ENTRIES (tree.h) that this node lacks. False if it has gone.
 */
bool delivery_fetch(struct receipt *receipt, struct service *service, const struct strs *entries);
/* Writes the file of the entry WORDS to PATH. One that changed on its way stays absent. */
bool delivery_write(const struct receipt *receipt, const char *const *words, const char *path);

#endif
