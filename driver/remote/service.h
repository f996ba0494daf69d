/* What a worker does for one request, in a process that serves no other. */
#ifndef REMOTE_SERVICE_H
#define REMOTE_SERVICE_H

#include "base/process.h"
#include "config/settings.h"
#include "remote/wire.h"

struct service {
    struct wire wire;
    struct container request;
    const struct settings *settings;
    /* What it leaves for the response. */
    struct outcome outcome;
    struct buf streams[2];
    struct container body;
};

/* These return what is wrong with this node, or NULL. */
const char *serve_backend(struct service *service);
const char *serve_pass(struct service *service);

/* Starts the heartbeat, or stops it so that a frame can be sent. */
void service_beat(const struct service *service, bool beats);

#endif
