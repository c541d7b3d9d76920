#include "coordinator/store/event_rows.h"

/* SQLite gives a longer row a page of its own. */
#define MOST_BYTES 950

static int test_index_of(const PbEvent *event)
{
    gboolean of_test = event->attempt > 0 || event->kind_case == PB_EVENT__KIND_VERDICT;
    return of_test ? (int)event->test_index : -1;
}

/* Adds to a packed Events: field 1, and its length as a varint. Returns: where the event goes. */
static guint8 *add_entry(GByteArray *events, gsize size)
{
    guint8 head[11] = {1 << 3 | 2};
    guint length = 1;
    for (gsize rest = size; length == 1 || rest > 0; rest >>= 7)
        head[length++] = (rest & 0x7f) | (rest > 0x7f ? 0x80 : 0);
    g_byte_array_append(events, head, length);
    g_byte_array_set_size(events, events->len + size);
    return events->data + events->len - size;
}

void event_row_add(EventRow *row, Database *database, gint64 run_key, const PbEvent *event)
{
    gsize size = protobuf_c_message_get_packed_size(&event->base);
    if (row->packed != NULL &&
        (row->test_index != test_index_of(event) || row->packed->len + size > MOST_BYTES))
        event_row_write(row, database, run_key);
    if (row->packed == NULL)
        row->packed = g_byte_array_sized_new(MOST_BYTES);
    row->last_start = row->packed->len;
    row->last_size = size;
    protobuf_c_message_pack(&event->base, add_entry(row->packed, row->last_size));
    row->sequence = event->sequence;
    row->test_index = test_index_of(event);
    if (row->test_index < 0 || event->kind_case == PB_EVENT__KIND_VERDICT)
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

void event_row_read(Database *database, Rows *rows, guint64 after_sequence, PbEvents *events)
{
    gsize earlier_size = 0;
    database_column_bytes(rows, 0, &earlier_size);
    g_autoptr(PbEvents) earlier =
        earlier_size > 0 ? database_column_message(database, rows, 0, &pb_events__descriptor)
                         : NULL;
    for (gsize i = 0; earlier != NULL && i < earlier->n_events; i++)
        if (earlier->events[i]->sequence > after_sequence)
            APPEND(events, events, g_steal_pointer(&earlier->events[i]));
    APPEND(events, events, database_column_message(database, rows, 1, &pb_event__descriptor));
}

void event_row_read_packed(Rows *rows, GByteArray *events)
{
    gsize size = 0;
    gconstpointer data = database_column_bytes(rows, 0, &size);
    if (size > 0)
        g_byte_array_append(events, data, size);
    data = database_column_bytes(rows, 1, &size);
    if (size > 0)
        memcpy(add_entry(events, size), data, size);
}
