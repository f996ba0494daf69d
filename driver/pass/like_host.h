/* A skipped pass gives no messages, so the host pass must stand in for it. These say whether the
 * host pass checks the same code in the same way. */
#ifndef PASS_LIKE_HOST_H
#define PASS_LIKE_HOST_H

#include "pass/origin.h"

/* Whether DEVICE asks for no warnings beyond the usual ones, and has the options for the language
 * and for messages that HOST has. A device pass takes more things for unused than the host pass. */
bool options_like_host(const struct step *device, const struct step *host);

/* What in the user's part of the text DEVICE may mean something else than in the text HOST, in
 * words; or NULL. FOLDERS: see origin_folders. */
const char *text_unlike_host(struct view device, struct view host, const struct strs *folders);

#endif
