#include "coordinator/loop.h"

#include <unistd.h>

#include "common/clock.h"
#include "coordinator/live_runs.h"
#include "coordinator/service/nodes.h"

#define TICK_MS 250

typedef struct {
    Task task; /* NULL ends the thread. */
    gpointer data;
    gboolean *done;
} Posting;

struct Loop {
    Coordinator *coordinator;
    GThread *thread;
    GMutex lock;
    GCond posted, committed;
    GArray *postings;
    guint64 commit_count;
};

static GArray *take_postings(Loop *loop, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    while (loop->postings->len == 0 && g_cond_wait_until(&loop->posted, &loop->lock, deadline_us))
        ;
    GArray *postings = loop->postings;
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    return postings;
}

static void commit(Loop *loop, const GArray *postings)
{
    g_autoptr(GError) error = NULL;
    if (!database_commit(loop->coordinator->database, &error)) {
        /* Memory is now ahead of the disk, and nobody has been told: stopping loses nothing. */
        g_printerr("Error: %s\n", error->message);
        _exit(2);
    }
    nodes_send_mail(loop->coordinator);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    for (guint i = 0; i < postings->len; i++)
        if (g_array_index(postings, Posting, i).done != NULL)
            *g_array_index(postings, Posting, i).done = TRUE;
    loop->commit_count++;
    g_cond_broadcast(&loop->committed);
}

static gpointer run_loop(gpointer data)
{
    Loop *loop = data;
    Coordinator *coordinator = loop->coordinator;
    gint64 next_tick = 0;
    for (gboolean stopping = FALSE; !stopping;) {
        g_autoptr(GArray) postings = take_postings(loop, next_tick);
        database_begin(coordinator->database);
        for (guint i = 0; i < postings->len; i++) {
            const Posting *posting = &g_array_index(postings, Posting, i);
            if (posting->task != NULL)
                posting->task(coordinator, posting->data);
            else
                stopping = TRUE;
            live_runs_carry_out_decisions(coordinator);
        }
        if (deadline_passed(next_tick)) {
            next_tick = deadline_in_ms(TICK_MS);
            nodes_expire(coordinator);
            live_runs_heed_cancel_requests(coordinator);
            live_runs_carry_out_decisions(coordinator);
        }
        commit(loop, postings);
    }
    return NULL;
}

void loop_start(Coordinator *coordinator)
{
    Loop *loop = coordinator->loop = g_new0(Loop, 1);
    loop->coordinator = coordinator;
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    loop->thread = g_thread_new("coordinator", run_loop, loop);
}

static void post(Loop *loop, Posting posting)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    g_array_append_val(loop->postings, posting);
    g_cond_signal(&loop->posted);
    while (posting.done != NULL && !*posting.done)
        g_cond_wait(&loop->committed, &loop->lock);
}

void loop_post(Loop *loop, Task task, gpointer data)
{
    post(loop, (Posting){task, data, NULL});
}

void loop_call(Loop *loop, Task task, gpointer data)
{
    gboolean done = FALSE;
    post(loop, (Posting){task, data, &done});
}

void loop_stop(Loop *loop)
{
    loop_post(loop, NULL, NULL);
    g_thread_join(loop->thread);
    g_array_unref(loop->postings);
    g_free(loop);
}

guint64 loop_commit_count(Loop *loop)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    return loop->commit_count;
}

void loop_wait_for_commit(Loop *loop, guint64 seen, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    while (loop->commit_count == seen &&
           g_cond_wait_until(&loop->committed, &loop->lock, deadline_us))
        ;
}
