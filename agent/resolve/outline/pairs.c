#include "agent/resolve/outline/pairs.h"

#include "agent/resolve/outline/sections.h"
#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"

#define LONGEST_VALUE 1000
#define MAX_NEIGHBOURS 64
/* A tile has a label, a figure, and perhaps a caption or a link. */
#define LARGEST_TILE 4

/* The siblings that show something, of which the label is one. */
typedef struct {
    int nodes[MAX_NEIGHBOURS];
    int count, label;
} Row;

static gboolean is_figure(const View *view, int node)
{
    g_autofree char *text = view_text_length(view, node) < 24 ? view_text(view, node) : NULL;
    return text != NULL && text_is_amount(text);
}

static gboolean ends_with_colon(const View *view, int node)
{
    g_autofree char *text = view_text(view, node);
    return g_str_has_suffix(text, ":");
}

static gboolean is_stated_label(const View *view, int node)
{
    for (int at = node; at < MIN(view_end(view, node), node + 4); at++)
        if (view_has_role(view, at, "term|label|rowheader|columnheader") ||
            view_marks(view, at, MARK_LABEL))
            return TRUE;
    return view_text_length(view, node) < 80 && ends_with_colon(view, node);
}

static gboolean look_alike(const View *view, int a, int b)
{
    int first = view_first_run(view, a), second = view_first_run(view, b);
    if (first == NO_NODE || second == NO_NODE)
        return FALSE;
    first = view_parent(view, first);
    second = view_parent(view, second);
    const PbNode *one = view_node(view, first), *other = view_node(view, second);
    return one->bold == other->bold && one->font_size == other->font_size &&
           one->ink == other->ink &&
           g_str_equal(view_attribute(view, first, "tag"), view_attribute(view, second, "tag")) &&
           g_str_equal(view_attribute(view, first, "class"), view_attribute(view, second, "class"));
}

static Row row_of(const View *view, int unit)
{
    Row row = {.label = -1};
    int first = unit;
    for (int seen = 0, at;
         seen < MAX_NEIGHBOURS / 2 && (at = view_previous_sibling(view, first)) != NO_NODE; seen++)
        first = at;
    for (int at = first; at < view_end(view, view_parent(view, unit)) && row.count < MAX_NEIGHBOURS;
         at = view_end(view, at)) {
        gboolean shows = view_runs(view, at) > 0 || view_fields(view, at) > 0 ||
                         view_has_role(view, at, "definition|cell") ||
                         view_hints(view, at, KIND_RATING);
        g_autofree char *text = view_text_length(view, at) < 4 ? view_text(view, at) : NULL;
        if (at == unit)
            row.label = row.count;
        if (at == unit ||
            (shows && !view_has_tag(view, at, "del|s|strike") && !view_node(view, at)->struck &&
             !view_states(view, at, KIND_BUTTON) && g_strcmp0(text, ":") != 0))
            row.nodes[row.count++] = at;
    }
    return row;
}

/* Returns: the index of the value in @row, or -1. */
static int choose_value(const View *view, const Row *row, gboolean *doubtful)
{
    int index = row->label, label = row->nodes[index];
    gboolean has_next = index + 1 < row->count;
    if (is_stated_label(view, label) && has_next)
        return is_stated_label(view, row->nodes[index + 1]) ? -1 : index + 1;
    gboolean figures_lead = is_figure(view, row->nodes[0]) && !is_figure(view, label);
    if (figures_lead)
        return index % 2 == 1 && is_figure(view, row->nodes[index - 1]) ? index - 1 : -1;
    if (!has_next)
        return -1;
    int next = row->nodes[index + 1];
    gboolean alike = look_alike(view, label, next);
    if (index == 0 && row->count <= LARGEST_TILE) {
        *doubtful = alike && !is_figure(view, next) && !view_on_same_line(view, label, next);
        return 1;
    }
    if (is_figure(view, next) && index % 2 == 0)
        return index + 1;
    /* Labels of one look, each followed by something of another. */
    gboolean alternates =
        (index + 2 < row->count && look_alike(view, label, row->nodes[index + 2])) ||
        (index >= 2 && look_alike(view, label, row->nodes[index - 2]));
    gboolean is_even = index % 2 == 0 || !look_alike(view, next, row->nodes[0]);
    *doubtful = !alternates;
    return !alike && is_even ? index + 1 : -1;
}

static Thing *derive_pair(Outline *outline, int node)
{
    const View *view = outline->view;
    int unit = view_unit(view, node);
    const Thing *cell = outline_around(outline, node, KIND_CELL | KIND_COLUMN_HEADER);
    if (cell != NULL && view_runs(view, cell->node) == view_runs(view, node)) {
        unit = cell->node;
        gboolean is_keyed = cell->holder != NULL && thing_part_count(cell->holder) == 2;
        if (thing_is(cell, KIND_COLUMN_HEADER) || (cell->column != NULL && !is_keyed))
            return NULL;
    }
    const Thing *control =
        outline_around(outline, node, KINDS_PRESSED | KINDS_FIELD | KINDS_FURNITURE);
    if (thing_is(control, KINDS_PRESSED) && control->from >= unit &&
        outline_around(outline, node, KIND_NAVIGATION | KIND_MENU) != NULL &&
        view_controls(view, MAX(view_parent(view, unit), 0)) > 1)
        return NULL;
    if (unit <= 1 ||
        (thing_is(control, KINDS_FIELD | KINDS_FURNITURE) && !thing_is(control, KIND_TOOLBAR) &&
         !view_has_role(view, unit, "term")) ||
        (thing_is(control, KIND_BUTTON) && control->from >= unit))
        return NULL;
    Row row = row_of(view, unit);
    /* The label may share a title bar with an icon or a menu. */
    if (row.count == 1 && view_parent(view, unit) > 1)
        row = row_of(view, unit = view_unit(view, view_parent(view, unit)));
    gboolean doubtful = FALSE;
    int index = row.label >= 0 ? choose_value(view, &row, &doubtful) : -1;
    if (index < 0)
        return NULL;
    int value = row.nodes[index], end = view_end(view, value);
    while (++index < row.count && view_has_role(view, row.nodes[index], "definition"))
        end = view_end(view, row.nodes[index]);
    const Thing *shown = outline->at[value];
    if (view_text_length(view, value) > LONGEST_VALUE ||
        thing_is(shown, KIND_TABLE | KINDS_FURNITURE | KIND_FORM | KIND_MESSAGE) ||
        (view_fields(view, value) > 0 && !view_hints(view, value, KIND_RATING)) ||
        (thing_is(outline->at[unit], KIND_ITEM) && thing_is(shown, KIND_ITEM)))
        return NULL;
    Thing *pair = outline_new_derived(outline, value, value, end, KIND_PAIR);
    pair->label = node;
    pair->inferred = !is_stated_label(view, unit);
    pair->doubtful = doubtful || (pair->inferred && !is_figure(view, value) &&
                                  (view_runs(view, value) > 3 || node == outline->page->label ||
                                   view_contains(view, outline->page->label, node)));
    thing_name_by_node(outline, pair, node, NAME_STATED);
    return pair;
}

Thing *outline_pair(Outline *outline, int node)
{
    return outline_derive(outline, node, derive_pair);
}

/* A value ends where the next label, or the next part of the line, begins. */
static char *value_from(const char *start)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "\\s+[|·•]\\s+|(?:[,;.]| [-–])\\s+(?=[^\\s:]+(?: [^\\s:]+)?:\\s)|\\s+(?=\\p{Lu}\\p{Ll}+:\\s)",
        start, 0, 0);
    return g_strdup(parts[0] != NULL ? parts[0] : "");
}

Thing *outline_pair_in_line(Outline *outline, const Line *line, const char *label)
{
    g_autofree char *raw = line_text(outline, line), *text = text_tidy(raw, -1);
    g_autofree char *folded = text_fold(text, -1);
    for (const char *at = folded; (at = text_find_words_from(folded, at, label)) != NULL; at++) {
        const char *after = at + strlen(label), *before = at;
        while (before > folded && before[-1] == ' ')
            before--;
        gboolean has_colon = after[strspn(after, " ")] == ':';
        gboolean begins = before == folded || strchr("|,;.(", before[-1]) != NULL ||
                          (guchar)before[-1] >= 0x80 ||
                          (has_colon && memchr(folded, ':', at - folded) != NULL);
        after += strspn(after, " :=");
        g_autofree char *value =
            value_from(strlen(text) == strlen(folded) ? text + (after - folded) : after);
        g_autofree char *figure = g_strndup(folded, before - folded);
        const char *found = begins && *value != '\0' && (has_colon || text_is_amount(value)) ? value
                            : *after == '\0' && text_is_amount(figure) ? figure
                                                                       : NULL;
        if (found == NULL)
            continue;
        const Thing *whole = outline_line(outline, line);
        Thing *pair = outline_new_derived(outline, whole->node, whole->from, whole->to, KIND_PAIR);
        pair->value = g_string_chunk_insert(outline->texts, found);
        pair->label = line->first;
        pair->inferred = !has_colon;
        thing_add_name(outline, pair, label, NAME_STATED);
        return pair;
    }
    return NULL;
}
