#include "cli/author/discover/read_back.h"

#include "cli/author/discover/forms.h"
#include "cli/author/explore/page.h"
#include "cli/author/text.h"

/* No date or time, which another day would change. */
#define FIGURE "^(?!.*\\d[-/.:]\\d+[-/.:]\\d|.*\\d:\\d\\d)\\PL*\\d\\PL*$"

gboolean read_back_listed(Scout *scout, const Record *record, gboolean still)
{
    const char *key = record->key->value;
    return scout_check_text(scout, "", key, still ? " is still listed" : " is listed") ||
           scout_check_text(scout, "", key, still ? " is still shown" : " is shown");
}

static gboolean check_cell(Scout *scout, const Record *record, const char *column, const char *text)
{
    const char *key = record->key->value;
    const char *quote = text_matches(column, "^\\pL+$") ? "" : "\"";
    return is_quotable(text) &&
           ((is_quotable(column) && scout_check(scout, "the %s%s%s of \"%s\" is \"%s\"", quote,
                                                column, quote, key, text)) ||
            scout_check(scout, "the row for \"%s\" shows \"%s\"", key, text) ||
            scout_check(scout, "the item \"%s\" shows \"%s\"", key, text));
}

static const char *column_showing(const PageRow *row, const Entered *entered)
{
    const char *found = "";
    for (guint i = 0; i < row->cells->len; i++) {
        if (g_ascii_strcasecmp(row->columns->pdata[i], entered->label) == 0)
            return row->columns->pdata[i];
        if (*found == '\0' && g_ascii_strcasecmp(row->cells->pdata[i], entered->value) == 0)
            found = row->columns->pdata[i];
    }
    return found;
}

static gboolean is_asked(const Entered *entered, const char *only, GHashTable *read)
{
    return entered->takes != TAKES_OTHER &&
           (only != NULL ? g_str_equal(entered->label, only)
                         : read == NULL || !g_hash_table_contains(read, entered->label));
}

gboolean read_back_row(Scout *scout, Record *record, const char *only, GHashTable *read)
{
    const PageRow *row = record_row(scout, record);
    gboolean any = FALSE;
    FOR_EACH (Entered, entered, record->entered) {
        if (row == NULL || !is_asked(entered, only, read))
            continue;
        const char *column = column_showing(row, entered);
        gboolean is_key = g_str_equal(entered->label, record->key->label);
        gboolean checked = is_key ? read_back_listed(scout, record, FALSE)
                                  : check_cell(scout, record, column, entered->value);
        if (checked && read != NULL)
            g_hash_table_add(read, entered->label);
        if (!checked && !is_key && g_ascii_strcasecmp(column, entered->label) == 0)
            scout_remark(scout, "The list does not show %s as \"%s\", which was entered.",
                         entered->label, entered->value);
        any |= checked;
    }
    return any;
}

static gboolean check_value(Scout *scout, const Entered *entered)
{
    const PageField *field = form_field(scout->page, entered->label);
    g_autofree char *predicate = g_strdup_printf("is \"%s\"", entered->value);
    if (field != NULL)
        return scout_do(scout, inventory_word_check(scout->page, field, predicate));
    const char *quote = text_matches(entered->label, "^\\pL+$") ? "" : "\"";
    return (is_quotable(entered->label) &&
            scout_check(scout, "%s%s%s %s", quote, entered->label, quote, predicate)) ||
           (strstr(entered->value, scout->unique) != NULL &&
            scout_check_text(scout, "", entered->value, " is shown"));
}

gboolean read_back_page(Scout *scout, const Record *record, const char *only, GHashTable *read)
{
    gboolean any = FALSE;
    FOR_EACH (Entered, entered, record->entered) {
        if (!is_asked(entered, only, read) || !check_value(scout, entered))
            continue;
        any = TRUE;
        if (read != NULL)
            g_hash_table_add(read, entered->label);
    }
    return any;
}

static gboolean was_entered(const Record *record, const char *column, const char *text)
{
    FOR_EACH (Entered, entered, record->entered) {
        if (g_str_equal(entered->value, text) || g_ascii_strcasecmp(entered->label, column) == 0)
            return TRUE;
    }
    return FALSE;
}

void read_back_figures(Scout *scout, Record *record, Record *twin)
{
    const PageRow *row = record_row(scout, record), *other = record_row(scout, twin);
    for (guint i = 0; row != NULL && other != NULL && i < MIN(row->cells->len, other->cells->len);
         i++) {
        const char *column = row->columns->pdata[i], *text = row->cells->pdata[i];
        if (g_str_equal(text, other->cells->pdata[i]) && text_matches(text, FIGURE) &&
            *column != '\0' && !was_entered(record, column, text))
            check_cell(scout, record, column, text);
    }
}

static guint count_rows_beside(const Inventory *page, const PageRow *own)
{
    guint count = 0;
    FOR_EACH (PageRow, row, page->rows) {
        count += row->collection == own->collection;
    }
    return count;
}

/* Only what holds whatever else the application has stored is checked. */
void read_back_count(Scout *scout, Record *record, const Inventory *before, gboolean is_search)
{
    const PageRow *row = record_row(scout, record);
    guint count = row != NULL ? count_rows_beside(scout->page, row) : 0;
    g_autofree char *pattern = g_strdup_printf("^(?=.*\\pL{2})(\\D*\\b(1|%u)\\b)+\\D*$", count);
    g_autofree char *figure = g_strdup_printf("\\b%u\\b", count),
                    *one_less = g_strdup_printf("%u", count - 1);
    FOR_EACH (char, line, scout->page->lines) {
        if (count == 0 || !is_quotable(line) || !text_matches(line, pattern) ||
            !text_matches(line, figure) || texts_have(before->lines, line))
            continue;
        if (is_search) {
            scout_check_text(scout, "", line, " is shown");
            return;
        }
        g_autofree char *earlier = text_replace(line, figure, one_less),
                        *general = text_replace(line, figure, "{{env:ROWS}}");
        if (count > 2 && !texts_have(before->lines, earlier))
            continue;
        gsize place = scout_place(scout);
        g_autofree char *check = g_strdup_printf("Verify \"%s\" is shown", general);
        const char *noun = row->cells->len > 0 ? "rows" : "items";
        g_autofree char *counted = g_strdup_printf("Verify there are %u %s", count, noun);
        if (!inventory_confirms(scout->page, counted) ||
            !scout_do(scout, g_strdup_printf("Remember the number of %s as ROWS", noun)) ||
            !scout_do(scout, g_steal_pointer(&check)))
            scout_strike_out(scout, place);
        return;
    }
}

void read_back_answer(Scout *scout, const Inventory *before)
{
    FOR_EACH (char, notice, scout->page->notices) {
        g_autofree char *plain = text_replace(notice, scout->unique, "");
        if (!texts_have(before->notices, notice) && !text_matches(plain, "\\d") &&
            scout_check_text(scout, "", notice, " is shown"))
            return;
    }
    scout_check(scout, "no error is shown");
}
