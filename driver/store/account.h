/* What the remote cache has lately cost and saved this user's calls, in seconds. */
#ifndef STORE_ACCOUNT_H
#define STORE_ACCOUNT_H

#include "store/outage.h"

struct balance {
    double waited; /* for the server */
    double saved;  /* by its hits */
    double work;   /* of the other steps that it was asked about */
};

/* Adds one call's BALANCE for downloads or for uploads. A server that is in debt gets an outage. */
void account_add(enum service service, struct balance balance, const struct settings *settings);
void account_clear(enum service service, const struct settings *settings);

#endif
