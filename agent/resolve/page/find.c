#include "agent/resolve/page/find.h"

#include "agent/resolve/english/text.h"
#include "common/names.h"

#define LONGEST_PHRASE 40
#define CANDIDATES_SHOWN 6

static int by_position(gconstpointer a, gconstpointer b)
{
    return ((const Match *)a)->node - ((const Match *)b)->node;
}

/* Two matches are one thing when one merely wraps the other. */
static gboolean wraps(const View *view, const Match *outer, const Match *inner)
{
    if (outer->node == inner->node)
        return TRUE;
    return view_contains(view, outer->node, inner->node) &&
           (!span_is_empty(outer->label) || view_has_role(view, inner->node, "generic") ||
            view_text_length(view, outer->node) <= view_text_length(view, inner->node) + 2);
}

void matches_keep_best(const View *view, GArray *matches)
{
    int best = 0;
    for (guint i = 0; i < matches->len; i++)
        best = MAX(best, g_array_index(matches, Match, i).score);
    g_array_sort(matches, by_position);
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++) {
        Match match = g_array_index(matches, Match, i);
        Match *previous = kept > 0 ? &g_array_index(matches, Match, kept - 1) : NULL;
        if (match.score < best)
            continue;
        if (previous == NULL || !wraps(view, previous, &match))
            g_array_index(matches, Match, kept++) = match;
        else if (view_is_control(view, match.node) && match.node != previous->node)
            *previous = match;
    }
    g_array_set_size(matches, kept);
}

static void append_matches(GArray *matches, const GArray *more)
{
    g_array_append_vals(matches, more->data, more->len);
}

/* Every reading of a phrase with no ordinal. Returns: (transfer none) */
static const GArray *gather(Context *context, Span phrase, Want want)
{
    char *key = g_strdup_printf("%p %p %d %d %d %d", (void *)phrase.from, (void *)phrase.to, want,
                                context->scope.from, context->scope.to, context->scope.column);
    GArray *matches = g_hash_table_lookup(context->gathered, key);
    if (matches != NULL) {
        g_free(key);
        return matches;
    }
    matches = match_thing(context, phrase, want);
    g_hash_table_insert(context->gathered, key, matches);
    for (guint i = 0; i < matches->len; i++)
        if (g_array_index(matches, Match, i).score >= SCORE_SURE)
            return matches;

    for (const Token *split = phrase.from + 1; split < phrase.to; split++) {
        Span anchor = {split, phrase.to};
        Relation relation;
        if (!span_eat_relation(&anchor, &relation) || span_is_empty(anchor))
            continue;
        g_autoptr(GArray) related = match_thing(context, (Span){phrase.from, split}, want);
        if (related->len > 0)
            matches_relate(context, related, relation, anchor);
        append_matches(matches, related);
    }
    return matches;
}

/* "Its status", "Noor's row": the thing, in or beside its owner. */
static void gather_possessed(Context *context, Span phrase, Want want, GArray *matches)
{
    static const Token it = FIXED_WORD("it");
    const Token *mark = span_find(phrase, POSSESSIVE);
    if (mark != NULL && mark > phrase.from && mark + 1 < phrase.to) {
        append_matches(matches, gather(context, (Span){mark + 1, phrase.to}, want));
        matches_relate(context, matches, RELATION_WITH, (Span){phrase.from, mark});
    }
    if (!span_eat(&phrase, "its|their"))
        return;
    append_matches(matches, gather(context, phrase, want));
    g_autoptr(GArray) all = g_array_copy(matches);
    matches_keep_best(context->view, all);
    if (all->len == 1 &&
        item_around(context->view, g_array_index(all, Match, 0).node, NULL) == NO_NODE)
        return;
    matches_relate(context, matches, RELATION_WITH, (Span){&it, &it + 1});
    /* On the owner's own page there is just the one. */
    if (matches->len == 0 && all->len == 1 &&
        view_closest(context->view, g_array_index(all, Match, 0).node, "row|listitem") == NO_NODE)
        append_matches(matches, all);
}

/* "The first result" or "the last invoice", when nothing is labelled so. */
static void gather_entries(Context *context, Span phrase, Want want, GArray *matches)
{
    span_eat(&phrase, "search");
    Span place = {span_is_empty(phrase) ? phrase.to : phrase.from + 1, phrase.to};
    Relation relation = RELATION_IN;
    if (span_is_empty(phrase) || span_is_name(phrase) || want == WANT_FIELD ||
        want == WANT_CHOICE || !(span_is_empty(place) || span_eat_relation(&place, &relation)))
        return;
    match_entries(context, phrase.from->word, matches);
    if (!span_is_empty(place))
        matches_relate(context, matches, relation, place);
}

static void keep_position(GArray *matches, int position)
{
    int index = position > 0 ? position - 1 : (int)matches->len + position;
    if (index >= 0 && index < (int)matches->len) {
        g_array_index(matches, Match, 0) = g_array_index(matches, Match, index);
        g_array_set_size(matches, 1);
    } else {
        g_array_set_size(matches, 0);
    }
}

/* Counting must not pass over an equal that lost only on a detail such as being disabled. */
static void level_scores(GArray *matches)
{
    int best = 0;
    for (guint i = 0; i < matches->len; i++)
        best = MAX(best, g_array_index(matches, Match, i).score);
    for (guint i = 0; i < matches->len; i++)
        if (g_array_index(matches, Match, i).score >= best - 5)
            g_array_index(matches, Match, i).score = best;
}

GArray *find_all(Context *context, Span phrase, Want want)
{
    GArray *matches = matches_new();
    while (!span_is_empty(phrase) && phrase.to[-1].kind == TOKEN_COMMA)
        phrase.to--;
    if (span_is_empty(phrase) || phrase.to - phrase.from > LONGEST_PHRASE)
        return matches;
    Span bare = phrase;
    gboolean article = phrase.to - phrase.from > 1 && span_eat(&bare, DETERMINERS);
    if (!article || span_is_name(phrase))
        append_matches(matches, gather(context, phrase, want));
    if (article)
        append_matches(matches, gather(context, bare, want));
    if (matches->len == 0)
        gather_possessed(context, phrase, want, matches);
    matches_keep_best(context->view, matches);

    int position = 0;
    gboolean sure = matches->len > 0 && g_array_index(matches, Match, 0).score >= SCORE_SURE;
    if (!sure && span_eat_ordinal(&bare, &position) && !span_is_empty(bare)) {
        g_autoptr(GArray) counted = matches_new();
        if (kind_eat_first(&(Span){bare.from, bare.to}) == NULL)
            gather_entries(context, bare, want, counted);
        if (counted->len == 0)
            append_matches(counted, gather(context, bare, want));
        if (counted->len == 0)
            gather_entries(context, bare, want, counted);
        level_scores(counted);
        matches_keep_best(context->view, counted);
        if (counted->len > 0) {
            keep_position(counted, position);
            g_array_set_size(matches, 0);
            append_matches(matches, counted);
        }
    }
    return matches;
}

/* Links to one place are one choice. */
static gboolean all_lead_to_one_place(const View *view, const GArray *matches)
{
    const char *first = view_attribute(view, g_array_index(matches, Match, 0).node, "href");
    for (guint i = 1; i < matches->len; i++)
        if (!g_str_equal(view_attribute(view, g_array_index(matches, Match, i).node, "href"),
                         first))
            return FALSE;
    return strlen(first) > 1 && !g_str_has_prefix(first, "javascript:") &&
           !g_str_equal(first, "#!");
}

static void report_ambiguity(Context *context, const char *phrase, const GArray *matches)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(matches->len, CANDIDATES_SHOWN); i++) {
        g_autofree char *candidate =
            view_describe_with_place(context->view, g_array_index(matches, Match, i).node);
        g_string_append_printf(list, "\n%u. %s", i + 1, candidate);
    }
    PbFailure *failure =
        context_miss(context, NEAR_CHOICE, PB_CAUSE_NOT_UNDERSTOOD, "%s fits %u elements:%s%s",
                     phrase, matches->len, list->str, matches->len > CANDIDATES_SHOWN ? "\n…" : "");
    if (failure != NULL)
        set_text(&failure->hint, "Say which: add next to \"…\" or in the … section, "
                                 "or count, as in \"the second …\".");
}

static void report_missing(Context *context, Span phrase, const char *quoted)
{
    const View *view = context->view;
    PbFailure *failure =
        context_miss(context, NEAR_WORDS, PB_CAUSE_ACTION, "Nothing %s fits %s.",
                     view->modal != NO_NODE ? "in the open dialog" : "on the page", quoted);
    if (failure == NULL)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GString) some = g_string_new(NULL);
    for (int node = MAX(view->modal, 0); node < view->count && names->len < 500; node++) {
        const PbNode *element = view_node(view, node);
        if (!(view_is_control(view, node) || view_is_field(view, node)) || element->offered ||
            *element->name == '\0' || strlen(element->name) > 60 ||
            g_ptr_array_find_with_equal_func(names, element->name, g_str_equal, NULL))
            continue;
        g_ptr_array_add(names, element->name);
        if (names->len <= 12)
            g_string_append_printf(some, "%s\"%s\"", some->len > 0 ? ", " : "", element->name);
    }
    span_eat(&phrase, DETERMINERS);
    kind_eat_last(&phrase);
    g_autofree char *label = span_text(phrase);
    const char *nearest = nearest_name(label, (const char *const *)names->pdata);
    if (nearest != NULL)
        set_textf(&failure->hint, "Did you mean \"%s\"?", nearest);
    else if (names->len > 0)
        set_textf(&failure->hint, "Use the page's own words. It has %s%s.", some->str,
                  names->len > 12 ? " and more" : "");
}

gboolean choose_one(Context *context, Span phrase, GArray *matches, Match *match)
{
    const View *view = context->view;
    gboolean any = span_starts(phrase, "a|an|any") && !span_is_name(phrase);
    if (matches->len == 1 || (matches->len > 1 && (any || all_lead_to_one_place(view, matches)))) {
        *match = g_array_index(matches, Match, 0);
        context_matched(context, match->label);
        return TRUE;
    }
    g_autofree char *text = span_text(phrase);
    g_autofree char *quoted = text_quote(text);
    if (matches->len == 0)
        report_missing(context, phrase, quoted);
    else
        report_ambiguity(context, quoted, matches);
    return FALSE;
}

gboolean find_one(Context *context, Span phrase, Want want, Match *match)
{
    g_autoptr(GArray) matches = find_all(context, phrase, want);
    if (!choose_one(context, phrase, matches, match))
        return FALSE;
    Span noun = match->noun;
    const Kind *kind = kind_eat_last(&noun);
    if (span_is_name(match->label) && !span_is_empty(match->noun) &&
        (kind == NULL || (kind->traits & KIND_ITEM))) {
        g_autofree char *name = span_text(match->label);
        context_name(context, match->noun.to[-1].word, name);
    }
    return TRUE;
}
