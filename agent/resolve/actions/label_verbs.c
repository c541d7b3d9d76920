/* A label used as a verb: "Archive the invoice", "Add Milk to the basket". */
#include "agent/resolve/actions/pressing.h"
#include "agent/resolve/english/text.h"

/* The controls whose label is @verb followed by @rest, as in "Add … to basket". */
static GArray *find_controls(Context *context, Span verb, Span rest, gboolean in_part)
{
    g_autofree char *first = span_text(verb), *second = span_text(rest);
    g_autofree char *text = g_strjoin(" ", first, second, NULL);
    g_auto(Label) label = label_from_text(text, FALSE);
    label.is_name = FALSE;
    GArray *matches = matches_new();
    match_label(context, &label, in_part ? kind_named("button") : NULL, WANT_PRESSABLE, matches);
    /* A verb stands at the start of its label: "Undo archive" does not archive. */
    for (guint i = matches->len; i-- > 0;) {
        const Match *match = &g_array_index(matches, Match, i);
        g_autofree char *key = text_key(view_node(context->view, match->node)->name, -1);
        g_autofree char *name = key_canonical(key);
        /* "Delete all" is not for one thing, unless that is the box which holds it. */
        int holder = view_find_ref(context->view, context->memory->element);
        gboolean is_bulk = match->score < SCORE_WHOLE &&
                           !view_contains(context->view, holder, match->node) &&
                           (key_has_noun(name, "all") || key_has_noun(name, "selected") ||
                            key_has_noun(name, "everything"));
        if (is_bulk || (match->score < 90 && *name != '\0' && label.words[0] != NULL &&
                        text_find_words(name, label.words[0]) != name))
            g_array_remove_index(matches, i);
    }
    return matches;
}

static Intent *press_for_object(Context *context, Span clause, Span verb, Span object, Span rest)
{
    g_autoptr(GArray) controls = find_controls(context, verb, rest, TRUE);
    if (controls->len == 0)
        return NULL;
    g_autoptr(GArray) things = find_all(context, object, WANT_ANYTHING);
    g_autoptr(GArray) related = g_array_copy(controls);
    Span owner = object;
    span_eat(&owner, "in|on|from|for");
    matches_relate(context, related,
                   owner.from != object.from || things->len == 0 ? RELATION_IN : RELATION_NEAR,
                   owner);
    if (related->len == 0 && things->len > 0) {
        g_array_append_vals(related, controls->data, controls->len);
        matches_relate(context, related, RELATION_IN, owner);
    }
    Match match;
    matches_keep_best(context->view, related);
    matches_keep_best(context->view, controls);
    if (related->len > 0) {
        find_one(context, object, WANT_ANYTHING, &match);
        if (things->len > 0 && context->name == NULL &&
            span_is_name(g_array_index(things, Match, 0).label)) {
            g_autofree char *name = span_text(g_array_index(things, Match, 0).label);
            context_name(context, NULL, name);
        }
        /* That lookup was only for the object's name, which the page may show twice. */
        if (context->nearness == NEAR_CHOICE)
            context->nearness = NEAR_NOTHING;
        return choose_one(context, clause, related, &match) ? press(context, match.node) : NULL;
    }
    if (span_is_name((Span){object.to - 1, object.to}) ||
        !is_implied_object(context, g_array_index(controls, Match, 0).node, object))
        return NULL;
    return choose_one(context, clause, controls, &match) ? press(context, match.node) : NULL;
}

Intent *read_label_as_verb(Context *context, Span clause)
{
    Match match;
    g_autoptr(GArray) whole = find_all(context, clause, WANT_PRESSABLE);
    /* The first word must be the label's own, and not be taken for a sort of element. */
    if (whole->len > 0 && g_array_index(whole, Match, 0).label.from == clause.from &&
        !span_starts(clause, DETERMINERS))
        return choose_one(context, clause, whole, &match) ? press(context, match.node) : NULL;
    if (span_is_empty(clause) || clause.from->kind != TOKEN_WORD ||
        span_starts(clause, DETERMINERS))
        return NULL;
    /* The longest label first: "Mark Milk as done" before "Mark". */
    for (const Token *split = MIN(clause.from + 3, clause.to - 1); split > clause.from; split--) {
        Span verb = {clause.from, split};
        for (const Token *end = split + 1; end <= clause.to; end++) {
            Span rest = {end, clause.to};
            if (!span_is_empty(rest) && !span_starts(rest, "to|as|from|in|into|for"))
                continue;
            Intent *intent = press_for_object(context, clause, verb, (Span){split, end}, rest);
            if (intent != NULL || context->nearness == NEAR_CHOICE)
                return intent;
        }
    }
    return NULL;
}
