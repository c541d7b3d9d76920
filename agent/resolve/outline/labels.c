/* The names of controls: what markup states, and else the one text that belongs to each. */
#include "agent/resolve/outline/facts.h"
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/text.h"

#define LONGEST_LABEL 120
#define FURTHEST_LABEL 70
#define DEEPEST_WRAPPER 8
#define SIBLINGS_SOUGHT 6

static gboolean is_label(const View *view, int node)
{
    return view_has_role(view, node, "label|legend|term|rowheader") ||
           view_marks(view, node, MARK_LABEL);
}

/* Returns: the text in @block that could name a field, else NO_NODE. */
static int label_in(const Outline *outline, int block, gboolean may_link)
{
    const View *view = outline->view;
    int first = NO_NODE;
    for (int at = block; at < MIN(view_end(view, block), block + 60); at++) {
        if (view_runs(view, at) == 0 ||
            thing_is(outline->at[at], KIND_BUTTON | KIND_MESSAGE | KIND_TAB | KINDS_COLLECTION) ||
            (!may_link && thing_is(outline->at[at], KIND_LINK))) {
            at = view_end(view, at) - 1;
            continue;
        }
        if (view_has_role(view, at, "label") && view_node(view, at)->controls != 0 &&
            view_fields(view, at) > 0)
            return NO_NODE;
        if (is_label(view, at) && view_is_one_line(view, at))
            return at;
        if (first == NO_NODE && view_is_run(view, at) && text_has_words(view_node(view, at)->name))
            first = at;
    }
    return first != NO_NODE && view_text_length(view, first) <= LONGEST_LABEL ? first : NO_NODE;
}

static gboolean is_close_before(const View *view, int block, int field)
{
    const PbBox *text = view_box(view, block), *box = view_box(view, field);
    return view_on_same_line(view, block, field) ||
           box->y - (text->y + text->height) <= FURTHEST_LABEL;
}

/* A sign or a unit inside the field's own frame, such as "$" or "kg". */
static gboolean is_affix(const View *view, int label, int parent)
{
    return !is_label(view, label) && view_text_length(view, label) <= 3 &&
           view_box(view, parent)->height < 64 && view_box(view, label)->width < 30 &&
           (view_node(view, parent)->outlined || view_node(view, view_unit(view, label))->outlined);
}

/* Sets @blocked if another field stands in the way. */
static int label_before(const Outline *outline, int unit, gboolean *blocked)
{
    const View *view = outline->view;
    int nearest = NO_NODE;
    for (int at = unit, seen = 0;
         seen < SIBLINGS_SOUGHT && (at = view_previous_sibling(view, at)) != NO_NODE; seen++) {
        if (view_fields(view, at) > 0) {
            *blocked = TRUE;
            break;
        }
        /* A link on another line leads elsewhere, and labels nothing. */
        int label =
            label_in(outline, at, view_on_same_line(view, at, unit) && view_is_one_line(view, at));
        if (label == NO_NODE || is_affix(view, label, view_parent(view, unit)))
            continue;
        /* A hint may stand between a label and its field. */
        if (is_label(view, label))
            return label;
        if (nearest != NO_NODE)
            break;
        if (!is_close_before(view, at, unit))
            break;
        nearest = label;
    }
    return nearest;
}

static int label_after(const Outline *outline, int unit, gboolean any_text)
{
    const View *view = outline->view;
    int parent = view_parent(view, unit);
    for (int at = view_end(view, unit), seen = 0;
         at < view_end(view, parent) && view_fields(view, at) == 0 && seen++ < SIBLINGS_SOUGHT;
         at = view_end(view, at)) {
        int label = label_in(outline, at, TRUE);
        if (label != NO_NODE)
            return view_on_same_line(view, at, unit) &&
                           (any_text || view_has_role(view, label, "label"))
                       ? label
                       : NO_NODE;
    }
    return NO_NODE;
}

static int infer_label(const Outline *outline, const Thing *field)
{
    const View *view = outline->view;
    gboolean is_ticked = thing_is(field, KINDS_TICKED), blocked = FALSE;
    for (int unit = field->from, depth = 0; unit > 0 && depth < DEEPEST_WRAPPER && !blocked;
         unit = view_parent(view, unit), depth++) {
        const Thing *holder = outline->at[unit];
        if (thing_is(holder, KIND_CELL | KIND_COLUMN_HEADER) && holder->column != NULL &&
            holder->column->label != unit)
            return view_runs(view, holder->column->label) > 0 ? holder->column->label : NO_NODE;
        if (holder != field &&
            thing_is(holder, KINDS_OVERLAY | KIND_COLUMN_HEADER | KIND_ROW | KIND_FORM))
            break;
        int after = thing_is(field, KIND_GROUP) ? NO_NODE : label_after(outline, unit, is_ticked);
        int before =
            is_ticked && after != NO_NODE ? NO_NODE : label_before(outline, unit, &blocked);
        if (before != NO_NODE || after != NO_NODE)
            return before != NO_NODE ? before : after;
        /* Text above several fields belongs to none of them. */
        blocked |= view_fields(view, view_parent(view, unit)) >
                   view->index[field->to].fields - view->index[field->from].fields;
    }
    return NO_NODE;
}

static void name_by_references(Outline *outline, Thing *field)
{
    const View *view = outline->view;
    g_auto(GStrv) ids = g_strsplit(view_attribute(view, field->handle, "aria-labelledby"), " ", -1);
    for (char **id = ids; *id != NULL; id++) {
        int label = outline_by_id(outline, *id);
        if (label != NO_NODE && !thing_holds_node(outline, field, label) && field->label == NO_NODE)
            thing_name_by_node(outline, field, field->label = label, NAME_STATED);
    }
}

static void name_by_markup(Outline *outline, Thing *thing)
{
    static const char *const attributes[] = {"name", "id", "data-testid"};
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *value = view_attribute(outline->view, thing->handle, attributes[i]);
        g_autofree char *key = *value != '\0' ? text_identifier_key(value) : NULL;
        if (key != NULL)
            thing_add_name(outline, thing, key, NAME_MARKUP);
    }
}

/* In "Owner [contains] [ ]", the label is rather that of the box after the list. */
static Thing *operand_after(const Outline *outline, const Thing *select)
{
    const View *view = outline->view;
    for (int at = select->to; view_has_tag(view, select->node, "select") &&
                              at < MIN(view->count, select->to + 4) && !view_is_run(view, at);
         at++) {
        Thing *box = outline->at[at];
        if (thing_is(box, KIND_TEXTBOX) && box->label == NO_NODE &&
            *view_node(view, at)->name == '\0' && view_on_same_line(view, at, select->node))
            return box;
    }
    return NULL;
}

static gboolean repeats_name(const Thing *field, const char *shown)
{
    g_autofree char *name = text_key(thing_name(field), -1), *key = text_key(shown, -1);
    return key_has_noun(name, strrchr(key, ' ') != NULL ? strrchr(key, ' ') + 1 : key);
}

/* "Title:" heads the first field of its row, whatever the column is called. */
static void name_by_row(Outline *outline, Thing *field)
{
    const View *view = outline->view;
    const Thing *row =
        thing_is(field, KINDS_VALUED) ? outline_around(outline, field->node, KIND_ROW) : NULL;
    const Thing *head = row != NULL && thing_part_count(row) > 0 ? thing_part(row, 0) : NULL;
    g_autofree char *text =
        head != NULL && view->index[field->from].fields == view->index[row->from].fields &&
                view_fields(view, head->node) == 0 &&
                view_text_length(view, head->node) <= LONGEST_LABEL
            ? view_text(view, head->node)
            : NULL;
    if (text != NULL && g_str_has_suffix(text, ":"))
        thing_add_name(outline, field, text, NAME_INFERRED);
}

static void name_field(Outline *outline, Thing *field)
{
    const View *view = outline->view;
    name_by_references(outline, field);
    thing_name_by_node(outline, field, field->label, NAME_STATED);
    const char *stated =
        view_node(view, thing_is(field, KIND_SELECT) ? field->handle : field->node)->name;
    /* A list may be labelled by the part of itself that shows its value. */
    int labeller = outline_by_id(outline, view_attribute(view, field->handle, "aria-labelledby"));
    gboolean names_itself = thing_is(field, KIND_SELECT) && labeller != NO_NODE &&
                            labeller != field->node && view_contains(view, field->node, labeller) &&
                            !is_label(view, labeller);
    if (!names_itself && (field->holder != NULL || !thing_is(field, KIND_COUNTER | KIND_RATING)))
        thing_add_name(outline, field,
                       thing_is(field, KIND_GROUP) && outline->at[field->node] != field ? ""
                                                                                        : stated,
                       NAME_STATED);
    if (thing_is(field, KINDS_TICKED))
        thing_name_by_node(outline, field, field->node, NAME_STATED);
    if (field->label == NO_NODE && !thing_is(field->holder, KIND_SEGMENTS) &&
        !(thing_is(field, KINDS_TICKED) && view_runs(view, field->node) > 0 &&
          !thing_is(field, KIND_SWITCH))) {
        int label = infer_label(outline, field);
        gboolean is_named = *thing_name(field) != '\0';
        gboolean has_prompt = *view_attribute(view, field->handle, "placeholder") != '\0' &&
                              thing_is(field, KIND_SEARCH);
        Thing *operand = label != NO_NODE && !is_named ? operand_after(outline, field) : NULL;
        if (operand != NULL) {
            operand->label = label;
            thing_name_by_node(outline, field, label, NAME_MARKUP);
        } else if (label != NO_NODE && !(has_prompt && !is_label(view, label)) &&
                   (!is_named || is_label(view, label) ||
                    !view_has_role(view, view_parent(view, label), "heading"))) {
            field->label = label;
            /* A heading may be that of the whole form. */
            if (outline_around(outline, label, KIND_HEADING) != NULL)
                thing_add_name(outline, field, view_attribute(view, field->handle, "placeholder"),
                               NAME_INFERRED);
            g_autofree char *line = line_text(outline, outline_line_at(outline, label));
            thing_name_by_node(outline, field, label,
                               is_label(view, label) ? NAME_STATED : NAME_INFERRED);
            thing_add_name(outline, field, view_is_run(view, label) ? line : "", NAME_INFERRED);
        }
    }
    thing_add_name(outline, field, view_attribute(view, field->handle, "placeholder"),
                   NAME_INFERRED);
    thing_add_name(outline, field, view_attribute(view, field->handle, "aria-placeholder"),
                   NAME_INFERRED);
    thing_add_name(outline, field, view_attribute(view, field->handle, "title"), NAME_INFERRED);
    for (int at = field->from;
         thing_is(field, KIND_SELECT) && at < MIN(field->to, field->from + 30); at++)
        if (view_marks(view, at, MARK_PLACEHOLDER))
            thing_name_by_node(outline, field, at, NAME_INFERRED);
    if (thing_is(field, KIND_SELECT) &&
        (strcasestr(thing_name(field), "per page") != NULL ||
         (field->label == NO_NODE && outline_around(outline, field->node, KIND_PAGER) != NULL))) {
        thing_add_name(outline, field, "page size", NAME_INFERRED);
        thing_add_name(outline, field, "rows per page", NAME_INFERRED);
    }
    /* A filter that shows "All statuses" is that of the status. */
    g_autofree char *shown =
        !thing_is(field, KIND_SELECT) || (field->label != NO_NODE && is_label(view, field->label))
            ? NULL
        : view_has_tag(view, field->node, "select") ? g_strdup(view_node(view, field->node)->value)
                                                    : thing_value(outline, field);
    gboolean is_unfiltered =
        shown != NULL && (g_str_has_prefix(shown, "All ") || g_str_has_prefix(shown, "Any "));
    if (is_unfiltered)
        thing_add_name(outline, field, shown + strlen("All "), NAME_INFERRED);
    /* Where its label is not drawn, people call it by what it shows in place of one. */
    if (is_unfiltered || (shown != NULL && strchr(shown, ' ') != NULL &&
                          (repeats_name(field, shown) || g_str_has_suffix(shown, "...") ||
                           g_str_has_suffix(shown, "…"))))
        thing_add_name(outline, field, shown, NAME_INFERRED);
    name_by_row(outline, field);
    if (thing_is(field, KIND_COUNTER))
        thing_add_name(outline, field, "quantity", NAME_INFERRED);
    if (thing_is(field, KIND_PASSWORD) && *thing_name(field) == '\0')
        thing_add_name(outline, field, "password", NAME_INFERRED);
    if (thing_is(field, KIND_TEXTBOX) && !thing_is(field, KIND_PASSWORD) &&
        thing_has_name(field, "login"))
        thing_add_name(outline, field, "username", NAME_INFERRED);
    g_auto(GStrv) alternatives =
        g_strsplit(thing_is(field, KIND_TEXTBOX) ? thing_name(field) : "", " or ", 3);
    for (guint i = 0; g_strv_length(alternatives) == 2 && i < 2; i++)
        thing_add_name(outline, field, alternatives[i], NAME_INFERRED);
    name_by_markup(outline, field);
}

/* The text of a tree's item, without that of the items under it. */
static void name_by_first_line(Outline *outline, Thing *thing, NameSource source)
{
    int run = view_first_run(outline->view, thing->node);
    if (run == NO_NODE)
        return;
    const Line *line = outline_line_at(outline, run);
    g_autofree char *text = view_text_between(outline->view, run, MIN(line->last + 1, thing->to));
    thing_add_name(outline, thing, text, source);
}

static void name_pressed(Outline *outline, Thing *thing)
{
    const View *view = outline->view;
    int node = thing->node;
    gboolean holds_others =
        view_controls(view, node) > view_is_control(view, node) || view_fields(view, node) > 0;
    if (!thing_is(thing, KINDS_PRESSED) && holds_others)
        return;
    if (holds_others)
        name_by_first_line(outline, thing, NAME_STATED);
    else
        thing_name_by_node(outline, thing, node, NAME_STATED);
    thing_add_name(outline, thing, view_node(view, node)->name, NAME_STATED);
    if (!view_is_one_line(view, node) &&
        !view_on_same_line(view, view_first_run(view, node), view_end(view, node) - 1))
        name_by_first_line(outline, thing, NAME_INFERRED);
    thing_add_name(outline, thing, view_attribute(view, node, "title"), NAME_INFERRED);
    if (thing_is(thing, KIND_OPENER) && thing_is(thing, KIND_BUTTON | KIND_CLICKABLE)) {
        int label = thing->label != NO_NODE ? thing->label : infer_label(outline, thing);
        if (label != NO_NODE && view_has_role(view, label, "label"))
            thing_name_by_node(outline, thing, thing->label = label, NAME_INFERRED);
    }
    if (view_runs(view, node) == 0 && !view_node(view, node)->offered)
        name_by_markup(outline, thing);
}

static void attach_labels(Outline *outline)
{
    const View *view = outline->view;
    g_autoptr(GHashTable) labels = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int node = view->count; node-- > 0;)
        if (view_node(view, node)->controls != 0 && view_has_role(view, node, "label") &&
            view_runs(view, node) > 0)
            g_hash_table_insert(labels, (gpointer)&view_node(view, node)->controls,
                                GINT_TO_POINTER(node));
    for (guint i = 0; g_hash_table_size(labels) > 0 && i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        int label =
            GPOINTER_TO_INT(g_hash_table_lookup(labels, &view_node(view, thing->handle)->ref));
        if (label == 0 || !thing_is(thing, KINDS_CONTROL) ||
            (thing_is(thing, KIND_GROUP) && outline->at[thing->node] != thing))
            continue;
        /* A label around its field also holds the field's text, and often a hint. */
        thing->label = view_is_one_line(view, label) && !view_contains(view, label, thing->node)
                           ? label
                           : view_first_run(view, label);
        if (view_is_run(view, thing->label) && thing_holds_node(outline, thing, thing->label))
            thing->label = NO_NODE;
        else if (view_is_run(view, thing->label) &&
                 outline_line_at(outline, thing->label)->last > thing->label)
            thing->label = view_is_one_line(view, label) ? label : thing->label;
    }
}

void name_controls(Outline *outline)
{
    attach_labels(outline);
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing_is(thing, KINDS_FIELD))
            name_field(outline, thing);
        else if (thing_is(thing, KINDS_CONTROL))
            name_pressed(outline, thing);
        if (thing_is(thing, KINDS_FIELD) && thing->label != NO_NODE &&
            outline_around(outline, thing->label, KIND_COLUMN_HEADER) == NULL)
            g_hash_table_insert(outline->labelled, GINT_TO_POINTER(thing->label), thing);
    }
}
