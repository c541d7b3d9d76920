#include "agent/resolve/checks/sequence.h"

#include "agent/resolve/checks/sighting.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/dates.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

/* Returns: the one thing that @words name; NO_NODE, with @count set, if there is no such one. */
static int find_thing(Context *context, Span words, guint *count)
{
    g_autoptr(GArray) things = find_all(context, words, WANT_ANYTHING);
    gboolean sure = things->len > 0 &&
                    (g_array_index(things, Match, 0).score >= SCORE_SURE || !span_is_name(words));
    *count = sure ? things->len : 0;
    int node = *count == 1 ? g_array_index(things, Match, 0).node : NO_NODE;
    return node != NO_NODE && view_node(context->view, node)->box != NULL ? node : NO_NODE;
}

static gboolean is_above(const View *view, int upper, int lower)
{
    return !view_on_same_line(view, upper, lower) &&
           view_node(view, upper)->box->y < view_node(view, lower)->box->y;
}

/* As they are drawn, since a style may reorder what the markup says. */
static gboolean comes_before(const View *view, int first, int second)
{
    return view_on_same_line(view, first, second)
               ? view_node(view, first)->box->x < view_node(view, second)->box->x
               : is_above(view, first, second);
}

static gboolean field_lies_between(const View *view, int one, int other)
{
    for (int at = view_end(view, MIN(one, other)); at < MAX(one, other); at++)
        if (view_is_field(view, at) && !view_contains(view, at, MAX(one, other)))
            return TRUE;
    return FALSE;
}

static gboolean is_moment(const char *text)
{
    g_autofree char *date = date_to_iso(text), *time = time_to_iso(text);
    return date != NULL || time != NULL;
}

/* Whether @words are a date or a time, or the label of one or of an amount. */
static gboolean stands_for_figure(Context *context, Span words)
{
    g_autofree char *name = span_text(words), *value = subject_value(context, words);
    g_autofree char *own = span_value(words);
    if (own != NULL && is_moment(own))
        return TRUE;
    return value != NULL && !text_has_part(value, own != NULL ? own : name) &&
           (is_moment(value) || text_read_amount(value, &(double){0}, NULL));
}

Intent *sequence_pair_check(Context *context, const Slots *slots, gboolean negated)
{
    const View *view = context->view;
    Span where = {slots->value.from - 1, slots->value.from};
    guint things = 0, others = 0;
    int thing = find_thing(context, slots->target, &things);
    int other = find_thing(context, slots->value, &others);
    g_autofree char *name = span_text(slots->target), *other_name = span_text(slots->value);
    /* "The total is above 18" compares numbers, and "under Billing" names a section. */
    gboolean is_field = other != NO_NODE && view_is_field(view, other);
    gboolean is_amount = slots->value.to - slots->value.from == 1 &&
                         !g_ascii_isalpha(*other_name) &&
                         text_read_amount(other_name, &(double){0}, NULL);
    if (things == 0 || others == 0 || is_amount || (span_is(where, "under") && !is_field))
        return NULL;
    int entry = thing != NO_NODE ? view_closest(view, thing, "row|listitem|article") : NO_NODE;
    gboolean are_entries =
        entry != NO_NODE && other != NO_NODE && !is_field && !view_contains(view, entry, other);
    if (!are_entries &&
        span_find((Span){slots->target.to, where.from},
                  "appear|appears|shown|displayed|listed|placed|visible") == NULL &&
        stands_for_figure(context, slots->target) && stands_for_figure(context, slots->value))
        return verdict_refused("This may compare the values of %s and %s, or their places. For "
                               "places, write \"appears %s\".",
                               name, other_name, where.from->word);
    if (thing == NO_NODE || other == NO_NODE)
        return verdict_refused("The page has %s more than once. Say which one is meant.",
                               thing == NO_NODE ? name : other_name);
    gboolean holds = span_is(where, "before")  ? comes_before(view, thing, other)
                     : span_is(where, "after") ? comes_before(view, other, thing)
                     : span_is(where, "above") ? is_above(view, thing, other)
                                               : is_above(view, other, thing);
    /* A message below a field belongs to that field, and not to one further down. */
    if (is_field && !view_is_field(view, thing) && !view_is_control(view, thing) &&
        field_lies_between(view, thing, other))
        holds = FALSE;
    g_autofree char *expected = g_strdup_printf("%s %sto be %s %s", name, negated ? "not " : "",
                                                where.from->word, other_name);
    return verdict(context, thing, holds != negated, expected, holds ? "it there" : "it elsewhere");
}

Intent *sequence_list_check(Context *context, const Slots *slots, G_GNUC_UNUSED gboolean negated)
{
    g_autoptr(GArray) parts = span_split_list(slots->target);
    g_autofree char *names = span_text(slots->target);
    g_autofree char *expected = g_strdup_printf("%s in that order", names);
    int previous = NO_NODE;
    for (guint i = 0; parts->len > 1 && i < parts->len; i++) {
        Span part = g_array_index(parts, Span, i);
        guint count = 0;
        int node = find_thing(context, part, &count);
        g_autofree char *name = span_text(part);
        if (count == 0 && !span_is_name(part))
            return NULL;
        if (count > 0 && node == NO_NODE)
            return verdict_refused("The page has %s more than once. Say which one is meant.", name);
        g_autofree char *found = g_strdup_printf(count == 0 ? "no %s" : "%s too early", name);
        if (count == 0 || (previous != NO_NODE && !comes_before(context->view, previous, node)))
            return verdict(context, node, FALSE, expected, found);
        previous = node;
    }
    return previous != NO_NODE ? verdict(context, previous, TRUE, expected, "") : NULL;
}

Intent *sequence_place_check(Context *context, const Slots *slots, gboolean negated)
{
    const View *view = context->view;
    Span noun = slots->target;
    int position = 0;
    if (!span_eat_ordinal(&noun, &position) || noun.to - noun.from != 1 || span_is_name(noun) ||
        !span_is_name(slots->value))
        return NULL;
    guint count = 0;
    int entry = find_thing(context, slots->target, &count);
    g_autofree char *name = span_value(slots->value), *place = span_text(slots->target);
    if (name == NULL || entry == NO_NODE || view_is_field(view, entry) ||
        view_is_control(view, entry) ||
        !(view_has_role(view, entry, "row|listitem|article") || has_twin(view, entry)))
        return NULL;
    g_autofree char *text = view_text(view, entry);
    gboolean holds = text_is_value(text, name) ||
                     find_whole_text(view, region_of(view, entry), name, FALSE) != NO_NODE;
    g_autofree char *quoted = text_quote(name), *found = text_quote(text);
    g_autofree char *expected =
        g_strdup_printf("the %s %sto be %s", place, negated ? "not " : "", quoted);
    /* Words that no entry has may be a state or a place, and so prove nothing by their absence. */
    if (!holds && find_whole_text(view, context->scope, name, FALSE) == NO_NODE)
        return NULL;
    return verdict(context, entry, holds != negated, expected, found);
}
