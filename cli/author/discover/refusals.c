#include "cli/author/discover/refusals.h"

#include "cli/author/discover/forms.h"
#include "cli/author/discover/life_cycle.h"
#include "cli/author/discover/own_controls.h"
#include "cli/author/explore/page.h"
#include "cli/author/text.h"

#define MOST_REFUSALS 5
#define MOST_MESSAGES 2

static gboolean check_message(Scout *scout, const Inventory *before, const char *text)
{
    g_autofree char *plain = text_replace(text, scout->unique, "");
    return strstr(before->text, text) == NULL && !text_matches(plain, "\\d{3}") &&
           scout_check_text(scout, "", text, " is shown");
}

/* Returns: whether the page shows that what was on @before is refused. @label may be NULL. */
static gboolean check_refusal(Scout *scout, const Inventory *before, const char *label)
{
    gboolean checked = FALSE;
    if (scout->page->screen->status >= 500)
        return FALSE;
    FOR_EACH (PageField, field, scout->page->fields) {
        if (!field->is_invalid || (label != NULL && !g_str_equal(field->label, label)))
            continue;
        checked |= scout_do(scout, inventory_word_check(scout->page, field, "is invalid"));
        if (label != NULL && *field->complaint != '\0' &&
            check_message(scout, before, field->complaint))
            return TRUE;
    }
    for (guint i = 0; !checked && i < MIN(scout->page->errors->len, MOST_MESSAGES); i++)
        checked = check_message(scout, before, scout->page->errors->pdata[i]);
    return checked;
}

/* A record with no text of ours is known only as the one row that the list has gained. */
static void remove_blank(RecordKind *kind, const Inventory *before)
{
    Scout *scout = kind->scout;
    if (!scout_go(scout, kind->list) || scout->page->rows->len <= before->rows->len)
        return;
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    g_autoptr(GPtrArray) known = g_ptr_array_new(), buttons = g_ptr_array_new();
    FOR_EACH (PageRow, row, before->rows) {
        g_ptr_array_add(known, (gpointer)row->text);
    }
    FOR_EACH (PageControl, control, list->controls) {
        if (control->aim == AIM_DELETE && control->row != NULL &&
            !texts_have(known, control->row->text))
            g_ptr_array_add(buttons, (gpointer)control);
    }
    if (list->rows->len != before->rows->len + 1 || buttons->len != 1 ||
        !scout_press(scout, buttons->pdata[0]) || !own_confirm_deletion(scout, list))
        scout_remark(scout, "That record could not be deleted, and is left.");
}

/* Every other field is filled in, so that only this one can be the reason. */
static void try_without(RecordKind *kind, const char *label, gboolean is_marked)
{
    Scout *scout = kind->scout;
    scout_start_case(scout);
    g_auto(Record) record = record_new(LETTER_OF_RECORD);
    if (!scout_go(scout, kind->list))
        return;
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    scout_strike_out(scout, 0);
    int form = form_open(kind);
    if (form == NO_FORM)
        return;
    form_fill(kind, form, &record, label);
    g_autoptr(Inventory) filled = inventory_ref(scout->page);
    if (!form_send(scout, label))
        return;
    guint status = scout->page->screen->status;
    if (check_refusal(scout, filled, label)) {
        scout_keep_case(scout, "validation", "%s is refused without %s", kind->name, label)->alone =
            TRUE;
        return;
    }
    if (!life_cycle_remove(kind, &record))
        remove_blank(kind, list);
    if (!is_marked && status < 500 && *scout->test->problem == '\0')
        return;
    set_text(&scout->test->status, "failed");
    scout_remark(scout, status >= 500 ? "The application answers with an error of its own."
                                      : "No refusal is shown.");
    scout_keep_case(scout, "validation", "%s is refused without %s", kind->name, label);
}

/* With such a field empty, the browser itself keeps the form from being sent. */
static gboolean is_checked_by_browser(const Inventory *page, const PageField *field)
{
    const PbScreen *screen = page->screen;
    int form = field->node->parent;
    while (form > 0 && !g_str_equal(node_attribute(screen->nodes[form], "tag"), "form"))
        form = screen->nodes[form]->parent;
    const PageControl *button = form_button(page, field->form);
    return form > 0 && button != NULL && button->submits && field->takes == TAKES_TEXT &&
           *field->value == '\0' && !field->is_search && field->node->required &&
           pairs_find(screen->nodes[form]->attributes, screen->nodes[form]->n_attributes,
                      "novalidate") == NULL;
}

/* Returns: (transfer full): the labels of the fields that are refused. */
static GPtrArray *try_empty(Scout *scout, int form, const char *name)
{
    g_autoptr(Inventory) empty = inventory_ref(scout->page);
    GPtrArray *refused = g_ptr_array_new_with_free_func(g_free);
    gboolean is_safe = FALSE;
    FOR_EACH (PageField, field, empty->fields)
        is_safe |= field->form == form && is_checked_by_browser(empty, field);
    if (!is_safe || !scout_press(scout, form_button(empty, form)) ||
        !check_refusal(scout, empty, NULL))
        return refused;
    FOR_EACH (PageField, field, scout->page->fields)
        if (field->is_invalid)
            g_ptr_array_add(refused, g_strdup(field->label));
    scout_keep_case(scout, "validation", "%s is refused with an empty form", name);
    return refused;
}

void refusals_explore(RecordKind *kind, gboolean can_delete)
{
    Scout *scout = kind->scout;
    scout_start_case(scout);
    int form = form_open(kind);
    g_autoptr(Inventory) empty = inventory_ref(scout->page);
    if (form == NO_FORM)
        return;
    g_autoptr(GPtrArray) refused = try_empty(scout, form, kind->name);
    guint count = 0;
    gboolean has_text = FALSE, has_marks = FALSE;
    FOR_EACH (PageField, field, empty->fields) {
        has_marks |= field->form == form && field->is_required;
    }
    /* Where the fields say what is required, the others need not be filled in. */
    kind->only_required |= has_marks;
    FOR_EACH (PageField, field, empty->fields) {
        if (field->form != form || field->is_search || field->takes == TAKES_OTHER ||
            field->takes == TAKES_TICK || form_field(empty, field->label) == NULL ||
            *field->value != '\0')
            continue;
        gboolean is_first_text = !has_text && form_may_name(kind, field);
        gboolean is_likely = is_first_text || form_demands(kind, field) ||
                             (!has_marks && field->takes != TAKES_PASSWORD);
        has_text |= is_first_text;
        if (can_delete && is_likely && !texts_have(refused, field->label) &&
            count++ < MOST_REFUSALS)
            try_without(kind, field->label, field->is_required);
    }
}

static gboolean is_blank_form(const Inventory *page, int form)
{
    FOR_EACH (PageField, field, page->fields)
        if (field->form == form && (field->takes == TAKES_PASSWORD ||
                                    (field->takes == TAKES_TEXT && *field->value != '\0')))
            return FALSE;
    return form != form_that_adds(page);
}

void refusals_explore_page(Scout *scout)
{
    g_autoptr(Inventory) page = inventory_ref(scout->page);
    FOR_EACH (PageField, field, page->fields) {
        if (is_checked_by_browser(page, field) && is_blank_form(page, field->form)) {
            g_ptr_array_unref(try_empty(scout, field->form, form_button(page, field->form)->label));
            return;
        }
    }
}
