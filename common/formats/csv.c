/* Cells typed by hand start with a quote and go on after it. libcsv refuses such a cell, or reads
 * the rest of the file into it, so it is not used. */
#include <string.h>

#include "common/error.h"
#include "common/formats/table.h"

/* Moves @at past the cell. Only quotes keep the spaces at its ends.
 * Returns: (transfer full): NULL if its quote is never closed. */
static char *read_cell(const char **at, char separator)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    *at += strspn(*at, " ");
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
    *at = next + length;
    while (length > 0 && next[length - 1] == ' ')
        length--;
    g_string_append_len(cell, next, (gssize)length);
    return g_string_free(g_steal_pointer(&cell), FALSE);
}

GPtrArray *csv_read_row(const char **at, char separator)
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

static char find_separator(const char *text)
{
    char best = ',';
    guint most = 0;
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        const char *at = text;
        g_autoptr(GPtrArray) cells = csv_read_row(&at, *separator);
        if (cells != NULL && cells->len > most) {
            best = *separator;
            most = cells->len;
        }
    }
    return best;
}

GPtrArray *csv_read(const char *text, GError **error)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    text += strspn(text, "\r\n");
    /* Excel's own way to name the separator. */
    gboolean names_it = g_regex_match_simple("^sep=[[:punct:]\t][\r\n]", text, G_REGEX_RAW, 0);
    char separator = names_it ? text[strlen("sep=")] : find_separator(text);
    if (names_it)
        text += strlen("sep=,") + strspn(text + strlen("sep=,"), "\r\n");
    while (*text != '\0') {
        GPtrArray *cells = csv_read_row(&text, separator);
        if (cells == NULL) {
            fail(error, QA_ERROR_INVALID, CSV_UNCLOSED, rows->len + 1);
            return NULL;
        }
        g_ptr_array_add(rows, cells);
    }
    return g_steal_pointer(&rows);
}
