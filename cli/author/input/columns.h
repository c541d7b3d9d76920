/* What people call the parts of a test case, over a column or before a colon. */
#pragma once

#include <glib.h>

typedef enum {
    COLUMN_OTHER,
    COLUMN_ID,
    COLUMN_TITLE,
    COLUMN_SUMMARY, /* Stands in for a title. */
    COLUMN_PRECONDITION,
    COLUMN_STEPS,
    COLUMN_DATA,
    COLUMN_EXPECTED,
    COLUMN_KIND,
    COLUMN_PHASE,
    COLUMN_COUNT,
} Column;

Column column_named(const char *name);

/* Whether these cells are the header of a table of cases. */
gboolean columns_head_cases(char *const *cells, guint count);
