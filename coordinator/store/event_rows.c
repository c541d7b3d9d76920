#include "coordinator/store/event_rows.h"

#define FULL_BYTES (16 << 10)

static int test_index_of(const PbEvent *event)
{
    gboolean of_test = event->attempt > 0 || event->kind_case == PB_EVENT__KIND_VERDICT;
    return of_test ? (int)event->test_index : -1;
}

void event_row_add(EventRow *row, Database *database, gint64 run_key, const PbEvent *event)
{
    if (row->test_index != test_index_of(event))
        event_row_write(row, database, run_key);
    if (row->packed == NULL)
        row->packed = g_byte_array_new();
    /* Two packed messages, end to end, are their merger; and this one ends with the event. */
    PbEvents one = PB_EVENTS__INIT;
    one.events = (PbEvent **)&event;
    one.n_events = 1;
    row->last_start = row->packed->len;
    row->last_size = protobuf_c_message_get_packed_size(&event->base);
    g_byte_array_set_size(row->packed, row->last_start + row->last_size + 16);
    g_byte_array_set_size(
        row->packed,
        row->last_start + protobuf_c_message_pack(&one.base, row->packed->data + row->last_start));
    row->sequence = event->sequence;
    row->test_index = test_index_of(event);
    if (row->test_index < 0 || event->kind_case == PB_EVENT__KIND_VERDICT ||
        row->packed->len >= FULL_BYTES)
        event_row_write(row, database, run_key);
}

void event_row_write(EventRow *row, Database *database, gint64 run_key)
{
    if (row->packed == NULL)
        return;
    const guint8 *end = row->packed->data + row->packed->len;
    g_autoptr(GBytes) earlier = g_bytes_new_static(row->packed->data, row->last_start);
    g_autoptr(GBytes) last = g_bytes_new_static(end - row->last_size, row->last_size);
    database_execute(database,
                     "INSERT INTO events (run, sequence, test_index, " EVENT_COLUMNS
                     ") VALUES (?, ?, ?, ?, ?)",
                     "llibb", run_key, row->sequence, row->test_index, earlier, last);
    event_row_clear(row);
}

void event_row_clear(EventRow *row)
{
    g_clear_pointer(&row->packed, g_byte_array_unref);
}

gsize event_row_read(Database *database, Rows *rows, guint64 after_sequence, PbEvents *events)
{
    gsize earlier_size = 0, last_size = 0;
    database_column_bytes(rows, 0, &earlier_size);
    database_column_bytes(rows, 1, &last_size);
    g_autoptr(PbEvents) earlier =
        earlier_size > 0 ? database_column_message(database, rows, 0, &pb_events__descriptor)
                         : NULL;
    for (gsize i = 0; earlier != NULL && i < earlier->n_events; i++)
        if (earlier->events[i]->sequence > after_sequence)
            APPEND(events, events, g_steal_pointer(&earlier->events[i]));
    APPEND(events, events, database_column_message(database, rows, 1, &pb_event__descriptor));
    return earlier_size + last_size;
}
