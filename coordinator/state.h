/* What the parts of the coordinator share. */
#pragma once

#include "coordinator/coordinator.h"
#include "coordinator/scheduler.h"
#include "coordinator/store/ledger.h"
#include "coordinator/store/owner.h"
#include "proto/rpc.h"

struct Coordinator {
    /* Fixed once started. */
    char *data_dir;
    char *store_path;
    Owner *owner;
    RpcServer *server;
    struct Loop *loop;

    /* For the coordinator thread only. */
    Database *database;
    Scheduler *scheduler;
    GHashTable *runs;  /* Run ID to LiveRun. */
    GHashTable *nodes; /* Node ID to LiveNode. */
    GHashTable *links; /* Every open NodeLink. */
    GPtrArray *nodes_with_mail;
};

/* ScheduledJob.data */
typedef struct {
    guint first_test, test_count;
    guint64 reports_seen;
    /* Its secrets and auth state, which stay out of the store. */
    PbJob *private_parts;
    PbAuthState *captured;
    gboolean interactive;
    GAsyncQueue *replies; /* Set while a client drives the job. */
} LiveJob;

/* ScheduledRun.data */
typedef struct {
    ScheduledRun *scheduled;
    Ledger *ledger;
    LiveJob *jobs;
} LiveRun;

/* ScheduledNode.data */
typedef struct {
    ScheduledNode *scheduled;
    PbHello *hello;
    struct NodeLink *link;      /* NULL while disconnected. */
    PbCoordinatorMessage *mail; /* Sent after the next commit. */
} LiveNode;
