/* Decides which job runs where. No clock, SQL or socket: the caller reports what happened, then
 * takes the decisions, commits them and only then tells anyone. */
#pragma once

#include "proto/message.h"

/* A node that is silent for this long loses its leases. */
#define LEASE_TTL_MS 8000
/* How long a node has to return to a coordinator that restarted. */
#define RECLAIM_MS 20000
/* A job that has a lock is kept this long for a silent node, which stops it sooner. */
#define LOCK_TTL_MS 30000
/* A run that has held no slot for this long gets the next, whatever its priority. */
#define STARVATION_MS (5 * 60 * 1000)
/* A job that loses this many nodes is probably what kills them. */
#define MAX_LOSSES 3

typedef struct Scheduler Scheduler;
typedef struct ScheduledRun ScheduledRun;

/* The structs are the scheduler's: read them, and write only @data. */
typedef struct {
    guint slots;
    GPtrArray *jobs;
    gboolean connected, draining, set_aside;
    char *project; /* NULL serves every project. */
    gpointer data;

    guint serial;
    GStrv offers;
    GPtrArray *seats;
    gboolean usable, free;
    guint strikes;
    guint64 breakdown_turn;
    gint64 expires_ms, locks_expire_ms, pardon_ms;
} ScheduledNode;

/* The numbers are stored. */
typedef enum {
    JOB_QUEUED = 0,
    JOB_LEASED = 1,
    JOB_PASSED = 2,
    JOB_NOT_PASSED = 3,
} JobState;

/* What must be stored for a job to carry on after a restart. */
typedef struct {
    JobState state;
    guint attempt;
    guint retries, failures, losses;
    gboolean moved; /* It has had its second try at starting. */
} JobProgress;

/* What earlier runs say of a job. */
typedef struct {
    gint64 expected_ms; /* 0 if unknown. */
    gboolean suspect;   /* A test of it failed last time, or has changed since. */
} Outlook;

typedef struct {
    ScheduledRun *run;
    guint index;
    JobProgress progress;
    ScheduledNode *node;
    gint64 expected_ms; /* 0 if unknown. */
    gint64 queued_ms;
    gboolean forgiven; /* The attempt being ended does not make the run bail. */
    gpointer data;

    gboolean early;
    struct Lane *lane;
    GSequenceIter *place;
    GPtrArray *dependents;
    guint prerequisites_left;
    guint failed_on; /* A node's serial. */
    gint64 avoid_until_ms;
} ScheduledJob;

struct ScheduledRun {
    GPtrArray *jobs;
    char *project;
    int priority;
    guint workers, running, unfinished;
    gboolean started, cancelled;
    gpointer data;

    GStrv labels;
    GPtrArray *demands;
    GSequenceIter *place;
    gboolean bail, no_requeue, exclusive, stopping, starving;
    gboolean has_suspects;
    guint next_to_queue, next_to_cancel, planned_slots;
    gint64 queue_timeout_ms, idle_since_ms;
    guint64 turn, pass_turn;
};

typedef enum {
    /* Send the job to its node. */
    DECISION_ASSIGN,
    /* Tell the job's node to stop it. */
    DECISION_CANCEL,
    /* The job will not run again: give its tests @outcome, for @reason. */
    DECISION_ABANDON,
    /* Tell the run's watchers @reason. */
    DECISION_NOTICE,
    /* Tell the operator that @node gets no jobs for a while. */
    DECISION_SET_ASIDE,
    /* Every job has ended. Call scheduler_remove_run(). */
    DECISION_FINISH_RUN,
} DecisionKind;

typedef struct {
    DecisionKind kind;
    ScheduledRun *run;
    ScheduledJob *job;
    PbOutcome outcome;
    const char *reason; /* Valid until the run is removed. */
    ScheduledNode *node;
} Decision;

typedef enum {
    ATTEMPT_PASSED,
    ATTEMPT_FAILED,
    /* The browser or the network failed, which may be the node's fault: during a step, or before
     * the first, when trying elsewhere repeats no action. */
    ATTEMPT_BROKE_DOWN,
    ATTEMPT_FAILED_TO_START,
    /* The rest have no results, and spend no retry. */
    ATTEMPT_LOST,
    ATTEMPT_HANDED_BACK,
    ATTEMPT_NOT_BEGUN,
    /* Its secrets cannot be opened, so no node could do better. */
    ATTEMPT_UNSEALABLE,
} AttemptEnd;

Scheduler *scheduler_new(gint64 now_ms);
void scheduler_free(Scheduler *scheduler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scheduler, scheduler_free)

/* Moves time on. Returns: (transfer container): the nodes whose leases have expired. End the
 * attempts that may be taken back, then remove each node that has none left. */
GPtrArray *scheduler_tick(Scheduler *scheduler, gint64 now_ms);
/* For a job on such a node: whether it has no lock, or must have stopped by now. */
gboolean scheduler_may_take_back(const Scheduler *scheduler, const ScheduledJob *job);

/* Take every decision before removing a node. Returns: FALSE when nothing is left to do. */
gboolean scheduler_next_decision(Scheduler *scheduler, Decision *decision);
/* Takes the next decision only if it is the same as @decision, for the run's next job. */
gboolean scheduler_next_like(Scheduler *scheduler, Decision *decision);

/* Add a run, then each of its jobs, then start it. */
ScheduledRun *scheduler_add_run(Scheduler *scheduler, const PbRunHeader *header);
/* @holder is the node of a job that is already leased. */
ScheduledJob *scheduler_add_job(Scheduler *scheduler, ScheduledRun *run,
                                const PbPlacement *placement, Outlook outlook, JobProgress progress,
                                ScheduledNode *holder);
/* Queues at most @count jobs. Returns: TRUE once the run has started. */
gboolean scheduler_start_run(Scheduler *scheduler, ScheduledRun *run, guint count);
/* Only once it has started. It gets no more slots, but a huge run's queued jobs are abandoned in
 * parts: call scheduler_cancel_some() until it returns FALSE. */
void scheduler_cancel_run(Scheduler *scheduler, ScheduledRun *run);
gboolean scheduler_cancel_some(Scheduler *scheduler);
void scheduler_remove_run(Scheduler *scheduler, ScheduledRun *run);

/* Whether a report is about the current attempt. Any other is late or a repeat, and is dropped. */
gboolean scheduler_job_is_held(const ScheduledJob *job, const ScheduledNode *node, guint attempt);
/* Returns: TRUE if the attempt's own results are final. */
gboolean scheduler_end_attempt(Scheduler *scheduler, ScheduledJob *job, AttemptEnd end);

/* The node has RECLAIM_MS to connect. */
ScheduledNode *scheduler_add_node(Scheduler *scheduler);
void scheduler_connect_node(Scheduler *scheduler, ScheduledNode *node, const PbHello *hello);
void scheduler_hear_node(Scheduler *scheduler, ScheduledNode *node);
/* It gets no more jobs, and keeps its leases until they expire. */
void scheduler_disconnect_node(Scheduler *scheduler, ScheduledNode *node);
void scheduler_drain_node(Scheduler *scheduler, ScheduledNode *node, gboolean draining);
void scheduler_pardon_node(Scheduler *scheduler, ScheduledNode *node);
void scheduler_remove_node(Scheduler *scheduler, ScheduledNode *node);
gboolean scheduler_node_holds_lock(const ScheduledNode *node);
PbNodeState scheduler_node_state(const ScheduledNode *node);

/* Returns: (transfer container): the runs, in the order that they would get a slot. */
GPtrArray *scheduler_list_runs(const Scheduler *scheduler);
/* Returns: (transfer none): why the run's queued jobs wait; "" if it has none. */
const char *scheduler_explain_wait(const Scheduler *scheduler, const ScheduledRun *run);
/* The same, for one job. */
const char *scheduler_explain_job(const Scheduler *scheduler, const ScheduledJob *job);
/* Returns: the slots that the run holds, and those that it could use now if they were free. */
guint scheduler_demand(const ScheduledRun *run);
