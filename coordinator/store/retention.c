#include "coordinator/store/retention.h"

#include "common/clock.h"
#include "coordinator/store/history/summing.h"

#define UNUSED_UPLOAD_MS (24 * 60 * 60 * 1000)
#define ABANDONED_STAGE_MS (10 * 60 * 1000)

void retention_use_blob(Database *database, const char *project, const char *digest, gint64 run_key)
{
    database_execute(database,
                     "INSERT INTO blob_uses (run, digest, project) VALUES (?, ?, ?) "
                     "ON CONFLICT DO NOTHING",
                     "lss", run_key, digest, project);
}

void retention_add_blob(Database *database, const PbBlobName *name, gint64 size, gboolean in_s3,
                        gint64 run_key)
{
    database_execute(database,
                     "INSERT INTO blobs (project, digest, size, in_s3, keep_until_ms) "
                     "VALUES (?, ?, ?, ?, ?5) ON CONFLICT (project, digest) DO UPDATE "
                     "SET keep_until_ms = greatest(blobs.keep_until_ms, ?5), "
                     "in_s3 = excluded.in_s3",
                     "sslil", name->project, name->digest, size, in_s3,
                     run_key == 0 ? wall_clock_ms() + UNUSED_UPLOAD_MS : (gint64)0);
    if (run_key != 0)
        retention_use_blob(database, name->project, name->digest, run_key);
}

gboolean retention_find_blob(Database *database, const char *project, const char *digest,
                             gboolean *in_s3)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT in_s3 FROM blobs WHERE project = ? AND digest = ?", "ss",
                       project, digest);
    gboolean found = database_next_row(database, rows);
    if (in_s3 != NULL)
        *in_s3 = found && database_column_int(rows, 0);
    return found;
}

gboolean retention_reserve_blob(Database *database, const PbBlobName *name)
{
    database_execute(database,
                     "UPDATE blobs SET keep_until_ms = greatest(keep_until_ms, ?) "
                     "WHERE project = ? AND digest = ?",
                     "lss", wall_clock_ms() + UNUSED_UPLOAD_MS, name->project, name->digest);
    return !database_execute(database,
                             "SELECT 1 FROM dropped_blobs WHERE project = ? AND digest = ?", "ss",
                             name->project, name->digest);
}

#define BLOB_BYTES "(SELECT coalesce(sum(size), 0) FROM blobs)"

gint64 retention_bytes(const Store *store, Database *database)
{
    return database_execute(
        database,
        store->server != NULL ? "SELECT coalesce(sum(bytes), 0) + " BLOB_BYTES " FROM runs"
                              : "SELECT (page_count - freelist_count) * page_size + " BLOB_BYTES
                                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        "");
}

/* With a guess at what each row and its index entries add. */
#define BYTES_IN(table, size) \
    "(SELECT coalesce(sum(" size " + 150), 0) FROM " table " WHERE run = key)"
#define EVENT_BYTES BYTES_IN("events", "length(event) + coalesce(length(earlier), 0)")
#define SPEC_BYTES BYTES_IN("specs", "length(spec) + 300")
#define TEST_BYTES BYTES_IN("tests", "2 * length(info)")

gboolean retention_measure_next_run(Database *database, RunSize *size)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT key, 1 + " EVENT_BYTES " + " SPEC_BYTES " + " TEST_BYTES " FROM runs "
        "WHERE key > ? AND outcome != 0 AND bytes = 0 ORDER BY key LIMIT 1",
        "l", size->key);
    gboolean found = database_next_row(database, rows);
    *size = (RunSize){database_column_int64(rows, 0), database_column_int64(rows, 1)};
    return found;
}

void retention_save_size(Database *database, const RunSize *size)
{
    database_execute(database, "UPDATE runs SET bytes = ? WHERE key = ?", "ll", size->bytes,
                     size->key);
}

char *retention_oldest_run(Database *database, gint64 before_ms, gint64 *key)
{
    g_autoptr(Rows) rows = database_query(database,
                                          "SELECT key, id FROM runs WHERE outcome != 0 AND "
                                          "finished_ms < ? ORDER BY finished_ms LIMIT 1",
                                          "l", before_ms);
    if (!database_next_row(database, rows))
        return NULL;
    *key = database_column_int64(rows, 0);
    return g_strdup(database_column_text(rows, 1));
}

void retention_expire_run(Database *database, gint64 key)
{
    summing_remove_run(database, key);
    database_execute(database, "DELETE FROM runs WHERE key = ?", "l", key);
    database_execute(database, "DELETE FROM build_failures WHERE failed_run = ?", "l", key);
    database_execute(database, "INSERT INTO expired_runs (key) VALUES (?) ON CONFLICT DO NOTHING",
                     "l", key);
}

void retention_stage_run(Database *database, gint64 key)
{
    database_execute(database, "INSERT INTO staged_runs (key, touched_ms) VALUES (?, ?)", "ll", key,
                     wall_clock_ms());
}

gboolean retention_unstage_run(Database *database, gint64 key)
{
    return database_execute(database, "DELETE FROM staged_runs WHERE key = ? RETURNING 1", "l",
                            key) != 0;
}

void retention_expire_staged_runs(Database *database)
{
    g_autoptr(Rows) rows =
        database_query(database, "DELETE FROM staged_runs WHERE touched_ms < ? RETURNING key", "l",
                       wall_clock_ms() - ABANDONED_STAGE_MS);
    while (database_next_row(database, rows))
        retention_expire_run(database, database_column_int64(rows, 0));
}

#define PURGE(table, column) \
    "DELETE FROM " table " WHERE run = ?1 AND " column " <= (SELECT max(" column \
    ") FROM (SELECT " column " FROM " table \
    " WHERE run = ?1 ORDER BY 1 LIMIT 1000) AS some_rows) RETURNING 1"

gboolean retention_purge_some(Database *database)
{
    static const char *const purges[] = {
        PURGE("events", "sequence"),
        PURGE("tests", "test_index"),
        PURGE("specs", "job_index"),
        PURGE("jobs", "job_index"),
        PURGE("secrets", "job_index"),
        PURGE("attempts", "job_index"),
        PURGE("blob_uses", "digest"),
        ("DELETE FROM durations WHERE (project, id, name, target) IN (SELECT project, id, name, "
         "target FROM durations WHERE run = ? LIMIT 1000) RETURNING 1"),
    };
    /* It reads the rows that are about to go. */
    if (summing_continue(database))
        return TRUE;
    gint64 key = database_execute(database, "SELECT key FROM expired_runs LIMIT 1", "");
    if (key == 0)
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(purges); i++)
        if (database_execute(database, purges[i], "l", key))
            return TRUE;
    database_execute(database, "DELETE FROM expired_runs WHERE key = ?", "l", key);
    return TRUE;
}

gboolean retention_drop_some_blobs(Database *database)
{
    return database_execute(
               database,
               "DELETE FROM blobs WHERE (project, digest) IN (SELECT project, digest "
               "FROM blobs WHERE uses = 0 AND keep_until_ms < ? LIMIT 1000) RETURNING 1",
               "l", wall_clock_ms()) != 0;
}

GPtrArray *retention_find_dropped_blobs(Database *database, gboolean in_s3_too)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(message_free);
    g_autoptr(Rows) rows = database_query(
        database, "SELECT project, digest FROM dropped_blobs WHERE in_s3 <= ? LIMIT 32", "i",
        in_s3_too);
    while (database_next_row(database, rows)) {
        PbBlobName *name = pb_blob_name_new();
        set_text(&name->project, database_column_text(rows, 0));
        set_text(&name->digest, database_column_text(rows, 1));
        g_ptr_array_add(names, name);
    }
    return names;
}

void retention_forget_blobs(Database *database, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        const PbBlobName *name = names->pdata[i];
        database_execute(database, "DELETE FROM dropped_blobs WHERE project = ? AND digest = ?",
                         "ss", name->project, name->digest);
    }
}
