#include "common/clock.h"
#include "coordinator/decisions.h"
#include "coordinator/loop.h"
#include "coordinator/service/handlers.h"
#include "coordinator/store/history/history_lists.h"
#include "coordinator/store/history/run_lists.h"
#include "coordinator/store/queries.h"

/* Another process's commits wake nobody here, so a watcher also looks this often. */
#define WATCH_POLL_MS 200
/* A busy run's events are gathered for this long, so that they travel in batches. */
#define GATHER_MS 2
#define CHECK_IN_MS 500

static void note_attendance(Coordinator *coordinator, gpointer data)
{
    g_autofree char *run_id = data;
    if (loop_is_writing(coordinator->loop, NULL))
        decisions_note_attendance(coordinator, run_id);
}

static gboolean check_in(Visit *visit, const PbWatchRequest *watch, GError **error)
{
    Coordinator *coordinator = visit->coordinator;
    if (!visit_is_still_allowed(visit, error))
        return FALSE;
    if (watch->attending && visit->grant.role != PB_TOKEN_ROLE_READ)
        loop_post(coordinator->loop, note_attendance, g_strdup(watch->run->run_id));
    /* A fleet waits for its operator. On a laptop, the watcher is the operator. */
    if (coordinator->options.fleet || loop_is_writing(coordinator->loop, error))
        return TRUE;
    (*error)->code = QA_ERROR_EXHAUSTED;
    return FALSE;
}

gboolean serve_watch(Visit *visit, gpointer request, GError **error)
{
    const PbWatchRequest *watch = request;
    Loop *loop = visit->coordinator->loop;
    gint64 key = 0, check_in_at = 0;
    for (guint64 sequence = MIN(watch->after_sequence, G_MAXINT64);
         !rpc_call_is_over(visit->call);) {
        guint64 version = loop_run_version(loop, key);
        g_autoptr(PbRun) run = visit_find_run(visit, watch->run, &key, error);
        if (run == NULL)
            return FALSE;
        if (deadline_passed(check_in_at)) {
            if (!check_in(visit, watch, error))
                return FALSE;
            check_in_at = deadline_in_ms(CHECK_IN_MS);
        }
        g_autoptr(GBytes) batch = query_events(visit->database, key, &sequence);
        if (!database_check(visit->database, error))
            return FALSE;
        if (g_bytes_get_size(batch) > 0) {
            rpc_call_send_packed(visit->call, batch);
            if (!rpc_call_wait_sent(visit->call, deadline_in_ms(CALLER_TIMEOUT_MS)))
                return fail(error, QA_ERROR_UNAVAILABLE, "the watcher stopped reading");
            if (run->finished_ms == 0 && !watch->snapshot)
                g_usleep(GATHER_MS * 1000);
        } else if (run->finished_ms != 0 || watch->snapshot) {
            break;
        } else {
            loop_wait_for_run(loop, key, version, deadline_in_ms(WATCH_POLL_MS));
        }
    }
    return TRUE;
}

static gboolean request_cancel(Coordinator *coordinator, gpointer key, G_GNUC_UNUSED GError **error)
{
    ledger_request_cancel(coordinator->database, *(gint64 *)key, "");
    decisions_heed_cancel_requests(coordinator);
    return TRUE;
}

gboolean serve_cancel(Visit *visit, gpointer request, GError **error)
{
    gint64 key = 0;
    g_autoptr(PbRun) before = visit_find_run(visit, request, &key, error);
    if (before == NULL || !visit_commit(visit, request_cancel, &key, error))
        return FALSE;
    g_autoptr(PbRun) after = visit_find_run(visit, request, NULL, error);
    return visit_reply(visit, after, error);
}

gboolean serve_list(Visit *visit, gpointer request, GError **error)
{
    const char *project =
        grant_project(&visit->grant, ((PbListRunsRequest *)request)->project, error);
    g_auto(RunPage) page = {0};
    if (project == NULL ||
        !run_page_find(&page, visit->database, project, request, G_MAXINT64, error))
        return FALSE;
    PbListRunsResponse response = PB_LIST_RUNS_RESPONSE__INIT;
    response.runs = (PbRun **)page.runs->pdata;
    response.n_runs = page.runs->len;
    return visit_reply(visit, &response, error);
}

gboolean serve_list_histories(Visit *visit, gpointer request, GError **error)
{
    const char *project =
        grant_project(&visit->grant, ((PbListHistoriesRequest *)request)->project, error);
    g_autoptr(PbHistoryList) list =
        project != NULL ? history_list(visit->database, project, request,
                                       visit->coordinator->options.mark_quarantined, error)
                        : NULL;
    return visit_reply(visit, list, error);
}

gboolean serve_find_last_pass(Visit *visit, gpointer request, GError **error)
{
    const PbTestName *test = request;
    gint64 key = 0;
    g_autoptr(PbRun) run = visit_find_run(visit, test->run, &key, error);
    g_autoptr(PbLastPass) last =
        run != NULL ? history_find_last_pass(visit->database, key, test->test_index) : NULL;
    return visit_reply(visit, last, error);
}
