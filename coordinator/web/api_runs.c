/* /api/runs: the list, one run's summary, and what can be done to it. */
#include "coordinator/store/history/run_lists.h"
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

#define MAX_CAUSES 20
#define TESTS_PER_CAUSE 5
#define MAX_NOTICES 20
/* So that no request costs more as the store grows. The next page goes on from there. */
#define MAX_RUNS_SEARCHED 5000

static json_t *describe_run(Database *database, const PbRun *run, gint64 key)
{
    const char *status = enum_word(&pb_outcome__descriptor, run->outcome);
    if (run->finished_ms == 0) {
        static const char *const stages[] = {"queued", "running", "cancelling"};
        status = stages[database_execute(
            database,
            "SELECT CASE WHEN cancel_reason IS NOT NULL THEN 2 WHEN EXISTS (SELECT 1 FROM attempts "
            "WHERE run = key) THEN 1 ELSE 0 END FROM runs WHERE key = ?",
            "l", key)];
    }
    json_t *json = message_to_json(run);
    json_object_set_new(json, "status", json_string(status));
    return json;
}

/* An ID tells a reader nothing, so a list names a test: one that failed, if any did. */
static json_t *name_a_test(Database *database, gint64 key)
{
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT name FROM tests WHERE run = ?1 AND test_index = coalesce((SELECT test_index FROM "
        "tests INDEXED BY tests_by_cause WHERE run = ?1 AND fingerprint != '' AND outcome NOT IN (?2, ?3) "
        "ORDER BY fingerprint, test_index LIMIT 1), 0)",
        "lii", key, PB_OUTCOME_FLAKY, PB_OUTCOME_ERROR);
    return database_next_row(database, rows) ? column_to_json(rows, 0) : json_string("");
}

static gboolean read_status(const char *status, PbListRunsRequest *list, GError **error)
{
    static const PbOutcome outcomes[] = {PB_OUTCOME_UNSPECIFIED, PB_OUTCOME_PASSED,
                                         PB_OUTCOME_FAILED, PB_OUTCOME_ERROR, PB_OUTCOME_CANCELLED};
    list->unfinished = g_str_equal(status, "unfinished");
    for (gsize i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        if (g_str_equal(status, enum_word(&pb_outcome__descriptor, outcomes[i]))) {
            list->outcome = outcomes[i];
            return TRUE;
        }
    }
    return list->unfinished ||
           fail(error, QA_ERROR_INVALID,
                "status must be unfinished, passed, failed, error or cancelled");
}

static json_t *list_runs(Database *database, const GPtrArray *runs)
{
    json_t *listed = json_array();
    for (guint i = 0; i < runs->len; i++) {
        const PbRun *run = runs->pdata[i];
        gint64 key = database_execute(database, "SELECT key FROM runs WHERE id = ?", "s", run->id);
        json_t *described = describe_run(database, run, key);
        json_object_set_new(described, "headline", name_a_test(database, key));
        json_array_append_new(listed, described);
    }
    return listed;
}

/* Returns: (transfer none): the cursor back to where @page was reached from @edge, if it was. */
static const char *way_back(const RunPage *page, const char *edge, gboolean upwards)
{
    const GPtrArray *runs = page->runs;
    if (*edge == '\0' || runs->len == 0)
        return edge;
    return ((PbRun *)runs->pdata[upwards ? runs->len - 1 : 0])->id;
}

gboolean api_runs(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    PbListRunsRequest list = PB_LIST_RUNS_REQUEST__INIT;
    gint64 limit = 25;
    const char *project = request_project(request, error);
    if (project == NULL || !read_status(request_text(request, "status"), &list, error) ||
        !request_number(request, "limit", 1, 200, &limit, error) ||
        !request_number(request, "since", 0, G_MAXINT64, &list.since_ms, error))
        return FALSE;
    list.limit = limit;
    list.test = request_text(request, "test");
    list.target = request_text(request, "target");
    list.label = request_text(request, "label");
    list.before_run_id = request_text(request, "before");
    list.after_run_id = request_text(request, "after");
    g_auto(RunPage) page = {0};
    if (!run_page_find(&page, database, project, &list, MAX_RUNS_SEARCHED, error))
        return FALSE;
    g_autoptr(GPtrArray) further = run_page_find_further(&page, database, project, &list);
    gboolean upwards = *list.after_run_id != '\0';
    const char *onwards = page.last_seen != NULL ? page.last_seen : "";
    const char *back = way_back(&page, upwards ? list.after_run_id : list.before_run_id, upwards);
    return request_answer(request,
                          json_pack("{so so ss ss sI}", "runs", list_runs(database, page.runs),
                                    "further", list_runs(database, further), "next",
                                    upwards ? back : onwards, "previous", upwards ? onwards : back,
                                    "searchedToMs", (json_int_t)page.gave_up_at_ms));
}

static json_t *describe_cause(Database *database, gint64 key, const char *fingerprint, int count)
{
    json_t *tests = json_array();
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT test_index FROM tests INDEXED BY tests_by_cause WHERE run = ? AND fingerprint = ? "
        "AND fingerprint != '' ORDER BY test_index LIMIT ?",
        "lsi", key, fingerprint, TESTS_PER_CAUSE);
    while (database_next_row(database, rows)) {
        int index = database_column_int(rows, 0);
        json_array_append_new(tests, json_pack("{si so}", "index", index, "result",
                                               read_test_result(database, key, index)));
    }
    return json_pack("{ss si so}", "fingerprint", fingerprint, "count", count, "tests", tests);
}

static json_t *list_causes(Database *database, gint64 key)
{
    json_t *causes = json_array();
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT fingerprint, count(*) FROM tests INDEXED BY tests_by_cause WHERE run = ? "
        "AND fingerprint != '' GROUP BY 1 ORDER BY 2 DESC, min(test_index) LIMIT ?",
        "li", key, MAX_CAUSES);
    while (database_next_row(database, rows))
        json_array_append_new(causes, describe_cause(database, key, database_column_text(rows, 0),
                                                     database_column_int(rows, 1)));
    return causes;
}

static json_t *list_notices(Database *database, gint64 key)
{
    json_t *notices = json_array();
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT event FROM events INDEXED BY events_by_test WHERE run = ? "
                       "AND test_index = -1 ORDER BY sequence DESC LIMIT ?",
                       "li", key, MAX_NOTICES);
    while (database_next_row(database, rows)) {
        g_autoptr(PbEvent) event =
            database_column_message(database, rows, 0, &pb_event__descriptor);
        if (event->kind_case == PB_EVENT__KIND_NOTICE)
            json_array_insert_new(notices, 0, message_to_json(event->notice));
    }
    return notices;
}

gboolean api_run(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 key = 0;
    g_autoptr(PbRun) run = request_run(request, &key, error);
    return run != NULL &&
           request_answer(request,
                          json_pack("{so so so so}", "waiting", explain_wait(request, run, -1),
                                    "run", describe_run(database, run, key), "causes",
                                    list_causes(database, key), "notices",
                                    list_notices(database, key)));
}

static PbRunName name_of(const PbRun *run)
{
    PbRunName name = PB_RUN_NAME__INIT;
    name.project = run->project;
    name.run_id = run->id;
    return name;
}

gboolean api_cancel(PageRequest *request, GError **error)
{
    g_autoptr(PbRun) run = request_run(request, NULL, error);
    if (run == NULL)
        return FALSE;
    PbRunName name = name_of(run);
    return serve_cancel(&request->visit, &name, error);
}

gboolean api_rerun(PageRequest *request, GError **error)
{
    g_autoptr(PbRun) run = request_run(request, NULL, error);
    if (run == NULL)
        return FALSE;
    const char *only = request_text(request, "only"), *files = request_text(request, "files");
    const char *trace = request_text(request, "trace"), *key = request_text(request, "key");
    if ((*only != '\0' && !g_str_equal(only, "failed")) ||
        (*files != '\0' && !g_str_equal(files, "present")) ||
        (*trace != '\0' && !g_str_equal(trace, "on")))
        return fail(error, QA_ERROR_INVALID,
                    "only must be failed, files present and trace on, or each be absent");
    PbRunName name = name_of(run);
    PbRerunRequest rerun = PB_RERUN_REQUEST__INIT;
    rerun.run = &name;
    rerun.failed_only = *only != '\0';
    rerun.tracing = *trace != '\0' ? PB_TRACING_ON : PB_TRACING_UNSPECIFIED;
    /* The same key names the same run, which is accepted once. */
    g_autofree char *seed = g_strjoin("\n", run->id, key, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
    g_autofree char *id = g_strdup_printf("r_%.20s", hash);
    if (*key != '\0') {
        rerun.run_id = id;
        rerun.submission_key = hash;
    }
    if ((*files != '\0' ? serve_rerun_present : serve_rerun)(&request->visit, &rerun, error))
        return TRUE;
    if (error_is(*error, QA_ERROR_ABORTED))
        g_prefix_error(error, "run `agent-qa runs rerun %s%s` in the tests' workspace, since ",
                       run->id, rerun.failed_only ? " --failed" : "");
    return FALSE;
}
