/* How events lie in the events table. Those of one test that come together share a row: `event` is
 * the last, which has the row's sequence, and `earlier` an Events of the rest. A verdict, and an
 * event about the whole run, is always an `event`. */
#pragma once

#include "coordinator/store/database.h"

/* A row that is still growing. */
typedef struct {
    GByteArray *packed;
    gsize last_start, last_size;
    guint64 sequence;
    int test_index;
} EventRow;

void event_row_add(EventRow *row, Database *database, gint64 run_key, const PbEvent *event);
/* Until then, its events cannot be read. */
void event_row_write(EventRow *row, Database *database, gint64 run_key);
void event_row_clear(EventRow *row);

#define EVENT_COLUMNS "earlier, event"
/* Appends the events after @after_sequence, from a row that starts with EVENT_COLUMNS. */
void event_row_read(Database *database, Rows *rows, guint64 after_sequence, PbEvents *events);
/* Appends them all to a packed Events. */
void event_row_read_packed(Rows *rows, GByteArray *events);
