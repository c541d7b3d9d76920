#include "cli/author/discover/own_controls.h"

#include "cli/author/discover/finding.h"
#include "cli/author/discover/forms.h"
#include "cli/author/text.h"

#define QUESTION "are you sure|cannot be undone|permanently|(delete|remove)[^\\n]*\\?"
#define SWEEPING "\\b(all|every|everything|account)\\b"

/* Each leads to where the control with that aim can be pressed.
 * Returns: (transfer none) (nullable): that control. */
typedef const PageControl *Way(Scout *scout, Record *record, Aim aim);

static const PageControl *in_row(Scout *scout, Record *record, Aim aim)
{
    const PageRow *row = record_row(scout, record);
    FOR_EACH (PageControl, control, scout->page->controls) {
        if (row != NULL && control->row == row &&
            (control->aim == aim || (aim == AIM_MORE && control->opens)))
            return control;
    }
    return NULL;
}

/* Unless @before is NULL, it must have come up since. Two are a doubt, and so none. */
static const PageControl *sole(const Inventory *page, const Inventory *before, Aim aim)
{
    const PageControl *found = NULL;
    FOR_EACH (PageControl, control, page->controls) {
        if (control->aim != aim || text_matches(control->label, SWEEPING) ||
            (before != NULL ? page_had(before, page, control->node)
                            : control->row != NULL || (control->in_navigation && aim != AIM_MORE)))
            continue;
        if (found != NULL &&
            (*found->address == '\0' || !g_str_equal(found->address, control->address)))
            return NULL;
        found = found != NULL ? found : control;
    }
    return found;
}

static gboolean press(Scout *scout, Record *record, const PageControl *control)
{
    if (control == NULL)
        return FALSE;
    gboolean is_of_row = control->row != NULL && control->row == record_row(scout, record);
    return is_of_row ? record_press(scout, record, control->node) : scout_press(scout, control);
}

static const PageControl *in_menu_of_row(Scout *scout, Record *record, Aim aim)
{
    g_autoptr(Inventory) closed = inventory_ref(scout->page);
    return press(scout, record, in_row(scout, record, AIM_MORE)) &&
                   pages_are_same(closed, scout->page)
               ? sole(scout->page, closed, aim)
               : NULL;
}

static const PageControl *link_of_row(Scout *scout, Record *record)
{
    const PageRow *row = record_row(scout, record);
    const PageControl *view = in_row(scout, record, AIM_VIEW);
    FOR_EACH (PageControl, control, scout->page->controls) {
        if (view == NULL && row != NULL && control->row == row && control->aim == AIM_NONE &&
            !control->opens && strcasestr(control->label, record->key->value) != NULL)
            return control;
    }
    return view;
}

static gboolean open_by(Scout *scout, Record *record, const PageControl *control)
{
    return press(scout, record, control) && record_is_open(scout, record);
}

static const PageControl *on_open_page(Scout *scout, const Inventory *list, Aim aim)
{
    gboolean stayed = pages_are_same(list, scout->page);
    const PageControl *control = sole(scout->page, stayed ? list : NULL, aim);
    if (control != NULL)
        return control;
    g_autoptr(Inventory) closed = inventory_ref(scout->page);
    const PageControl *menu = sole(closed, stayed ? list : NULL, AIM_MORE);
    return menu != NULL && menu->opens && scout_press(scout, menu) ? sole(scout->page, closed, aim)
                                                                   : NULL;
}

static const PageControl *on_own_page(Scout *scout, Record *record, Aim aim)
{
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    return open_by(scout, record, link_of_row(scout, record)) ? on_open_page(scout, list, aim)
                                                              : NULL;
}

static const PageControl *on_own_form(Scout *scout, Record *record, Aim aim)
{
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    return open_by(scout, record, in_row(scout, record, AIM_EDIT)) ? on_open_page(scout, list, aim)
                                                                   : NULL;
}

/* The button must say that it is for what is ticked, or come to life with the tick. A list of bulk
 * actions is never used. */
static const PageControl *for_ticked_row(Scout *scout, Record *record, Aim aim)
{
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    const PageRow *row = record_row(scout, record);
    const PageField *tick = NULL;
    FOR_EACH (PageField, field, list->fields) {
        gboolean is_box = field->row != NULL && g_str_equal(field->node->role, "checkbox");
        if (row == NULL || (is_box && field->is_ticked))
            return NULL;
        tick = tick == NULL && is_box && field->row == row ? field : tick;
    }
    if (tick == NULL || !record_press(scout, record, tick->node))
        return NULL;
    const PageControl *button = sole(scout->page, NULL, aim);
    gboolean was_there = FALSE;
    FOR_EACH (PageControl, control, list->controls) {
        was_there |= button != NULL && control->node->ref == button->node->ref;
    }
    return button != NULL && (!was_there || text_matches(button->label, "selected|checked|marked"))
               ? button
               : NULL;
}

static gboolean has_form(const Scout *scout, const Record *record)
{
    FOR_EACH (Entered, entered, record->entered) {
        const PageField *field = form_field(scout->page, entered->label);
        if (field != NULL && *field->value != '\0' && field->takes == entered->takes &&
            form_button(scout->page, field->form) != NULL)
            return record_is_open(scout, record);
    }
    return FALSE;
}

/* Undoes a way that led nowhere. */
static void start_over(RecordKind *kind, const Record *record, gsize place)
{
    if (scout_place(kind->scout) > place)
        finding_go(kind, record);
    scout_strike_out(kind->scout, place);
}

gboolean own_view(RecordKind *kind, Record *record)
{
    Scout *scout = kind->scout;
    gsize place = scout_place(scout);
    if (open_by(scout, record, link_of_row(scout, record)) && !has_form(scout, record))
        return TRUE;
    start_over(kind, record, place);
    return FALSE;
}

static const PageControl *as_link_of_row(Scout *scout, Record *record, G_GNUC_UNUSED Aim aim)
{
    return link_of_row(scout, record);
}

gboolean own_edit(RecordKind *kind, Record *record)
{
    static Way *const ways[] = {in_row, as_link_of_row, in_menu_of_row, on_own_page};
    Scout *scout = kind->scout;
    gsize place = scout_place(scout);
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (press(scout, record, ways[i](scout, record, AIM_EDIT)) && has_form(scout, record))
            return TRUE;
        start_over(kind, record, place);
    }
    return FALSE;
}

static Way *const ways_to_delete[] = {in_row, in_menu_of_row, on_own_page, on_own_form,
                                      for_ticked_row};

gboolean own_learn_to_delete(RecordKind *kind, Record *record)
{
    gsize place = scout_place(kind->scout);
    for (gsize i = 0; i < G_N_ELEMENTS(ways_to_delete); i++) {
        gboolean leads_there = ways_to_delete[i](kind->scout, record, AIM_DELETE) != NULL;
        start_over(kind, record, place);
        kind->way_to_delete = (int)i;
        if (leads_there)
            return TRUE;
    }
    return FALSE;
}

static const PageControl *confirming_button(const Inventory *before, const Inventory *page)
{
    const PageControl *found = NULL;
    gboolean moved = !pages_are_same(before, page);
    FOR_EACH (PageControl, control, page->controls) {
        /* After a deletion that asks nothing, the page is a list of other records again. */
        if (moved && control->row != NULL && !control->in_dialog &&
            (control->aim == AIM_DELETE || control->aim == AIM_EDIT))
            return NULL;
        if (found == NULL && (control->aim == AIM_DELETE || control->aim == AIM_CONFIRM) &&
            !text_matches(control->label, SWEEPING) && !page_had(before, page, control->node) &&
            (control->in_dialog || (moved && control->submits && control->row == NULL)))
            found = control;
    }
    return found;
}

gboolean own_confirm_deletion(Scout *scout, const Inventory *before)
{
    scout_await_change(scout, before);
    if (scout->page->screen->dialog != NULL)
        return scout_do(scout, g_strdup("Accept the dialog"));
    const PageControl *button = confirming_button(before, scout->page);
    gboolean asks =
        button != NULL && (button->in_dialog || text_matches(scout->page->text, QUESTION));
    return !asks || scout_press(scout, button);
}

gboolean own_delete(RecordKind *kind, Record *record)
{
    Scout *scout = kind->scout;
    const PageControl *control = ways_to_delete[kind->way_to_delete](scout, record, AIM_DELETE);
    g_autoptr(Inventory) before = inventory_ref(scout->page);
    return press(scout, record, control) && own_confirm_deletion(scout, before);
}
