/* Cases in the rows of a table. */
#include "cli/author/input/cases.h"
#include "cli/author/input/document.h"
#include "cli/author/text.h"

typedef struct {
    GArray *columns; /* Of Column; NULL above the header. */
    PbCase *test;
    char *id, *title;
} Table;

static GStrv split_row(const char *line)
{
    GStrv cells = g_strsplit(line + 1, CELL_MARK, -1);
    for (char **cell = cells; *cell != NULL; cell++)
        if (g_ascii_strcasecmp(g_strstrip(g_strdelimit(*cell, CELL_BREAK, '\n')), "NaN") == 0)
            **cell = '\0';
    return cells;
}

static void read_header(Table *table, char **cells)
{
    g_clear_pointer(&table->columns, g_array_unref);
    table->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    for (; *cells != NULL; cells++)
        g_array_append_vals(table->columns, &(Column){column_named(*cells)}, 1);
}

static gboolean has_column(const Table *table, Column column)
{
    for (guint i = 0; i < table->columns->len; i++)
        if (g_array_index(table->columns, Column, i) == column)
            return TRUE;
    return FALSE;
}

static const char *cell_of(const Table *table, char **cells, Column column)
{
    /* A "Step" column may only number them, beside one for the action. */
    for (guint i = 0; i < table->columns->len && cells[i] != NULL; i++)
        if (g_array_index(table->columns, Column, i) == column && *cells[i] != '\0' &&
            (column != COLUMN_STEPS || !text_matches(cells[i], "^(step ?)?\\d+\\.?$")))
            return cells[i];
    return "";
}

/* "Enter the title" with "Milk" beside it. */
static char *join_data(const char *steps, const char *data)
{
    g_autofree char *field =
        text_group(steps, "^(?:enter|type|fill in|input|select|choose) ([^\"\\n;]+?)\\.?$");
    if (field == NULL || *data == '\0' || strpbrk(data, "\"\n") != NULL ||
        text_matches(data, "^(none|n/?a|-)$"))
        return g_strdup(steps);
    return g_strdup_printf("Set %s to \"%s\"", field, data);
}

static void read_row(PbModule *module, Table *table, char **cells)
{
    const char *id = cell_of(table, cells, COLUMN_ID), *title = cell_of(table, cells, COLUMN_TITLE);
    if (*title == '\0' && (!has_column(table, COLUMN_TITLE) || *id != '\0'))
        title = cell_of(table, cells, COLUMN_SUMMARY);
    gboolean continues = table->test != NULL && (*id == '\0' || g_str_equal(id, table->id)) &&
                         (*title == '\0' || g_str_equal(title, table->title));
    if (!continues) {
        table->test = case_begin(module, title);
        g_free(table->id);
        g_free(table->title);
        table->id = g_strdup(id);
        table->title = g_strdup(title);
    }
    g_autofree char *steps =
        join_data(cell_of(table, cells, COLUMN_STEPS), cell_of(table, cells, COLUMN_DATA));
    for (Column column = COLUMN_PRECONDITION; column < COLUMN_COUNT; column++)
        case_add(table->test, column,
                 column == COLUMN_STEPS ? steps : cell_of(table, cells, column));
}

guint cases_read_table(PbModule *module, char *const *lines)
{
    Table table = {0};
    guint count = 0;
    for (; lines[count] != NULL && *lines[count] == *ROW_MARK; count++) {
        g_auto(GStrv) cells = split_row(lines[count]);
        if (columns_head_cases(cells, g_strv_length(cells)))
            read_header(&table, cells);
        else if (table.columns != NULL)
            read_row(module, &table, cells);
    }
    g_clear_pointer(&table.columns, g_array_unref);
    g_free(table.id);
    g_free(table.title);
    return count;
}
