#include "agent/resolve/checks/quantities.h"

#include "agent/resolve/checks/sighting.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

static Intent *judge_count(Context *context, Span claim, int count, gboolean holds)
{
    g_autofree char *expected = span_text(claim), *found = g_strdup_printf("%d", count);
    return verdict(context, NO_NODE, holds, expected, found);
}

/* A bound without a unit is in that of the value. */
static gboolean read_bound(const char *text, const char *unit, double *bound)
{
    g_autofree char *own = NULL;
    return text_read_amount(text, bound, &own) && (*own == '\0' || g_str_equal(own, unit));
}

Intent *range_check(Context *context, const Slots *slots, gboolean negated)
{
    g_autofree char *value = subject_value(context, slots->target);
    g_autofree char *from = span_value(slots->value), *to = span_value(slots->other);
    g_autofree char *unit = NULL;
    double amount = 0, one = 0, other = 0;
    if (value == NULL || from == NULL || to == NULL || slots->other.to - slots->other.from > 1 ||
        !text_read_amount(value, &amount, &unit) || !text_read_amount(from, &one, NULL) ||
        !text_read_amount(to, &other, NULL))
        return NULL;
    g_autofree char *name = span_text(slots->target), *found = text_quote(value);
    if (!read_bound(from, unit, &one) || !read_bound(to, unit, &other))
        return verdict_refused("%s is %s. Give both bounds in that unit.", name, found);
    gboolean holds = amount >= MIN(one, other) && amount <= MAX(one, other);
    g_autofree char *expected =
        g_strdup_printf("%s %sto be between %s and %s", name, negated ? "not " : "", from, to);
    return verdict(context, NO_NODE, holds != negated, expected, found);
}

Intent *entries_check(Context *context, const Slots *slots, G_GNUC_UNUSED gboolean negated)
{
    Span things = slots->target;
    Comparison comparison = COMPARE_IS;
    int expected = 0, count = 0;
    if (!span_eat_bound(&things, &comparison))
        span_eat(&things, "exactly|only");
    if (!span_eat_count(&things, &expected) || expected == 0 || things.to - things.from != 1)
        return NULL;
    const Kind *kind = kind_eat_last(&(Span){things.from, things.to});
    if (kind == NULL || !(kind->traits & KIND_ITEM))
        return NULL;
    g_autoptr(GArray) entries = find_all(context, things, WANT_REGION);
    Region outer = context->scope;
    for (guint i = 0; i < entries->len; i++) {
        context->scope = g_array_index(entries, Match, i).region;
        g_autoptr(Intent) each = presence_check(context, slots->value, (Presence){0});
        context->scope = outer;
        if (each == NULL || !(verdict_holds(each) || verdict_is_false(each)))
            return g_steal_pointer(&each);
        count += verdict_holds(each);
    }
    return judge_count(context, (Span){slots->target.from, slots->value.to}, count,
                       number_meets(count, comparison, expected));
}

Intent *times_check(Context *context, const Slots *slots, G_GNUC_UNUSED gboolean negated)
{
    Span times = slots->value;
    Comparison comparison = COMPARE_IS;
    if (!span_eat_bound(&times, &comparison))
        span_eat(&times, "exactly|only|just");
    int expected = span_is(times, "once") ? 1 : span_is(times, "twice") ? 2 : 0, count = 0;
    g_autofree char *text = span_value(slots->target);
    if (text == NULL || !span_is_name(slots->target) ||
        (expected == 0 && !(span_eat_count(&times, &expected) && span_is(times, "time|times"))))
        return NULL;
    g_autofree char *wanted = text_fold(text, -1);
    g_autofree char *visible = region_text(context->view, context->scope);
    g_autofree char *page = text_fold(visible, -1);
    /* A name that stands whole is not counted again inside an address or a longer name. */
    Region rest = context->scope;
    for (int at; (at = find_whole_text(context->view, rest, text, FALSE)) != NO_NODE; count++)
        rest.from = view_end(context->view, at);
    gboolean whole = count > 0;
    for (const char *at = page;
         !whole && *wanted != '\0' && (at = text_find_words(at, wanted)) != NULL;
         at += strlen(wanted))
        count++;
    return judge_count(context, (Span){slots->target.from, slots->value.to}, count,
                       number_meets(count, comparison, expected));
}
