#include "agent/resolve/outline/things.h"

#include "agent/resolve/text/text.h"

#define LONGEST_NAME 200

typedef struct {
    Derive derive;
    gssize node;
} Derivation;

static Thing *thing_new(GPtrArray *owner, int node, int from, int to, Kinds kinds)
{
    Thing *thing = g_new(Thing, 1);
    *thing = (Thing){kinds, node, from, to, node, NO_NODE};
    g_ptr_array_add(owner, thing);
    return thing;
}

void thing_free(gpointer data)
{
    Thing *thing = data;
    g_clear_pointer(&thing->names, g_array_unref);
    g_clear_pointer(&thing->parts, g_ptr_array_unref);
    g_free(thing);
}

Thing *outline_add(Outline *outline, int node, Kinds kinds)
{
    if (outline->at[node] == NULL)
        outline->at[node] =
            thing_new(outline->things, node, node, view_end(outline->view, node), 0);
    outline->at[node]->kinds |= kinds;
    return outline->at[node];
}

Thing *outline_add_range(Outline *outline, int node, int from, int to, Kinds kinds)
{
    return thing_new(outline->things, node, from, to, kinds);
}

Thing *outline_new_derived(Outline *outline, int node, int from, int to, Kinds kinds)
{
    return thing_new(outline->derived, node, from, to, kinds);
}

Thing *outline_derive(Outline *outline, int node, Derive derive)
{
    g_autoptr(GBytes) key = g_bytes_new(&(Derivation){derive, node}, sizeof(Derivation));
    gpointer thing = NULL;
    if (!g_hash_table_lookup_extended(outline->derivations, key, NULL, &thing)) {
        thing = derive(outline, node);
        g_hash_table_insert(outline->derivations, g_steal_pointer(&key), thing);
    }
    return thing;
}

void thing_add_name(Outline *outline, Thing *thing, const char *text, NameSource source)
{
    if (*text == '\0' || strnlen(text, LONGEST_NAME + 1) > LONGEST_NAME)
        return;
    g_autofree char *tidy = text_tidy(text, -1);
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++)
        if (g_str_equal(g_array_index(thing->names, Name, i).text, tidy))
            return;
    if (*tidy == '\0')
        return;
    if (thing->names == NULL)
        thing->names = g_array_sized_new(FALSE, FALSE, sizeof(Name), 2);
    Name name = {g_string_chunk_insert(outline->texts, tidy), source};
    g_array_append_val(thing->names, name);
}

void thing_name_by_node(Outline *outline, Thing *thing, int node, NameSource source)
{
    if (node == NO_NODE || view_text_length(outline->view, node) > LONGEST_NAME)
        return;
    g_autofree char *text = view_text(outline->view, node);
    thing_add_name(outline, thing, text, source);
}

void thing_add_part(Thing *holder, Thing *part)
{
    if (holder->parts == NULL)
        holder->parts = g_ptr_array_new();
    g_ptr_array_add(holder->parts, part);
    *(thing_is(holder, KIND_COLUMN) ? &part->column : &part->holder) = holder;
}

guint thing_part_count(const Thing *thing)
{
    return thing->parts != NULL ? thing->parts->len : 0;
}

Thing *thing_part(const Thing *thing, guint index)
{
    return thing->parts->pdata[index];
}

const char *thing_name(const Thing *thing)
{
    const Name *best = NULL;
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++) {
        const Name *name = &g_array_index(thing->names, Name, i);
        best = best == NULL || name->source < best->source ? name : best;
    }
    return best != NULL && best->source != NAME_MARKUP ? best->text : "";
}

gboolean thing_has_name(const Thing *thing, const char *text)
{
    for (guint i = 0; thing->names != NULL && i < thing->names->len; i++)
        if (g_ascii_strcasecmp(g_array_index(thing->names, Name, i).text, text) == 0)
            return TRUE;
    return FALSE;
}

gboolean thing_holds_node(const Outline *outline, const Thing *outer, int node)
{
    if (node < outer->from || node >= outer->to)
        return FALSE;
    if (!thing_is(outer, KIND_COLUMN))
        return TRUE;
    const Thing *cell = outline_around(outline, node, KIND_CELL | KIND_COLUMN_HEADER);
    return cell != NULL && cell->column == outer;
}

gboolean thing_holds(const Outline *outline, const Thing *outer, const Thing *inner)
{
    return outer == inner ||
           (inner->to <= outer->to && thing_holds_node(outline, outer, inner->from) &&
            !(thing_is(outer, KIND_COLUMN) && thing_is(inner, KIND_COLUMN)));
}

Thing *outline_around(const Outline *outline, int node, Kinds kinds)
{
    for (; node != NO_NODE; node = view_parent(outline->view, node))
        if (thing_is(outline->at[node], kinds))
            return outline->at[node];
    return NULL;
}

Thing *outline_sole(const Outline *outline, const Thing *outer, Kinds kinds)
{
    Thing *sole = NULL;
    for (int at = outer->from; at < outer->to; at++) {
        Thing *thing = outline->at[at];
        if (!thing_is(thing, kinds) || thing == outer || thing == sole ||
            (sole != NULL && thing->holder == sole))
            continue;
        if (sole != NULL)
            return NULL;
        sole = thing;
    }
    return sole;
}

Thing *outline_by_ref(const Outline *outline, guint64 ref)
{
    int node = view_find_ref(outline->view, ref);
    return node != NO_NODE ? outline->at[node] : NULL;
}

int outline_by_id(Outline *outline, const char *id)
{
    if (outline->ids == NULL) {
        outline->ids = g_hash_table_new(g_str_hash, g_str_equal);
        for (int at = outline->view->count; at-- > 0;)
            if (*view_attribute(outline->view, at, "id") != '\0')
                g_hash_table_insert(outline->ids, (gpointer)view_attribute(outline->view, at, "id"),
                                    GINT_TO_POINTER(at + 1));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(outline->ids, id)) - 1;
}

Thing *outline_field_of_label(const Outline *outline, int node)
{
    const View *view = outline->view;
    int at = view_first_run(view, node);
    for (int depth = 0; at > 0 && depth < 5; at = view_parent(view, at), depth++) {
        Thing *field = g_hash_table_lookup(outline->labelled, GINT_TO_POINTER(at));
        if (field != NULL)
            return field;
    }
    return NULL;
}

int things_in_drawn_order(const View *view, const Thing *a, const Thing *b)
{
    const PbBox *one = view_box(view, a->node), *other = view_box(view, b->node);
    float difference =
        view_on_same_line(view, a->node, b->node) ? one->x - other->x : one->y - other->y;
    return difference != 0 ? (difference > 0) - (difference < 0) : a->node - b->node;
}

guint64 thing_ref(const Outline *outline, const Thing *thing)
{
    return thing != NULL ? view_node(outline->view, thing->node)->ref : 0;
}

char *thing_text(const Outline *outline, const Thing *thing)
{
    return thing->departed ? g_strdup(thing->value)
                           : view_text_between(outline->view, thing->from, thing->to);
}

const Line *outline_line_at(const Outline *outline, int node)
{
    guint low = 0, high = outline->lines->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(outline->lines, Line, middle).last < node)
            low = middle + 1;
        else
            high = middle;
    }
    return &g_array_index(outline->lines, Line, low);
}

char *line_text(const Outline *outline, const Line *line)
{
    return view_text_between(outline->view, line->first, MIN(line->last + 1, outline->view->count));
}

Thing *cell_of(const Thing *row, const Thing *column)
{
    for (guint i = 0; i < thing_part_count(row); i++)
        if (thing_part(row, i)->column == column)
            return thing_part(row, i);
    return NULL;
}
