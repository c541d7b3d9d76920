#include "coordinator/janitor.h"

#include "common/clock.h"
#include "common/log.h"
#include "coordinator/loop.h"
#include "coordinator/store/retention.h"

#define SWEEP_EVERY_MS 60000
#define CHECKPOINT_EVERY_MS 200

struct Janitor {
    Coordinator *coordinator;
    Database *reader;
    GThread *thread;
    GAsyncQueue *stop; /* NULL with no thread. */
};

/* Each task is small, so that jobs keep flowing during a sweep. */

static void expire_run(Coordinator *coordinator, gpointer key)
{
    retention_expire_run(coordinator->database, *(gint64 *)key);
}

static void purge_rows(Coordinator *coordinator, gpointer more)
{
    *(gboolean *)more = retention_purge_some(coordinator->database) ||
                        retention_drop_some_blobs(coordinator->database);
}

static void expire_staged_runs(Coordinator *coordinator, G_GNUC_UNUSED gpointer data)
{
    retention_expire_staged_runs(coordinator->database);
}

static void save_size(Coordinator *coordinator, gpointer size)
{
    retention_save_size(coordinator->database, size);
}

static void forget_blobs(Coordinator *coordinator, gpointer names)
{
    retention_forget_blobs(coordinator->database, names);
}

static gboolean is_stopping(const Janitor *janitor)
{
    return janitor->stop != NULL && (g_async_queue_length(janitor->stop) > 0 ||
                                     !coordinator_leads(janitor->coordinator, NULL));
}

/* A blob is forgotten only once its bytes have gone, so a failure is tried again next time. */
static gboolean remove_dropped_blobs(const Janitor *janitor, GError **error)
{
    Coordinator *coordinator = janitor->coordinator;
    gboolean has_s3 = blob_store_uses_s3(coordinator->blobs);
    while (!is_stopping(janitor)) {
        g_autoptr(GPtrArray) some = retention_find_dropped_blobs(janitor->reader, has_s3);
        if (some->len == 0)
            break;
        g_auto(BlobLock) lock = blob_store_lock(coordinator->blobs, TRUE, error);
        if (lock < 0)
            return FALSE;
        /* Only now can none of them be added again. */
        g_autoptr(GPtrArray) names = retention_find_dropped_blobs(janitor->reader, has_s3);
        for (guint i = 0; i < names->len; i++) {
            const PbBlobName *name = names->pdata[i];
            if (!blob_store_remove(coordinator->blobs, name->project, name->digest, error))
                return FALSE;
        }
        if (!loop_call(coordinator->loop, forget_blobs, names, error))
            return FALSE;
    }
    return TRUE;
}

/* @max_bytes may be 0, and @removed NULL. */
static gboolean remove_runs(const Janitor *janitor, gint64 before_ms, gint64 max_bytes,
                            GPtrArray *removed, GError **error)
{
    Database *reader = janitor->reader;
    Coordinator *coordinator = janitor->coordinator;
    if (!loop_call(coordinator->loop, expire_staged_runs, NULL, error))
        return FALSE;
    for (RunSize size = {0}; max_bytes > 0 && coordinator->store->server != NULL &&
                             !is_stopping(janitor) && retention_measure_next_run(reader, &size);)
        if (!loop_call(coordinator->loop, save_size, &size, error))
            return FALSE;
    while (!is_stopping(janitor)) {
        for (gboolean more = TRUE; more && !is_stopping(janitor);)
            if (!loop_call(coordinator->loop, purge_rows, &more, error))
                return FALSE;

        gboolean too_big = max_bytes > 0 && retention_bytes(coordinator->store, reader) > max_bytes;
        gint64 key = 0;
        g_autofree char *run_id =
            retention_oldest_run(reader, too_big ? G_MAXINT64 : before_ms, &key);
        if (run_id == NULL || is_stopping(janitor))
            break;
        if (!loop_call(coordinator->loop, expire_run, &key, error))
            return FALSE;
        log_info("Run removed", "run", run_id, "limit", too_big ? "--max-size" : "--keep-for",
                 NULL);
        if (removed != NULL)
            g_ptr_array_add(removed, g_steal_pointer(&run_id));
    }
    return TRUE;
}

static gboolean sweep(const Janitor *janitor, gint64 before_ms, GPtrArray *removed, GError **error)
{
    const Coordinator *coordinator = janitor->coordinator;
    blob_store_remove_stale_uploads(coordinator->blobs);
    gboolean done = remove_runs(janitor, before_ms, coordinator->options.max_bytes, removed, error);
    /* Even so, since a full disk may be why. */
    done &= remove_dropped_blobs(janitor, done ? error : NULL);
    return database_check(janitor->reader, done ? error : NULL) && done;
}

gboolean coordinator_prune(Coordinator *coordinator, gint64 before_ms, GPtrArray *removed,
                           GError **error)
{
    g_autoptr(Database) reader = store_connect_reader(coordinator->store, error);
    return reader != NULL && sweep(&(Janitor){coordinator, reader}, before_ms, removed, error);
}

gboolean coordinator_compact(Coordinator *coordinator, GError **error)
{
    g_autoptr(Database) database = store_connect_writer(coordinator->store, error);
    if (database == NULL)
        return FALSE;
    database_execute(database, "VACUUM", "");
    database_execute(database, "PRAGMA wal_checkpoint(TRUNCATE)", "");
    return database_check(database, error);
}

static gpointer keep_tidy(gpointer data)
{
    Janitor *janitor = data;
    gint64 sweep_at = 0;
    do {
        /* Copying the log here leaves little for the writer, who would hold up every job. */
        if (janitor->coordinator->store->path != NULL)
            database_execute(janitor->reader, "PRAGMA wal_checkpoint(PASSIVE)", "");
        database_check(janitor->reader, NULL);
        if (!deadline_passed(sweep_at) || is_stopping(janitor))
            continue;
        g_autoptr(GError) error = NULL;
        gint64 keep_for_ms = janitor->coordinator->options.keep_for_ms;
        if (!sweep(janitor, keep_for_ms > 0 ? wall_clock_ms() - keep_for_ms : 0, NULL, &error))
            log_warning("Removing old runs is put off", "error", error->message, NULL);
        sweep_at = deadline_in_ms(SWEEP_EVERY_MS);
    } while (g_async_queue_timeout_pop(janitor->stop, CHECKPOINT_EVERY_MS * 1000) == NULL);
    return NULL;
}

Janitor *janitor_start(Coordinator *coordinator, GError **error)
{
    Database *reader = store_connect_reader(coordinator->store, error);
    if (reader == NULL)
        return NULL;
    Janitor *janitor = g_new(Janitor, 1);
    *janitor = (Janitor){coordinator, reader, .stop = g_async_queue_new()};
    janitor->thread = g_thread_new("janitor", keep_tidy, janitor);
    return janitor;
}

void janitor_stop(Janitor *janitor)
{
    g_async_queue_push(janitor->stop, janitor);
    g_thread_join(janitor->thread);
    g_async_queue_unref(janitor->stop);
    database_close(janitor->reader);
    g_free(janitor);
}
