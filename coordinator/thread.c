#include "coordinator/thread.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/decisions.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/nodes.h"

#define TICK_MS 250
#define RECOVERY_PAUSE_MS 1000
#define RECOVERY_ROOM_BYTES (1 << 20)

struct Thread {
    Coordinator *coordinator;
    GThread *handle;
    gint64 last_tick_us, next_tick_us;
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
    live_runs_save(coordinator);
    if (!database_commit(coordinator->database, error)) {
        forget_state(coordinator);
        return FALSE;
    }
    nodes_send_mail(coordinator);
    return TRUE;
}

static gboolean load_state(Coordinator *coordinator, GError **error)
{
    database_begin(coordinator->database);
    owner_close_orphaned_runs(coordinator->owner, coordinator->database);
    live_runs_load_all(coordinator);
    decisions_heed_cancel_requests(coordinator);
    return commit(coordinator, error);
}

static void try_to_recover(Thread *thread)
{
    thread->next_tick_us = deadline_in_ms(RECOVERY_PAUSE_MS);
    if (!coordinator_has_room(thread->coordinator, RECOVERY_ROOM_BYTES, NULL) ||
        !load_state(thread->coordinator, NULL))
        return;
    log_info("Writing to the store again", NULL);
    loop_clear_failure(thread->coordinator->loop);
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
    decisions_heed_cancel_requests(coordinator);
    decisions_heed_watchers(coordinator);
}

static gpointer run_loop(gpointer data)
{
    Thread *thread = data;
    Coordinator *coordinator = thread->coordinator;
    for (gboolean stopping = FALSE; !stopping;) {
        g_autoptr(GArray) postings = loop_take(coordinator->loop, thread->next_tick_us);
        if (!loop_is_writing(coordinator->loop, NULL) && deadline_passed(thread->next_tick_us))
            try_to_recover(thread);
        gboolean writing = loop_is_writing(coordinator->loop, NULL);
        if (writing)
            database_begin(coordinator->database);
        for (guint i = 0; i < postings->len; i++) {
            const Posting *posting = &g_array_index(postings, Posting, i);
            if (posting->task == NULL)
                stopping = TRUE;
            else if (writing || posting->reply == NULL)
                posting->task(coordinator, posting->data);
            decisions_carry_out(coordinator);
        }
        GError *failure = NULL;
        if (writing && deadline_passed(thread->next_tick_us))
            tick(thread);
        if (writing && !commit(coordinator, &failure)) {
            log_warning("Cannot write to the store", "error", failure->message, NULL);
            g_prefix_error(&failure, "the coordinator cannot write to its store: ");
            failure->code = QA_ERROR_UNAVAILABLE;
            thread->next_tick_us = deadline_in_ms(RECOVERY_PAUSE_MS);
        }
        loop_reply(coordinator->loop, postings, failure);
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
    coordinator->loop = loop_new();
    Thread *thread = coordinator->thread = g_new0(Thread, 1);
    thread->coordinator = coordinator;
    thread->last_tick_us = g_get_monotonic_time();
    if (!load_state(coordinator, error))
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
    g_clear_pointer(&coordinator->loop, loop_free);
    g_free(thread);
}
