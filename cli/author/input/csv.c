/* Cells typed by hand start with a quote and go on after it. libcsv refuses such a cell, or reads
 * the rest of the file into it, so it is not used. */
#include "cli/author/input/columns.h"
#include "cli/author/input/document.h"

/* Moves @at past the cell. Returns: (transfer full): NULL if its quote is never closed. */
static char *read_cell(const char **at, char separator)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    const char *next = *at;
    if (*next == '"') {
        for (next++; *next != '"' || *++next == '"'; next++) {
            if (*next == '\0')
                return NULL;
            g_string_append_c(cell, *next);
        }
    }
    gsize length = strcspn(next, (char[]){separator, '\r', '\n', '\0'});
    /* Typed by hand: "Saved" appears */
    if (**at == '"' && length > strspn(next, " "))
        g_string_append_len(g_string_truncate(cell, 0), *at, next - *at);
    g_string_append_len(cell, next, (gssize)length);
    *at = next + length;
    return g_string_free(g_steal_pointer(&cell), FALSE);
}

/* Returns: (transfer full) (nullable) */
static GPtrArray *read_row(const char **at, char separator)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (;; ++*at) {
        char *cell = read_cell(at, separator);
        if (cell == NULL)
            return NULL;
        g_ptr_array_add(cells, cell);
        if (**at != separator)
            break;
    }
    *at += strspn(*at, "\r\n");
    return g_steal_pointer(&cells);
}

/* The separator is the one under which some row names the most columns. */
static char find_separator(const char *text)
{
    char best = ',';
    guint most = 0;
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        const char *at = text;
        for (int rows = 0; *at != '\0' && rows < 100; rows++) {
            g_autoptr(GPtrArray) cells = read_row(&at, *separator);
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
    g_autofree char *text = document_text(content, error);
    if (text == NULL)
        return FALSE;
    char separator = find_separator(text);
    guint row = 1, width = 0;
    for (const char *at = text; *at != '\0'; row++) {
        g_autoptr(GPtrArray) cells = read_row(&at, separator);
        if (cells == NULL)
            return fail(
                error, QA_ERROR_INVALID,
                "a quote in row %u is never closed. Inside a quoted cell, write \"\" for one", row);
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
