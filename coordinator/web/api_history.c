/* /api/tests: tests across runs. */
#include "coordinator/store/history/history_lists.h"
#include "coordinator/web/pages.h"

json_t *history_to_json(Database *database, const PbHistory *history)
{
    json_t *json = message_to_json(history);
    g_autoptr(Rows) rows =
        database_query(database, "SELECT project FROM histories WHERE key = ?", "s", history->key);
    database_next_row(database, rows);
    json_object_set_new(json, "project", column_to_json(rows, 0));
    return json;
}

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
    Database *database = request->visit.database;
    g_autoptr(PbHistoryList) list = history_list(
        database, project, &asked, request->visit.coordinator->options.mark_quarantined, error);
    if (list == NULL)
        return FALSE;
    json_t *histories = json_array();
    for (gsize i = 0; i < list->n_histories; i++)
        json_array_append_new(histories, history_to_json(database, list->histories[i]));
    return request_answer(request,
                          json_pack("{so si}", "histories", histories, "total", list->total));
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
    histories_mark_quarantined(&history, 1, request->visit.coordinator->options.mark_quarantined);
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
    return request_answer(request,
                          json_pack("{so so sb}", "history", history_to_json(database, history),
                                    "verdicts", verdicts, "more", more));
}
