/* What the scheduler's files share. Jobs are grouped by what can block them, so that finding the
 * next one never walks a long queue. */
#pragma once

#include "coordinator/scheduler/scheduler.h"

/* The nodes that can run jobs with the same needs. */
typedef struct {
    char *key;
    char *project;
    GStrv needs;
    GQueue free; /* Nodes with a free slot, the longest unused first. */
    guint usable, usable_slots;
    guint users;
} Pool;

/* A run's jobs for one pool. */
typedef struct {
    Pool *pool;
    GHashTable *lanes;
    GSequence *waiting; /* Lanes that have jobs, by their first. */
    char *why_waiting, *why_drained, *why_ended;
    gint64 served_ms; /* When it last had a node, or no need of one. */
    gboolean announced;
} Demand;

/* A demand's jobs that have the same locks and limits. */
typedef struct Lane {
    Demand *demand;
    GSequence *jobs;
    GSequenceIter *place;
    GStrv locks;
    GPtrArray *limits; /* Of PbSessionLimit, whose groups start with the project. */
    char *device;      /* "" if they take none. */
    gboolean alone;
} Lane;

struct Scheduler {
    gint64 now_ms;
    GSequence *runs;   /* The next to be served first. */
    GHashTable *nodes; /* By serial. */
    GHashTable *pools; /* By key. */
    GHashTable *held;  /* How many jobs hold each lock or kind of session. */
    GQueue decisions;
    GQueue cancelling; /* Cancelled runs that may still have queued jobs. */
    guint last_serial, free_nodes;
    guint64 last_turn;
    gboolean changed; /* A job may have become able to start. */
};

static inline void decide(Scheduler *scheduler, Decision decision)
{
    g_queue_push_tail(&scheduler->decisions, g_memdup2(&decision, sizeof decision));
}

/* pools.c */
Pool *pool_acquire(Scheduler *scheduler, const char *project, GStrv needs);
void pool_release(Scheduler *scheduler, Pool *pool);
gboolean pool_has_drained_node(const Scheduler *scheduler, const Pool *pool);
/* Call after any change to a node. */
void node_refresh(Scheduler *scheduler, ScheduledNode *node);
/* Counts a failure on the node with @serial that other nodes did not have. */
void node_blame(Scheduler *scheduler, guint serial);
void node_free(gpointer data);
gboolean offers_meet(GStrv offers, GStrv needs);

/* lanes.c */
Lane *lane_for(Scheduler *scheduler, ScheduledRun *run, const PbPlacement *placement);
void demand_free(Scheduler *scheduler, Demand *demand);
/* Returns: (transfer none): for a demand whose pool has no usable node. */
const char *demand_explain_no_node(const Scheduler *scheduler, const Demand *demand);
void lane_push(ScheduledJob *job);
void lane_remove(ScheduledJob *job);
/* Returns: how many slots the queued jobs could use now, but for the run's own limit. */
guint demand_slots(const Demand *demand);
/* Takes (+1) or gives up (-1) the lane's locks and session. */
void lane_hold(Scheduler *scheduler, const Lane *lane, int change);
/* Returns: (nullable): the run's best job that can start now, and its @node. */
ScheduledJob *lanes_pick(const Scheduler *scheduler, const ScheduledRun *run, ScheduledNode **node);

/* head_start.c. Call before picking from the run. */
void head_start_plan(ScheduledRun *run);
