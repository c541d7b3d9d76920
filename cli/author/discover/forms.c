#include "cli/author/discover/forms.h"

#include "cli/author/explore/page.h"
#include "cli/author/explore/test_user.h"
#include "cli/author/text.h"

#define MOST_FIELDS 30
/* Such a field puts the record above others, or changes them. */
#define FAR_REACHING "\\b(default|primary|parent|all)\\b"
#define PRIVILEGED "admin|owner|root|super"

static gboolean is_entry(const PageField *field, int form)
{
    return field->form == form && !field->is_search && !field->in_navigation;
}

const PageControl *form_button(const Inventory *page, int form)
{
    const PageControl *best = NULL;
    int best_rank = 0;
    FOR_EACH (PageControl, control, page->controls) {
        gboolean saves = control->aim == AIM_SAVE || control->aim == AIM_CREATE;
        if (control->form != form || control->opens || *control->address != '\0' ||
            text_matches(control->label, "\\b(pay|buy|purchase|publish)\\b") ||
            !(saves || (control->submits && control->aim == AIM_CONFIRM)))
            continue;
        int rank = 1 + 4 * control->submits +
                   2 * !text_matches(control->label, "\\b(and|another)\\b|&") +
                   (control->aim == AIM_SAVE);
        if (rank > best_rank) {
            best = control;
            best_rank = rank;
        }
    }
    return best;
}

static guint count_empty_texts(const Inventory *page, int form)
{
    guint count = 0;
    FOR_EACH (PageField, field, page->fields) {
        count += is_entry(field, form) && field->takes == TAKES_TEXT && *field->value == '\0';
    }
    return count;
}

int form_that_adds(const Inventory *page)
{
    FOR_EACH (PageField, field, page->fields) {
        const PageControl *button = field->takes == TAKES_TEXT && is_entry(field, field->form)
                                        ? form_button(page, field->form)
                                        : NULL;
        if (button != NULL && button->aim == AIM_CREATE && *field->value == '\0' &&
            (field->form != 0 || page->fields->len <= 3))
            return field->form;
    }
    return NO_FORM;
}

static int form_brought_up(const Inventory *list, const Inventory *page)
{
    int best = NO_FORM;
    guint most = 0;
    FOR_EACH (PageField, field, page->fields) {
        guint count = count_empty_texts(page, field->form);
        if (count > most && !page_had(list, page, field->node) &&
            form_button(page, field->form) != NULL) {
            best = field->form;
            most = count;
        }
    }
    return best;
}

static const char *sample_of(const Inventory *list, const char *label)
{
    FOR_EACH (PageRow, row, list->rows) {
        for (guint i = 0; i < row->cells->len; i++)
            if (g_ascii_strcasecmp(row->columns->pdata[i], label) == 0 &&
                *(char *)row->cells->pdata[i] != '\0')
                return row->cells->pdata[i];
    }
    return "";
}

static void set_shape(const RecordKind *kind, const char *label, Shape shape)
{
    g_hash_table_insert(kind->shapes, g_strdup(label), GINT_TO_POINTER(shape));
}

static Shape shape_of(const RecordKind *kind, const char *label)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(kind->shapes, label));
}

int form_open(RecordKind *kind)
{
    Scout *scout = kind->scout;
    if (!scout_go(scout, kind->list))
        return NO_FORM;
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    if (kind->opening != NULL && !scout_do(scout, g_strdup(kind->opening)))
        return NO_FORM;
    if (kind->opening != NULL)
        scout_await_change(scout, list);
    int form = kind->opening != NULL ? form_brought_up(list, scout->page) : form_that_adds(list);
    FOR_EACH (PageField, field, scout->page->fields) {
        if (is_entry(field, form) && !g_hash_table_contains(kind->shapes, field->label))
            set_shape(kind, field->label, shape_guess(field, sample_of(list, field->label)));
    }
    return form;
}

const PageField *form_field(const Inventory *page, const char *label)
{
    const PageField *found = NULL;
    FOR_EACH (PageField, field, page->fields) {
        if (field->is_search || field->in_navigation || !g_str_equal(field->label, label))
            continue;
        if (found != NULL)
            return NULL;
        found = field;
    }
    return found;
}

/* The explorer's own records come and go, and a test user needs no powers. */
static char *pick_option(const Scout *scout, const GPtrArray *options)
{
    const char *picked = NULL;
    FOR_EACH (char, option, options) {
        if (is_quotable(option) && strstr(option, scout->unique) == NULL &&
            (picked == NULL ||
             (text_matches(picked, PRIVILEGED) && !text_matches(option, PRIVILEGED))))
            picked = option;
    }
    return g_strdup(picked);
}

static char *choice_for(Scout *scout, const PageField *field)
{
    if (field->options->len > 0 || g_str_equal(node_attribute(field->node, "tag"), "select"))
        return pick_option(scout, field->options);
    gsize place = scout_place(scout);
    char *option = scout_do(scout, inventory_word_press(scout->page, field->node, NULL))
                       ? pick_option(scout, scout->page->options)
                       : NULL;
    if (scout->page->options->len > 0)
        scout_do(scout, g_strdup("Press Escape"));
    scout_strike_out(scout, place);
    return option;
}

static const PageField *field_now(const Inventory *page, const PageField *earlier)
{
    FOR_EACH (PageField, field, page->fields) {
        if (field->node->ref == earlier->node->ref)
            return field;
    }
    return form_field(page, earlier->label);
}

static void fill_field(RecordKind *kind, const PageField *met, Record *record, Occasion occasion)
{
    Scout *scout = kind->scout;
    const PageField *field = field_now(scout->page, met);
    if (field == NULL)
        return;
    if (field->takes == TAKES_TICK) {
        if (!field->is_ticked)
            scout_do(scout, inventory_word_press(scout->page, field->node, NULL));
        return;
    }
    g_autofree char *value = met->takes == TAKES_PASSWORD ? g_strdup("[secret:" NEW_PASSWORD "]")
                             : met->takes == TAKES_CHOICE
                                 ? choice_for(scout, field)
                                 : value_for(field, shape_of(kind, met->label), occasion);
    field = field_now(scout->page, met);
    if (value != NULL && field != NULL &&
        (g_str_equal(field->value, value) ||
         scout_do(scout, inventory_word_entry(scout->page, field, value))) &&
        met->takes != TAKES_PASSWORD)
        record_note(record, met, value, occasion);
}

/* What a form proposes is an ordinary value already. */
static gboolean is_wanted(const RecordKind *kind, const PageField *field, gboolean is_first_text)
{
    gboolean has_choice = field->takes == TAKES_CHOICE &&
                          (field->options->len > 0 ? texts_have(field->options, field->value)
                                                   : !field->is_required && *field->value != '\0');
    if (field->takes == TAKES_OTHER || has_choice || shape_of(kind, field->label) == SHAPE_NONE ||
        (field->takes != TAKES_CHOICE && field->takes != TAKES_TICK && *field->value != '\0'))
        return FALSE;
    if (field->is_required || is_first_text || field->takes == TAKES_PASSWORD ||
        texts_have(kind->demanded, field->label))
        return TRUE;
    /* To choose other records for a new one may change them. */
    return !kind->only_required && field->takes != TAKES_TICK &&
           (field->takes != TAKES_CHOICE || (field->options->len > 0 && !field->takes_several &&
                                             !text_matches(field->label, FAR_REACHING)));
}

gboolean form_may_name(const RecordKind *kind, const PageField *field)
{
    Shape shape = shape_of(kind, field->label);
    return field->takes == TAKES_TEXT && *field->value == '\0' &&
           (shape <= SHAPE_EMAIL || shape == SHAPE_HOST || shape == SHAPE_URL);
}

void form_fill(RecordKind *kind, int form, Record *record, const char *except)
{
    g_autoptr(Inventory) empty = inventory_ref(kind->scout->page);
    Occasion occasion = {kind->scout->unique, record->letter};
    gboolean has_text = FALSE;
    FOR_EACH (PageField, field, empty->fields) {
        if (!is_entry(field, form) || occasion.position++ >= MOST_FIELDS)
            continue;
        occasion.is_first_text = !has_text && form_may_name(kind, field);
        has_text |= occasion.is_first_text;
        if (g_strcmp0(field->label, except) != 0 && is_wanted(kind, field, occasion.is_first_text))
            fill_field(kind, field, record, occasion);
    }
}

char *form_changed_value(const RecordKind *kind, const PageField *field, const Entered *entered,
                         char letter)
{
    Occasion occasion = entered->occasion;
    occasion.letter = letter;
    occasion.is_changed = TRUE;
    return value_for(field, shape_of(kind, entered->label), occasion);
}

gboolean form_send(Scout *scout, const char *label)
{
    const PageField *field = form_field(scout->page, label);
    return field != NULL && scout_press(scout, form_button(scout->page, field->form));
}

static const Entered *entered_as(const Record *record, const char *label)
{
    FOR_EACH (Entered, entered, record->entered)
        if (label != NULL ? g_str_equal(entered->label, label) : entered->occasion.is_first_text)
            return entered;
    return NULL;
}

static gboolean learn_of_field(RecordKind *kind, const PageField *field, const Record *record)
{
    Shape shape = shape_of(kind, field->label);
    const Entered *entered = entered_as(record, field->label);
    if (entered == NULL) {
        if (texts_have(kind->demanded, field->label))
            return FALSE;
        g_ptr_array_add(kind->demanded, g_strdup(field->label));
        if (shape == SHAPE_NONE || *field->complaint != '\0')
            set_shape(kind, field->label,
                      shape == SHAPE_NONE || shape == SHAPE_WORDS ? shape_after(field, SHAPE_WORDS)
                                                                  : shape);
        return TRUE;
    }
    Shape next = shape_after(field, shape);
    gboolean is_needed = field->is_required || texts_have(kind->demanded, field->label) ||
                         entered->occasion.is_first_text;
    gboolean is_hinted = next != shape + 1;
    set_shape(kind, field->label, is_needed || is_hinted ? next : SHAPE_NONE);
    return !is_needed || next != SHAPE_NONE;
}

gboolean form_learn(RecordKind *kind, const Inventory *refusal, const Record *record)
{
    gboolean learned = FALSE, any_marked = FALSE;
    FOR_EACH (PageField, field, refusal->fields) {
        any_marked |= field->is_invalid;
        learned |= field->is_invalid && learn_of_field(kind, field, record);
    }
    if (any_marked)
        return learned;
    if (!kind->only_required && record->entered->len > 1)
        return kind->only_required = TRUE;
    const Entered *name = entered_as(record, NULL);
    const PageField *first = name != NULL ? form_field(refusal, name->label) : NULL;
    return first != NULL && learn_of_field(kind, first, record);
}
