#include "agent/resolve/outline/describe.h"

#include "agent/resolve/outline/sections.h"
#include "agent/resolve/text/text.h"

const char *thing_noun(const Thing *thing)
{
    static const struct {
        Kinds kinds;
        const char *noun;
    } nouns[] = {
        {KIND_PAGE, "page"},
        {KIND_SWITCH, "switch"},
        {KIND_CHECKBOX, "checkbox"},
        {KIND_RADIO, "radio button"},
        {KIND_SLIDER, "slider"},
        {KIND_SELECT, "dropdown"},
        {KINDS_VALUED, "field"},
        {KIND_TAB, "tab"},
        {KIND_BUTTON, "button"},
        {KIND_LINK, "link"},
        {KIND_MENU_ITEM, "menu item"},
        {KIND_OPTION, "option"},
        {KIND_MESSAGE, "message"},
        {KIND_DRAWER, "drawer"},
        {KIND_DIALOG, "dialog"},
        {KIND_COLUMN_HEADER, "column header"},
        {KIND_COLUMN, "column"},
        {KIND_CELL, "cell"},
        {KIND_ROW, "row"},
        {KIND_CARD, "card"},
        {KIND_ITEM | KIND_TREE_ITEM, "item"},
        {KIND_TABLE, "table"},
        {KIND_MENU, "menu"},
        {KIND_LIST, "list"},
        {KIND_TREE, "tree"},
        {KIND_FORM, "form"},
        {KIND_HEADING, "heading"},
        {KIND_BADGE, "badge"},
        {KIND_ICON, "icon"},
        {KIND_IMAGE, "image"},
        {KIND_TOOLTIP, "tooltip"},
        {KIND_SPINNER, "spinner"},
        {KIND_PROGRESS, "progress bar"},
        {KIND_POPUP, "popup"},
        {KIND_SIDEBAR, "sidebar"},
        {KIND_HEADER, "header"},
        {KIND_FOOTER, "footer"},
        {KIND_NAVIGATION, "navigation"},
        {KIND_STEP, "step"},
        {KINDS_REGION, "section"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(nouns); i++)
        if (thing_is(thing, nouns[i].kinds))
            return nouns[i].noun;
    return "";
}

char *thing_describe(const Outline *outline, const Thing *thing)
{
    const char *role = view_node(outline->view, thing->handle)->role, *noun = thing_noun(thing);
    gboolean has_role = outline->at[thing->handle] == thing &&
                        view_states(outline->view, thing->handle, KINDS_ALL) &&
                        !thing_is(thing, KIND_SEGMENTS);
    g_autofree char *text = *thing_name(thing) != '\0' || thing_is(thing, KINDS_FIELD)
                                ? g_strdup(thing_name(thing))
                                : thing_text(outline, thing);
    g_autofree char *quoted = *text != '\0' ? text_quote(text) : NULL;
    return g_strjoin(" ",
                     has_role                     ? role
                     : *noun != '\0'              ? noun
                     : thing_is(thing, KIND_PAIR) ? "value of"
                                                  : "text",
                     quoted, NULL);
}

char *thing_describe_with_place(const Outline *outline, const Thing *thing)
{
    g_autofree char *own = thing_describe(outline, thing);
    const View *view = outline->view;
    int around = thing->from;
    while (around > 0 &&
           view_runs(view, around) <= view->index[thing->to].runs - view->index[thing->from].runs)
        around = view_parent(view, around);
    const Thing *item = outline_item_around(outline, view_parent(view, thing->from));
    g_autofree char *text = view_text(view, item != NULL ? item->node : around),
                    *quoted = text_quote(text);
    return around > 1 ? g_strdup_printf("%s in %s", own, quoted) : g_steal_pointer(&own);
}
