/* Carries the places of kernels (kernels/places.h) from a call's passes to the files it makes. */
#ifndef CALL_KERNEL_PLACES_H
#define CALL_KERNEL_PLACES_H

#include "call/call.h"

/* When the device passes of HOST's source have run: learns the places, and keeps them for CALL. */
void kernel_places_note(struct call *call, const struct step *host);
/* After a call that has succeeded. */
void kernel_places_keep(const struct call *call);

#endif
