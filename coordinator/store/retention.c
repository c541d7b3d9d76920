#include "coordinator/store/retention.h"

#include "common/clock.h"

#define UNUSED_UPLOAD_MS (24 * 60 * 60 * 1000)

void retention_use_blob(Database *database, const char *project, const char *digest, gint64 run_key)
{
    database_execute(database,
                     "INSERT OR IGNORE INTO blob_uses (run, digest, project) VALUES (?, ?, ?)",
                     "lss", run_key, digest, project);
}

void retention_add_blob(Database *database, const PbBlobName *name, gint64 size, gboolean in_s3,
                        gint64 run_key)
{
    database_execute(database,
                     "INSERT INTO blobs (project, digest, size, in_s3, keep_until_ms) "
                     "VALUES (?, ?, ?, ?, ?5) ON CONFLICT DO UPDATE "
                     "SET keep_until_ms = max(keep_until_ms, ?5), in_s3 = excluded.in_s3",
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
        *in_s3 = found && sqlite3_column_int(rows, 0);
    return found;
}

gint64 retention_bytes(Database *database)
{
    return database_execute(database,
                            "SELECT (page_count - freelist_count) * page_size + "
                            "(SELECT coalesce(sum(size), 0) FROM blobs) "
                            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                            "");
}

char *retention_oldest_run(Database *database, gint64 before_ms, gint64 *key)
{
    g_autoptr(Rows) rows = database_query(database,
                                          "SELECT key, id FROM runs WHERE outcome != 0 AND "
                                          "finished_ms < ? ORDER BY finished_ms LIMIT 1",
                                          "l", before_ms);
    if (!database_next_row(database, rows))
        return NULL;
    *key = sqlite3_column_int64(rows, 0);
    return g_strdup(database_column_text(rows, 1));
}

void retention_expire_run(Database *database, gint64 key)
{
    database_execute(database, "DELETE FROM runs WHERE key = ?", "l", key);
    database_execute(database,
                     "DELETE FROM histories WHERE last_run = ?1 "
                     "AND key IN (SELECT history FROM tests WHERE run = ?1)",
                     "l", key);
    database_execute(database, "INSERT OR IGNORE INTO expired_runs (key) VALUES (?)", "l", key);
}

#define PURGE(table, column) \
    "DELETE FROM " table " WHERE run = ?1 AND " column " IN (SELECT " column " FROM " table \
    " WHERE run = ?1 LIMIT 1000) RETURNING 1"

gboolean retention_purge_some(Database *database)
{
    static const char *const purges[] = {
        PURGE("events", "sequence"),
        PURGE("tests", "test_index"),
        PURGE("specs", "job_index"),
        PURGE("jobs", "job_index"),
        PURGE("attempts", "job_index"),
        PURGE("blob_uses", "digest"),
        ("DELETE FROM durations WHERE (project, id, name, target) IN (SELECT project, id, name, "
         "target FROM durations WHERE run = ? LIMIT 1000) RETURNING 1"),
    };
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
        database, "SELECT project, digest FROM dropped_blobs WHERE ? OR NOT in_s3 LIMIT 32", "i",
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
