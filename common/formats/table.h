/* CSV files and XLSX workbooks. Their rows are a GPtrArray, of a GPtrArray of each row's texts.
 * Blank rows are left out. */
#pragma once

#include <glib.h>

#define CSV_UNCLOSED "a quote in row %u is never closed. Inside a quoted cell, write \"\" for one"

/* Moves @at past the row. Returns: (transfer full): its cells; NULL if a quote is never closed. */
GPtrArray *csv_read_row(const char **at, char separator);

/* The first row shows whether commas, semicolons or tabs part the cells.
 * Returns: (transfer full) */
GPtrArray *csv_read(const char *text, GError **error);

/* Dates are given as 2031-03-03. Returns: (transfer full): the rows of each sheet that is not
 * hidden, of which there is at least one. */
GPtrArray *workbook_read(GBytes *content, GError **error);

/* @code is NULL for a built-in format, which has only its @id. Returns: (transfer full) */
typedef char *NumberWriter(double value, guint64 id, const char *code, gboolean from_1904);
/* The same, for cells as they are shown: @write_number words each number and date. */
GPtrArray *workbook_read_shown(GBytes *content, NumberWriter *write_number, GError **error);
