/* Cases in the rows of a table. */
#include "cli/author/input/cases.h"
#include "cli/author/input/document.h"
#include "cli/author/input/html.h"
#include "cli/author/text.h"

#define STEP_NUMBER "^(step ?)?\\d+\\.?$"

typedef struct {
    GArray *columns;    /* Of Column; NULL above the header. */
    int separate_steps; /* TestRail's "Steps (Step)", which its "Steps" repeats; else -1. */
    PbCase *test;
    char *id, *title, *given;
} Table;

static GStrv split_row(const char *line)
{
    GStrv cells = g_strsplit(line + 1, CELL_MARK, -1);
    for (char **cell = cells; *cell != NULL; cell++)
        if (g_ascii_strcasecmp(g_strstrip(g_strdelimit(*cell, CELL_BREAK, '\n')), "NaN") == 0)
            **cell = '\0';
    return cells;
}

static gboolean has_column(const Table *table, Column column)
{
    for (guint i = 0; i < table->columns->len; i++)
        if (g_array_index(table->columns, Column, i) == column)
            return TRUE;
    return FALSE;
}

static void read_header(Table *table, char **cells)
{
    g_clear_pointer(&table->columns, g_array_unref);
    table->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    table->separate_steps = -1;
    int result = -1;
    for (int i = 0; cells[i] != NULL; i++) {
        g_array_append_vals(table->columns, &(Column){column_named(cells[i])}, 1);
        if (text_matches(cells[i], "^steps \\(step\\)$"))
            table->separate_steps = i;
        if (i > 0 && text_matches(cells[i], "^(step )?result$") &&
            column_named(cells[i - 1]) == COLUMN_DATA)
            result = i;
    }
    /* Xray has Action, Data, Result. Elsewhere, a result is whether the case passed. */
    if (result >= 0 && !has_column(table, COLUMN_EXPECTED))
        g_array_index(table->columns, Column, result) = COLUMN_EXPECTED;
}

static const char *cell_of(const Table *table, char **cells, Column column)
{
    int separate = table->separate_steps;
    if (column == COLUMN_STEPS && separate >= 0 && separate < (int)g_strv_length(cells) &&
        *cells[separate] != '\0')
        return cells[separate];
    /* A "Step" column may only number them, beside one for the action. */
    for (guint i = 0; i < table->columns->len && cells[i] != NULL; i++)
        if (g_array_index(table->columns, Column, i) == column && *cells[i] != '\0' &&
            (column != COLUMN_STEPS || !text_matches(cells[i], STEP_NUMBER)))
            return cells[i];
    return "";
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
    /* Some exports repeat a case's own cells on each of its rows. */
    g_autofree char *given = html_to_lines(cell_of(table, cells, COLUMN_PRECONDITION));
    if (!continues || !g_str_equal(given, table->given))
        case_add(table->test, COLUMN_PRECONDITION, given);
    g_free(table->given);
    table->given = g_steal_pointer(&given);
    const char *steps = cell_of(table, cells, COLUMN_STEPS);
    int separate = table->separate_steps;
    case_add_script(table->test, steps, cell_of(table, cells, COLUMN_DATA),
                    cell_of(table, cells, COLUMN_EXPECTED),
                    separate >= 0 && separate < (int)g_strv_length(cells) &&
                        steps == cells[separate]);
    case_add(table->test, COLUMN_KIND, cell_of(table, cells, COLUMN_KIND));
    case_add(table->test, COLUMN_PHASE, cell_of(table, cells, COLUMN_PHASE));
}

static gboolean is_ignored(const Table *table, char **cells, guint index)
{
    Column column =
        index < table->columns->len ? g_array_index(table->columns, Column, index) : COLUMN_OTHER;
    if (*cells[index] == '\0' || column == COLUMN_ID ||
        (column == COLUMN_STEPS &&
         (table->separate_steps >= 0 || text_matches(cells[index], STEP_NUMBER))))
        return FALSE;
    return column == COLUMN_OTHER || cell_of(table, cells, column) != cells[index] ||
           (column == COLUMN_SUMMARY && *cell_of(table, cells, COLUMN_TITLE) != '\0');
}

GStrv cases_ignored_columns(const char *document)
{
    g_auto(GStrv) lines = g_strsplit(document, "\n", -1), header = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    Table table = {0};
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) cells = **line == *ROW_MARK ? split_row(*line) : NULL;
        if (cells == NULL || columns_head_cases(cells, g_strv_length(cells))) {
            g_strfreev(header);
            header = g_steal_pointer(&cells);
            if (header != NULL)
                read_header(&table, header);
            continue;
        }
        for (guint i = 0; header != NULL && cells[i] != NULL; i++) {
            if (!is_ignored(&table, cells, i))
                continue;
            g_autofree char *name = i < table.columns->len && *header[i] != '\0'
                                        ? text_line(header[i])
                                        : g_strdup_printf("column %u", i + 1);
            if (g_hash_table_add(seen, g_strdup(name)))
                g_strv_builder_add(names, name);
        }
    }
    g_clear_pointer(&table.columns, g_array_unref);
    return g_strv_builder_end(names);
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
    g_free(table.given);
    return count;
}
