#include "agent/resolve/say/pointing.h"

#include "agent/resolve/outline/describe.h"
#include "agent/resolve/say/rehearsal.h"
#include "agent/resolve/text/text.h"

/* An element with more runs of text than this, and none of its own, is space between them. */
#define MOST_RUNS 3

static gboolean is_cross(const Thing *icon)
{
    return thing_has_name(icon, "close") || thing_has_name(icon, "clear") ||
           thing_has_name(icon, "delete") || thing_has_name(icon, "remove");
}

static Thing *field_labelled_at(const Outline *outline, int node)
{
    const View *view = outline->view;
    int label = view_closest(view, node, "label");
    if (label == NO_NODE || view_node(view, label)->controls == 0)
        return NULL;
    int field = view_find_ref(view, view_node(view, label)->controls);
    return field != NO_NODE ? outline_around(outline, field, KINDS_FIELD) : NULL;
}

/* The slider itself is often only the thumb, beside its rail. */
static Thing *slider_of_rail(Outline *outline, int node)
{
    const View *view = outline->view;
    for (int at = node, level = 0; at > 0 && level < 2 && view_node(view, at)->pointer;
         at = view_parent(view, at), level++)
        if (view_fields(view, at) == 1 && view_controls(view, at) == 0)
            return outline_sole(outline, outline_block(outline, at), KIND_SLIDER);
    return NULL;
}

static Thing *control_at(Outline *outline, int node)
{
    Thing *inner = outline_around(outline, node, KINDS_CONTROL | KIND_ICON | KIND_COLUMN_HEADER);
    if (thing_is(inner, KINDS_PRESSED | KINDS_FIELD))
        return inner;
    /* A table or a form may listen for the presses on everything in it. */
    if (thing_is(inner, KINDS_COLLECTION | KIND_ROW | KIND_FORM))
        inner = NULL;
    Thing *labelled = field_labelled_at(outline, node);
    Thing *field = labelled != NULL ? labelled : slider_of_rail(outline, node);
    if (field != NULL)
        return field;
    Thing *outer = outline_around(outline, node, KINDS_PRESSED | KINDS_FIELD);
    gboolean stands_alone =
        outer == NULL || (thing_is(inner, KIND_ICON) &&
                          (thing_is(outer, KIND_TREE_ITEM) ||
                           (is_cross(inner) && thing_is(outer, KIND_SELECT | KIND_TAB))));
    return stands_alone ? inner : outer;
}

Thing *pointed_thing(Wording *page, guint64 ref)
{
    Outline *outline = wording_outline(page);
    int node = view_find_ref(outline->view, ref);
    if (node == NO_NODE)
        return NULL;
    Thing *control = control_at(outline, node);
    return control != NULL ? control
           : thing_is(outline->at[node], KIND_IMAGE | KINDS_COLLECTION | KINDS_REGION)
               ? outline->at[node]
               : outline_text(outline, node);
}

static gboolean is_space(const View *view, int node)
{
    FOR_CHILDREN(child, view, node)
    if (view_is_run(view, child))
        return FALSE;
    return view_runs(view, node) > MOST_RUNS ||
           view_fields(view, node) + view_controls(view, node) > 0 ||
           view_has_tag(view, node, "html|body");
}

Use pointed_use(Wording *page, guint64 ref)
{
    const Thing *thing = pointed_thing(page, ref);
    if (thing == NULL)
        return USE_NONE;
    const View *view = wording_outline(page)->view;
    const char *type = view_attribute(view, thing->handle, "type");
    if (thing_is(thing, KIND_FILE) ||
        (view_has_tag(view, thing->handle, "select") &&
         view_has_role(view, thing->handle, "combobox")) ||
        key_is(type, "date|time|month|week|datetime-local|color"))
        return USE_CHOSEN;
    if (thing_is(thing, KIND_SLIDER))
        return USE_SLID;
    if (thing_is(thing, KIND_SELECT) && thing_part_count(thing) == 0)
        return USE_OPENED;
    if (thing_is(thing, KIND_TEXTBOX | KIND_SEGMENTS))
        return USE_TYPED;
    if (thing_is(thing, KINDS_CONTROL) || view_node(view, thing->node)->pointer)
        return USE_PRESSED;
    return is_space(view, thing->node) ? USE_NONE : USE_READ;
}

gboolean pointed_alike(Wording *page, guint64 a, guint64 b)
{
    const Thing *one = pointed_thing(page, a), *other = pointed_thing(page, b);
    if (one == NULL || other == NULL || one == other)
        return one != NULL && one == other;
    const Outline *outline = wording_outline(page);
    const View *view = outline->view;
    if (!thing_is(one, KINDS_CONTROL | KIND_ICON) && !thing_is(other, KINDS_CONTROL | KIND_ICON))
        return view_contains(view, one->node, other->node) ||
               (view_contains(view, other->node, one->node) &&
                view_runs(view, other->node) == view_runs(view, one->node));
    const Thing *boxes = outline_around(outline, one->node, KIND_SEGMENTS);
    if (boxes != NULL && thing_holds(outline, boxes, other))
        return TRUE;
    const char *address = view_attribute(view, one->node, "href");
    return *address != '\0' && !g_str_has_suffix(address, "#") &&
           !g_str_has_prefix(address, "javascript:") &&
           g_str_equal(address, view_attribute(view, other->node, "href")) &&
           g_str_equal(thing_name(one), thing_name(other));
}

guint64 pointed_by_box(const Wording *page, double x, double y)
{
    const PbScreen *screen = wording_screen(page);
    const PbNode *best = NULL;
    for (gsize i = 0; i < screen->n_nodes; i++) {
        const PbBox *box = screen->nodes[i]->box;
        if (box != NULL && x >= box->x && x < box->x + box->width && y >= box->y &&
            y < box->y + box->height &&
            (best == NULL || box->width * box->height <= best->box->width * best->box->height))
            best = screen->nodes[i];
    }
    return best != NULL ? best->ref : 0;
}

guint64 pointed_container(Wording *page, guint64 ref)
{
    const Outline *outline = wording_outline(page);
    const Thing *thing = pointed_thing(page, ref);
    for (int at = thing != NULL ? view_parent(outline->view, thing->node) : NO_NODE; at > 0;
         at = view_parent(outline->view, at))
        if (thing_is(outline->at[at], KINDS_CONTAINER & ~KIND_CELL))
            return view_node(outline->view, at)->ref;
    return ref;
}

guint64 pointed_by_focus(const Wording *page)
{
    const PbScreen *screen = wording_screen(page);
    for (gsize i = screen->n_nodes; i-- > 0;)
        if (screen->nodes[i]->focused)
            return screen->nodes[i]->ref;
    return 0;
}

gboolean pointed_is_shown(const Wording *page, guint64 ref)
{
    const PbScreen *screen = wording_screen(page);
    for (gsize i = 0; i < screen->n_nodes; i++)
        if (screen->nodes[i]->ref == ref)
            return TRUE;
    return FALSE;
}

char *pointed_secret_name(Wording *page, guint64 ref)
{
    const Thing *field = pointed_thing(page, ref);
    if (!thing_is(field, KIND_TEXTBOX))
        return NULL;
    /* A password that is being shown is in a plain field. */
    const char *purpose =
        view_attribute(wording_outline(page)->view, field->handle, "autocomplete");
    g_autofree char *key = text_key(thing_name(field), -1);
    if (!thing_is(field, KIND_PASSWORD) && !g_str_has_suffix(purpose, "-password") &&
        !g_str_has_suffix(key, "password"))
        return NULL;
    return g_regex_match_simple("^[a-z]+( [a-z]+){0,2}$", key, 0, 0)
               ? g_strdelimit(g_ascii_strup(key, -1), " ", '_')
               : g_strdup("PASSWORD");
}

char *pointed_value(Wording *page, guint64 ref)
{
    const Thing *field = pointed_thing(page, ref);
    if (field == NULL)
        return NULL;
    const Outline *outline = wording_outline(page);
    const Thing *boxes = outline_around(outline, field->node, KIND_SEGMENTS);
    const PbNode *input = view_node(outline->view, field->handle);
    return boxes == NULL && input->editable ? g_strdup(input->value)
                                            : thing_value(outline, boxes != NULL ? boxes : field);
}

PbPointed *pointed_describe(Wording *page, guint64 ref)
{
    const Thing *thing = pointed_thing(page, ref);
    if (thing == NULL)
        return NULL;
    const Outline *outline = wording_outline(page);
    const Thing *marked = outline->at[thing->node];
    g_autofree char *description =
        thing_describe(outline, thing_is(thing, KIND_TEXT) && marked != NULL ? marked : thing);
    PbPointed *pointed = pb_pointed_new();
    pointed->box = message_copy(view_box(outline->view, thing->node));
    pointed->ref = ref;
    set_text(&pointed->description, description);
    return pointed;
}
