/* What the parts of the coordinator share. */
#pragma once

#include "coordinator/coordinator.h"
#include "coordinator/counters.h"
#include "coordinator/scheduler/scheduler.h"
#include "coordinator/store/access/seal.h"
#include "coordinator/store/blobs/blobs.h"
#include "coordinator/store/ledger.h"
#include "coordinator/store/owner.h"
#include "coordinator/store/store.h"

struct Coordinator {
    /* Fixed once started. */
    CoordinatorOptions options;
    char *data_dir;
    Store *store;
    struct Election *election; /* NULL unless the store may have other fleet coordinators. */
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

    int link_count, leading; /* Atomic. */

    /* For the coordinator thread only. */
    Database *database;
    Scheduler *scheduler;
    gint64 now_ms;     /* The scheduler's clock. */
    GHashTable *runs;  /* Run ID to LiveRun. */
    GHashTable *nodes; /* Node ID to LiveNode. */
    GPtrArray *nodes_with_mail, *unsaved_jobs, *unsaved_runs;
    GPtrArray *unsent_leases; /* Of jobs that were assigned in this transaction. */
    GQueue loading_runs;      /* LiveRuns whose jobs are not all queued yet. */
    GHashTable *drains;
    GHashTable *grants; /* Token to Grant, as checked in this transaction. */
    GPtrArray *pools;   /* Of ScaledPool. */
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
    PbCoordinatorMessage *mail; /* NULL if there is none. */
    gboolean mail_is_due;       /* After the next commit. */
    gboolean leaving;
    gint64 heard_ms; /* Its latest NodeMessage.sent_ms. */
} LiveNode;

/* Returns: (transfer full): a connection for one thread. Pass it to coordinator_return_reader(). */
Database *coordinator_borrow_reader(Coordinator *coordinator, GError **error);
void coordinator_return_reader(Coordinator *coordinator, Database *reader);
/* What a reader did not find may be there after all. So its error, if any, replaces @error. */
void coordinator_explain_failure(Database *reader, GError **error);

/* Whether it schedules. A standby only serves queries, and stores what it is asked to. */
gboolean coordinator_leads(Coordinator *coordinator, GError **error);

gboolean coordinator_has_room(const Coordinator *coordinator, gint64 bytes, GError **error);
