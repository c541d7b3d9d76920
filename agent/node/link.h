/* The agent's stream to its coordinator. It keeps every report until that is acknowledged, so a
 * broken connection loses nothing. Use from any thread. */
#pragma once

#include <gio/gio.h>

#include "proto/rpc.h"

typedef struct Link Link;

/* A job that this node holds. */
typedef struct {
    Link *link;
    PbAssignment *assignment;
    GCancellable *cancellable; /* Cancelled with the run, the lease or the link. */
    GAsyncQueue *commands;     /* Of PbCommand. */

    /* The link's own. */
    GQueue unacknowledged;
    guint64 last_number;
    gboolean lost, finished;
} Holding;

Link *link_start(const RpcEndpoint *endpoint, const PbHello *hello, gboolean log);
/* Cancels every holding and disconnects. */
void link_stop(Link *link);
/* Every holding must have been released. */
void link_free(Link *link);

RpcChannel *link_channel(Link *link);

/* Waits for a job. Returns: NULL once the link has stopped. Pass it to holding_release(). */
Holding *link_take_job(Link *link);

void holding_report(Holding *holding, const PbEvent *event);
void holding_reply(Holding *holding, const PbCommandReply *reply);
gboolean holding_is_lost(Holding *holding);
void holding_release(Holding *holding);
