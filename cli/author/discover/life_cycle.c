/* A neighbour is made first, with the same values but for its texts. It shows that editing and
 * deleting touch one record only, without a test that leans on what the application holds today. */
#include "cli/author/discover/life_cycle.h"

#include "cli/author/discover/finding.h"
#include "cli/author/discover/forms.h"
#include "cli/author/discover/own_controls.h"
#include "cli/author/discover/read_back.h"
#include "cli/author/text.h"

#define MOST_ATTEMPTS 6

typedef struct {
    RecordKind *kind;
    Scout *scout;
    Record record, neighbour;
    GPtrArray *keys; /* Each that the record has had. */
    gboolean was_found, was_edited;
} Cycle;

static gboolean G_GNUC_PRINTF(2, 3) give_up(Scout *scout, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    set_text(&scout->test->status, "failed");
    scout_remark(scout, "%s %s", reason, scout->failure != NULL ? scout->failure : "");
    return FALSE;
}

static gboolean has_own_text(const Scout *scout, const Record *record)
{
    FOR_EACH (Entered, entered, record->entered) {
        if (strstr(entered->value, scout->unique) != NULL)
            return TRUE;
    }
    return FALSE;
}

/* Sets @filled (transfer full) to the form as it was sent. */
static gboolean add(RecordKind *kind, Record *record, Inventory **filled)
{
    Scout *scout = kind->scout;
    int form = form_open(kind);
    if (form == NO_FORM)
        return give_up(scout, "Its form does not open.");
    form_fill(kind, form, record, NULL);
    if (!has_own_text(scout, record))
        return give_up(scout,
                       "No field takes a text by which the record could be told from others.");
    *filled = inventory_ref(scout->page);
    FOR_EACH (Entered, entered, record->entered) {
        if (form_field(scout->page, entered->label) != NULL)
            return form_send(scout, entered->label) || give_up(scout, "Its form cannot be sent.");
    }
    return give_up(scout, "Its fields cannot be told apart.");
}

/* A form that was saved and emptied may be marked too, but has no value then. */
static gboolean has_refused_field(const Inventory *page)
{
    FOR_EACH (PageField, field, page->fields)
        if (*field->complaint != '\0' && *field->value != '\0')
            return TRUE;
    return FALSE;
}

static const char *complaint_of(const Inventory *page)
{
    FOR_EACH (PageField, field, page->fields) {
        if (field->is_invalid)
            return *field->complaint != '\0' ? field->complaint : field->label;
    }
    return page->errors->len > 0 ? page->errors->pdata[0] : NULL;
}

static gboolean add_neighbour(Cycle *cycle)
{
    Scout *scout = cycle->scout;
    scout->keyword = "Given";
    for (int attempt = 1;; attempt++) {
        g_autoptr(Inventory) filled = NULL;
        scout_strike_out(scout, 0);
        g_ptr_array_set_size(cycle->neighbour.entered, 0);
        if (!add(cycle->kind, &cycle->neighbour, &filled))
            return FALSE;
        g_autoptr(Inventory) answer = inventory_ref(scout->page);
        if (!has_refused_field(answer) && finding_learn(cycle->kind, &cycle->neighbour))
            break;
        const char *complaint = complaint_of(answer);
        if (answer->screen->status >= 500)
            return give_up(scout, "Saving it answers %u.", answer->screen->status);
        if (complaint == NULL)
            return give_up(scout,
                           "It was sent, and is not in the list. It may be left, with \"%s\" "
                           "in its name.",
                           scout->unique);
        if (attempt == MOST_ATTEMPTS || !form_learn(cycle->kind, answer, &cycle->neighbour))
            return give_up(scout, "Its form takes none of the values that were tried: %s",
                           complaint);
    }
    scout->keyword = "When";
    return TRUE;
}

static gboolean show(const Cycle *cycle, Record *record)
{
    return finding_go(cycle->kind, &cycle->neighbour) && record_row(cycle->scout, record) != NULL;
}

static gboolean add_record(Cycle *cycle, GHashTable *read)
{
    Scout *scout = cycle->scout;
    g_autoptr(Inventory) before = inventory_ref(scout->page), filled = NULL;
    if (!add(cycle->kind, &cycle->record, &filled))
        return FALSE;
    read_back_answer(scout, filled);
    if (!show(cycle, &cycle->record) || !read_back_row(scout, &cycle->record, NULL, read))
        return give_up(scout, "A second one was sent, and is not in the list.");
    g_ptr_array_add(cycle->keys, g_strdup(cycle->record.key->value));
    read_back_figures(scout, &cycle->record, &cycle->neighbour);
    if (cycle->kind->finding == FOUND_BY_SEARCH)
        read_back_count(scout, &cycle->record, before, TRUE);
    else if (cycle->kind->finding == FOUND_IN_LIST)
        read_back_count(scout, &cycle->record, before, FALSE);
    return TRUE;
}

static void search(Cycle *cycle)
{
    Scout *scout = cycle->scout;
    gsize place = scout_place(scout);
    const Entered *key = cycle->record.key;
    if (cycle->kind->finding != FOUND_IN_LIST)
        scout_go(scout, cycle->kind->list);
    g_autoptr(Inventory) whole = inventory_ref(scout->page);
    cycle->was_found = finding_search(cycle->kind, key->label, key->value) &&
                       record_row(scout, &cycle->record) != NULL &&
                       read_back_listed(scout, &cycle->record, FALSE) &&
                       scout_check_text(scout, "", cycle->neighbour.key->value, " is not listed");
    if (cycle->was_found)
        read_back_count(scout, &cycle->record, whole, TRUE);
    /* A list that remembers its search must be searched each time. */
    if (scout_place(scout) > place && !show(cycle, &cycle->neighbour)) {
        cycle->kind->finding = FOUND_BY_SEARCH;
        show(cycle, &cycle->neighbour);
    } else if (!cycle->was_found) {
        scout_strike_out(scout, place);
    }
}

static void view(Cycle *cycle, GHashTable *read)
{
    Scout *scout = cycle->scout;
    gsize place = scout_place(scout);
    if (!own_view(cycle->kind, &cycle->record))
        return;
    g_autoptr(GHashTable) here = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean checked = read_back_page(scout, &cycle->record, NULL, here);
    GHashTableIter labels;
    g_hash_table_iter_init(&labels, here);
    for (gpointer label; g_hash_table_iter_next(&labels, &label, NULL);)
        g_hash_table_add(read, label);
    show(cycle, &cycle->record);
    if (!checked)
        scout_strike_out(scout, place);
}

/* Changes each value that was typed, but the key only if there is no other.
 * Returns: (transfer container): the Entered that it changed. */
static GPtrArray *change_values(Cycle *cycle)
{
    Scout *scout = cycle->scout;
    GPtrArray *changed = g_ptr_array_new();
    for (int of_key = FALSE; of_key <= TRUE && changed->len == 0; of_key++) {
        for (guint i = 0; i < cycle->record.entered->len; i++) {
            Entered *entered = cycle->record.entered->pdata[i];
            const PageField *field = form_field(scout->page, entered->label);
            if (field == NULL || entered->takes != TAKES_TEXT ||
                (of_key ? entered != cycle->record.key
                        : g_str_equal(entered->label, cycle->record.key->label)))
                continue;
            g_autofree char *value =
                form_changed_value(cycle->kind, field, entered, LETTER_OF_EDIT);
            if (value == NULL || !scout_do(scout, inventory_word_entry(scout->page, field, value)))
                continue;
            g_free(entered->value);
            entered->value = g_steal_pointer(&value);
            g_ptr_array_add(changed, entered);
        }
    }
    return changed;
}

static gboolean read_changes(Cycle *cycle, const GPtrArray *changed)
{
    Scout *scout = cycle->scout;
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    FOR_EACH (Entered, entered, changed) {
        if (!read_back_row(scout, &cycle->record, entered->label, NULL))
            g_ptr_array_add(unread, (gpointer)entered);
        read_back_row(scout, &cycle->neighbour, entered->label, NULL);
    }
    guint count = changed->len - unread->len;
    if (unread->len == 0 || !own_edit(cycle->kind, &cycle->record))
        return count > 0;
    FOR_EACH (Entered, entered, unread) {
        if (read_back_page(scout, &cycle->record, entered->label, NULL))
            count++;
        else
            scout_remark(scout, "%s was edited, and does not read back.", entered->label);
    }
    return show(cycle, &cycle->record) && count > 0;
}

static gboolean edit(Cycle *cycle, GHashTable *read)
{
    Scout *scout = cycle->scout;
    if (!own_edit(cycle->kind, &cycle->record))
        return TRUE;
    read_back_page(scout, &cycle->record, NULL, read);
    g_autoptr(GPtrArray) changed = change_values(cycle);
    g_autoptr(Inventory) filled = inventory_ref(scout->page);
    if (changed->len == 0)
        return show(cycle, &cycle->record);
    if (!texts_have(cycle->keys, cycle->record.key->value))
        g_ptr_array_add(cycle->keys, g_strdup(cycle->record.key->value));
    if (!form_send(scout, ((Entered *)changed->pdata[0])->label))
        return give_up(scout, "Its form cannot be sent after an edit.");
    read_back_answer(scout, filled);
    cycle->was_edited = show(cycle, &cycle->record) && read_changes(cycle, changed);
    return cycle->was_edited || give_up(scout, "An edit was saved, and does not read back.");
}

static gboolean delete_record(Cycle *cycle)
{
    Scout *scout = cycle->scout;
    g_autoptr(Inventory) before = inventory_ref(scout->page);
    if (!own_delete(cycle->kind, &cycle->record))
        return give_up(scout, "It cannot be deleted.");
    read_back_answer(scout, before);
    if (!show(cycle, &cycle->neighbour))
        return give_up(scout, "Deleting one took its neighbour from the list.");
    return (record_row(scout, &cycle->record) == NULL &&
            (scout_check_text(scout, "", cycle->record.key->value, " is not listed") ||
             scout_check_text(scout, "", cycle->record.key->value, " is not shown")) &&
            read_back_listed(scout, &cycle->neighbour, TRUE)) ||
           give_up(scout, "It was deleted, and is still in the list.");
}

/* The steps from @found on, which deleted the neighbour, as one that does so for @key if need be.
 */
static void add_teardown(const Cycle *cycle, gsize place, gsize found, const char *key)
{
    const Scout *scout = cycle->scout;
    PbCase *test = scout->test;
    g_autofree char *own = scout_abstract(scout, key),
                    *theirs = scout_abstract(scout, cycle->neighbour.key->value);
    for (gsize i = place; i < found; i++)
        APPEND(test, teardown, g_strdup(test->performed[i]->text));
    GString *step = g_string_new(NULL);
    g_string_printf(step, "If \"%s\" is listed", theirs);
    for (gsize i = found; i < test->n_performed; i++) {
        const char *text = test->performed[i]->text;
        g_string_append_printf(step, ", %s%c%s", i > found ? "then " : "", g_ascii_tolower(*text),
                               text + 1);
    }
    g_string_replace(step, theirs, own, 0);
    APPEND(test, teardown, g_string_free(step, FALSE));
}

static gboolean delete_neighbour(Cycle *cycle)
{
    Scout *scout = cycle->scout;
    gsize place = scout_place(scout);
    gboolean shown = show(cycle, &cycle->neighbour);
    gsize found = scout_place(scout);
    if (!shown || !own_delete(cycle->kind, &cycle->neighbour))
        return give_up(scout, "Its neighbour cannot be deleted.");
    FOR_EACH (char, key, cycle->keys) {
        add_teardown(cycle, place, found, key);
    }
    add_teardown(cycle, place, found, cycle->neighbour.key->value);
    for (gsize i = place; i < scout_place(scout); i++)
        scout->test->performed[i]->tidies = TRUE;
    return TRUE;
}

gboolean life_cycle_remove(RecordKind *kind, Record *record)
{
    Scout *scout = kind->scout;
    gsize place = scout_place(scout);
    gboolean is_there = finding_go(kind, record) && record_row(scout, record) != NULL;
    gboolean stays = is_there && (!own_delete(kind, record) || !finding_go(kind, record) ||
                                  record_row(scout, record) != NULL);
    if (stays)
        scout_remark(scout, "\"%s\" could not be deleted, and is left.", record->key->value);
    scout_strike_out(scout, place);
    return is_there;
}

static void remove_what_is_left(Cycle *cycle)
{
    life_cycle_remove(cycle->kind, &cycle->neighbour);
    if (life_cycle_remove(cycle->kind, &cycle->record) || cycle->keys->len < 2)
        return;
    Entered *key = (Entered *)cycle->record.key;
    g_free(key->value);
    key->value = g_strdup(cycle->keys->pdata[0]);
    life_cycle_remove(cycle->kind, &cycle->record);
}

static gboolean live(Cycle *cycle)
{
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    if (!add_record(cycle, read))
        return FALSE;
    search(cycle);
    view(cycle, read);
    if (!edit(cycle, read))
        return FALSE;
    FOR_EACH (Entered, entered, cycle->record.entered) {
        if (entered->takes != TAKES_OTHER && !g_hash_table_contains(read, entered->label))
            scout_remark(cycle->scout, "%s was not seen again, so it is not checked.",
                         entered->label);
    }
    return delete_record(cycle) && delete_neighbour(cycle);
}

gboolean life_cycle_explore(RecordKind *kind)
{
    Scout *scout = kind->scout;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    Cycle cycle = {kind, scout, record_new(LETTER_OF_RECORD), record_new(LETTER_OF_NEIGHBOUR),
                   keys};
    scout_start_case(scout);
    gboolean can_delete =
        add_neighbour(&cycle) &&
        (own_learn_to_delete(kind, &cycle.neighbour) ||
         give_up(scout,
                 "No way to delete one was found, so \"%s\" is left, and a test would leave more.",
                 cycle.neighbour.key->value));
    gboolean lived = can_delete && live(&cycle);
    if (can_delete && !lived)
        remove_what_is_left(&cycle);
    g_clear_pointer(&kind->found_at, g_free);
    scout_keep_case(scout, "happy-path", "%s is added%s%s and deleted", kind->name,
                    cycle.was_found ? ", found" : "", cycle.was_edited ? ", edited" : "")
        ->alone = TRUE;
    record_clear(&cycle.record);
    record_clear(&cycle.neighbour);
    return can_delete;
}
