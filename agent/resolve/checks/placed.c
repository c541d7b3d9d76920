/* Presence with a place: "March is listed in the Paid view", "Done is shown next to Milk". */
#include "agent/resolve/checks/claim.h"
#include "agent/resolve/checks/places.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/page/find.h"

static Intent *presence_within(Context *context, Region region, Span subject, Presence presence)
{
    Region outer = context->scope;
    context->scope = region;
    Intent *intent = presence_check(context, subject, presence);
    context->scope = outer;
    return intent;
}

static Intent *presence_in(Context *context, Span subject, Span place, Presence presence)
{
    Region region;
    int node = NO_NODE;
    Intent *intent = place_find(context, place, &region, &node);
    if (intent != NULL)
        return intent;
    if (node != NO_NODE && view_is_field(context->view, node) &&
        !view_has_role(context->view, node, "listbox"))
        return value_check(context, place,
                           (Expectation){COMPARE_CONTAINS, presence.absent, .words = subject},
                           TRUE);
    return presence_within(context, region, subject, presence);
}

static Intent *presence_beside(Context *context, Span subject, Span anchor, Presence presence)
{
    Region region;
    return place_around(context, anchor, &region)
               ? presence_within(context, region, subject, presence)
               : NULL;
}

/* "… in Done rather than Open", and "… next to Milk and Low next to Eggs". */
static Intent *judge_two_places(Context *context, Span subject, Span place, Presence presence)
{
    const Token *joint = span_find_contrast(place);
    const Token *again = NULL;
    if (joint == NULL && (joint = span_find(place, "and")) != NULL)
        again = span_find((Span){joint + 2 < place.to ? joint + 2 : place.to, place.to},
                          BESIDE_WORDS "|in|under");
    if (joint == NULL || (again == NULL && (presence.absent || span_find_contrast(place) == NULL)))
        return NULL;
    gboolean other_subject = joint == place.from;
    g_autoptr(Intent) first = judge_presence(context, subject, (Span){place.from, joint}, presence);
    if (first == NULL || !verdict_holds(first))
        return g_steal_pointer(&first);
    if (again != NULL)
        return judge_presence(context, (Span){joint + 1, again}, (Span){again, place.to}, presence);
    Span other = {joint + 2, place.to};
    presence.absent = TRUE;
    if (other_subject)
        return judge_presence(context, other, (Span){0}, presence);
    span_eat(&other, PLACE_WORDS);
    return presence_in(context, subject, other, presence);
}

static Intent *judge_placed(Context *context, Span subject, Span place, Presence presence)
{
    Intent *intent = judge_two_places(context, subject, place, presence);
    if (intent != NULL)
        return intent;
    /* In "Ann is in the table with status Paid" the status is Ann's, not just anyone's. */
    const Token *with = span_starts(place, PLACE_WORDS) ? span_find(place, "with") : NULL;
    const Kind *kind = with != NULL ? kind_eat_last(&(Span){place.from, with}) : NULL;
    if (with != NULL && (kind == NULL || !(kind->traits & KIND_ITEM)) &&
        !span_starts((Span){with, place.to}, NAMING_WORDS) &&
        !span_is_capitalised((Span){with, place.to})) {
        if (presence.absent)
            return NULL;
        g_autoptr(Intent) there =
            judge_placed(context, subject, (Span){place.from, with}, presence);
        if (there == NULL || !verdict_holds(there))
            return g_steal_pointer(&there);
        place.from = with;
    }
    if (span_eat(&place, "with"))
        return presence.absent
                   ? NULL
                   : judge_shows(context, &(Predicate){PREDICATE_CONTAINS, subject, place});
    if (span_eat(&place, BESIDE_WORDS))
        return presence_beside(context, subject, place, presence);
    return span_eat(&place, PLACE_WORDS "|to") ? presence_in(context, subject, place, presence)
                                               : NULL;
}

Intent *judge_page(Context *context, Span subject, gboolean negated)
{
    span_eat(&subject, DETERMINERS);
    if (span_is(subject, WHOLE_PAGE) && !negated)
        return verdict(context, NO_NODE, context->view->text->len > 0, "the page to load",
                       "it blank");
    if (!span_eat_last(&subject, "page|screen|view") || span_is_empty(subject) ||
        span_find(subject, PLACE_WORDS "|to") != NULL)
        return NULL;
    const PbScreen *screen = context->view->screen;
    g_autofree char *name = span_text(subject);
    g_autofree char *expected =
        g_strdup_printf("%sto be on the %s page", negated ? "not " : "", name);
    g_autofree char *found = g_strdup_printf("\"%s\" at %s", screen->title, screen->url);
    gboolean current = place_is_current(context, subject);
    if (!current && !span_is_name(subject) && !place_is_known(context, subject))
        return verdict_refused(
            "Nothing on the page, or before it, is called \"%s\". Check a heading or the URL instead.",
            name);
    return deed_for_page(context, verdict(context, NO_NODE, current != negated, expected, found),
                         name, negated);
}

Intent *judge_presence(Context *context, Span subject, Span place, Presence presence)
{
    if (!span_is_empty(place))
        return judge_placed(context, subject, place, presence);
    g_autoptr(Intent) whole =
        span_is_name(subject) ? NULL : judge_page(context, subject, presence.absent);
    if (whole != NULL)
        return g_steal_pointer(&whole);
    whole = presence_check(context, subject, presence);
    if (whole != NULL && (presence.absent ? verdict_is_false(whole) : verdict_holds(whole)))
        return g_steal_pointer(&whole);
    /* Nothing says all those words, so their end may be a place: `"Saved" in the dialog`. */
    for (const Token *at = subject.from + 1; at + 1 < subject.to; at++) {
        Span tail = {at, subject.to};
        gboolean plainly_a_place = at[-1].kind == TOKEN_LITERAL ||
                                   span_starts(tail, "next_to|beside") ||
                                   span_starts((Span){at + 1, subject.to}, "the");
        Intent *placed = plainly_a_place && span_starts(tail, PLACE_WORDS "|" BESIDE_WORDS)
                             ? judge_placed(context, (Span){subject.from, at}, tail, presence)
                             : NULL;
        if (placed != NULL)
            return placed;
    }
    return g_steal_pointer(&whole);
}
