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

static FieldLesson *lesson_of(const RecordKind *kind, const char *label)
{
    if (!g_hash_table_contains(kind->lessons, label))
        g_hash_table_insert(kind->lessons, g_strdup(label), g_new0(FieldLesson, 1));
    return g_hash_table_lookup(kind->lessons, label);
}

static Shape shape_of(const RecordKind *kind, const char *label)
{
    return lesson_of(kind, label)->shape;
}

gboolean form_demands(const RecordKind *kind, const PageField *field)
{
    return field->is_required || lesson_of(kind, field->label)->is_demanded;
}

int form_open(RecordKind *kind)
{
    Scout *scout = kind->scout;
    if (kind->is_loaded_twice && scout_place(scout) == 0)
        scout_go(scout, kind->list);
    if (!scout_go(scout, kind->list))
        return NO_FORM;
    g_autoptr(Inventory) list = inventory_ref(scout->page);
    if (kind->opening != NULL && !scout_do(scout, g_strdup(kind->opening)))
        return NO_FORM;
    if (kind->opening != NULL)
        scout_await_change(scout, list);
    int form = kind->opening != NULL ? form_brought_up(list, scout->page) : form_that_adds(list);
    FOR_EACH (PageField, field, scout->page->fields) {
        if (!is_entry(field, form) || g_hash_table_contains(kind->lessons, field->label))
            continue;
        FieldLesson *lesson = lesson_of(kind, field->label);
        lesson->shape = lesson->guess = shape_guess(field, sample_of(list, field->label));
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
        scout_do(scout, inventory_word_entry(scout->page, field, value)) &&
        met->takes != TAKES_PASSWORD)
        record_note(record, met, value, occasion);
}

/* What a form proposes is an ordinary value already. */
static gboolean is_wanted(const RecordKind *kind, const PageField *field, gboolean is_first_text)
{
    if (field->takes == TAKES_OTHER || shape_of(kind, field->label) == SHAPE_NONE ||
        (field->takes != TAKES_TICK && *field->value != '\0'))
        return FALSE;
    if (form_demands(kind, field) || is_first_text || field->takes == TAKES_PASSWORD)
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
           (shape <= SHAPE_HOST || shape == SHAPE_URL);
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

static Shape next_shape(const FieldLesson *lesson, const PageField *field, gboolean is_needed)
{
    Shape demanded = shape_demanded(field);
    if (demanded != SHAPE_NONE && (lesson->refused & 1U << demanded) == 0)
        return demanded;
    /* A field that was taken for a number or a date is no text. */
    for (Shape shape = SHAPE_WORD; is_needed && lesson->guess <= SHAPE_HOST && shape < SHAPE_NONE;
         shape++)
        if ((lesson->refused & 1U << shape) == 0)
            return shape;
    return SHAPE_NONE;
}

static gboolean learn_of_field(const RecordKind *kind, const PageField *field, const Record *record)
{
    FieldLesson *lesson = lesson_of(kind, field->label);
    const Entered *entered = entered_as(record, field->label);
    if (entered == NULL && lesson->is_demanded)
        return FALSE;
    if (entered == NULL) {
        lesson->is_demanded = TRUE;
        lesson->shape =
            lesson->shape == SHAPE_NONE ? next_shape(lesson, field, TRUE) : lesson->shape;
        return lesson->shape != SHAPE_NONE;
    }
    gboolean is_needed = form_demands(kind, field) || entered->occasion.is_first_text;
    lesson->refused |= 1U << lesson->shape;
    lesson->shape = next_shape(lesson, field, is_needed);
    return !is_needed || lesson->shape != SHAPE_NONE;
}

static gboolean is_complained_of(const Inventory *page, const PageField *field)
{
    FOR_EACH (char, error, page->errors)
        if (*field->label != '\0' && strcasestr(error, field->label) != NULL)
            return TRUE;
    return FALSE;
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
    FOR_EACH (PageField, field, refusal->fields)
        if (field->takes == TAKES_CHOICE && *field->value == '\0' &&
            is_complained_of(refusal, field) && learn_of_field(kind, field, record))
            return TRUE;
    if (!kind->only_required && record->entered->len > 1)
        return kind->only_required = TRUE;
    const Entered *name = entered_as(record, NULL);
    const PageField *first = name != NULL ? form_field(refusal, name->label) : NULL;
    return first != NULL && learn_of_field(kind, first, record);
}
