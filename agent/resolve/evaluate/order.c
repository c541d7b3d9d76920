/* Whether things are drawn in an order, and whether a list is sorted. */
#include "agent/resolve/evaluate/trial.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

static int position_of(const View *view, const Thing *item)
{
    int position = 1;
    for (guint i = 0; i < thing_part_count(item->holder); i++)
        position += things_in_drawn_order(view, thing_part(item->holder, i), item) < 0;
    return position;
}

static Verdict judge_adjacent(const Trial *trial, const Thing *a, const Thing *b)
{
    const Thing *one = outline_item_around(trial->outline, a->node),
                *other = outline_item_around(trial->outline, b->node);
    if (one == NULL || other == NULL || one->holder != other->holder)
        return verdict_new(TRUTH_UNKNOWN, NULL, "they are not items of one list");
    int apart = position_of(trial->outline->view, one) - position_of(trial->outline->view, other);
    return verdict_new(truth_of(ABS(apart) == 1), one, "%d items between them", ABS(apart) - 1);
}

static Verdict judge_position(const Trial *trial, const Choice *things)
{
    const Thing *item = outline_item_around(trial->outline, choice_thing(things, 0)->node);
    gboolean is_one = TRUE;
    for (guint i = 0; item != NULL && i < things->matches->len; i++)
        is_one &= thing_holds(trial->outline, item, choice_thing(things, i));
    if (item == NULL || !is_one || item->holder->partial)
        return verdict_new(TRUTH_UNKNOWN, NULL, "it is not one item of a list that is drawn whole");
    int position = position_of(trial->outline->view, item),
        count = (int)thing_part_count(item->holder), wanted = trial->claim->amount->number;
    return verdict_new(truth_of(position == (wanted > 0 ? wanted : count + 1 + wanted)), item,
                       "it at place %d of %d", position, count);
}

Verdict judge_order(const Trial *trial, const Case *grounded)
{
    if (trial->claim->amount != NULL)
        return judge_position(trial, &SUBJECT_AT(grounded, 0)->things);
    int wanted = key_is(trial->claim->topic, "after|below") ? 1 : -1;
    const View *view = trial->outline->view;
    for (guint i = 0; i + 1 < grounded->subjects->len; i++) {
        const Choice *one = &SUBJECT_AT(grounded, i)->things,
                     *next = &SUBJECT_AT(grounded, i + 1)->things;
        if (trial->claim->object != NULL)
            next = &SUBJECT_AT(grounded, grounded->subjects->len - 1)->things;
        guint held = 0, pairs = MIN(one->matches->len, 50) * MIN(next->matches->len, 50);
        for (guint j = 0; j < pairs; j++)
            held += things_in_drawn_order(view, choice_thing(one, j / MIN(next->matches->len, 50)),
                                          choice_thing(next, j % MIN(next->matches->len, 50))) *
                        wanted >
                    0;
        if (key_is(trial->claim->topic, "above|below") &&
            view_on_same_line(view, choice_thing(one, 0)->node, choice_thing(next, 0)->node))
            return verdict_new(TRUTH_UNKNOWN, NULL, "them side by side");
        if (held < pairs)
            return verdict_new(held == 0 ? TRUTH_FALSE : TRUTH_UNKNOWN, choice_thing(one, 0),
                               held == 0 ? "them the other way round" : "each in several places");
    }
    const Thing *first = choice_thing(&SUBJECT_AT(grounded, 0)->things, 0);
    return trial->claim->key != NULL && g_str_equal(trial->claim->key->text, "next")
               ? judge_adjacent(
                     trial, first,
                     choice_thing(&SUBJECT_AT(grounded, grounded->subjects->len - 1)->things, 0))
               : verdict_new(TRUTH_TRUE, first, "them in that order");
}

static const char *sort_of_values(const GPtrArray *values, DateOrder order)
{
    guint dates = 0, amounts = 0, with_figures = 0;
    for (guint i = 0; i < values->len; i++) {
        const char *value = values->pdata[i];
        dates += moment_read(value, order, &(Moment){0}) != MOMENT_NONE ||
                 g_str_has_suffix(value, " ago");
        amounts += text_read_amount(value, &(double){0}, NULL);
        with_figures += !g_unichar_isalpha(g_utf8_get_char(value));
    }
    /* Where "Free" or "Never" belongs among figures is the application's choice. */
    return dates == values->len                          ? "date"
           : amounts == values->len                      ? "amount"
           : MAX(with_figures, dates) * 2 >= values->len ? ""
                                                         : "text";
}

static int compare_words(const char *a, const char *b)
{
    g_autofree char *first = g_str_to_ascii(a, "C"), *second = g_str_to_ascii(b, "C");
    int sign = strchr(first, '?') == NULL ? g_ascii_strcasecmp(first, second) : strcmp(a, b);
    return (sign > 0) - (sign < 0);
}

Verdict judge_sorted(const Trial *trial, const GPtrArray *keys)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    DateOrder order = trial->outline->date_order;
    guint ranks = 0;
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *value = thing_value(trial->outline, keys->pdata[i]),
                        *key = text_key(value, -1);
        order =
            date_order_of_sample(value) != DATE_ORDER_UNKNOWN ? date_order_of_sample(value) : order;
        ranks += lexicon_has("ranks", key);
        if (*value != '\0')
            g_ptr_array_add(values, g_steal_pointer(&value));
    }
    const char *sort = sort_of_values(values, order), *topic = trial->claim->topic;
    const char *suited = strchr(topic, '-');
    const Thing *column = keys->len > 0 ? ((Thing *)keys->pdata[0])->column : NULL;
    if (*sort == '\0' || ranks * 2 > values->len ||
        (column != NULL && strcasestr(thing_name(column), "version") != NULL) ||
        (suited != NULL && !g_str_equal(suited + 1, sort) &&
         !(g_str_equal(suited + 1, "date") && column != NULL &&
           strcasestr(thing_name(column), "year") != NULL)))
        return verdict_new(TRUTH_UNKNOWN, NULL, "values that have no such order");
    gboolean rises = FALSE, falls = FALSE;
    for (guint i = 0; i + 1 < values->len; i++) {
        int sign = compare_words(values->pdata[i], values->pdata[i + 1]);
        if (!g_str_equal(sort, "text") &&
            !value_compare(values->pdata[i], values->pdata[i + 1], order, &sign))
            return verdict_new(TRUTH_UNKNOWN, NULL, "values that cannot be compared");
        rises |= sign < 0;
        falls |= sign > 0;
    }
    if (!rises && !falls)
        return verdict_new(TRUTH_UNKNOWN, NULL, "no two different values");
    g_ptr_array_set_size(values, (int)MIN(values->len, 12));
    g_ptr_array_add(values, NULL);
    g_autofree char *all = g_strjoinv(", ", (char **)values->pdata);
    gboolean holds = *topic == '\0' ? rises != falls : *topic == 'u' ? !falls : !rises;
    return verdict_quoting(truth_of(holds), keys->pdata[0], all);
}
