#include "cli/workspace/files/data_file.h"

#include "common/error.h"
#include "common/files.h"
#include "common/formats/table.h"

#define MAX_FILE_BYTES (32 << 20)
#define MAX_CELLS 2000000

/* Sets @is_sheet, whose rows end with their last value. */
static GPtrArray *read_rows(const char *path, gboolean *is_sheet, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file == NULL)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    if (g_bytes_get_size(bytes) > MAX_FILE_BYTES) {
        fail(error, QA_ERROR_EXHAUSTED, "it is larger than the limit of 32 MiB. Split it");
        return NULL;
    }
    if ((*is_sheet = g_regex_match_simple("\\.xlsx$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))) {
        g_autoptr(GPtrArray) sheets = workbook_read(bytes, error);
        return sheets != NULL ? g_ptr_array_ref(sheets->pdata[0]) : NULL;
    }
    g_autofree char *text = text_of_file(bytes, error);
    return text != NULL ? csv_read(text, error) : NULL;
}

/* "First name" is the variable First_name. */
static Value *read_columns(const GPtrArray *header, Place place, GError **error)
{
    g_autoptr(Value) columns = value_new(VALUE_LIST, place);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < header->len; i++) {
        char *name = g_strdelimit(g_strstrip((char *)header->pdata[i]), " -", '_');
        if (!g_regex_match_simple("^\\w+\\z", name, G_REGEX_RAW, 0) ||
            !g_hash_table_add(seen, name)) {
            fail(
                error, QA_ERROR_INVALID,
                "column %u is called \"%s\". In the first row, give each column a name of its own, of letters, digits and \"_\"",
                i + 1, name);
            return NULL;
        }
        g_ptr_array_add(columns->items, value_new_scalar(VALUE_TEXT, name, place));
    }
    return g_steal_pointer(&columns);
}

static gboolean is_blank(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (((char *)cells->pdata[i])[strspn(cells->pdata[i], " \t")] != '\0')
            return FALSE;
    return TRUE;
}

/* A separator may end each line, as if there were one more column. */
static void drop_empty_tails(const GPtrArray *rows)
{
    const GPtrArray *header = rows->pdata[0];
    guint width = header->len;
    while (width > 1 && *(char *)header->pdata[width - 1] == '\0')
        width--;
    for (guint i = width < header->len ? 0 : rows->len; i < rows->len; i++) {
        GPtrArray *cells = rows->pdata[i];
        while (cells->len > width && *(char *)cells->pdata[cells->len - 1] == '\0')
            g_ptr_array_remove_index(cells, cells->len - 1);
    }
}

Value *data_file_read(const char *path, Place place, GError **error)
{
    gboolean is_sheet = FALSE;
    g_autoptr(GPtrArray) rows = read_rows(path, &is_sheet, error);
    if (rows != NULL && rows->len > 0)
        drop_empty_tails(rows);
    g_autoptr(Value) columns =
        rows != NULL && rows->len > 0 ? read_columns(rows->pdata[0], place, error) : NULL;
    g_autoptr(Value) list = value_new(VALUE_LIST, place);
    guint width = value_count(columns);
    if (width > 0 && (guint64)width * rows->len > MAX_CELLS)
        fail(error, QA_ERROR_EXHAUSTED, "it has more than the limit of 2,000,000 cells. Split it");
    for (guint i = 1; *error == NULL && width > 0 && i < rows->len; i++) {
        const GPtrArray *cells = rows->pdata[i];
        if (is_blank(cells))
            continue;
        if (cells->len > width || (cells->len < width && !is_sheet))
            fail(
                error, QA_ERROR_INVALID,
                "row %u has %u cells, and the first row has %u. Give every row the same columns, with quotes around a cell that holds a comma",
                i + 1, cells->len, width);
        Value *row = value_new(VALUE_MAP, place);
        g_ptr_array_add(list->items, row);
        for (guint j = 0; j < width; j++)
            value_add_member(
                row, value_item(columns, j),
                value_new_scalar(VALUE_TEXT, j < cells->len ? cells->pdata[j] : "", place));
    }
    if (*error == NULL && value_count(list) == 0)
        fail(error, QA_ERROR_INVALID,
             "it has no rows. Write the columns' names, and then a row for each test");
    return *error == NULL ? g_steal_pointer(&list) : NULL;
}
