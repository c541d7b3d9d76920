/* What the parts of the coordinator share. */
#pragma once

#include "coordinator/coordinator.h"
#include "coordinator/counters.h"
#include "coordinator/scheduler/scheduler.h"
#include "coordinator/store/blobs.h"
#include "coordinator/store/ledger.h"
#include "coordinator/store/owner.h"
#include "coordinator/store/seal.h"

struct Coordinator {
    /* Fixed once started. */
    CoordinatorOptions options;
    char *data_dir;
    char *store_path;
    SealKey key;
    Owner *owner;
    BlobStore *blobs;
    GAsyncQueue *readers;   /* Idle connections to the store. */
    const char *public_url; /* The dashboard's; NULL if there is none. */
    struct Loop *loop;
    struct Thread *thread;
    struct Service *service;
    struct Web *web;
    struct Janitor *janitor;

    int link_count; /* Atomic. */

    /* For the coordinator thread only. */
    Database *database;
    Scheduler *scheduler;
    gint64 now_ms;     /* The scheduler's clock. */
    GHashTable *runs;  /* Run ID to LiveRun. */
    GHashTable *nodes; /* Node ID to LiveNode. */
    GPtrArray *nodes_with_mail, *unsaved_jobs, *unsaved_runs;
    gint64 token_changes;
    Counters counters;
};

/* ScheduledJob.data */
typedef struct {
    JobRow row;
    gint64 evidence_bytes;
    gboolean unsaved;
    GAsyncQueue *replies; /* Set while a client drives the job. */
} LiveJob;

/* ScheduledRun.data */
typedef struct {
    Coordinator *coordinator;
    ScheduledRun *scheduled;
    Ledger *ledger;
    LiveJob *jobs;
    guint job_count;
    gint64 orphan_timeout_ms, attended_ms;
    gboolean unsaved;
} LiveRun;

/* ScheduledNode.data */
typedef struct {
    ScheduledNode *scheduled;
    char *id;
    PbHello *hello;             /* Empty until it first connects. */
    struct NodeLink *link;      /* NULL while disconnected. */
    PbCoordinatorMessage *mail; /* Sent after the next commit. */
    gboolean leaving;
} LiveNode;

/* Returns: (transfer full): a connection for one thread. Pass it to coordinator_return_reader(). */
Database *coordinator_borrow_reader(Coordinator *coordinator, GError **error);
void coordinator_return_reader(Coordinator *coordinator, Database *reader);

gboolean coordinator_has_room(const Coordinator *coordinator, gint64 bytes, GError **error);
