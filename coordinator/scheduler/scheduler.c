/* The life of runs and jobs. */
#include "coordinator/scheduler/private.h"

#define DEFAULT_QUEUE_TIMEOUT_MS (30 * 60 * 1000)
/* A node that is only reconnecting is not worth a notice. */
#define NOTICE_AFTER_MS 2000
/* How long a retry waits for another node while the one that failed it is free. */
#define RETRY_PATIENCE_MS 5000
#define CANCELLED_AT_ONCE 500

static void job_free(gpointer data)
{
    ScheduledJob *job = data;
    g_clear_pointer(&job->dependents, g_ptr_array_unref);
    g_free(job);
}

Scheduler *scheduler_new(gint64 now_ms)
{
    Scheduler *scheduler = g_new(Scheduler, 1);
    *scheduler = (Scheduler){
        .now_ms = now_ms,
        .runs = g_sequence_new(NULL),
        .nodes = g_hash_table_new_full(NULL, NULL, NULL, node_free),
        .pools = g_hash_table_new(g_str_hash, g_str_equal),
        .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return scheduler;
}

void scheduler_free(Scheduler *scheduler)
{
    while (!g_sequence_is_empty(scheduler->runs))
        scheduler_remove_run(scheduler, g_sequence_get(g_sequence_get_begin_iter(scheduler->runs)));
    g_sequence_free(scheduler->runs);
    g_hash_table_unref(scheduler->nodes);
    g_hash_table_unref(scheduler->pools);
    g_hash_table_unref(scheduler->held);
    g_queue_clear_full(&scheduler->decisions, g_free);
    g_free(scheduler);
}

/* The starving, then by priority, then whoever holds the fewest slots, then by turns. */
static int compare_runs(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const ScheduledRun *a = first, *b = second;
    if (a->starving != b->starving)
        return a->starving ? -1 : 1;
    if (a->priority != b->priority && !a->starving)
        return a->priority > b->priority ? -1 : 1;
    if (a->running != b->running)
        return a->running < b->running ? -1 : 1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

ScheduledRun *scheduler_add_run(Scheduler *scheduler, const PbRunHeader *header)
{
    ScheduledRun *run = g_new(ScheduledRun, 1);
    *run = (ScheduledRun){
        .jobs = g_ptr_array_new_with_free_func(job_free),
        .project = g_strdup(header->project),
        .priority = header->priority,
        .workers = header->workers > 0 ? header->workers : G_MAXUINT,
        .labels = g_new0(char *, header->n_required_labels + 1),
        .demands = g_ptr_array_new(),
        .bail = header->bail,
        .no_requeue = header->no_requeue,
        .queue_timeout_ms =
            header->queue_timeout_ms > 0 ? header->queue_timeout_ms : DEFAULT_QUEUE_TIMEOUT_MS,
        .idle_since_ms = scheduler->now_ms,
        .turn = ++scheduler->last_turn,
    };
    for (gsize i = 0; i < header->n_required_labels; i++)
        run->labels[i] = g_strdup_printf("label:%s=%s", header->required_labels[i]->name,
                                         header->required_labels[i]->value);
    run->place = g_sequence_insert_sorted(scheduler->runs, run, compare_runs, NULL);
    return run;
}

void scheduler_remove_run(Scheduler *scheduler, ScheduledRun *run)
{
    g_sequence_remove(run->place);
    g_queue_remove(&scheduler->cancelling, run);
    for (guint i = 0; i < run->demands->len; i++)
        demand_free(scheduler, run->demands->pdata[i]);
    g_ptr_array_unref(run->demands);
    g_ptr_array_unref(run->jobs);
    g_strfreev(run->labels);
    g_free(run->project);
    g_free(run);
}

GPtrArray *scheduler_list_runs(const Scheduler *scheduler)
{
    GPtrArray *runs = g_ptr_array_new();
    for (GSequenceIter *place = g_sequence_get_begin_iter(scheduler->runs);
         !g_sequence_iter_is_end(place); place = g_sequence_iter_next(place))
        g_ptr_array_add(runs, g_sequence_get(place));
    return runs;
}

static void take_slot(Scheduler *scheduler, ScheduledJob *job, ScheduledNode *node)
{
    ScheduledRun *run = job->run;
    job->progress.state = JOB_LEASED;
    job->node = node;
    g_ptr_array_add(node->jobs, job);
    node_refresh(scheduler, node);
    lane_hold(scheduler, job->lane, +1);
    run->running++;
    run->exclusive = job->lane->alone;
    run->starving = FALSE;
    run->turn = ++scheduler->last_turn;
    g_sequence_sort_changed(run->place, compare_runs, NULL);
}

static void leave_slot(Scheduler *scheduler, ScheduledJob *job)
{
    ScheduledRun *run = job->run;
    ScheduledNode *node = g_steal_pointer(&job->node);
    g_ptr_array_remove_fast(node->jobs, job);
    node_refresh(scheduler, node);
    lane_hold(scheduler, job->lane, -1);
    run->running--;
    run->exclusive = FALSE;
    run->idle_since_ms = scheduler->now_ms;
    g_sequence_sort_changed(run->place, compare_runs, NULL);
}

static void enqueue(Scheduler *scheduler, ScheduledJob *job)
{
    job->progress.state = JOB_QUEUED;
    job->queued_ms = scheduler->now_ms;
    lane_push(job);
    scheduler->changed = TRUE;
}

ScheduledJob *scheduler_add_job(Scheduler *scheduler, ScheduledRun *run,
                                const PbPlacement *placement, Outlook outlook, JobProgress progress,
                                ScheduledNode *holder)
{
    ScheduledJob *job = g_new(ScheduledJob, 1);
    *job = (ScheduledJob){run, run->jobs->len, progress, .expected_ms = outlook.expected_ms,
                          .early = outlook.suspect || outlook.expected_ms == 0};
    run->has_suspects |= job->early;
    g_ptr_array_add(run->jobs, job);
    if (progress.state >= JOB_PASSED) {
        run->stopping |= run->bail && progress.state == JOB_NOT_PASSED;
        return job;
    }
    run->unfinished++;
    job->lane = lane_for(scheduler, run, placement);
    for (gsize i = 0; i < placement->n_after; i++) {
        ScheduledJob *earlier = run->jobs->pdata[placement->after[i]];
        if (earlier->progress.state == JOB_PASSED)
            continue;
        if (earlier->dependents == NULL)
            earlier->dependents = g_ptr_array_new();
        g_ptr_array_add(earlier->dependents, job);
        job->prerequisites_left++;
    }
    if (progress.state == JOB_LEASED)
        take_slot(scheduler, job, holder);
    return job;
}

gboolean scheduler_start_run(Scheduler *scheduler, ScheduledRun *run, guint count)
{
    for (; count > 0 && run->next_to_queue < run->jobs->len; count--) {
        ScheduledJob *job = run->jobs->pdata[run->next_to_queue++];
        if (job->progress.state == JOB_QUEUED && job->prerequisites_left == 0)
            enqueue(scheduler, job);
    }
    run->started = run->next_to_queue == run->jobs->len;
    scheduler->changed = TRUE;
    if (run->started && run->unfinished == 0)
        decide(scheduler, (Decision){DECISION_FINISH_RUN, run});
    return run->started;
}

static void mark_ended(Scheduler *scheduler, ScheduledJob *job, JobState state)
{
    job->progress.state = state;
    if (--job->run->unfinished == 0)
        decide(scheduler, (Decision){DECISION_FINISH_RUN, job->run});
}

static void abandon(Scheduler *scheduler, ScheduledJob *job, PbOutcome outcome, const char *reason)
{
    if (job->place != NULL)
        lane_remove(job);
    decide(scheduler, (Decision){DECISION_ABANDON, job->run, job, outcome, reason});
    mark_ended(scheduler, job, JOB_NOT_PASSED);
}

static void bail_out(Scheduler *scheduler, ScheduledRun *run)
{
    run->stopping = TRUE;
    for (guint i = 0; i < run->jobs->len; i++)
        if (((ScheduledJob *)run->jobs->pdata[i])->progress.state == JOB_QUEUED)
            abandon(scheduler, run->jobs->pdata[i], PB_OUTCOME_SKIPPED,
                    "An earlier test failed (--bail).");
}

static void spread_failure(Scheduler *scheduler, ScheduledJob *failed)
{
    /* What waits for it is about to be cancelled too. */
    if (failed->run->cancelled)
        return;
    if (failed->run->bail && !failed->forgiven && !failed->run->stopping)
        bail_out(scheduler, failed->run);
    /* A chain may be too long for recursion. */
    GQueue pending = G_QUEUE_INIT;
    for (ScheduledJob *job = failed; job != NULL; job = g_queue_pop_head(&pending)) {
        for (guint i = 0; job->dependents != NULL && i < job->dependents->len; i++) {
            ScheduledJob *dependent = job->dependents->pdata[i];
            if (dependent->progress.state != JOB_QUEUED)
                continue;
            abandon(scheduler, dependent, PB_OUTCOME_SKIPPED,
                    "The test that captures its auth state did not pass.");
            g_queue_push_tail(&pending, dependent);
        }
    }
}

gboolean scheduler_cancel_some(Scheduler *scheduler)
{
    ScheduledRun *run = g_queue_pop_head(&scheduler->cancelling);
    if (run == NULL)
        return FALSE;
    guint end = MIN(run->next_to_cancel + CANCELLED_AT_ONCE, run->jobs->len);
    while (run->next_to_cancel < end) {
        ScheduledJob *job = run->jobs->pdata[run->next_to_cancel++];
        if (job->progress.state == JOB_QUEUED)
            abandon(scheduler, job, PB_OUTCOME_CANCELLED, "The run was cancelled.");
    }
    if (end < run->jobs->len)
        g_queue_push_tail(&scheduler->cancelling, run);
    return scheduler->cancelling.length > 0;
}

void scheduler_cancel_run(Scheduler *scheduler, ScheduledRun *run)
{
    if (run->cancelled || run->unfinished == 0)
        return;
    run->cancelled = run->stopping = TRUE;
    for (guint i = 0; i < run->jobs->len; i++) {
        ScheduledJob *job = run->jobs->pdata[i];
        if (job->progress.state == JOB_LEASED)
            decide(scheduler, (Decision){DECISION_CANCEL, run, job});
    }
    g_queue_push_head(&scheduler->cancelling, run);
    scheduler_cancel_some(scheduler);
}

static void pass(Scheduler *scheduler, ScheduledJob *job, ScheduledNode *node)
{
    node->strikes = 0;
    job->run->pass_turn = ++scheduler->last_turn;
    if (job->failed_on != node->serial)
        node_blame(scheduler, job->failed_on);
    for (guint i = 0; job->dependents != NULL && i < job->dependents->len; i++) {
        ScheduledJob *dependent = job->dependents->pdata[i];
        if (--dependent->prerequisites_left == 0 && dependent->progress.state == JOB_QUEUED)
            enqueue(scheduler, dependent);
    }
    mark_ended(scheduler, job, JOB_PASSED);
}

static gboolean retry(Scheduler *scheduler, ScheduledJob *job, const ScheduledNode *node,
                      AttemptEnd end)
{
    JobProgress *progress = &job->progress;
    gboolean has_other_node = job->lane->demand->pool->usable > (node->usable ? 1U : 0U);
    gboolean moving = end == ATTEMPT_FAILED_TO_START && !progress->moved && has_other_node &&
                      !job->run->no_requeue;
    if (job->run->stopping || (!moving && progress->failures >= progress->retries))
        return FALSE;
    progress->moved |= moving;
    progress->failures += !moving;
    job->failed_on = node->serial;
    job->avoid_until_ms = moving ? G_MAXINT64 : scheduler->now_ms + RETRY_PATIENCE_MS;
    enqueue(scheduler, job);
    return TRUE;
}

static void take_back(Scheduler *scheduler, ScheduledJob *job, AttemptEnd end)
{
    const ScheduledRun *run = job->run;
    job->progress.losses += end == ATTEMPT_LOST;
    const char *reason = NULL;
    if (run->cancelled)
        reason = "The run was cancelled.";
    else if (end == ATTEMPT_UNSEALABLE)
        reason = "Its secrets were sealed with a key that the coordinator no longer has. "
                 "Submit the run again.";
    else if (job->progress.losses >= MAX_LOSSES)
        reason = "Set aside: three agents were lost while they ran this test.";
    else if (run->stopping || (run->no_requeue && end != ATTEMPT_NOT_BEGUN))
        reason = "Interrupted: the agent that ran this test went away.";
    if (reason == NULL) {
        enqueue(scheduler, job);
        return;
    }
    abandon(scheduler, job, run->cancelled ? PB_OUTCOME_CANCELLED : PB_OUTCOME_ERROR, reason);
    spread_failure(scheduler, job);
}

gboolean scheduler_job_is_held(const ScheduledJob *job, const ScheduledNode *node, guint attempt)
{
    return job->progress.state == JOB_LEASED && job->node == node &&
           job->progress.attempt == attempt;
}

gboolean scheduler_end_attempt(Scheduler *scheduler, ScheduledJob *job, AttemptEnd end)
{
    ScheduledNode *node = job->node;
    leave_slot(scheduler, job);
    if (end >= ATTEMPT_LOST) {
        take_back(scheduler, job, end);
        return FALSE;
    }
    if (end == ATTEMPT_PASSED) {
        pass(scheduler, job, node);
        return TRUE;
    }
    if (retry(scheduler, job, node, end))
        return FALSE;
    if (end != ATTEMPT_FAILED) {
        /* If nothing in the run has passed since this node last broke down, the app may be down. */
        if (job->run->pass_turn > node->breakdown_turn)
            node_blame(scheduler, node->serial);
        node->breakdown_turn = ++scheduler->last_turn;
    }
    mark_ended(scheduler, job, JOB_NOT_PASSED);
    spread_failure(scheduler, job);
    return TRUE;
}

static void watch_demand(Scheduler *scheduler, ScheduledRun *run, Demand *demand)
{
    if (demand->pool->usable > 0 || g_sequence_is_empty(demand->waiting)) {
        demand->served_ms = scheduler->now_ms;
        demand->announced = FALSE;
        return;
    }
    gint64 waited_ms = scheduler->now_ms - demand->served_ms;
    if (!demand->announced && waited_ms >= NOTICE_AFTER_MS) {
        demand->announced = TRUE;
        decide(scheduler, (Decision){DECISION_NOTICE, run,
                                     .reason = demand_explain_no_node(scheduler, demand)});
    }
    while (waited_ms >= run->queue_timeout_ms && !g_sequence_is_empty(demand->waiting)) {
        const Lane *lane = g_sequence_get(g_sequence_get_begin_iter(demand->waiting));
        ScheduledJob *job = g_sequence_get(g_sequence_get_begin_iter(lane->jobs));
        abandon(scheduler, job, PB_OUTCOME_ERROR, demand->why_ended);
        spread_failure(scheduler, job);
    }
}

GPtrArray *scheduler_tick(Scheduler *scheduler, gint64 now_ms)
{
    scheduler->now_ms = now_ms;
    scheduler->changed = TRUE;
    GPtrArray *expired = g_ptr_array_new();
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, scheduler->nodes);
    for (ScheduledNode *node; g_hash_table_iter_next(&nodes, NULL, (gpointer *)&node);) {
        if (node->set_aside && now_ms >= node->pardon_ms)
            scheduler_pardon_node(scheduler, node);
        if (now_ms >= node->expires_ms) {
            scheduler_disconnect_node(scheduler, node);
            node->expires_ms = MAX(node->expires_ms, node->locks_expire_ms);
            g_ptr_array_add(expired, node);
        }
    }

    g_autoptr(GPtrArray) runs = scheduler_list_runs(scheduler);
    for (guint i = 0; i < runs->len; i++) {
        ScheduledRun *run = runs->pdata[i];
        for (guint j = 0; run->started && j < run->demands->len; j++)
            watch_demand(scheduler, run, run->demands->pdata[j]);
        if (run->running == 0 && now_ms - run->idle_since_ms >= STARVATION_MS) {
            run->starving = TRUE;
            g_sequence_sort_changed(run->place, compare_runs, NULL);
        }
    }
    return expired;
}

gboolean scheduler_may_take_back(const Scheduler *scheduler, const ScheduledJob *job)
{
    return *job->lane->locks == NULL || scheduler->now_ms >= job->node->locks_expire_ms;
}

static void assign_next_job(Scheduler *scheduler)
{
    scheduler->changed = FALSE;
    for (GSequenceIter *place = g_sequence_get_begin_iter(scheduler->runs);
         scheduler->free_nodes > 0 && !g_sequence_iter_is_end(place);
         place = g_sequence_iter_next(place)) {
        ScheduledNode *node = NULL;
        head_start_plan(g_sequence_get(place));
        ScheduledJob *job = lanes_pick(scheduler, g_sequence_get(place), &node);
        if (job != NULL) {
            lane_remove(job);
            job->progress.attempt++;
            take_slot(scheduler, job, node);
            decide(scheduler, (Decision){DECISION_ASSIGN, job->run, job});
            return;
        }
    }
}

gboolean scheduler_next_decision(Scheduler *scheduler, Decision *decision)
{
    if (scheduler->decisions.length == 0 && scheduler->changed)
        assign_next_job(scheduler);
    g_autofree Decision *next = g_queue_pop_head(&scheduler->decisions);
    if (next != NULL)
        *decision = *next;
    return next != NULL;
}

gboolean scheduler_next_like(Scheduler *scheduler, Decision *decision)
{
    const Decision *next = g_queue_peek_head(&scheduler->decisions);
    return next != NULL && next->kind == decision->kind && next->run == decision->run &&
           next->outcome == decision->outcome && next->reason == decision->reason &&
           next->job->index == decision->job->index + 1 &&
           scheduler_next_decision(scheduler, decision);
}
