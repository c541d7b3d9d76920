#include "coordinator/thread.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/attempts.h"
#include "coordinator/decisions.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/drains.h"
#include "coordinator/service/nodes.h"
#include "coordinator/service/surveys.h"
#include "coordinator/store/election.h"
#include "coordinator/store/history/summing.h"

#define TICK_MS 250
#define RECOVERY_PAUSE_MS 1000
#define RECOVERY_ROOM_BYTES (1 << 20)

struct Thread {
    Coordinator *coordinator;
    GThread *handle;
    gint64 last_tick_us, next_tick_us;
    gboolean has_chores;
};

static void forget_state(Coordinator *coordinator)
{
    nodes_forget(coordinator);
    live_runs_forget(coordinator);
    scheduler_free(coordinator->scheduler);
    coordinator->scheduler = scheduler_new(coordinator->now_ms);
}

static gboolean commit(Coordinator *coordinator, GError **error)
{
    while (attempts_send(coordinator))
        decisions_carry_out(coordinator);
    live_runs_save(coordinator);
    g_hash_table_remove_all(coordinator->grants);
    if (database_commit(coordinator->database, error)) {
        nodes_send_mail(coordinator);
        return TRUE;
    }
    g_atomic_int_set(&coordinator->leading, FALSE);
    if (coordinator->election != NULL)
        election_step_down(coordinator->election);
    forget_state(coordinator);
    return FALSE;
}

/* Returns: FALSE if the store cannot be used. To stay a standby is no failure. */
static gboolean try_to_lead(Coordinator *coordinator, GError **error)
{
    Database *database = coordinator->database;
    if (coordinator->election != NULL && !election_stand(coordinator->election, database))
        return database_check(database, error);
    database_begin(database);
    owner_close_orphaned_runs(coordinator->owner, database);
    drains_load(coordinator);
    /* Whole, since a lock may be held by any job. */
    for (live_runs_find_new(coordinator); coordinator->loading_runs.length > 0;)
        live_runs_load_some(coordinator);
    decisions_heed_cancel_requests(coordinator);
    if (!commit(coordinator, error))
        return FALSE;
    g_atomic_int_set(&coordinator->leading, TRUE);
    if (coordinator->election != NULL)
        log_info("Leading", NULL);
    return TRUE;
}

/* Returns: @failure, as callers are to be told of it. */
static GError *note_failure(Thread *thread, GError *failure)
{
    log_warning("Cannot write to the store", "error", failure->message, NULL);
    if (!g_str_has_prefix(failure->message, "the coordinator"))
        g_prefix_error(&failure, "the coordinator cannot write to its store: ");
    failure->code = QA_ERROR_UNAVAILABLE;
    thread->next_tick_us = deadline_in_ms(RECOVERY_PAUSE_MS);
    return failure;
}

static void stand_by(Thread *thread)
{
    Coordinator *coordinator = thread->coordinator;
    gboolean was_writing = loop_is_writing(coordinator->loop, NULL);
    g_autoptr(GError) failure = NULL;
    gboolean writing = (coordinator->store->server != NULL ||
                        coordinator_has_room(coordinator, RECOVERY_ROOM_BYTES, &failure)) &&
                       try_to_lead(coordinator, &failure);
    thread->last_tick_us = g_get_monotonic_time();
    thread->next_tick_us = deadline_in_ms(writing ? TICK_MS : RECOVERY_PAUSE_MS);
    if (writing == was_writing)
        return;
    if (writing)
        log_info("Writing to the store again", NULL);
    loop_set_failure(coordinator->loop,
                     writing ? NULL : note_failure(thread, g_steal_pointer(&failure)));
}

static void tick(Thread *thread)
{
    Coordinator *coordinator = thread->coordinator;
    /* While we were stalled or suspended we heard nobody, so that time counts against no one. */
    coordinator->now_ms += MIN(elapsed_ms(thread->last_tick_us), 4 * TICK_MS);
    thread->last_tick_us = g_get_monotonic_time();
    thread->next_tick_us = deadline_in_ms(TICK_MS);

    g_autoptr(GPtrArray) expired = scheduler_tick(coordinator->scheduler, coordinator->now_ms);
    for (guint i = 0; i < expired->len; i++)
        nodes_expire(coordinator, ((ScheduledNode *)expired->pdata[i])->data);
    nodes_check_tokens(coordinator);
    owner_close_orphaned_runs(coordinator->owner, coordinator->database);
    if (coordinator->election != NULL) {
        live_runs_find_new(coordinator);
        surveys_answer_those_left(coordinator);
    }
    decisions_heed_cancel_requests(coordinator);
    decisions_heed_watchers(coordinator);
}

/* Returns: FALSE if one of @postings ends the thread. */
static gboolean run_tasks(Coordinator *coordinator, const GArray *postings, gboolean writing)
{
    gboolean going_on = TRUE;
    for (guint i = 0; i < postings->len; i++) {
        const Posting *posting = &g_array_index(postings, Posting, i);
        if (posting->task == NULL)
            going_on = FALSE;
        else if (writing || posting->reply == NULL)
            posting->task(coordinator, posting->data);
        decisions_carry_out(coordinator);
    }
    return going_on;
}

/* One part of each long task. Returns: whether there may be more. */
static gboolean do_chores(Coordinator *coordinator, gboolean is_last_turn)
{
    gboolean more = summing_continue(coordinator->database);
    /* After a local run, nobody may come to do the rest. */
    while (more && is_last_turn && !coordinator->options.fleet)
        more = summing_continue(coordinator->database);
    return scheduler_cancel_some(coordinator->scheduler) || more;
}

static gpointer run_loop(gpointer data)
{
    Thread *thread = data;
    Coordinator *coordinator = thread->coordinator;
    for (gboolean going_on = TRUE; going_on;) {
        gboolean is_busy = thread->has_chores || coordinator->loading_runs.length > 0;
        g_autoptr(GArray) postings =
            loop_take(coordinator->loop, is_busy ? 0 : thread->next_tick_us);
        if (!coordinator_leads(coordinator, NULL) && deadline_passed(thread->next_tick_us))
            stand_by(thread);
        gboolean leading = coordinator_leads(coordinator, NULL);
        gboolean writing =
            loop_is_writing(coordinator->loop, NULL) && (leading || postings->len > 0);
        if (writing)
            database_begin(coordinator->database);
        going_on = run_tasks(coordinator, postings, writing);
        gboolean ticks = leading && deadline_passed(thread->next_tick_us);
        if (ticks)
            tick(thread);
        thread->has_chores = leading && writing && (ticks || thread->has_chores || !going_on) &&
                             do_chores(coordinator, !going_on);
        live_runs_load_some(coordinator);
        decisions_carry_out(coordinator);
        GError *failure = NULL;
        if (writing && !commit(coordinator, &failure))
            loop_set_failure(coordinator->loop, note_failure(thread, failure));
        loop_reply(coordinator->loop, postings);
    }
    return NULL;
}

gboolean thread_start(Coordinator *coordinator, GError **error)
{
    coordinator->scheduler = scheduler_new(coordinator->now_ms);
    coordinator->runs = g_hash_table_new(g_str_hash, g_str_equal);
    coordinator->nodes = g_hash_table_new(g_str_hash, g_str_equal);
    coordinator->nodes_with_mail = g_ptr_array_new();
    coordinator->unsaved_jobs = g_ptr_array_new();
    coordinator->unsaved_runs = g_ptr_array_new();
    coordinator->unsent_leases = g_ptr_array_new_with_free_func(message_free);
    coordinator->drains = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    coordinator->grants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    coordinator->loop = loop_new();
    Thread *thread = coordinator->thread = g_new0(Thread, 1);
    thread->coordinator = coordinator;
    thread->last_tick_us = g_get_monotonic_time();
    if (!try_to_lead(coordinator, error))
        return FALSE;
    thread->handle = g_thread_new("coordinator", run_loop, thread);
    return TRUE;
}

void thread_stop(Thread *thread)
{
    Coordinator *coordinator = thread->coordinator;
    if (thread->handle != NULL) {
        loop_post(coordinator->loop, NULL, NULL);
        g_thread_join(thread->handle);
    }
    forget_state(coordinator);
    scheduler_free(coordinator->scheduler);
    g_hash_table_unref(coordinator->runs);
    g_hash_table_unref(coordinator->nodes);
    g_ptr_array_unref(coordinator->nodes_with_mail);
    g_ptr_array_unref(coordinator->unsaved_jobs);
    g_ptr_array_unref(coordinator->unsaved_runs);
    g_ptr_array_unref(coordinator->unsent_leases);
    g_hash_table_unref(coordinator->drains);
    g_hash_table_unref(coordinator->grants);
    g_clear_pointer(&coordinator->loop, loop_free);
    g_free(thread);
}
