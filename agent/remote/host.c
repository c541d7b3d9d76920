#include "agent/remote/host.h"

#include "common/clock.h"
#include "common/error.h"

#define IDLE_MS 30000
#define SWEEP_MS 1000
#define TICK_MS 50

struct RemoteHost {
    PluginPlaces places;
    PluginLogSink sink;

    GMutex lock;
    GCond changed;
    GHashTable *runs;
    GThread *sweeper; /* From the first run on. */
    gboolean stopping;
};

/* Guarded by the host's lock. */
struct RunRemotes {
    RemoteHost *host;
    char *id;
    guint jobs;
    gint64 left_us;
    GHashTable *plugins, *refusals;
    GHashTable *uploads; /* To the app's reference, or to NULL while it is being sent. */
};

static void stop_plugin(G_GNUC_UNUSED gpointer key, gpointer plugin, G_GNUC_UNUSED gpointer data)
{
    plugin_run_stop(plugin);
}

static void run_remotes_free(gpointer data)
{
    RunRemotes *run = data;
    g_hash_table_unref(run->plugins);
    g_hash_table_unref(run->refusals);
    g_hash_table_unref(run->uploads);
    g_free(run->id);
    g_free(run);
}

static gpointer sweep(gpointer data)
{
    RemoteHost *host = data;
    for (gboolean last = FALSE; !last;) {
        /* Freed, which waits for the plugins, once the lock is released. */
        g_autoptr(GPtrArray) ended = g_ptr_array_new_with_free_func(run_remotes_free);
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host->lock);
        if (!host->stopping)
            g_cond_wait_until(&host->changed, &host->lock, deadline_in_ms(SWEEP_MS));
        last = host->stopping;
        GHashTableIter runs;
        g_hash_table_iter_init(&runs, host->runs);
        for (RunRemotes *run; g_hash_table_iter_next(&runs, NULL, (gpointer *)&run);) {
            if (last || (run->jobs == 0 && elapsed_ms(run->left_us) > IDLE_MS)) {
                g_hash_table_foreach(run->plugins, stop_plugin, NULL);
                g_hash_table_iter_remove(&runs);
                g_ptr_array_add(ended, run);
            }
        }
    }
    return NULL;
}

RemoteHost *remote_host_new(const char *root, const char *const *allowed, PluginLogSink sink,
                            GError **error)
{
    g_autoptr(RemoteHost) host = g_new0(RemoteHost, 1);
    host->places.root = g_strdup(root);
    host->places.allowed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    host->sink = sink;
    host->runs = g_hash_table_new(g_str_hash, g_str_equal);
    for (; allowed != NULL && *allowed != NULL; allowed++) {
        g_autoptr(Manifest) manifest = manifest_read(*allowed);
        const char *name = json_text_at(manifest->package, "name");
        if (manifest->state != PLUGIN_OK || *name == '\0') {
            fail(error, QA_ERROR_INVALID, "the plugin in %s cannot run: %s", *allowed,
                 manifest->state != PLUGIN_OK ? manifest->reason : "its package.json has no name");
            return NULL;
        }
        g_hash_table_insert(host->places.allowed, g_strdup(name), g_strdup(manifest->folder));
    }
    return g_steal_pointer(&host);
}

void remote_host_free(RemoteHost *host)
{
    g_mutex_lock(&host->lock);
    host->stopping = TRUE;
    g_cond_broadcast(&host->changed);
    g_mutex_unlock(&host->lock);
    g_clear_pointer(&host->sweeper, g_thread_join);
    g_hash_table_unref(host->runs);
    g_hash_table_unref(host->places.allowed);
    g_free((char *)host->places.root);
    g_free(host);
}

const PluginPlaces *run_remotes_places(const RunRemotes *run)
{
    return &run->host->places;
}

GPtrArray *remote_host_packages(const RemoteHost *host)
{
    GPtrArray *packages = bundled_packages();
    g_autoptr(GList) names = g_hash_table_get_keys(host->places.allowed);
    for (GList *name = names; name != NULL; name = name->next)
        g_ptr_array_add(packages, g_strdup(name->data));
    return packages;
}

static GHashTable *table_of(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

RunRemotes *remote_host_enter(RemoteHost *host, const char *run_id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host->lock);
    if (host->sweeper == NULL)
        host->sweeper = g_thread_new("plugin sweeper", sweep, host);
    RunRemotes *run = g_hash_table_lookup(host->runs, run_id);
    if (run == NULL) {
        run = g_new(RunRemotes, 1);
        *run = (RunRemotes){
            host, g_strdup(run_id), .plugins = table_of((GDestroyNotify)plugin_run_free),
            .refusals = table_of((GDestroyNotify)refusal_free), .uploads = table_of(g_free)};
        g_hash_table_insert(host->runs, run->id, run);
    }
    run->jobs++;
    return run;
}

void run_remotes_leave(RunRemotes *run)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->host->lock);
    run->jobs--;
    run->left_us = g_get_monotonic_time();
}

PluginRun *run_remotes_plugin(RunRemotes *run, const PbJob *job, Refusal **refusal)
{
    RemoteHost *host = run->host;
    const PbPlugin *entry = job->remote->plugin;
    g_autofree char *key =
        g_strjoin("\n", entry->name, entry->package, entry->path, entry->options, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host->lock);
    PluginRun *plugin = g_hash_table_lookup(run->plugins, key);
    g_auto(PluginSetup) setup = {0};
    if (plugin == NULL &&
        plugin_setup_prepare(&setup, &host->places, job, run->id, host->sink, refusal))
        g_hash_table_insert(run->plugins, g_steal_pointer(&key), plugin = plugin_run_start(&setup));
    return plugin;
}

void run_remotes_file_refusal(RunRemotes *run, const char *key, const Refusal *refusal)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->host->lock);
    if (refusal->kind != PB_REFUSAL_UNSPECIFIED && !g_hash_table_contains(run->refusals, key))
        g_hash_table_insert(run->refusals, g_strdup(key), refusal_copy(refusal));
}

Refusal *run_remotes_find_refusal(RunRemotes *run, const char *key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->host->lock);
    const Refusal *filed = g_hash_table_lookup(run->refusals, key);
    return filed != NULL ? refusal_copy(filed) : NULL;
}

char *run_remotes_upload_once(RunRemotes *run, const char *key, Uploader upload, gpointer data,
                              GCancellable *cancellable, Refusal **refusal)
{
    RemoteHost *host = run->host;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host->lock);
    for (gpointer ref; g_hash_table_lookup_extended(run->uploads, key, NULL, &ref);) {
        if (ref != NULL)
            return g_strdup(ref);
        if (g_cancellable_is_cancelled(cancellable) && !refuse_as_cancelled(refusal))
            return NULL;
        g_cond_wait_until(&host->changed, &host->lock, deadline_in_ms(TICK_MS));
    }
    if (g_hash_table_contains(run->refusals, key)) {
        *refusal = refusal_copy(g_hash_table_lookup(run->refusals, key));
        return NULL;
    }
    g_hash_table_insert(run->uploads, g_strdup(key), NULL);
    g_mutex_unlock(&host->lock);
    char *ref = upload(data, refusal);
    if (ref == NULL)
        run_remotes_file_refusal(run, key, *refusal);
    g_mutex_lock(&host->lock);
    if (ref != NULL)
        g_hash_table_insert(run->uploads, g_strdup(key), g_strdup(ref));
    else
        g_hash_table_remove(run->uploads, key);
    return ref;
}
