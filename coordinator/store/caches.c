#include "coordinator/store/caches.h"

#include "proto/limits.h"

#define MAX_KEY_BYTES 600

static gboolean takes_kept_entries(const PbTest *test)
{
    return test->cache != NULL && !test->cache->refresh;
}

void caches_ask_for_job(Database *database, const char *project, const PbJob *job, GQueue *asked)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (takes_kept_entries(job->tests[i]))
            g_queue_push_tail(
                asked,
                database_query(database, "SELECT cache FROM caches WHERE project = ? AND key = ?",
                               "ss", project, job->tests[i]->cache->key));
}

void caches_add_to_job(Database *database, PbJob *job, GQueue *asked)
{
    for (gsize i = 0; i < job->n_tests; i++) {
        g_autoptr(Rows) rows = takes_kept_entries(job->tests[i]) ? g_queue_pop_head(asked) : NULL;
        if (!database_next_row(database, rows))
            continue;
        g_autoptr(PbCache) kept = database_column_message(database, rows, 0, &pb_cache__descriptor);
        for (gsize j = 0; j < kept->n_entries; j++)
            APPEND(job->tests[i]->cache, entries, g_steal_pointer(&kept->entries[j]));
    }
}

void caches_save(Database *database, const char *project, const PbTest *test, const PbCache *cache)
{
    if (test->cache != NULL && *test->cache->key != '\0' &&
        strlen(test->cache->key) <= MAX_KEY_BYTES &&
        protobuf_c_message_get_packed_size(&cache->base) <= MAX_CACHE_BYTES)
        database_execute(database,
                         "INSERT INTO caches (project, key, cache) VALUES (?, ?, ?) "
                         "ON CONFLICT (project, key) DO UPDATE SET cache = excluded.cache",
                         "ssm", project, test->cache->key, cache);
}

guint caches_purge(Database *database, const char *project)
{
    guint count =
        database_execute(database, "SELECT count(*) FROM caches WHERE project = ?", "s", project);
    database_execute(database, "DELETE FROM caches WHERE project = ?", "s", project);
    return count;
}
