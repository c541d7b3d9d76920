/* What the coordinator does for the model tier: the cache, and a run's token limit. */
#include "coordinator/live_runs.h"
#include "coordinator/service/handlers.h"
#include "coordinator/service/nodes.h"
#include "coordinator/store/caches.h"

typedef struct {
    const char *project;
    PbPurgeCacheResponse response;
} Purge;

static gboolean purge(Coordinator *coordinator, gpointer data, G_GNUC_UNUSED GError **error)
{
    Purge *work = data;
    work->response.test_count = caches_purge(coordinator->database, work->project);
    return TRUE;
}

gboolean serve_purge_cache(Visit *visit, gpointer request, GError **error)
{
    Purge work = {grant_project(&visit->grant, ((PbPurgeCacheRequest *)request)->project, error),
                  PB_PURGE_CACHE_RESPONSE__INIT};
    return work.project != NULL && visit_commit(visit, purge, &work, error) &&
           visit_reply(visit, &work.response, error);
}

/* Leaves the run's sum in the spending. */
static gboolean spend(Coordinator *coordinator, gpointer data, GError **error)
{
    PbSpending *spending = data;
    const ScheduledJob *job =
        node_prove_job(coordinator, spending->project, spending->node_id, spending->lease, error);
    if (job == NULL)
        return FALSE;
    gint64 key = live_run_ledger(job->run)->key;
    database_execute(coordinator->database,
                     "UPDATE runs SET tokens_spent = greatest(tokens_spent + ?, 0) WHERE key = ?",
                     "ll", CLAMP(spending->tokens, G_MININT32, G_MAXINT32), key);
    spending->tokens = database_execute(coordinator->database,
                                        "SELECT tokens_spent FROM runs WHERE key = ?", "l", key);
    return TRUE;
}

gboolean serve_spend_tokens(Visit *visit, gpointer request, GError **error)
{
    PbSpending spending = *(PbSpending *)request;
    spending.project = (char *)grant_project(&visit->grant, spending.project, error);
    return spending.project != NULL && visit_commit(visit, spend, &spending, error) &&
           visit_reply(visit, &spending, error);
}
