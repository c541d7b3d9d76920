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
    g_auto(Record) record = record_new('A');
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

void refusals_explore(RecordKind *kind, gboolean can_delete)
{
    Scout *scout = kind->scout;
    scout_start_case(scout);
    int form = form_open(kind);
    g_autoptr(Inventory) empty = inventory_ref(scout->page);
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
            (field->takes == TAKES_CHOICE ? texts_have(field->options, field->value)
                                          : *field->value != '\0'))
            continue;
        gboolean is_first_text = field->takes == TAKES_TEXT && !has_text;
        gboolean is_likely = is_first_text || texts_have(kind->demanded, field->label) ||
                             (!has_marks && field->takes != TAKES_PASSWORD);
        has_text |= is_first_text;
        if ((field->node->required || (can_delete && (field->is_required || is_likely))) &&
            count++ < MOST_REFUSALS)
            try_without(kind, field->label, field->is_required);
    }
}

static gboolean is_blank_form(const Inventory *page, int form)
{
    FOR_EACH (PageField, field, page->fields) {
        if (field->form == form && (field->takes == TAKES_PASSWORD ||
                                    (field->takes == TAKES_TEXT && *field->value != '\0')))
            return FALSE;
    }
    const PbNode *element = page->screen->nodes[form];
    return g_str_equal(node_attribute(element, "tag"), "form") &&
           pairs_find(element->attributes, element->n_attributes, "novalidate") == NULL &&
           form != form_that_adds(page);
}

void refusals_explore_page(Scout *scout, const char *url)
{
    g_autoptr(Inventory) page = inventory_ref(scout->page);
    FOR_EACH (PageField, field, page->fields) {
        const PageControl *button = form_button(page, field->form);
        if (!field->node->required || field->is_search || field->takes != TAKES_TEXT ||
            button == NULL || !button->submits || !is_blank_form(page, field->form))
            continue;
        scout_start_case(scout);
        if (scout_go(scout, url) && form_send(scout, field->label) &&
            check_refusal(scout, page, NULL))
            scout_keep_case(scout, "validation", "%s is refused with an empty form", button->label);
        return;
    }
}
