#include "agent/driver/watcher.h"

struct Watcher {
    Driver *driver;
    GThread *thread;
    int stopped;
};

static gpointer keep_watching(gpointer data)
{
    Watcher *watcher = data;
    while (!g_atomic_int_get(&watcher->stopped))
        watcher->driver->ops->watch(watcher->driver, G_MAXINT64);
    return NULL;
}

Watcher *watcher_start(Driver *driver)
{
    if (driver == NULL || driver->ops->watch == NULL)
        return NULL;
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->driver = driver;
    watcher->thread = g_thread_new("watcher", keep_watching, watcher);
    return watcher;
}

void watcher_stop(Watcher *watcher)
{
    g_atomic_int_set(&watcher->stopped, TRUE);
    g_thread_join(watcher->thread);
    g_free(watcher);
}
