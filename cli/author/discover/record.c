#include "cli/author/discover/record.h"

static void entered_free(gpointer data)
{
    g_free(((Entered *)data)->label);
    g_free(((Entered *)data)->value);
    g_free(data);
}

Record record_new(char letter)
{
    return (Record){letter, g_ptr_array_new_with_free_func(entered_free)};
}

void record_clear(Record *record)
{
    g_ptr_array_unref(record->entered);
}

void record_note(Record *record, const PageField *field, const char *value, Occasion occasion)
{
    Entered entered = {g_strdup(field->label), g_strdup(value), field->takes, occasion};
    g_ptr_array_add(record->entered, g_memdup2(&entered, sizeof entered));
}

static const PageRow *row_showing(const Inventory *page, const char *text)
{
    const PageRow *found = NULL;
    FOR_EACH (PageRow, row, page->rows) {
        /* Of an item inside another, the inner one is the record's own. */
        if (strcasestr(row->text, text) != NULL &&
            (found == NULL || strstr(found->text, row->text) != NULL))
            found = row;
    }
    return found;
}

/* The application may add to what was typed, as a domain to a mailbox's name. */
static void take_key_as_shown(Record *record, const Entered *typed, const PageRow *row)
{
    record->key = typed;
    FOR_EACH (char, cell, row->cells) {
        if (g_ascii_strcasecmp(cell, typed->value) == 0)
            return;
    }
    FOR_EACH (char, cell, row->cells) {
        if (strchr(cell, ' ') != NULL || strcasestr(cell, typed->value) == NULL)
            continue;
        Entered shown = {g_strdup(typed->label), g_strdup(cell), TAKES_OTHER};
        record->key = g_memdup2(&shown, sizeof shown);
        g_ptr_array_add(record->entered, (gpointer)record->key);
        return;
    }
}

const PageRow *record_row(const Scout *scout, Record *record)
{
    if (record->key != NULL)
        return row_showing(scout->page, record->key->value);
    /* A row is named by what comes first in it. */
    const PageRow *found = NULL;
    const Entered *first = NULL;
    FOR_EACH (Entered, entered, record->entered) {
        const PageRow *row = strstr(entered->value, scout->unique) != NULL
                                 ? row_showing(scout->page, entered->value)
                                 : NULL;
        if (row != NULL &&
            (found == NULL || (row == found && strcasestr(row->text, entered->value) <
                                                   strcasestr(row->text, first->value)))) {
            found = row;
            first = entered;
        }
    }
    if (found != NULL)
        take_key_as_shown(record, first, found);
    return found;
}

gboolean record_is_open(const Scout *scout, const Record *record)
{
    FOR_EACH (PageField, field, scout->page->fields) {
        if (!field->is_search && field->takes == TAKES_TEXT &&
            strcasestr(field->value, record->key->value) != NULL)
            return TRUE;
    }
    FOR_EACH (char, line, scout->page->lines) {
        if (strcasestr(line, record->key->value) != NULL)
            return TRUE;
    }
    /* Its values may be laid out as a table, each beside its label. */
    const PageRow *row = row_showing(scout->page, record->key->value);
    FOR_EACH (PageControl, control, scout->page->controls) {
        if (row != NULL && control->row == row)
            return FALSE;
    }
    return row != NULL;
}

gboolean record_press(Scout *scout, const Record *record, const PbNode *node)
{
    return scout_do(scout, inventory_word_press(scout->page, node, record->key->value));
}
