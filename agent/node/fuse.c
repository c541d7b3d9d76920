#include "agent/node/fuse.h"

#include <time.h>

/* See CoordinatorMessage.heard_ms. The first outlasts a change of leader. */
#define WORK_MS 20000
#define TEARDOWN_MS 5000
#define LOOK_EVERY_MS 100

struct Fuse {
    GCancellable *work, *teardown;
    GThread *thread;
    GAsyncQueue *stop;

    GMutex lock;
    gint64 heard_ms;
};

gint64 fuse_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (gint64)now.tv_sec * 1000 + now.tv_nsec / 1000000 + 1;
}

void fuse_renew(Fuse *fuse, gint64 heard_ms)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&fuse->lock);
    if (fuse_clock_ms() - fuse->heard_ms < WORK_MS)
        fuse->heard_ms = MAX(fuse->heard_ms, heard_ms);
}

gboolean fuse_has_blown(Fuse *fuse)
{
    g_mutex_lock(&fuse->lock);
    gint64 unheard_ms = fuse_clock_ms() - fuse->heard_ms;
    g_mutex_unlock(&fuse->lock);
    if (unheard_ms >= WORK_MS + TEARDOWN_MS)
        g_cancellable_cancel(fuse->teardown);
    if (unheard_ms >= WORK_MS)
        g_cancellable_cancel(fuse->work);
    return unheard_ms >= WORK_MS;
}

static gpointer burn(gpointer data)
{
    Fuse *fuse = data;
    while (g_async_queue_timeout_pop(fuse->stop, LOOK_EVERY_MS * 1000) == NULL)
        fuse_has_blown(fuse);
    return NULL;
}

Fuse *fuse_light(gint64 heard_ms, GCancellable *work, GCancellable *teardown)
{
    Fuse *fuse = g_new(Fuse, 1);
    *fuse = (Fuse){work, teardown, .stop = g_async_queue_new(), .heard_ms = heard_ms};
    fuse_has_blown(fuse);
    fuse->thread = g_thread_new("fuse", burn, fuse);
    return fuse;
}

void fuse_free(Fuse *fuse)
{
    g_async_queue_push(fuse->stop, fuse);
    g_thread_join(fuse->thread);
    g_async_queue_unref(fuse->stop);
    g_free(fuse);
}
