/* Controls that are drawn with many elements, and are one to the eye. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"
#include "agent/resolve/text/values.h"

#define DEEPEST_WRAPPER 6
#define TALLEST_SELECT 160
#define WIDEST_CODE_BOX 72
#define LEAST_CODE_BOXES 4

static gboolean has_label_inside(const View *view, int outer, int field)
{
    for (int at = outer; at < MIN(view_end(view, outer), outer + 60); at++)
        if (view_has_role(view, at, "label") && !view_contains(view, field, at))
            return TRUE;
    return FALSE;
}

/* The frame around a select's input also holds the chosen value, or its chips. */
static int frame_of_select(const View *view, int field)
{
    int hinted = NO_NODE, outlined = NO_NODE;
    for (int at = view_parent(view, field), depth = 0;
         at > 0 && depth < DEEPEST_WRAPPER && view_box(view, at)->height <= TALLEST_SELECT &&
         !has_label_inside(view, at, field) &&
         !(view_states(view, at, KIND_CELL | KIND_ITEM) &&
           (view_runs(view, at) > 0 || !view_node(view, view_parent(view, at))->clickable));
         at = view_parent(view, at), depth++) {
        gboolean is_frame = view_hints(view, at, KIND_SELECT) || view_states(view, at, KIND_SELECT);
        if (view_fields(view, at) - view_states(view, at, KIND_SELECT) > view_fields(view, field))
            break;
        hinted = is_frame ? at : hinted;
        if (outlined == NO_NODE && view_node(view, at)->outlined)
            outlined = at;
    }
    int hinted_outside = view_closest_kind(view, view_parent(view, field), KIND_SELECT, 3);
    return hinted != NO_NODE                  ? hinted
           : view_node(view, field)->outlined ? field
           : outlined != NO_NODE              ? outlined
           : hinted_outside != NO_NODE        ? view_parent(view, field)
                                              : field;
}

static void widen_select(Outline *outline, Thing *select)
{
    const View *view = outline->view;
    int input = select->node;
    if (!view_has_tag(view, input, "input"))
        return;
    int frame = frame_of_select(view, input);
    select->from = frame;
    select->to = view_end(view, frame);
    if (view_node(view, input)->transparent || view_box(view, input)->width < 20)
        select->node = frame;
    for (int at = input; at >= frame; at = view_parent(view, at)) {
        if (outline->at[at] != NULL && outline->at[at] != select)
            outline->at[at]->kinds = 0;
        outline->at[at] = select;
    }
}

static Thing *gather(Outline *outline, int node, Kinds kinds, const GPtrArray *parts)
{
    Thing *whole = outline_add(outline, node, kinds);
    whole->kinds &= ~KIND_CLICKABLE;
    for (guint i = 0; i < parts->len; i++)
        thing_add_part(whole, parts->pdata[i]);
    return whole;
}

/* Returns: (transfer full): the controls of @kinds inside @node that nothing holds yet. */
static GPtrArray *controls_in(const Outline *outline, int node, Kinds kinds)
{
    GPtrArray *found = g_ptr_array_new();
    for (int at = node + 1; at < view_end(outline->view, node); at++)
        if (thing_is(outline->at[at], kinds) && outline->at[at]->holder == NULL &&
            outline->at[at]->handle == at)
            g_ptr_array_add(found, outline->at[at]);
    return found;
}

static void find_rating(Outline *outline, int node)
{
    const View *view = outline->view;
    g_autoptr(GPtrArray) stars = g_ptr_array_new();
    if (outline_around(outline, node, KIND_RATING) != NULL)
        return;
    FOR_CHILDREN(child, view, node)
    if (view_runs(view, child) <= 1 && view_box(view, child)->width >= 8 &&
        view_box(view, child)->width <= WIDEST_CODE_BOX && !view_is_field(view, child) &&
        !view_is_run(view, child) && view_text_length(view, child) <= strlen("★ "))
        g_ptr_array_add(stars, GINT_TO_POINTER(child));
    if (stars->len < 3)
        return;
    for (guint i = 0; i < stars->len; i++)
        stars->pdata[i] = outline_add(outline, GPOINTER_TO_INT(stars->pdata[i]), KIND_CLICKABLE);
    gather(outline, node, KIND_RATING, stars)->kinds &= ~(KIND_SLIDER | KIND_IMAGE);
}

static gboolean is_segment(const View *view, int node)
{
    return view_has_role(view, node, "spinbutton")
               ? !view_has_tag(view, node, "input")
               : view_box(view, node)->width <= WIDEST_CODE_BOX ||
                     g_str_equal(view_attribute(view, node, "maxlength"), "1");
}

/* Takes the segments from @first on that stand in one row. */
static void find_segments(Outline *outline, Thing *first)
{
    const View *view = outline->view;
    int root = first->node;
    for (int depth = 0; root > 0 && depth < 4 && view_fields(view, root) == 1; depth++)
        root = view_parent(view, root);
    if (view_end(view, root) - root > 120)
        return;
    g_autoptr(GPtrArray) parts = controls_in(outline, root, KIND_TEXTBOX);
    gboolean is_date = !view_has_tag(view, first->node, "input");
    for (guint i = 0; i < parts->len; i++) {
        const Thing *part = parts->pdata[i];
        if (!is_segment(view, part->node) || !view_on_same_line(view, part->node, first->node))
            return;
    }
    if (parts->len < (is_date ? 2 : LEAST_CODE_BOXES) || (!is_date && view_runs(view, root) > 2))
        return;
    int group = view_closest(view, root, "group");
    if (group != NO_NODE && view_fields(view, group) == view_fields(view, root))
        root = group;
    gather(outline, root, KIND_SEGMENTS | (is_date ? KIND_DATE : 0), parts)->handle = first->node;
}

static void find_radio_group(Outline *outline, Thing *first)
{
    const View *view = outline->view;
    int root = first->node;
    for (int depth = 0; root > 0 && depth < DEEPEST_WRAPPER && view_fields(view, root) == 1;
         depth++)
        root = view_parent(view, root);
    if (view_end(view, root) - root > 2000 || view_states(view, root, KIND_TABLE) ||
        view_has_tag(view, root, "tbody") || outline_around(outline, root, KIND_RATING) != NULL)
        return;
    g_autoptr(GPtrArray) radios = controls_in(outline, root, KIND_RADIO);
    for (guint i = radios->len; i-- > 0;)
        if (!g_str_equal(view_attribute(view, ((Thing *)radios->pdata[i])->node, "name"),
                         view_attribute(view, first->node, "name")))
            g_ptr_array_remove_index(radios, i);
    if (radios->len < 2)
        return;
    int group = view_closest(view, root, "radiogroup|group");
    if (group != NO_NODE && view_fields(view, group) == view_fields(view, root))
        root = group;
    if (view_fields(view, root) == (int)radios->len ||
        view_has_role(view, root, "radiogroup|group")) {
        gather(outline, root, KIND_GROUP, radios);
        return;
    }
    /* They stand among other fields, with nothing around them alone. */
    const Thing *last = radios->pdata[radios->len - 1];
    int from = view_unit(view, first->node);
    while (view_parent(view, from) > root)
        from = view_parent(view, from);
    int end = last->node;
    while (view_parent(view, end) > root)
        end = view_parent(view, end);
    Thing *loose = outline_add_range(outline, from, from, view_end(view, end), KIND_GROUP);
    for (guint i = 0; i < radios->len; i++)
        thing_add_part(loose, radios->pdata[i]);
}

/* Checkboxes, or buttons that stay pressed, under one name. */
static void find_stated_group(Outline *outline, int node)
{
    const View *view = outline->view;
    if (view_end(view, node) - node > 300 || thing_is(outline->at[node], KINDS_VALUED))
        return;
    g_autoptr(GPtrArray) parts = controls_in(outline, node, KINDS_CONTROL & ~KIND_CLICKABLE);
    for (guint i = 0; i < parts->len; i++)
        if (view_node(view, ((Thing *)parts->pdata[i])->node)->checked == PB_TOGGLE_UNSPECIFIED ||
            thing_is(parts->pdata[i], KIND_RADIO | KIND_TREE_ITEM))
            return;
    if (parts->len >= 2)
        gather(outline, node, KIND_GROUP, parts);
}

static gboolean has_sign(const View *view, int node, const char *sign)
{
    g_autofree char *text = view_text_length(view, node) < 8 ? view_text(view, node) : NULL;
    return text != NULL && !text_has_words(text) &&
           g_strcmp0(lexicon_value("synonyms", text), sign) == 0;
}

static void find_counter(Outline *outline, Thing *minus)
{
    const View *view = outline->view;
    int root = view_parent(view, view_unit(view, minus->node));
    if (root <= 0 || view_fields(view, root) > 0 || view_controls(view, root) != 2)
        return;
    g_autoptr(GPtrArray) buttons = controls_in(outline, root, KIND_BUTTON);
    if (buttons->len != 2 || buttons->pdata[0] != minus)
        return;
    const Thing *plus = buttons->pdata[1];
    g_autofree char *between = view_text_between(view, minus->to, plus->from);
    gboolean are_icons = view_runs(view, minus->node) + view_runs(view, plus->node) == 0 &&
                         view_closest_kind(view, root, KIND_PAGER, 3) == NO_NODE;
    if (!text_is_amount(between) ||
        !(are_icons || (has_sign(view, minus->node, "minus") && has_sign(view, plus->node, "add"))))
        return;
    Thing *counter = outline_add_range(outline, minus->node, minus->from, plus->to, KIND_COUNTER);
    counter->value = g_string_chunk_insert(outline->texts, between);
    thing_add_part(counter, minus);
    thing_add_part(counter, buttons->pdata[1]);
}

void find_composites(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++)
        if (view_hints(view, node, KIND_RATING))
            find_rating(outline, node);
    for (guint i = 0, count = outline->things->len; i < count; i++) {
        Thing *thing = outline->things->pdata[i];
        if (thing->holder != NULL)
            continue;
        if (thing_is(thing, KIND_SELECT))
            widen_select(outline, thing);
        else if (thing_is(thing, KIND_TEXTBOX) && is_segment(view, thing->node))
            find_segments(outline, thing);
        else if (thing_is(thing, KIND_RADIO))
            find_radio_group(outline, thing);
        else if (thing_is(thing, KIND_BUTTON) && view_text_length(view, thing->node) < 8)
            find_counter(outline, thing);
    }
    for (int node = 1; node < view->count; node++)
        if (view_states(view, node, KIND_SECTION) && !view_has_role(view, node, "region"))
            find_stated_group(outline, node);
}
