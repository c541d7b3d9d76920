#include "common/clock.h"
#include "coordinator/live_runs.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/store/queries.h"

/* Another process's commits wake nobody here, so a watcher also looks this often. */
#define WATCH_POLL_MS 200

static gboolean stream_events(Coordinator *coordinator, Database *database, RpcCall *call,
                              const PbWatchRequest *request, GError **error)
{
    for (guint64 sequence = request->after_sequence; !rpc_call_is_over(call);) {
        guint64 commits = loop_commit_count(coordinator->loop);
        gint64 key = 0;
        g_autoptr(PbRun) run = query_run(database, request->run, &key, error);
        g_autoptr(PbEvents) batch =
            run != NULL ? query_events(database, key, sequence, error) : NULL;
        if (batch == NULL)
            return FALSE;
        if (batch->n_events > 0) {
            sequence = batch->events[batch->n_events - 1]->sequence;
            rpc_call_send(call, batch);
            if (!rpc_call_wait_sent(call, deadline_in_ms(CALLER_TIMEOUT_MS)))
                return fail(error, QA_ERROR_UNAVAILABLE, "the watcher stopped reading");
        } else if (run->finished_ms != 0 || request->snapshot) {
            break;
        } else {
            loop_wait_for_commit(coordinator->loop, commits, deadline_in_ms(WATCH_POLL_MS));
        }
    }
    return TRUE;
}

gboolean serve_watch(RpcCall *call, gpointer data, GError **error)
{
    Coordinator *coordinator = data;
    g_autoptr(PbWatchRequest) request =
        rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    if (request == NULL)
        return FALSE;
    if (request->run == NULL)
        return fail(error, QA_ERROR_INVALID, "name the run to watch");
    g_autoptr(Database) database = database_open(coordinator->store_path, error);
    return database != NULL && stream_events(coordinator, database, call, request, error);
}

/* Through a row, since the run's owner may be another process. */
static void request_cancel(Coordinator *coordinator, gpointer data)
{
    const PbRunName *name = data;
    database_execute(coordinator->database,
                     "UPDATE runs SET cancel_requested = 1 WHERE project = ? AND id = ?", "ss",
                     project_or_default(name->project), name->run_id);
    live_runs_heed_cancel_requests(coordinator);
}

gboolean serve_cancel(RpcCall *call, gpointer data, GError **error)
{
    Coordinator *coordinator = data;
    g_autoptr(PbRunName) name = rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    if (name == NULL)
        return FALSE;
    loop_call(coordinator->loop, request_cancel, name);
    g_autoptr(Database) database = database_open(coordinator->store_path, error);
    g_autoptr(PbRun) run = database != NULL ? query_run(database, name, NULL, error) : NULL;
    if (run != NULL)
        rpc_call_send(call, run);
    return run != NULL;
}

gboolean serve_list(RpcCall *call, gpointer data, GError **error)
{
    const Coordinator *coordinator = data;
    g_autoptr(PbListRunsRequest) request =
        rpc_call_expect(call, deadline_in_ms(CALLER_TIMEOUT_MS), error);
    if (request == NULL)
        return FALSE;
    g_autoptr(Database) database = database_open(coordinator->store_path, error);
    g_autoptr(PbListRunsResponse) response =
        database != NULL ? query_runs(database, request, error) : NULL;
    if (response != NULL)
        rpc_call_send(call, response);
    return response != NULL;
}
