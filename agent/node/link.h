/* The agent's stream to its coordinator. It keeps every report until that is acknowledged, so a
 * broken connection loses nothing. Use from any thread. */
#pragma once

#include <gio/gio.h>

#include "agent/node/fuse.h"
#include "proto/rpc.h"

typedef struct Link Link;

/* A job that this node holds. */
typedef struct {
    Link *link;
    PbAssignment *assignment;
    GCancellable *cancellable; /* Cancelled with the run, the lease or the link. */
    GCancellable *teardown;    /* Cancelled when not even that may go on. */
    GAsyncQueue *commands;     /* Of PbCommand. */
    int watched_until_s;       /* Atomic, on the monotonic clock. */

    /* The link's own. */
    Fuse *fuse; /* NULL unless the job has a lock. */
    GQueue unacknowledged;
    guint64 last_number;
    gsize unacknowledged_bytes;
    gboolean lost, evicted, reported_end, finished;
} Holding;

Link *link_start(const RpcEndpoint *endpoint, const PbHello *hello);
/* Takes no more jobs, and hands back those that cannot finish in @grace_ms. Returns within about
 * that time, and as soon as the coordinator has everything. */
void link_drain(Link *link, gint64 grace_ms);
/* Cancels every holding and disconnects. */
void link_stop(Link *link);
/* Every holding must have been released. */
void link_free(Link *link);

/* Returns: FALSE once the coordinator has refused this node for good. */
gboolean link_is_welcome(Link *link, GError **error);
/* Whether it is connected, and not draining. */
gboolean link_takes_jobs(Link *link);

RpcChannel *link_channel(Link *link);
/* Returns: the proof that this node holds the job. It borrows from @holding. */
PbHolder holding_proof(const Holding *holding);

/* Waits for a job. Returns: NULL once the link has stopped. Pass it to holding_release(). */
Holding *link_take_job(Link *link);

/* Waits while the coordinator is far behind. */
void holding_report(Holding *holding, const PbEvent *event);
void holding_notice(Holding *holding, const char *text);
void holding_reply(Holding *holding, const PbCommandReply *reply);
/* Whether it has been stopped because its lock is about to pass on. */
gboolean holding_is_cut_off(Holding *holding);
gboolean holding_is_lost(Holding *holding);
gboolean holding_is_watched(Holding *holding);
void holding_release(Holding *holding);
