/* Test cases in CSV. */
#include "cli/author/input/columns.h"
#include "cli/author/input/document.h"
#include "common/formats/table.h"

/* The separator is the one under which some row names the most columns. */
static char find_separator(const char *text)
{
    char best = ',';
    guint most = 0;
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        const char *at = text;
        for (int rows = 0; *at != '\0' && rows < 100; rows++) {
            g_autoptr(GPtrArray) cells = csv_read_row(&at, *separator);
            guint named = 0;
            for (guint i = 0; cells != NULL && i < cells->len; i++)
                named += column_named(cells->pdata[i]) != COLUMN_OTHER;
            best = named > most ? *separator : best;
            most = MAX(most, named);
        }
    }
    return best;
}

gboolean read_csv(GString *document, GBytes *content, GError **error)
{
    g_autofree char *text = text_of_file(content, error);
    if (text == NULL)
        return FALSE;
    char separator = find_separator(text);
    guint row = 1, width = 0;
    for (const char *at = text; *at != '\0'; row++) {
        g_autoptr(GPtrArray) cells = csv_read_row(&at, separator);
        if (cells == NULL)
            return fail(error, QA_ERROR_INVALID, CSV_UNCLOSED, row);
        for (guint i = width; width > 0 && i < cells->len; i++)
            if (*g_strstrip((char *)cells->pdata[i]) != '\0')
                return fail(error, QA_ERROR_INVALID,
                            "row %u has more cells than the header. Put quotes around a cell that "
                            "holds \"%c\"",
                            row, separator);
        if (columns_head_cases((char **)cells->pdata, cells->len))
            width = cells->len;
        document_add_row(document, cells);
    }
    return TRUE;
}
