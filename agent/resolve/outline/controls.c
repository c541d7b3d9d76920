/* Buttons, links and fields that are one element. */
#include "agent/resolve/outline/passes.h"
#include "agent/resolve/text/text.h"

#define HINTED_CONTROLS \
    (KIND_BUTTON | KIND_TAB | KIND_OPTION | KIND_MENU_ITEM | KIND_SWITCH | KIND_CHECKBOX | \
     KIND_TREE_ITEM | KIND_SLIDER | KIND_SELECT)

static gboolean mentions_search(const View *view, int node)
{
    static const char *const attributes[] = {"type", "placeholder", "name", "id", "aria-label"};
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++)
        if (strcasestr(view_attribute(view, node, attributes[i]), "search") != NULL)
            return TRUE;
    return strcasestr(view_node(view, node)->name, "search") != NULL ||
           view_closest(view, node, "search|searchbox") != NO_NODE;
}

static Kinds kinds_of_text_field(const View *view, int node)
{
    const char *type = view_attribute(view, node, "type");
    if (!view_has_tag(view, node, "input") && *view->screen->platform == '\0')
        return view_has_role(view, node, "spinbutton|combobox") ? 0 : KIND_TEXT_AREA;
    if (g_str_equal(type, "password"))
        return KIND_PASSWORD;
    if (key_is(type, "date|time|month|week|datetime-local") ||
        view_closest_kind(view, node, KIND_DATE, 3) != NO_NODE ||
        strcasestr(view_attribute(view, node, "placeholder"), "yyyy") != NULL)
        return KIND_DATE;
    /* The input of a select is often of the type "search", and is no search box. */
    int wrapper = view_closest_kind(view, view_parent(view, node), KIND_SELECT, 4);
    int chip = view_previous_sibling(view, node);
    if ((wrapper != NO_NODE && view_fields(view, wrapper) == 1) ||
        (chip != NO_NODE && view_hints(view, chip, KIND_BADGE) && view_controls(view, chip) == 1))
        return KIND_SELECT;
    return mentions_search(view, node) ? KIND_SEARCH : 0;
}

/* The list that a select has opened is no second field. */
static gboolean is_open_list(const View *view, int node)
{
    if (!view_has_role(view, node, "listbox") || view_has_tag(view, node, "select"))
        return FALSE;
    for (int at = node, depth = 0; at > 0 && depth < 6; at = view_parent(view, at), depth++)
        if (view_node(view, at)->floating)
            return TRUE;
    return *view_node(view, node)->name == '\0';
}

static Kinds stated_kinds(const View *view, int node)
{
    Kinds kinds = view->index[node].stated & KINDS_CONTROL;
    if (kinds == 0)
        return 0;
    if (is_open_list(view, node))
        return KIND_POPUP;
    if (g_str_equal(view_attribute(view, node, "type"), "file"))
        return KIND_BUTTON | KIND_FILE;
    if ((kinds & KIND_TEXTBOX) || (kinds == KIND_SELECT && view_has_tag(view, node, "input")))
        kinds |= kinds_of_text_field(view, node);
    if (view_has_role(view, node, "menuitemcheckbox"))
        kinds |= KIND_CHECKBOX;
    if (kinds == KIND_CHECKBOX && view_closest_kind(view, node, KIND_SWITCH, 3) != NO_NODE)
        kinds |= KIND_SWITCH;
    if (kinds & (KIND_LINK | KIND_BUTTON))
        kinds |= view->index[node].hints.kinds & (KIND_BUTTON | KIND_TAB | KIND_MENU_ITEM);
    return kinds;
}

static Kinds inferred_kinds(const Outline *outline, int node)
{
    const View *view = outline->view;
    const PbNode *element = view_node(view, node);
    Kinds hinted = view->index[node].hints.kinds & HINTED_CONTROLS;
    gboolean reacts = element->clickable || (hinted != 0 && element->pointer);
    if ((hinted == 0 && !reacts) || view_has_role(view, node, "label|text"))
        return 0;
    gboolean is_alone = (view_controls(view, node) == 0 && view_fields(view, node) == 0) ||
                        (hinted & KIND_OPTION && view_fields(view, node) == 1);
    const Thing *outer = outline_around(outline, node, KINDS_CONTROL & ~KIND_CLICKABLE);
    if (outer != NULL && !thing_is(outer, KIND_TREE_ITEM))
        return 0;
    if (hinted != 0 && is_alone && (reacts || (hinted & (KIND_OPTION | KIND_BUTTON | KIND_SLIDER))))
        return hinted;
    return reacts && outer == NULL && view_is_pressable(view, node) ? KIND_CLICKABLE : 0;
}

static gboolean opens_something(const View *view, int node)
{
    const char *popup = view_attribute(view, node, "aria-haspopup");
    return (*popup != '\0' && !g_str_equal(popup, "false")) ||
           view_hints(view, node, KIND_OPENER) ||
           view_node(view, node)->expanded != PB_TOGGLE_UNSPECIFIED;
}

void find_controls(Outline *outline)
{
    const View *view = outline->view;
    for (int node = 1; node < view->count; node++) {
        Kinds kinds = stated_kinds(view, node);
        gboolean inferred = kinds == 0;
        /* Some selects keep a list for screen readers, of no size, beside the one that is drawn. */
        if (view_has_role(view, node, "listbox") && view_box(view, node)->height == 0 &&
            view_box(view, node)->width == 0 && view_runs(view, node) == 0)
            continue;
        if (inferred && (kinds = inferred_kinds(outline, node)) == 0)
            continue;
        Thing *thing = outline_add(outline, node, kinds);
        thing->inferred = inferred;
        if (!thing_is(thing, KINDS_VALUED | KIND_POPUP) && opens_something(view, node))
            thing->kinds |= KIND_OPENER;
        if (view_node(view, node)->offered || view_has_tag(view, node, "option")) {
            Thing *select = outline_around(outline, node, KIND_SELECT);
            if (select != NULL)
                thing_add_part(select, thing);
        }
    }
}
