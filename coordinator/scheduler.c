#include "coordinator/scheduler.h"

/* A job that loses this many nodes is probably what kills them. */
#define MAX_LOSSES 3

struct Scheduler {
    GQueue runs;
    GQueue nodes;
    GQueue decisions;
};

static void job_free(gpointer data)
{
    ScheduledJob *job = data;
    message_free(job->placement);
    g_free(job);
}

static void run_free(gpointer data)
{
    ScheduledRun *run = data;
    g_queue_clear(&run->queued);
    g_ptr_array_unref(run->jobs);
    g_free(run);
}

static void node_free(gpointer data)
{
    ScheduledNode *node = data;
    g_ptr_array_unref(node->jobs);
    g_free(node);
}

Scheduler *scheduler_new(void)
{
    return g_new0(Scheduler, 1);
}

void scheduler_free(Scheduler *scheduler)
{
    g_queue_clear_full(&scheduler->runs, run_free);
    g_queue_clear_full(&scheduler->nodes, node_free);
    g_queue_clear_full(&scheduler->decisions, g_free);
    g_free(scheduler);
}

static void decide(Scheduler *scheduler, Decision decision)
{
    g_queue_push_tail(&scheduler->decisions, g_memdup2(&decision, sizeof decision));
}

ScheduledRun *scheduler_add_run(Scheduler *scheduler, const PbRunHeader *header)
{
    ScheduledRun *run = g_new0(ScheduledRun, 1);
    run->jobs = g_ptr_array_new_with_free_func(job_free);
    run->workers = header->workers > 0 ? header->workers : G_MAXUINT;
    run->bail = header->bail;
    g_queue_push_tail(&scheduler->runs, run);
    return run;
}

ScheduledJob *scheduler_add_job(ScheduledRun *run, const PbPlacement *placement, guint retries)
{
    ScheduledJob *job = g_new0(ScheduledJob, 1);
    job->run = run;
    job->index = run->jobs->len;
    job->placement = placement != NULL ? message_copy(placement) : pb_placement_new();
    job->retries = retries;
    g_ptr_array_add(run->jobs, job);
    g_queue_push_tail(&run->queued, job);
    run->unfinished++;
    return job;
}

void scheduler_remove_run(Scheduler *scheduler, ScheduledRun *run)
{
    g_queue_remove(&scheduler->runs, run);
    run_free(run);
}

static void end_job(Scheduler *scheduler, ScheduledJob *job)
{
    job->state = JOB_ENDED;
    if (--job->run->unfinished == 0)
        decide(scheduler, (Decision){DECISION_FINISH_RUN, job->run});
}

static void abandon(Scheduler *scheduler, ScheduledJob *job, PbOutcome outcome, const char *reason)
{
    decide(scheduler, (Decision){DECISION_ABANDON, job->run, job, outcome, reason});
    end_job(scheduler, job);
}

static void stop_run(Scheduler *scheduler, ScheduledRun *run, PbOutcome outcome, const char *reason)
{
    run->stopping = TRUE;
    for (ScheduledJob *job; (job = g_queue_pop_head(&run->queued)) != NULL;)
        abandon(scheduler, job, outcome, reason);
}

void scheduler_cancel_run(Scheduler *scheduler, ScheduledRun *run)
{
    if (run->cancelled || run->unfinished == 0)
        return;
    run->cancelled = TRUE;
    for (guint i = 0; i < run->jobs->len; i++) {
        ScheduledJob *job = run->jobs->pdata[i];
        if (job->state == JOB_LEASED)
            decide(scheduler, (Decision){DECISION_CANCEL, run, job});
    }
    stop_run(scheduler, run, PB_OUTCOME_CANCELLED, "The run was cancelled.");
}

ScheduledNode *scheduler_add_node(Scheduler *scheduler, guint slots)
{
    ScheduledNode *node = g_new0(ScheduledNode, 1);
    node->slots = slots;
    node->jobs = g_ptr_array_new();
    g_queue_push_tail(&scheduler->nodes, node);
    return node;
}

void scheduler_hear_node(ScheduledNode *node, gint64 now_ms)
{
    node->connected = TRUE;
    node->expires_ms = now_ms + LEASE_TTL_MS;
}

void scheduler_disconnect_node(ScheduledNode *node)
{
    node->connected = FALSE;
}

ScheduledNode *scheduler_find_expired_node(const Scheduler *scheduler, gint64 now_ms)
{
    for (GList *link = scheduler->nodes.head; link != NULL; link = link->next)
        if (now_ms >= ((ScheduledNode *)link->data)->expires_ms)
            return link->data;
    return NULL;
}

void scheduler_remove_node(Scheduler *scheduler, ScheduledNode *node)
{
    g_assert(node->jobs->len == 0);
    g_queue_remove(&scheduler->nodes, node);
    node_free(node);
}

gboolean scheduler_end_attempt(Scheduler *scheduler, ScheduledJob *job, AttemptEnd end)
{
    ScheduledRun *run = job->run;
    g_ptr_array_remove_fast(g_steal_pointer(&job->node)->jobs, job);
    run->running--;
    run->exclusive = FALSE;

    gboolean again = end == ATTEMPT_LOST ? ++job->losses < MAX_LOSSES
                                         : end == ATTEMPT_FAILED && job->failures < job->retries;
    if (again && !run->stopping) {
        job->failures += end == ATTEMPT_FAILED;
        job->state = JOB_QUEUED;
        g_queue_push_head(&run->queued, job);
        return FALSE;
    }
    if (end == ATTEMPT_LOST) {
        abandon(scheduler, job, run->cancelled ? PB_OUTCOME_CANCELLED : PB_OUTCOME_ERROR,
                "The agent that ran this test was lost.");
        return FALSE;
    }
    job->passed = end == ATTEMPT_PASSED;
    if (!job->passed && run->bail)
        stop_run(scheduler, run, PB_OUTCOME_SKIPPED, "An earlier test failed (--bail).");
    end_job(scheduler, job);
    return TRUE;
}

typedef enum {
    PREREQUISITES_MET,
    PREREQUISITES_PENDING,
    PREREQUISITES_FAILED,
} Prerequisites;

static Prerequisites check_prerequisites(const ScheduledJob *job)
{
    for (gsize i = 0; i < job->placement->n_after; i++) {
        const ScheduledJob *earlier = job->run->jobs->pdata[job->placement->after[i]];
        if (!earlier->passed)
            return earlier->state == JOB_ENDED ? PREREQUISITES_FAILED : PREREQUISITES_PENDING;
    }
    return PREREQUISITES_MET;
}

static ScheduledNode *find_idlest_node(const Scheduler *scheduler)
{
    ScheduledNode *idlest = NULL;
    for (GList *link = scheduler->nodes.head; link != NULL; link = link->next) {
        ScheduledNode *node = link->data;
        if (node->connected && node->jobs->len < node->slots &&
            (idlest == NULL || node->jobs->len < idlest->jobs->len))
            idlest = node;
    }
    return idlest;
}

/* Returns: TRUE if it made a decision. */
static gboolean advance_run(Scheduler *scheduler, ScheduledRun *run, ScheduledNode *node)
{
    if (run->exclusive || run->running >= run->workers)
        return FALSE;
    for (GList *link = run->queued.head; link != NULL; link = link->next) {
        ScheduledJob *job = link->data;
        Prerequisites prerequisites = check_prerequisites(job);
        if (prerequisites == PREREQUISITES_PENDING || (job->placement->alone && run->running > 0))
            continue;
        g_queue_delete_link(&run->queued, link);
        if (prerequisites == PREREQUISITES_FAILED) {
            abandon(scheduler, job, PB_OUTCOME_SKIPPED,
                    "The test that captures its auth state did not pass.");
            return TRUE;
        }
        job->state = JOB_LEASED;
        job->node = node;
        job->attempt++;
        g_ptr_array_add(node->jobs, job);
        run->running++;
        run->exclusive = job->placement->alone;
        decide(scheduler, (Decision){DECISION_ASSIGN, run, job});
        return TRUE;
    }
    return FALSE;
}

gboolean scheduler_next_decision(Scheduler *scheduler, Decision *decision)
{
    ScheduledNode *node = scheduler->decisions.length == 0 ? find_idlest_node(scheduler) : NULL;
    for (GList *link = scheduler->runs.head; node != NULL && link != NULL; link = link->next) {
        if (advance_run(scheduler, link->data, node)) {
            /* Runs take turns. */
            g_queue_unlink(&scheduler->runs, link);
            g_queue_push_tail_link(&scheduler->runs, link);
            break;
        }
    }
    g_autofree Decision *next = g_queue_pop_head(&scheduler->decisions);
    if (next != NULL)
        *decision = *next;
    return next != NULL;
}
