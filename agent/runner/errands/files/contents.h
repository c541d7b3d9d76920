/* What a file says: its text, and its rows if it is a table. */
#pragma once

#include <gio/gio.h>

typedef struct {
    char *text;
    GPtrArray *rows; /* As in common/formats/table.h; NULL if it is no table. */
    int pages;       /* 0 unless it is a PDF. */
} Contents;

void contents_clear(Contents *contents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

/* Reads text, CSV, XLSX and PDF. Anything else is an error, as is a file that is not what its
 * @name says. */
gboolean contents_read(Contents *contents, const char *path, const char *name, gint64 deadline_us,
                       GError **error);
