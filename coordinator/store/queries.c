#include "coordinator/store/queries.h"

#include "common/error.h"
#include "coordinator/results/run_report.h"
#include "coordinator/store/event_rows.h"

#define EVENT_BATCH_BYTES (1 << 20)

PbRun *query_run(Database *database, const char *project, const char *run_id, gint64 *key,
                 GError **error)
{
    g_autoptr(Rows) rows = database_query(
        database, "SELECT key, summary FROM runs WHERE ? IN ('', project) AND id = ?", "ss",
        project, run_id);
    if (!database_next_row(database, rows)) {
        if (database_check(database, error))
            fail(error, QA_ERROR_NOT_FOUND, "there is no run %s. `agent-qa runs list` shows them",
                 run_id);
        return NULL;
    }
    if (key != NULL)
        *key = database_column_int64(rows, 0);
    return database_column_message(database, rows, 1, &pb_run__descriptor);
}

GBytes *query_events(Database *database, gint64 key, guint64 *sequence)
{
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT " EVENT_COLUMNS ", sequence FROM events WHERE run = ? "
                       "AND sequence > ? ORDER BY sequence LIMIT 500",
                       "ll", key, *sequence);
    /* Only the first row can have events that are not wanted. */
    g_autoptr(PbEvents) first = pb_events_new();
    if (database_next_row(database, rows))
        event_row_read(database, rows, *sequence, first);
    GByteArray *batch = g_bytes_unref_to_array(message_pack(first));
    for (gboolean on_row = first->n_events > 0; on_row;) {
        *sequence = database_column_int64(rows, 2);
        if ((on_row = batch->len < EVENT_BATCH_BYTES && database_next_row(database, rows)))
            event_row_read_packed(rows, batch);
    }
    return g_byte_array_free_to_bytes(batch);
}

PbTestReport *query_test(Database *database, gint64 key, guint test_index)
{
    PbTestReport *test = test_report_new();
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT " EVENT_COLUMNS " FROM events INDEXED BY events_by_test "
                       "WHERE run = ? AND test_index = ? ORDER BY sequence",
                       "li", key, test_index);
    while (database_next_row(database, rows)) {
        g_autoptr(PbEvents) batch = pb_events_new();
        event_row_read(database, rows, 0, batch);
        for (gsize i = 0; i < batch->n_events; i++)
            test_report_add(test, batch->events[i]);
    }
    return test;
}
