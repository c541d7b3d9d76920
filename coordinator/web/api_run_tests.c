/* /api/runs/ID/tests: a run's tests, and each one's tries. */
#include "common/search.h"
#include "coordinator/results/har.h"
#include "coordinator/store/history/history_lists.h"
#include "coordinator/store/queries.h"
#include "coordinator/web/pages.h"

json_t *read_test_result(Database *database, gint64 key, guint test_index)
{
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT info, (SELECT event FROM events WHERE run = ?1 AND sequence = "
                       "verdict_sequence) FROM tests WHERE run = ?1 AND test_index = ?2",
                       "li", key, test_index);
    if (!database_next_row(database, rows))
        return json_null();
    g_autoptr(PbEvent) event = database_column_message(database, rows, 1, &pb_event__descriptor);
    g_autoptr(PbTestResult) result = event->kind_case == PB_EVENT__KIND_VERDICT
                                         ? g_steal_pointer(&event->verdict)
                                         : pb_test_result_new();
    if (result->info == NULL)
        result->info = database_column_message(database, rows, 0, &pb_test_info__descriptor);
    return message_to_json(result);
}

/* In the order that a list has them. */
static const char *const statuses[] = {"failed", "error",   "running",   "flaky",  "queued",
                                       "passed", "skipped", "cancelled", "carried"};
#define STATUS \
    "CASE WHEN carried != 0 AND outcome <= 3 THEN 8 ELSE " \
    "CASE outcome WHEN 1 THEN 5 WHEN 2 THEN 5 WHEN 0 THEN 4 - 2 * started WHEN 3 THEN 3 " \
    "WHEN 6 THEN 6 WHEN 7 THEN 7 WHEN 8 THEN 1 ELSE 0 END END"
#define FILTERED \
    "FROM tests WHERE run = ?1 AND (?2 < 0 OR ?2 = " STATUS ") AND (?4 = '' OR fingerprint = ?4)"

/* Sorts by counting: one pass, however late the page. Returns: (transfer full): of test indexes. */
static GArray *sort_by_status(Database *database, Rows *rows, const Search *search, guint *counts)
{
    GArray *groups[G_N_ELEMENTS(statuses)];
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
        groups[i] = g_array_new(FALSE, FALSE, sizeof(int));
    while (database_next_row(database, rows))
        if (search_finds(search, database_column_text(rows, 2)))
            g_array_append_vals(groups[database_column_int(rows, 1)],
                                &(int){database_column_int(rows, 0)}, 1);
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(int));
    for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
        counts[i] = groups[i]->len;
        g_array_append_vals(sorted, groups[i]->data, groups[i]->len);
        g_array_unref(groups[i]);
    }
    return sorted;
}

gboolean api_run_tests(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 key = 0, offset = 0, limit = 50;
    const char *wanted = request_text(request, "status");
    int status = (int)G_N_ELEMENTS(statuses) - 1;
    while (status >= 0 && !g_str_equal(statuses[status], wanted))
        status--;
    if (status < 0 && *wanted != '\0')
        return fail(
            error, QA_ERROR_INVALID,
            "status must be failed, error, running, flaky, queued, passed, skipped, cancelled or carried");
    g_autoptr(PbRun) run = request_run(request, &key, error);
    if (run == NULL || !request_number(request, "offset", 0, G_MAXINT32, &offset, error) ||
        !request_number(request, "limit", 1, 500, &limit, error))
        return FALSE;

    g_autoptr(Search) search = search_new(request_text(request, "search"));
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT test_index, " STATUS ", CASE WHEN ?3 = 0 THEN name END " FILTERED
        " ORDER BY test_index",
        "liis", key, status, search_is_empty(search), request_text(request, "cause"));
    guint counts[G_N_ELEMENTS(statuses)];
    g_autoptr(GArray) sorted = sort_by_status(database, rows, search, counts);
    json_t *tests = json_array();
    for (gint64 at = offset, group = 0, before = 0; at < MIN(offset + limit, sorted->len); at++) {
        while (at >= before + counts[group])
            before += counts[group++];
        int index = g_array_index(sorted, int, at);
        json_array_append_new(tests,
                              json_pack("{si ss so}", "index", index, "status", statuses[group],
                                        "result", read_test_result(database, key, index)));
    }
    return request_answer(request, json_pack("{so si}", "tests", tests, "total", sorted->len));
}

gboolean request_test(PageRequest *request, gint64 *key, guint *test_index, GError **error)
{
    g_autoptr(PbRun) run = request_run(request, key, error);
    if (run == NULL)
        return FALSE;
    guint64 index = 0;
    if (!g_ascii_string_to_unsigned(request->names[1], 10, 0, G_MAXINT32, &index, NULL) ||
        index >= run->test_count)
        return fail(error, QA_ERROR_NOT_FOUND, "the run has %u test(s), counted from 0",
                    run->test_count);
    *test_index = index;
    return TRUE;
}

static json_t *explain_wait_of_test(PageRequest *request, gint64 key, guint index)
{
    g_autoptr(PbRun) run = request_run(request, NULL, NULL);
    gint64 waiting_job = database_execute(
        request->visit.database,
        "SELECT job_index + 1 FROM tests WHERE run = ? AND test_index = ? AND outcome = 0 "
        "AND started = 0",
        "li", key, index);
    return run != NULL && waiting_job != 0 ? explain_wait(request, run, (int)waiting_job - 1)
                                           : json_string("");
}

gboolean api_test(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 key = 0;
    guint index = 0;
    if (!request_test(request, &key, &index, error))
        return FALSE;
    g_autoptr(PbTestReport) test = query_test(database, key, index);
    json_t *json = message_to_json(test);
    json_object_set_new(json, "result", read_test_result(database, key, index));
    json_object_set_new(json, "waiting", explain_wait_of_test(request, key, index));
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT key FROM tests JOIN histories ON key = history WHERE run = ? AND test_index = ?",
        "li", key, index);
    json_object_set_new(json, "history",
                        database_next_row(database, rows) ? column_to_json(rows, 0)
                                                          : json_string(""));
    return request_answer(request, json);
}

gboolean api_last_pass(PageRequest *request, GError **error)
{
    gint64 key = 0;
    guint index = 0;
    g_autoptr(PbLastPass) last = request_test(request, &key, &index, error)
                                     ? history_find_last_pass(request->visit.database, key, index)
                                     : NULL;
    return visit_reply(&request->visit, last, error);
}

gboolean api_har(PageRequest *request, GError **error)
{
    gint64 key = 0;
    guint index = 0;
    if (!request_test(request, &key, &index, error))
        return FALSE;
    g_autoptr(PbTestReport) test = query_test(request->visit.database, key, index);
    gint64 chosen = (gint64)test->n_tries - 1;
    if (chosen < 0)
        return fail(error, QA_ERROR_NOT_FOUND, "that test has not run");
    request->save_as = "attachment; filename=requests.har";
    if (!request_number(request, "try", 0, chosen, &chosen, error))
        return FALSE;
    const PbTry *try = test->tries[chosen];
    g_autoptr(GBytes) trace = *try->trace != '\0' ? request_blob(request, try->trace, error) : NULL;
    return *error == NULL && request_answer(request, har_of_try(try, trace));
}

typedef struct {
    gint64 key;
    guint test_index;
} Watch;

static gboolean add_watch(Coordinator *coordinator, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Watch *watch = data;
    database_execute(coordinator->database,
                     "INSERT INTO watches SELECT run, job_index FROM tests "
                     "WHERE run = ? AND test_index = ? AND outcome = 0 ON CONFLICT DO NOTHING",
                     "li", watch->key, watch->test_index);
    return TRUE;
}

gboolean api_watch(PageRequest *request, GError **error)
{
    Watch watch = {0};
    return request_test(request, &watch.key, &watch.test_index, error) &&
           visit_commit(&request->visit, add_watch, &watch, error) &&
           request_answer(request, json_object());
}
