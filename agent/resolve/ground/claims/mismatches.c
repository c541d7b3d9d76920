/* When a mismatch may be believed. A match confirms its own reading, but any misreading gives a
 * mismatch, and would let the negation pass. So the subject must be beyond doubt, or the page must
 * have nothing that could bear the claim out. */
#include "agent/resolve/ground/claims/grounding.h"
#include "agent/resolve/ground/things/mentions.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_WORDS_CLAIMED 24
/* In runs of text: how far a thing may go on past where its markup ends. */
#define FURTHEST_OVERFLOW 16

/* Two things may look alike by chance. */
static gboolean is_surely_list(const Thing *collection)
{
    return !collection->inferred || thing_part_count(collection) > 2;
}

/* Whether the words leave no other choice. Anything not listed here is a guess. */
static gboolean is_beyond_doubt(const Outline *outline, const Match *match, const Found *found)
{
    const Thing *thing = match->thing;
    gboolean is_named = match->label != NULL;
    if (match->loose || match->mentioned || MAX(match->tier, match->anchor_tier) > TIER_PART)
        return FALSE;
    /* "The query" may be the row that its Query cell names. */
    if (thing_is(thing, KIND_CELL) && is_named && !match->label->is_name &&
        text_is_key_of_item(outline, thing))
        return FALSE;
    if (is_named && match->by_name && thing_is(thing, KIND_SECTION | KIND_COLUMN | KIND_CARD) &&
        thing->label != outline->page->label && name_fit(outline->page, match->label) <= TIER_NEAR)
        return FALSE;
    if (match->is_term ||
        thing_is(thing, KINDS_FIELD | KIND_CELL | KIND_COLUMN | KINDS_OVERLAY | KINDS_PRESSED))
        return TRUE;
    if (thing_is(thing, KIND_ITEM))
        return thing->holder != NULL &&
               (is_named ||
                ((match->generic || (match->noun == NULL && !thing->holder->inferred)) &&
                 thing->holder == outline_main_collection(outline, found->within != NULL
                                                                       ? found->within
                                                                       : outline->page)));
    if (thing_is(thing, KIND_PAIR))
        return !thing->doubtful &&
               ((match->tier <= TIER_NEAR && (match->depth == 0 || !thing->inferred)) ||
                outline_item_around(outline, thing->node) != NULL);
    if (thing_is(thing, KINDS_COLLECTION))
        return is_named ? match->tier <= TIER_NEAR
                        : thing == outline_main_collection(outline, outline->page) &&
                              thing_is(thing, found->sought);
    if (thing_is(thing, KIND_SECTION | KIND_CARD | KIND_PANEL | KIND_FORM | KIND_MENU))
        return is_named && match->tier <= TIER_NEAR &&
               (!thing->inferred || thing_is(thing, KIND_CARD));
    return thing_is(thing, KIND_PAGE | KIND_MESSAGE | KIND_TOOLTIP | KIND_HEADING | KIND_SIDEBAR |
                               KIND_BREADCRUMB) ||
           (found->sought == 0 && found->name == NULL && found->conclusive);
}

/* What must be on the page if the claim is true: its names and figures, or else all its words.
 * Sets @is_description if it has other words besides. Returns: (transfer full) */
static char *telling_words(const PbWords *claimed, gboolean *is_description)
{
    g_auto(GStrv) words = g_strsplit(claimed->text, " ", MOST_WORDS_CLAIMED);
    g_autoptr(GString) names = g_string_new(NULL), others = g_string_new(NULL);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *key = text_key(*word, -1);
        gboolean is_name =
            claimed->quoted || !g_ascii_islower(**word) || strpbrk(*word, "@0123456789");
        if (is_name || !(lexicon_has("structure", key) || lexicon_has("light-words", key)))
            g_string_append_printf(is_name ? names : others, " %s", *word);
    }
    *is_description = names->len > 0 ? others->len > 0 : claimed->has_structure;
    return g_strdup(names->len > 0 ? names->str : others->str);
}

/* Whether a person would take what is at @node for a part of @subject. */
static gboolean may_be_part_of(const Outline *outline, const Thing *subject, int node)
{
    const View *view = outline->view;
    if (thing_is(subject, KINDS_VALUED)) {
        /* Its chips may stand before it, and a second field under the same label after it. */
        const Thing *other = outline_around(outline, node, KINDS_VALUED);
        return view_on_same_line(view, node, subject->node) &&
               (other != NULL
                    ? g_str_equal(thing_name(other), thing_name(subject)) || other->label == NO_NODE
                    : subject->label != NO_NODE && node >= view_end(view, subject->label) &&
                          node < subject->from);
    }
    if (!thing_is(subject, KINDS_ENTRY | KIND_SECTION | KINDS_COLLECTION | KIND_PAIR) ||
        node < subject->to ||
        view->index[node].runs - view->index[subject->to].runs > FURTHEST_OVERFLOW)
        return FALSE;
    /* A figure after a value is the next label's. */
    if (thing_is(subject, KIND_PAIR)) {
        g_autofree char *line = line_text(outline, outline_line_at(outline, node));
        return view->index[node].runs == view->index[subject->to].runs &&
               strpbrk(line, "0123456789:") == NULL;
    }
    if (thing_state(outline, subject, STATE_EXPANDED) == TRUTH_TRUE)
        return TRUE;
    for (int at = subject->to; at <= node; at++)
        if (thing_is(outline->at[at], KIND_HEADING | KIND_MESSAGE | KINDS_FIELD | KINDS_REGION) ||
            (thing_is(subject, KINDS_ENTRY) && thing_is(outline->at[at], KINDS_ENTRY) &&
             outline->at[at]->holder == subject->holder))
            return FALSE;
    return TRUE;
}

static gboolean could_bear_out(const Outline *outline, const Thing *subject, gboolean is_sure,
                               int node)
{
    if (thing_holds_node(outline, subject, node))
        return FALSE;
    const Thing *own = outline_item_around(outline, subject->node),
                *item = outline_item_around(outline, node);
    gboolean is_of_peer = own != NULL && item != NULL && item != own &&
                          item->holder == own->holder && is_surely_list(own->holder);
    return may_be_part_of(outline, subject, node) ||
           (!is_sure && !is_of_peer &&
            !view_node(outline->view, view_parent(outline->view, node))->offered);
}

static gboolean is_elsewhere(const Outline *outline, const Thing *subject, gboolean is_sure,
                             const char *words)
{
    for (guint i = 0; i < MIN(outline->lines->len, MOST_LINES_RETOLD); i++) {
        const Line *line = &g_array_index(outline->lines, Line, i);
        g_autofree char *text = could_bear_out(outline, subject, is_sure, line->first) ||
                                        could_bear_out(outline, subject, is_sure, line->last)
                                    ? line_text(outline, line)
                                    : NULL;
        if (text != NULL && text_mentions(text, words))
            return TRUE;
    }
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *field = outline->things->pdata[i];
        g_autofree char *value = thing_is(field, KINDS_VALUED) && field != subject &&
                                         could_bear_out(outline, subject, is_sure, field->node)
                                     ? thing_value(outline, field)
                                     : NULL;
        if (value != NULL && text_mentions(value, words))
            return TRUE;
    }
    return FALSE;
}

/* A description is not the page's own words, so only its names can be missed. */
static gboolean is_inside(const Outline *outline, const Thing *subject, const char *words)
{
    gboolean has_items = FALSE;
    for (int at = subject->from + 1, seen = 0; at < subject->to && seen < MOST_LINES_RETOLD; at++) {
        g_autofree char *text = thing_is(outline->at[at], KIND_ITEM) && ++seen
                                    ? thing_text(outline, outline->at[at])
                                    : NULL;
        has_items |= text != NULL;
        if (text != NULL && text_mentions(text, words))
            return TRUE;
    }
    g_autofree char *value =
        has_items && strchr(words + 1, ' ') != NULL ? NULL : thing_value(outline, subject);
    return value != NULL && text_mentions(value, words);
}

gboolean mismatch_is_doubtful(const Grounding *grounding, const Match *match, const Found *found)
{
    const PbClaim *claim = grounding->claim;
    const Outline *outline = grounding->finder->outline;
    gboolean is_sure = is_beyond_doubt(outline, match, found), is_description = FALSE;
    if (outline_has_merged_cells(outline, match->thing) && !thing_is(match->thing, KINDS_CONTROL))
        return TRUE;
    const PbWords *claimed = claim->predicate == PB_PREDICATE_VALUE ? claim->value
                             : claim->object != NULL                ? ref_whole_words(claim->object)
                                                                    : NULL;
    if (claimed == NULL || claim->amount != NULL || claim->comparison >= PB_COMPARISON_MORE)
        return !is_sure && !thing_is(match->thing, KINDS_FURNITURE | KIND_HEADER | KIND_FOOTER |
                                                       KIND_STEP | KIND_BADGE | KIND_PROGRESS);
    g_autofree char *words = telling_words(claimed, &is_description);
    is_sure &= claimed->is_name || !is_description || claim->object != NULL;
    /* A control is there or not, whatever the words around it say. */
    Want want = want_seen(NULL);
    if (claim->object != NULL && is_sure &&
        (ground_ref(grounding->finder, claim->object, want)->sought & KINDS_CONTROL))
        return FALSE;
    return *words != '\0' &&
           (is_elsewhere(outline, match->thing, is_sure, words) ||
            (is_description &&
             strpbrk(claimed->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != NULL &&
             is_inside(outline, match->thing, words)));
}

/* Whether the page says the figure of some things: "5 results", "1-10 of 57". */
static gboolean says_figure(const Outline *outline, const Thing *place, int number)
{
    g_autofree char *text = thing_text(outline, place), *figure = g_strdup_printf("%d", number),
                    *pattern =
                        g_strdup_printf("(^|\\s)%d \\pL+s\\b|(of|\\() ?%d\\b", number, number);
    return place != outline->page && !thing_is(place, KINDS_COLLECTION) &&
                   outline_main_collection(outline, place) == NULL
               ? text_find_words(text, figure) != NULL
               : g_regex_match_simple(pattern, text, 0, 0);
}

static gboolean has_list_of(const Outline *outline, const Thing *place, int number)
{
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *list = outline->things->pdata[i];
        if (thing_is(list, KINDS_COLLECTION) && (!list->furniture || place != outline->page) &&
            thing_part_count(list) == (guint)number && thing_holds(outline, place, list))
            return TRUE;
    }
    return FALSE;
}

/* "And 7 more" and "+ New project" may be drawn as the last item. */
static gboolean ends_with_invitation(const Outline *outline, const Thing *list)
{
    guint count = thing_part_count(list);
    g_autofree char *last =
        count > 0 ? line_text(outline, outline_line_at(outline, thing_part(list, count - 1)->from))
                  : NULL;
    return last != NULL &&
           ((count == 1 && place_says_empty(outline, list)) ||
            g_regex_match_simple(
                "^(\\+ ?\\w|(add|create) (a )?new\\b)|\\d+ (more|others)$|^(show|see|view|load) (all|more)",
                last, G_REGEX_CASELESS, 0));
}

gboolean count_is_doubtful(const Grounding *grounding, const PbQuantity *quantity,
                           const Choice *counted)
{
    const Outline *outline = grounding->finder->outline;
    const Found *found = counted->found;
    if (quantity != NULL && counted->collection != NULL &&
        ends_with_invitation(outline, counted->collection))
        return TRUE;
    if (quantity == NULL || quantity->number < 1 ||
        (guint)quantity->number == counted->matches->len || quantity->than != NULL)
        return FALSE;
    const Thing *place = found->within != NULL ? found->within : outline->page,
                *list = counted->collection;
    const Match *first = counted->matches->len > 0 ? MATCH_AT(counted->matches, 0) : NULL;
    if (first == NULL)
        return (found->name != NULL && !found->name->is_name) ||
               says_figure(outline, place, quantity->number) ||
               (found->name == NULL && has_list_of(outline, place, quantity->number));
    if (thing_is(place, KIND_ROW) && thing_is(first->thing, KIND_ROW))
        return TRUE;
    if (!first->generic && found->name != NULL)
        return first->by_name && !found->name->is_name;
    if (!first->generic)
        return first->noun != NULL ||
               (!(found->sought & (KINDS_CONTROL | KIND_IMAGE | KIND_HEADING | KIND_COLUMN)) &&
                has_list_of(outline, place, quantity->number));
    g_autofree char *said =
        first->noun != NULL ? g_strdup_printf("%d %s", quantity->number, first->noun->text) : NULL;
    g_autofree char *text = said != NULL ? thing_text(outline, place) : NULL,
                    *folded = text != NULL ? text_fold(text, -1) : NULL;
    if (folded != NULL && text_find_words(folded, said) != NULL)
        return TRUE;
    gboolean is_headed_table = thing_is(list, KIND_TABLE) && list->label != NO_NODE &&
                               list == outline_main_collection(outline, place);
    if (is_headed_table && (first->noun == NULL || first->misfit == 0))
        return FALSE;
    /* The list that was counted may be another, or be drawn in several parts. */
    gboolean passes_on_less = grounding->claim->negated ||
                              quantity->comparison == PB_COMPARISON_LESS ||
                              quantity->comparison == PB_COMPARISON_AT_MOST;
    return (quantity->comparison == PB_COMPARISON_IS && list != place &&
            has_list_of(outline, place, quantity->number)) ||
           (passes_on_less && !is_headed_table &&
            (list == NULL || first->loose || list != outline_main_collection(outline, place) ||
             says_figure(outline, place, quantity->number)));
}
