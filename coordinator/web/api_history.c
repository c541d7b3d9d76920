/* /api/tests: tests across runs. */
#include "coordinator/store/history.h"
#include "coordinator/web/pages.h"

gboolean api_histories(PageRequest *request, GError **error)
{
    gint64 offset = 0, limit = 0;
    const char *project = request_project(request, error);
    if (project == NULL || !request_number(request, "offset", 0, G_MAXINT32, &offset, error) ||
        !request_number(request, "limit", 1, 1000, &limit, error))
        return FALSE;
    PbListHistoriesRequest asked = PB_LIST_HISTORIES_REQUEST__INIT;
    asked.offset = offset;
    asked.limit = limit;
    asked.search = request_text(request, "search");
    asked.state = request_text(request, "state");
    asked.order = request_text(request, "order");
    g_autoptr(PbHistoryList) list = history_list(request->visit.database, project, &asked, error);
    return visit_reply(&request->visit, list, error);
}

gboolean api_history(PageRequest *request, GError **error)
{
    Database *database = request->visit.database;
    gint64 offset = 0, limit = 50;
    g_autoptr(PbHistory) history =
        history_find(database, request->visit.grant.project, request->names[0], error);
    if (history == NULL || !request_number(request, "offset", 0, G_MAXINT32, &offset, error) ||
        !request_number(request, "limit", 1, 500, &limit, error))
        return FALSE;
    json_t *verdicts = json_array();
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT run, test_index, summary FROM tests INDEXED BY tests_by_history CROSS JOIN runs "
        "WHERE key = run AND history = ? AND verdict_sequence != 0 AND counted != 0 AND carried = 0 "
        "ORDER BY run DESC, test_index DESC LIMIT ? OFFSET ?",
        "sll", history->key, limit + 1, offset);
    gboolean more = FALSE;
    while ((more = database_next_row(database, rows)) &&
           (gint64)json_array_size(verdicts) < limit) {
        int index = database_column_int(rows, 1);
        g_autoptr(PbRun) run = database_column_message(database, rows, 2, &pb_run__descriptor);
        json_array_append_new(
            verdicts, json_pack("{so si so}", "run", message_to_json(run), "index", index, "result",
                                read_test_result(database, database_column_int64(rows, 0), index)));
    }
    return request_answer(request, json_pack("{so so sb}", "history", message_to_json(history),
                                             "verdicts", verdicts, "more", more));
}
