#include "coordinator/store/caches.h"

#include "proto/limits.h"

static void add_kept(Database *database, const char *project, PbCache *cache)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT cache FROM caches WHERE project = ? AND key = ?", "ss",
                       project, cache->key);
    if (!database_next_row(database, rows))
        return;
    g_autoptr(PbCache) kept = database_column_message(database, rows, 0, &pb_cache__descriptor);
    for (gsize i = 0; i < kept->n_entries; i++)
        APPEND(cache, entries, message_copy(kept->entries[i]));
}

void caches_add_to_job(Database *database, const char *project, PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (job->tests[i]->cache != NULL && !job->tests[i]->cache->refresh)
            add_kept(database, project, job->tests[i]->cache);
}

void caches_save(Database *database, const char *project, const PbTest *test, const PbCache *cache)
{
    if (test->cache != NULL && *test->cache->key != '\0' &&
        protobuf_c_message_get_packed_size(&cache->base) <= MAX_CACHE_BYTES)
        database_execute(database, "REPLACE INTO caches (project, key, cache) VALUES (?, ?, ?)",
                         "ssm", project, test->cache->key, cache);
}

guint caches_purge(Database *database, const char *project)
{
    guint count =
        database_execute(database, "SELECT count(*) FROM caches WHERE project = ?", "s", project);
    database_execute(database, "DELETE FROM caches WHERE project = ?", "s", project);
    return count;
}
