#include "coordinator/loop.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/live_runs.h"
#include "coordinator/service/nodes.h"

#define TICK_MS 250
#define RECOVERY_PAUSE_MS 1000
#define RECOVERY_ROOM_BYTES (1 << 20)
#define SIGNAL_COUNT 256

typedef struct {
    gboolean done;
    GError *error;
} Reply;

typedef struct {
    Task task; /* NULL ends the thread. */
    gpointer data;
    Reply *reply;
} Posting;

/* Shared by the runs whose keys are equal modulo SIGNAL_COUNT. */
typedef struct {
    GCond changed;
    guint64 version;
    gboolean pending;
} RunSignal;

struct Loop {
    Coordinator *coordinator;
    GThread *thread;
    gint64 last_tick_us, next_tick_us;

    GMutex lock;
    GCond posted, committed;
    GArray *postings;
    GError *failure; /* Written only by the loop's own thread. */
    RunSignal signals[SIGNAL_COUNT];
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
    return commit(coordinator, error);
}

static void try_to_recover(Loop *loop)
{
    loop->next_tick_us = deadline_in_ms(RECOVERY_PAUSE_MS);
    if (!coordinator_has_room(loop->coordinator, RECOVERY_ROOM_BYTES, NULL) ||
        !load_state(loop->coordinator, NULL))
        return;
    log_info("Writing to the store again", NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    g_clear_error(&loop->failure);
}

static void tick(Loop *loop)
{
    Coordinator *coordinator = loop->coordinator;
    /* While we were stalled or suspended we heard nobody, so that time counts against no one. */
    coordinator->now_ms += MIN(elapsed_ms(loop->last_tick_us), 4 * TICK_MS);
    loop->last_tick_us = g_get_monotonic_time();
    loop->next_tick_us = deadline_in_ms(TICK_MS);

    g_autoptr(GPtrArray) expired = scheduler_tick(coordinator->scheduler, coordinator->now_ms);
    for (guint i = 0; i < expired->len; i++)
        nodes_expire(coordinator, ((ScheduledNode *)expired->pdata[i])->data);
    nodes_check_tokens(coordinator);
    owner_close_orphaned_runs(coordinator->owner, coordinator->database);
    live_runs_heed_cancel_requests(coordinator);
    live_runs_heed_watchers(coordinator);
}

static GArray *take_postings(Loop *loop)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    while (loop->postings->len == 0 &&
           g_cond_wait_until(&loop->posted, &loop->lock, loop->next_tick_us))
        ;
    GArray *postings = loop->postings;
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    return postings;
}

/* Takes @failure. */
static void reply(Loop *loop, const GArray *postings, GError *failure)
{
    if (failure != NULL) {
        log_warning("Cannot write to the store", "error", failure->message, NULL);
        g_prefix_error(&failure, "the coordinator cannot write to its store: ");
        failure->code = QA_ERROR_UNAVAILABLE;
        loop->next_tick_us = deadline_in_ms(RECOVERY_PAUSE_MS);
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    if (failure != NULL)
        loop->failure = failure;
    for (guint i = 0; i < postings->len; i++) {
        Reply *waiting = g_array_index(postings, Posting, i).reply;
        if (waiting != NULL) {
            *waiting = (Reply){TRUE, loop->failure != NULL ? g_error_copy(loop->failure) : NULL};
            g_cond_broadcast(&loop->committed);
        }
    }
    for (RunSignal *signal = loop->signals; signal < loop->signals + SIGNAL_COUNT; signal++) {
        if (signal->pending) {
            signal->pending = FALSE;
            signal->version++;
            g_cond_broadcast(&signal->changed);
        }
    }
}

static gpointer run_loop(gpointer data)
{
    Loop *loop = data;
    Coordinator *coordinator = loop->coordinator;
    for (gboolean stopping = FALSE; !stopping;) {
        g_autoptr(GArray) postings = take_postings(loop);
        if (loop->failure != NULL && deadline_passed(loop->next_tick_us))
            try_to_recover(loop);
        gboolean writing = loop->failure == NULL;
        if (writing)
            database_begin(coordinator->database);
        for (guint i = 0; i < postings->len; i++) {
            const Posting *posting = &g_array_index(postings, Posting, i);
            if (posting->task == NULL)
                stopping = TRUE;
            else if (writing || posting->reply == NULL)
                posting->task(coordinator, posting->data);
            live_runs_carry_out_decisions(coordinator);
        }
        GError *failure = NULL;
        if (writing && deadline_passed(loop->next_tick_us))
            tick(loop);
        if (writing)
            commit(coordinator, &failure);
        reply(loop, postings, failure);
    }
    return NULL;
}

gboolean loop_start(Coordinator *coordinator, GError **error)
{
    coordinator->scheduler = scheduler_new(coordinator->now_ms);
    coordinator->runs = g_hash_table_new(g_str_hash, g_str_equal);
    coordinator->nodes = g_hash_table_new(g_str_hash, g_str_equal);
    coordinator->nodes_with_mail = g_ptr_array_new();
    coordinator->unsaved_jobs = g_ptr_array_new();
    coordinator->unsaved_runs = g_ptr_array_new();
    Loop *loop = coordinator->loop = g_new0(Loop, 1);
    loop->coordinator = coordinator;
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    loop->last_tick_us = g_get_monotonic_time();
    if (!load_state(coordinator, error))
        return FALSE;
    loop->thread = g_thread_new("coordinator", run_loop, loop);
    return TRUE;
}

static void post(Loop *loop, Posting posting)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    g_array_append_val(loop->postings, posting);
    if (loop->postings->len == 1)
        g_cond_signal(&loop->posted);
    while (posting.reply != NULL && !posting.reply->done)
        g_cond_wait(&loop->committed, &loop->lock);
}

void loop_post(Loop *loop, Task task, gpointer data)
{
    post(loop, (Posting){task, data, NULL});
}

gboolean loop_call(Loop *loop, Task task, gpointer data, GError **error)
{
    Reply waiting = {FALSE};
    post(loop, (Posting){task, data, &waiting});
    if (waiting.error == NULL)
        return TRUE;
    g_propagate_error(error, waiting.error);
    return FALSE;
}

void loop_stop(Loop *loop)
{
    Coordinator *coordinator = loop->coordinator;
    if (loop->thread != NULL) {
        loop_post(loop, NULL, NULL);
        g_thread_join(loop->thread);
    }
    forget_state(coordinator);
    scheduler_free(coordinator->scheduler);
    g_hash_table_unref(coordinator->runs);
    g_hash_table_unref(coordinator->nodes);
    g_ptr_array_unref(coordinator->nodes_with_mail);
    g_ptr_array_unref(coordinator->unsaved_jobs);
    g_ptr_array_unref(coordinator->unsaved_runs);
    g_array_unref(loop->postings);
    g_clear_error(&loop->failure);
    g_free(loop);
}

gboolean loop_is_writing(Loop *loop, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    return loop->failure == NULL || fail(error, QA_ERROR_UNAVAILABLE, "%s", loop->failure->message);
}

void loop_announce_run(Loop *loop, gint64 run_key)
{
    loop->signals[run_key % SIGNAL_COUNT].pending = TRUE;
}

guint64 loop_run_version(Loop *loop, gint64 run_key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    return loop->signals[run_key % SIGNAL_COUNT].version;
}

void loop_wait_for_run(Loop *loop, gint64 run_key, guint64 seen, gint64 deadline_us)
{
    RunSignal *signal = &loop->signals[run_key % SIGNAL_COUNT];
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    while (signal->version == seen && g_cond_wait_until(&signal->changed, &loop->lock, deadline_us))
        ;
}
