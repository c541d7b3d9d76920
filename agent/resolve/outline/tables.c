/* Tables and data grids: their columns, rows and cells. */
#include <math.h>

#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define CELLS (KIND_CELL | KIND_COLUMN_HEADER)
#define DEEPEST_TITLE 12

/* Returns: (transfer full): the nodes of @kinds in @outer, but for those inside one another or in
 * an inner table. */
static GArray *find_inside(const View *view, int outer, Kinds kinds)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(int));
    for (int at = outer + 1; at < view_end(view, outer);) {
        gboolean fits = view_states(view, at, kinds);
        if (fits)
            g_array_append_val(nodes, at);
        /* A grid may wrap the table that it is made of. */
        gboolean is_inner = view_states(view, at, KIND_TABLE) && nodes->len > 0;
        at = fits || is_inner ? view_end(view, at) : at + 1;
    }
    return nodes;
}

static gboolean is_header_row(const View *view, const GArray *cells)
{
    guint headers = 0, others = 0;
    for (guint i = 0; i < cells->len; i++) {
        int cell = g_array_index(cells, int, i);
        headers += view_states(view, cell, KIND_COLUMN_HEADER);
        others += !view_states(view, cell, KIND_COLUMN_HEADER) &&
                  (view_runs(view, cell) > 0 || view_fields(view, cell) > 0);
    }
    return headers > 0 && others == 0;
}

static void add_columns(Outline *outline, Thing *table, GPtrArray *columns, const GArray *cells)
{
    const View *view = outline->view;
    for (guint i = 0; i < cells->len; i++) {
        int cell = g_array_index(cells, int, i);
        Thing *header = outline_add(outline, cell, KIND_COLUMN_HEADER);
        Thing *column = outline_add_range(outline, cell, table->from, table->to, KIND_COLUMN);
        header->column = column;
        header->holder = column->holder = table;
        column->label = cell;
        thing_name_by_node(outline, column, cell, NAME_STATED);
        thing_name_by_node(outline, column, view_first_run(view, cell), NAME_STATED);
        thing_name_by_node(outline, header, view_first_run(view, cell), NAME_STATED);
        thing_add_name(outline, column, view_node(view, cell)->name, NAME_INFERRED);
        g_ptr_array_add(columns, column);
    }
}

/* The last header that stands over the cell, which under a grouped header is the narrowest. */
static Thing *column_over(const View *view, const GPtrArray *columns, int cell)
{
    const PbBox *box = view_box(view, cell);
    for (guint i = columns->len; i-- > 0;) {
        const PbBox *header = view_box(view, ((Thing *)columns->pdata[i])->node);
        if (box->x + box->width / 2 >= header->x &&
            box->x + box->width / 2 <= header->x + header->width &&
            box->width <= header->width * 1.5f + 8)
            return columns->pdata[i];
    }
    return NULL;
}

static gboolean is_item(const View *view, int row, const GArray *cells, guint column_count)
{
    guint filled = 0;
    for (guint i = 0; i < cells->len; i++)
        filled += view_runs(view, g_array_index(cells, int, i)) > 0 ||
                  view_fields(view, g_array_index(cells, int, i)) > 0;
    /* One cell across the table is a note: "No results", a group's title, an opened row. */
    /* A row of labels and their values is no item either. */
    if (column_count == 0 && cells->len > 2 &&
        view_has_role(view, g_array_index(cells, int, 2), "rowheader|columnheader"))
        return FALSE;
    gboolean is_note = column_count > 1 && filled <= 1 && cells->len * 2 <= column_count;
    g_autofree char *first = filled > 0 && view_runs(view, row) > 0
                                 ? text_key(view_node(view, view_first_run(view, row))->name, -1)
                                 : NULL;
    is_note |= column_count > 1 && first != NULL && lexicon_has("totals", first);
    return (view_runs(view, row) > 0 || view_fields(view, row) > 0) && !is_note &&
           !view_marks(view, row, MARK_EMPTY) &&
           !view_has_tag(view, view_parent(view, row), "tfoot");
}

/* A header across the whole table is no column's: it heads the rows up to the next one. */
static void add_title(Outline *outline, int cell, Thing **group)
{
    int row = view_parent(outline->view, cell);
    Thing *title = outline_add(outline, cell, KIND_HEADING);
    title->holder = *group =
        outline_add_range(outline, row, row, view_end(outline->view, row), KIND_SECTION);
    title->inferred = (*group)->inferred = TRUE;
    thing_name_by_node(outline, *group, (*group)->label = cell, NAME_STATED);
}

static void read_rows(Outline *outline, Thing *table, int element, GPtrArray *columns)
{
    const View *view = outline->view;
    g_autoptr(GArray) rows = find_inside(view, element, KIND_ROW);
    guint column_count = columns->len;
    Thing *group = NULL;
    gint64 spanned = 0; /* How many more rows a cell from above reaches into. */
    for (guint i = 0; i < rows->len; i++) {
        int node = g_array_index(rows, int, i);
        g_autoptr(GArray) cells = find_inside(view, node, CELLS);
        gint64 below = spanned - 1;
        for (guint j = 0; j < cells->len; j++) {
            gint64 span = g_ascii_strtoll(
                view_attribute(view, g_array_index(cells, int, j), "rowspan"), NULL, 10);
            below = MAX(below, span - 1);
        }
        table->doubtful |= below > 0;
        gboolean is_title =
            cells->len == 1 && view_runs(view, node) > 0 && view_is_one_line(view, node) &&
            view_closest_kind(view, view_first_run(view, node), KIND_TABLE, DEEPEST_TITLE) <=
                element &&
            view_has_role(view, g_array_index(cells, int, 0), "columnheader|rowheader") &&
            g_ascii_strtoll(view_attribute(view, g_array_index(cells, int, 0), "colspan"), NULL,
                            10) > 1;
        if (is_title) {
            add_title(outline, g_array_index(cells, int, 0), &group);
            continue;
        }
        if (group != NULL)
            group->to = view_end(view, node);
        if (is_header_row(view, cells) && (cells->len > 1 || i == 0)) {
            if (columns->len > 0 && (view_runs(view, node) == 0 || view_fields(view, node) > 1)) {
                for (guint j = 0; j < cells->len; j++)
                    outline_add(outline, g_array_index(cells, int, j), KIND_COLUMN_HEADER)->column =
                        column_over(view, columns, g_array_index(cells, int, j));
            } else if (thing_part_count(table) == 0) {
                add_columns(outline, table, columns, cells);
                column_count = MAX(column_count, cells->len);
            }
            continue;
        }
        gboolean counts = is_item(view, node, cells, spanned > 0 ? 1 : column_count);
        Thing *row = outline_add(outline, node, counts ? KIND_ROW | KIND_ITEM : KIND_SECTION);
        spanned = below;
        if (counts)
            thing_add_part(table, row);
        for (guint j = 0; j < cells->len; j++) {
            Thing *cell = outline_add(outline, g_array_index(cells, int, j), KIND_CELL);
            thing_add_part(row, cell);
            Thing *column = cells->len == columns->len ? columns->pdata[j]
                                                       : column_over(view, columns, cell->node);
            if (column != NULL && counts)
                thing_add_part(column, cell);
        }
    }
    table->label = columns->len > 0 ? ((Thing *)columns->pdata[0])->node : NO_NODE;
}

/* A header that must stay in view is often a table of its own, straight above the body's. */
static int body_after(const View *view, int head)
{
    g_autoptr(GArray) rows = find_inside(view, head, KIND_ROW);
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GArray) cells = find_inside(view, g_array_index(rows, int, i), CELLS);
        if (!is_header_row(view, cells))
            return NO_NODE;
    }
    int end = view_end(view, head);
    for (int at = end;
         rows->len > 0 && at < view->count && view->index[at].runs == view->index[end].runs; at++)
        if (view_states(view, at, KIND_TABLE))
            return fabsf(view_box(view, at)->x - view_box(view, head)->x) < 4 ? at : NO_NODE;
    return NO_NODE;
}

/* "No data" is often drawn over an empty table, and not in it. */
static void take_empty_note(Outline *outline, Thing *table)
{
    const View *view = outline->view;
    for (int at = table->to; thing_part_count(table) == 0 && at < view->count &&
                             view->index[at].runs == view->index[table->to].runs;
         at++)
        if (view_marks(view, at, MARK_EMPTY)) {
            table->to = view_end(view, at);
            return;
        }
}

void find_tables(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1, taken = NO_NODE; node < view->count; node++) {
        if (!view_states(view, node, KIND_TABLE) || node == taken)
            continue;
        const Thing *outer = outline_around(outline, node, KIND_TABLE | KIND_CELL);
        if (thing_is(outer, KIND_TABLE))
            continue;
        taken = body_after(view, node);
        int whole = taken != NO_NODE ? view_common_ancestor(view, node, taken) : node;
        Thing *table = outline_add(outline, whole, KIND_TABLE);
        g_autoptr(GPtrArray) columns = g_ptr_array_new();
        read_rows(outline, table, node, columns);
        if (taken != NO_NODE)
            read_rows(outline, table, taken, columns);
        take_empty_note(outline, table);
        table->furniture = outline_around(outline, node, KIND_CALENDAR | KIND_POPUP) != NULL;
        note_if_partial(outline, table);
    }
}
