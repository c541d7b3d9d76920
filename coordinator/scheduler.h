/* Decides which job runs where. No clock, SQL or socket: the caller reports what happened, then
 * takes the decisions, commits them and only then tells anyone. */
#pragma once

#include "proto/message.h"

/* A node that is silent for this long loses its leases. */
#define LEASE_TTL_MS 8000

typedef struct Scheduler Scheduler;
typedef struct ScheduledRun ScheduledRun;

/* The structs are the scheduler's: read them, and write only @data. */
typedef struct {
    guint slots;
    GPtrArray *jobs;
    gboolean connected;
    gint64 expires_ms;
    gpointer data;
} ScheduledNode;

typedef enum {
    JOB_QUEUED,
    JOB_LEASED,
    JOB_ENDED,
} JobState;

typedef struct {
    ScheduledRun *run;
    guint index;
    PbPlacement *placement;
    JobState state;
    ScheduledNode *node;
    guint attempt;
    guint retries, failures, losses;
    gboolean passed;
    gpointer data;
} ScheduledJob;

struct ScheduledRun {
    GPtrArray *jobs;
    GQueue queued;
    guint workers, running, unfinished;
    gboolean bail, exclusive, stopping, cancelled;
    gpointer data;
};

typedef enum {
    /* Send the job to its node. */
    DECISION_ASSIGN,
    /* Tell the job's node to stop it. */
    DECISION_CANCEL,
    /* The job will not run again: give its tests @outcome, for @reason. */
    DECISION_ABANDON,
    /* Every job has ended. Call scheduler_remove_run(). */
    DECISION_FINISH_RUN,
} DecisionKind;

typedef struct {
    DecisionKind kind;
    ScheduledRun *run;
    ScheduledJob *job;
    PbOutcome outcome;
    const char *reason;
} Decision;

typedef enum {
    ATTEMPT_PASSED,
    ATTEMPT_FAILED,
    /* Through no fault of the tests, so no retry is spent. */
    ATTEMPT_LOST,
} AttemptEnd;

Scheduler *scheduler_new(void);
void scheduler_free(Scheduler *scheduler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scheduler, scheduler_free)

ScheduledRun *scheduler_add_run(Scheduler *scheduler, const PbRunHeader *header);
/* @placement may be NULL. */
ScheduledJob *scheduler_add_job(ScheduledRun *run, const PbPlacement *placement, guint retries);
void scheduler_cancel_run(Scheduler *scheduler, ScheduledRun *run);
void scheduler_remove_run(Scheduler *scheduler, ScheduledRun *run);

ScheduledNode *scheduler_add_node(Scheduler *scheduler, guint slots);
void scheduler_hear_node(ScheduledNode *node, gint64 now_ms);
/* It gets no more jobs, and keeps its leases until they expire. */
void scheduler_disconnect_node(ScheduledNode *node);
/* Returns: (nullable): a node whose leases have expired. End its attempts, then remove it. */
ScheduledNode *scheduler_find_expired_node(const Scheduler *scheduler, gint64 now_ms);
void scheduler_remove_node(Scheduler *scheduler, ScheduledNode *node);

/* Returns: TRUE if the attempt's own results are final. */
gboolean scheduler_end_attempt(Scheduler *scheduler, ScheduledJob *job, AttemptEnd end);

/* Returns: FALSE when nothing is left to do. */
gboolean scheduler_next_decision(Scheduler *scheduler, Decision *decision);
