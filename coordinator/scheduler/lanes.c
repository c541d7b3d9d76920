/* A run's queue: the order of its jobs, and what blocks them. */
#include "common/device_tags.h"
#include "coordinator/scheduler/private.h"

/* Prerequisites, then the early, then the longest. A job never timed may be the longest of all. */
static int compare_jobs(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const ScheduledJob *a = first, *b = second;
    /* With one worker the order saves no time, so it stays as written. */
    if (a->run->workers > 1) {
        if ((a->dependents != NULL) != (b->dependents != NULL))
            return a->dependents != NULL ? -1 : 1;
        if (a->early != b->early)
            return a->early ? -1 : 1;
        if (a->expected_ms != b->expected_ms)
            return b->expected_ms != 0 && (a->expected_ms == 0 || a->expected_ms > b->expected_ms)
                       ? -1
                       : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static ScheduledJob *first_job(const Lane *lane)
{
    return g_sequence_get(g_sequence_get_begin_iter(lane->jobs));
}

static int compare_lanes(gconstpointer first, gconstpointer second, gpointer data)
{
    return compare_jobs(first_job(first), first_job(second), data);
}

static void lane_free(gpointer data)
{
    Lane *lane = data;
    g_sequence_free(lane->jobs);
    g_strfreev(lane->locks);
    g_ptr_array_unref(lane->limits);
    g_free(lane->device);
    g_free(lane);
}

void demand_free(Scheduler *scheduler, Demand *demand)
{
    pool_release(scheduler, demand->pool);
    g_sequence_free(demand->waiting);
    g_hash_table_unref(demand->lanes);
    g_free(demand->why_waiting);
    g_free(demand->why_drained);
    g_free(demand->why_ended);
    g_free(demand);
}

static Demand *demand_for(Scheduler *scheduler, ScheduledRun *run, const PbPlacement *placement)
{
    guint label_count = g_strv_length(run->labels);
    g_autofree char **needs = g_new0(char *, placement->n_capabilities + label_count + 1);
    for (gsize i = 0; i < placement->n_capabilities; i++)
        needs[i] = placement->capabilities[i];
    memcpy(needs + placement->n_capabilities, run->labels, label_count * sizeof *needs);
    for (guint i = 0; i < run->demands->len; i++) {
        Demand *demand = run->demands->pdata[i];
        if (g_strv_equal((const char *const *)demand->pool->needs, (const char *const *)needs))
            return demand;
    }

    g_autofree char *list = g_strjoinv(", ", needs);
    const char *with = *needs != NULL ? " with " : "";
    Demand *demand = g_new(Demand, 1);
    *demand = (Demand){
        .pool = pool_acquire(scheduler, run->project, needs),
        .lanes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, lane_free),
        .waiting = g_sequence_new(NULL),
        .why_waiting = g_strdup_printf("Waiting for an agent%s%s.", with, list),
        .why_drained =
            g_strdup_printf("Waiting for an agent%s%s. Those that fit are drained.", with, list),
        .why_ended = g_strdup_printf("No agent%s%s came within --queue-timeout.", with, list),
        .served_ms = scheduler->now_ms,
    };
    g_ptr_array_add(run->demands, demand);
    return demand;
}

static void add_limit(Lane *lane, const ScheduledRun *run, const char *group, guint most)
{
    if (most == 0)
        return;
    PbSessionLimit *limit = pb_session_limit_new();
    set_textf(&limit->group, "%s sessions %s", run->project, group);
    limit->most = most;
    g_ptr_array_add(lane->limits, limit);
}

static const PbSessionLimit *limit_at(const Lane *lane, guint index)
{
    return lane->limits->pdata[index];
}

Lane *lane_for(Scheduler *scheduler, ScheduledRun *run, const PbPlacement *placement)
{
    Demand *demand = demand_for(scheduler, run, placement);
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%s %d %u %s", placement->device, placement->alone,
                    placement->max_sessions,
                    placement->max_sessions > 0 ? placement->session_group : "");
    for (gsize i = 0; i < placement->n_locks; i++)
        g_string_append_printf(key, "\n%s", placement->locks[i]);
    for (gsize i = 0; i < placement->n_session_limits; i++)
        g_string_append_printf(key, "\r%u %s", placement->session_limits[i]->most,
                               placement->session_limits[i]->group);
    Lane *lane = g_hash_table_lookup(demand->lanes, key->str);
    if (lane != NULL)
        return lane;

    lane = g_new(Lane, 1);
    *lane = (Lane){
        .demand = demand,
        .jobs = g_sequence_new(NULL),
        .locks = g_new0(char *, placement->n_locks + 1),
        .device = g_strdup(placement->device),
        .limits = g_ptr_array_new_with_free_func(message_free),
        .alone = placement->alone,
    };
    for (gsize i = 0; i < placement->n_locks; i++)
        lane->locks[i] = g_strconcat(run->project, " lock ", placement->locks[i], NULL);
    add_limit(lane, run, placement->session_group, placement->max_sessions);
    for (gsize i = 0; i < placement->n_session_limits; i++)
        add_limit(lane, run, placement->session_limits[i]->group,
                  placement->session_limits[i]->most);
    g_hash_table_insert(demand->lanes, g_strdup(key->str), lane);
    return lane;
}

static void reorder(Lane *lane)
{
    g_clear_pointer(&lane->place, g_sequence_remove);
    if (!g_sequence_is_empty(lane->jobs))
        lane->place = g_sequence_insert_sorted(lane->demand->waiting, lane, compare_lanes, NULL);
}

void lane_push(ScheduledJob *job)
{
    job->place = g_sequence_insert_sorted(job->lane->jobs, job, compare_jobs, NULL);
    if (g_sequence_iter_is_begin(job->place))
        reorder(job->lane);
}

void lane_remove(ScheduledJob *job)
{
    g_clear_pointer(&job->place, g_sequence_remove);
    reorder(job->lane);
}

static guint holders(const Scheduler *scheduler, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(scheduler->held, name));
}

static void hold(Scheduler *scheduler, const char *name, int change)
{
    guint count = holders(scheduler, name) + change;
    if (count > 0)
        g_hash_table_insert(scheduler->held, g_strdup(name), GUINT_TO_POINTER(count));
    else
        g_hash_table_remove(scheduler->held, name);
}

void lane_hold(Scheduler *scheduler, const Lane *lane, int change)
{
    for (char **lock = lane->locks; *lock != NULL; lock++)
        hold(scheduler, *lock, change);
    for (guint i = 0; i < lane->limits->len; i++)
        hold(scheduler, limit_at(lane, i)->group, change);
}

static gboolean device_is_taken(const Lane *lane, const ScheduledNode *node)
{
    for (guint i = 0; *lane->device != '\0' && i < node->jobs->len; i++)
        if (device_tags_agree(((ScheduledJob *)node->jobs->pdata[i])->lane->device, lane->device))
            return TRUE;
    return FALSE;
}

static gboolean waits_for_device(const Lane *lane)
{
    const GList *link = lane->demand->pool->free.head;
    while (link != NULL && device_is_taken(lane, link->data))
        link = link->next;
    return link == NULL && lane->demand->pool->free.length > 0;
}

/* These return why nothing can start, or NULL. */

static const char *run_obstacle(const ScheduledRun *run)
{
    if (!run->started)
        return "The run is being queued.";
    if (run->cancelled)
        return "The run is being cancelled.";
    if (run->exclusive)
        return "Waiting for a test that runs alone.";
    return run->running >= run->workers ? "The run is at its --workers limit." : NULL;
}

static const char *lane_obstacle(const Scheduler *scheduler, const ScheduledRun *run,
                                 const Lane *lane)
{
    if (lane->alone && run->running > 0)
        return "Waiting to run alone.";
    for (char **lock = lane->locks; *lock != NULL; lock++)
        if (holders(scheduler, *lock) > 0)
            return "Waiting for a lock.";
    for (guint i = 0; i < lane->limits->len; i++)
        if (holders(scheduler, limit_at(lane, i)->group) >= limit_at(lane, i)->most)
            return "Waiting for a session (maxSessions).";
    return waits_for_device(lane) ? "Waiting for a device." : NULL;
}

static gboolean is_on_last_life(const ScheduledJob *job)
{
    return job->progress.losses >= MAX_LOSSES - 1;
}

static gboolean suits(const Scheduler *scheduler, const ScheduledJob *job,
                      const ScheduledNode *node)
{
    if (device_is_taken(job->lane, node))
        return FALSE;
    if (node->serial == job->failed_on && scheduler->now_ms < job->avoid_until_ms &&
        job->lane->demand->pool->usable > 1)
        return FALSE;
    /* Suspects are kept apart, so that a job is not condemned for its neighbour's crashes. */
    for (guint i = 0; is_on_last_life(job) && i < node->jobs->len; i++)
        if (is_on_last_life(node->jobs->pdata[i]))
            return FALSE;
    return TRUE;
}

static ScheduledJob *pick_from_lane(const Scheduler *scheduler, const Lane *lane,
                                    ScheduledNode **node)
{
    for (GSequenceIter *place = g_sequence_get_begin_iter(lane->jobs);
         !g_sequence_iter_is_end(place); place = g_sequence_iter_next(place)) {
        ScheduledJob *job = g_sequence_get(place);
        for (GList *link = lane->demand->pool->free.head; link != NULL; link = link->next) {
            if (suits(scheduler, job, link->data)) {
                *node = link->data;
                return job;
            }
        }
    }
    return NULL;
}

static ScheduledJob *pick_from_demand(const Scheduler *scheduler, const ScheduledRun *run,
                                      const Demand *demand, ScheduledNode **node)
{
    ScheduledJob *job = NULL;
    for (GSequenceIter *place = g_sequence_get_begin_iter(demand->waiting);
         job == NULL && demand->pool->free.length > 0 && !g_sequence_iter_is_end(place);
         place = g_sequence_iter_next(place))
        if (lane_obstacle(scheduler, run, g_sequence_get(place)) == NULL)
            job = pick_from_lane(scheduler, g_sequence_get(place), node);
    return job;
}

ScheduledJob *lanes_pick(const Scheduler *scheduler, const ScheduledRun *run, ScheduledNode **node)
{
    ScheduledJob *best = NULL;
    for (guint i = 0; run_obstacle(run) == NULL && i < run->demands->len; i++) {
        ScheduledNode *its_node = NULL;
        ScheduledJob *job = pick_from_demand(scheduler, run, run->demands->pdata[i], &its_node);
        if (job != NULL && (best == NULL || compare_jobs(job, best, NULL) < 0)) {
            best = job;
            *node = its_node;
        }
    }
    return best;
}

const char *demand_explain_no_node(const Scheduler *scheduler, const Demand *demand)
{
    return pool_has_drained_node(scheduler, demand->pool) ? demand->why_drained
                                                          : demand->why_waiting;
}

const char *scheduler_explain_job(const Scheduler *scheduler, const ScheduledJob *job)
{
    const ScheduledRun *run = job->run;
    if (job->progress.state != JOB_QUEUED)
        return "";
    if (job->prerequisites_left > 0)
        return "Waiting for an earlier test.";
    if (job->lane->demand->pool->usable == 0)
        return demand_explain_no_node(scheduler, job->lane->demand);
    const char *reason =
        run_obstacle(run) != NULL ? run_obstacle(run) : lane_obstacle(scheduler, run, job->lane);
    return reason != NULL ? reason : "Waiting for a free slot.";
}

const char *scheduler_explain_wait(const Scheduler *scheduler, const ScheduledRun *run)
{
    if (!run->started)
        return run_obstacle(run);
    if (run->unfinished == run->running)
        return "";
    const char *reason = "Waiting for an earlier test.";
    for (guint i = 0; i < run->demands->len; i++) {
        const Demand *demand = run->demands->pdata[i];
        if (g_sequence_is_empty(demand->waiting))
            continue;
        if (demand->pool->usable == 0)
            return demand_explain_no_node(scheduler, demand);
        const Lane *lane = g_sequence_get(g_sequence_get_begin_iter(demand->waiting));
        reason =
            run_obstacle(run) != NULL ? run_obstacle(run) : lane_obstacle(scheduler, run, lane);
    }
    return reason != NULL ? reason : "Waiting for a free slot.";
}

guint demand_slots(const Demand *demand)
{
    guint slots = 0;
    for (GSequenceIter *place = g_sequence_get_begin_iter(demand->waiting);
         !g_sequence_iter_is_end(place); place = g_sequence_iter_next(place)) {
        const Lane *lane = g_sequence_get(place);
        guint limit = lane->alone || *lane->locks != NULL ? 1 : g_sequence_get_length(lane->jobs);
        for (guint i = 0; i < lane->limits->len; i++)
            limit = MIN(limit, limit_at(lane, i)->most);
        slots += limit;
    }
    return slots;
}

guint scheduler_demand(const ScheduledRun *run)
{
    guint slots = run->running;
    for (guint i = 0; i < run->demands->len; i++)
        slots += demand_slots(run->demands->pdata[i]);
    return MIN(slots, run->workers);
}
