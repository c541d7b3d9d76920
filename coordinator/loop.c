#include "coordinator/loop.h"

#define SIGNAL_COUNT 256

typedef struct Reply {
    gboolean done;
    GError *error;
} Reply;

/* Shared by the runs whose keys are equal modulo SIGNAL_COUNT. */
typedef struct {
    GCond changed;
    guint64 version;
    gboolean pending;
} RunSignal;

struct Loop {
    GMutex lock;
    GCond posted, committed;
    GArray *postings;
    GError *failure; /* Written only by the coordinator thread. */
    RunSignal signals[SIGNAL_COUNT];
};

Loop *loop_new(void)
{
    Loop *loop = g_new0(Loop, 1);
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    return loop;
}

void loop_free(Loop *loop)
{
    g_array_unref(loop->postings);
    g_clear_error(&loop->failure);
    g_free(loop);
}

GArray *loop_take(Loop *loop, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    while (loop->postings->len == 0 && g_cond_wait_until(&loop->posted, &loop->lock, deadline_us))
        ;
    GArray *postings = loop->postings;
    loop->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    return postings;
}

void loop_reply(Loop *loop, const GArray *postings)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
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

void loop_set_failure(Loop *loop, GError *failure)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&loop->lock);
    g_clear_error(&loop->failure);
    loop->failure = failure;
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
