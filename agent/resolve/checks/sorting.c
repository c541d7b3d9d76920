#include "agent/resolve/checks/sorting.h"

#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/dates.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define RISING \
    "ascending|a_to_z|a-z|low_to_high|lowest_to_highest|lowest_first|oldest_first|cheapest_first"
#define FALLING "descending|z_to_a|z-a|high_to_low|highest_to_lowest|highest_first|newest_first"

typedef enum {
    WAY_RISING = 1 << 0,
    WAY_FALLING = 1 << 1,
} Ways;

/* Takes the direction off the end of @words. Returns: the ways that will do. */
static Ways eat_direction(Span *words)
{
    span_eat_last(words, "order");
    Ways ways = span_eat_last(words, FALLING "|reverse_alphabetical")         ? WAY_FALLING
                : span_eat_last(words, RISING "|alphabetically|alphabetical") ? WAY_RISING
                                                                              : 0;
    if (ways != 0)
        span_eat_last(words, "in|from|,");
    return ways != 0 ? ways : WAY_RISING | WAY_FALLING;
}

/* Returns: (transfer full): the entries of the one table or list that @subject names. */
static GArray *find_entries(Context *context, Span subject, int *column)
{
    const View *view = context->view;
    Span bare = subject;
    span_eat(&bare, DETERMINERS);
    g_autoptr(GArray) found = matches_new();
    if (bare.to - bare.from == 1 && g_str_has_suffix(bare.from->word, "s"))
        match_entries(context, bare.from->word, found);
    g_autoptr(GArray) regions = find_all(context, subject, WANT_REGION);
    const Match *first = regions->len > 0 ? &g_array_index(regions, Match, 0) : NULL;
    int list = NO_NODE;
    if (found->len == 0 && first != NULL && (regions->len == 1 || span_is(bare, "rows|items"))) {
        *column = first->region.column;
        list = view_closest(view, first->node, "table|grid|treegrid|list");
        if (!view_contains(view, list, g_array_index(regions, Match, regions->len - 1).node))
            list = NO_NODE;
    }
    GArray *entries =
        list != NO_NODE ? entries_of(view, list) : g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < found->len; i++)
        g_array_append_val(entries, g_array_index(found, Match, i).node);
    return entries;
}

/* Returns: (transfer full) (nullable): what @entry is sorted by. */
static char *value_in(Context *context, int entry, int column, Span attribute)
{
    const View *view = context->view;
    for (int at = entry; column != NO_NODE && at < view_end(view, entry); at++)
        if (view_has_role(view, at, "cell|gridcell|rowheader") &&
            column_header_of(view, at) == column)
            return view_text(view, at);
    Region outer = context->scope;
    context->scope = region_of(view, entry);
    char *value = span_is_empty(attribute) ? NULL : subject_value(context, attribute);
    context->scope = outer;
    if (value != NULL || view_has_role(view, entry, "row") ||
        !(span_is_empty(attribute) || span_is(attribute, "name|title")))
        return value;
    g_autofree char *text = view_text(view, entry);
    return g_strndup(text, strcspn(text, "\n"));
}

typedef struct {
    char *text;
    char *unit, *date; /* Each NULL unless it is an amount, or a date. */
    double amount;
} Key;

static void key_clear(gpointer data)
{
    Key *key = data;
    g_free(key->text);
    g_free(key->unit);
    g_free(key->date);
}

static int compare_texts(const Key *a, const Key *b)
{
    g_autofree char *first = text_fold(a->text, -1), *second = text_fold(b->text, -1);
    g_autofree char *plain_first = g_str_to_ascii(first, "C");
    g_autofree char *plain_second = g_str_to_ascii(second, "C");
    int order = strcmp(plain_first, plain_second);
    return order != 0 ? order : strcmp(first, second);
}

/* One "13/02/2027" shows that the day comes first in "02/03/2027" too. */
static void read_dates(GArray *keys)
{
    Key *all = (Key *)keys->data;
    gboolean day_first = FALSE;
    for (guint i = 0; i < keys->len; i++)
        day_first |= g_regex_match_simple("^(1[3-9]|[23]\\d)[/-]", all[i].text, 0, 0);
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *text = g_strdup(all[i].text);
        all[i].date = date_to_iso(day_first ? g_strdelimit(text, "/-", '.') : text);
    }
}

/* Sets the ways in which @keys run. Returns: FALSE if they are not all of one sort, or not of the
 * sort that @direction speaks of: names are not "cheapest first" by being in alphabetical order. */
static gboolean find_ways(const GArray *keys, Span direction, Ways *ways)
{
    const Key *all = (const Key *)keys->data;
    gboolean dates = TRUE, amounts = TRUE, figures = TRUE;
    for (guint i = 0; i < keys->len; i++) {
        dates &= all[i].date != NULL;
        amounts &= all[i].unit != NULL && g_strcmp0(all[i].unit, all[0].unit) == 0;
        figures &= strpbrk(all[i].text, "0123456789") != NULL;
    }
    gboolean by_age = span_find(direction, "oldest|newest") != NULL;
    gboolean by_size = span_find(direction, "low|lowest|highest|cheapest") != NULL;
    gboolean ages = by_age && amounts && key_has_noun(all[0].unit, "ago");
    *ways = WAY_RISING | WAY_FALLING;
    for (const Key *key = all + 1; key < all + keys->len; key++) {
        double step = dates     ? (double)strcmp(key->date, key[-1].date)
                      : ages    ? key[-1].amount - key->amount
                      : amounts ? key->amount - key[-1].amount
                                : compare_texts(key, key - 1);
        *ways &= step > 0 ? WAY_RISING : step < 0 ? WAY_FALLING : *ways;
    }
    return dates || (by_age ? ages : amounts || (!by_size && !figures));
}

Intent *sorting_check(Context *context, const Slots *slots, gboolean negated)
{
    Span attribute = slots->value;
    Ways wanted = eat_direction(&attribute), found = 0;
    Span direction = {attribute.to, slots->value.to};
    if (!span_is_empty(attribute) && !span_eat(&attribute, "by|by_the|on|alphabetically_by"))
        return NULL;
    span_eat_last(&attribute, "column");
    int column = NO_NODE;
    g_autoptr(GArray) entries = find_entries(context, slots->target, &column);
    if (entries->len == 0 || (column != NO_NODE && !span_is_empty(attribute)))
        return NULL;

    g_autofree char *name = span_text(slots->target), *how = span_text(slots->value);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    g_array_set_clear_func(keys, key_clear);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        Key key = {value_in(context, g_array_index(entries, int, i), column, attribute)};
        if (key.text == NULL)
            return verdict_refused("It is not clear what %s is sorted by. Name a column.", name);
        text_read_amount(key.text, &key.amount, &key.unit);
        g_string_append_printf(texts, "%s%s", i > 0 ? ", " : "", key.text);
        g_array_append_val(keys, key);
    }
    g_autofree char *had = text_quote(texts->str);
    read_dates(keys);
    if (!find_ways(keys, direction, &found))
        return verdict_refused("The order of %s cannot be told from its text.", had);
    if (found == (WAY_RISING | WAY_FALLING))
        return verdict_refused("%s has no two different values, so the check could never fail.",
                               name);
    g_autofree char *expected = g_strdup_printf(
        "%s %sto be sorted%s%s", name, negated ? "not " : "", *how != '\0' ? " " : "", how);
    return verdict(context, NO_NODE, ((found & wanted) != 0) != negated, expected, had);
}
