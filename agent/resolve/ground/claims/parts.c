/* What each subject of a claim has: the objects or the field that the claim names. */
#include "agent/resolve/ground/claims/grounding.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/outline/facts.h"
#include "agent/resolve/text/gist.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define MOST_PAIRINGS 30000000

/* An open list offers more than its field holds. */
static const Found *keep_held(Finder *finder, const Found *all, const Thing *field)
{
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++)
        if (thing_holds(finder->outline, field, MATCH_AT(all->matches, i)->thing) &&
            outline_around(finder->outline, MATCH_AT(all->matches, i)->thing->node, KIND_OPTION) ==
                NULL)
            g_array_append_val(found->matches, *MATCH_AT(all->matches, i));
    return found;
}

/* "The first row is Oak with a price of 5". Returns: (nullable): @item if it is one of those; NULL
 * if none is an item. */
static const Found *keep_identical(Finder *finder, const Found *all, Thing *item)
{
    Found *found = found_new(finder);
    found->within = item;
    for (guint i = 0; i < all->matches->len; i++) {
        Match match = *MATCH_AT(all->matches, i);
        const Thing *own = outline_item_around(finder->outline, match.thing->node);
        if (match.depth == 0 || match.loose || match.label == NULL ||
            MAX(match.tier, match.anchor_tier) > TIER_NEAR || own == NULL ||
            own->holder != item->holder)
            continue;
        found->conclusive = TRUE;
        if (own == item)
            g_array_append_vals(found->matches, &(Match){item}, 1);
    }
    return found->conclusive ? found : NULL;
}

/* A price stands alone or with its period, and is not struck out. */
static gboolean is_price(const Grounding *grounding, const Thing *text)
{
    const Outline *outline = grounding->finder->outline;
    const PbWords *period = grounding->claim->limit;
    g_autofree char *line = line_text(outline, outline_line_at(outline, text->from)),
                    *key = text_key(line, -1);
    const Thing *cell = outline_around(outline, text->node, KIND_CELL);
    g_autofree char *column =
        text_key(cell != NULL && cell->column != NULL ? thing_name(cell->column) : "price", -1);
    if (!lexicon_has_any("price-columns", column))
        return FALSE;
    GHashTableIter periods;
    g_hash_table_iter_init(&periods, lexicon_list("periods"));
    for (gpointer adjective, noun;
         period != NULL && g_hash_table_iter_next(&periods, &noun, &adjective);)
        if ((text_find_words(key, noun) != NULL || text_find_words(key, adjective) != NULL) &&
            !g_str_equal(noun, period->text))
            return FALSE;
    const char *slash = strrchr(line, '/');
    slash = slash != NULL ? slash + 1 + (slash[1] == ' ') : NULL;
    return !lexicon_has_any("not-prices", key) &&
           (period == NULL || slash == NULL || g_ascii_tolower(*slash) == *period->text);
}

/* A list of what something has also shows what it lacks: struck out, or with a "No". */
static gboolean is_lacking(const Grounding *grounding, const Match *match, int run)
{
    const Outline *outline = grounding->finder->outline;
    const PbClaim *claim = grounding->claim;
    if (!thing_is(match->thing, KIND_TEXT) || (claim->key == NULL && *claim->topic == '\0'))
        return FALSE;
    g_autofree char *line = line_text(outline, outline_line_at(outline, run));
    const Thing *item = outline_around(outline, run, KIND_ITEM);
    const Thing *sign = item != NULL && view_runs(outline->view, item->node) == 1
                            ? outline_sole(outline, item, KIND_ICON | KIND_IMAGE)
                            : NULL;
    g_autofree char *meaning =
        text_key(sign != NULL && sign->node < run ? thing_name(sign) : "", -1);
    return run_is_struck(outline->view, run) || g_str_equal(meaning, "close") ||
           lexicon_has_any("denials", meaning) ||
           g_regex_match_simple(match->tier >= TIER_PART ? "[:–-] (no|none|off)$|[✗✘❌✕]$"
                                                         : "[✗✘❌✕]$",
                                line, G_REGEX_CASELESS, 0);
}

/* What an item only mentions is not who it is from, nor what it costs. */
static const Found *keep_own(const Grounding *grounding, const Found *all)
{
    Found *found = found_like(grounding->finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        Match match = *MATCH_AT(all->matches, i);
        gboolean is_beside_question =
            g_str_equal(grounding->claim->topic, "question") &&
            is_beside_named_question(grounding->finder->outline, match.thing);
        int run = view_first_run(grounding->finder->outline->view, match.thing->node);
        if (is_beside_question || (run != NO_NODE && is_lacking(grounding, &match, run)) ||
            (match.mentioned && key_is(grounding->claim->topic, "item|price")) ||
            (g_str_equal(grounding->claim->topic, "price") && !is_price(grounding, match.thing)))
            match.tier = TIER_TRACE;
        g_array_append_val(found->matches, match);
    }
    return found;
}

/* "Has passed" is a verb, and "has Delete" is about the cell in that column. */
static gboolean is_no_text_to_seek(const PbClaim *claim, const Found *all, const Thing *subject)
{
    const PbWords *name = all->name;
    if (claim->key == NULL || name == NULL || all->sought != 0)
        return FALSE;
    for (guint i = 0; thing_is(subject, KIND_ROW) && i < all->matches->len; i++)
        if (thing_is(MATCH_AT(all->matches, i)->thing, KIND_COLUMN) &&
            MATCH_AT(all->matches, i)->tier == TIER_EXACT)
            return TRUE;
    return !name->is_name && strchr(name->text, ' ') == NULL && g_str_has_suffix(name->text, "ed");
}

static gboolean ground_inner(const Grounding *grounding, Subject *subject, Thing *thing,
                             const PbRef *ref)
{
    const PbClaim *claim = grounding->claim;
    Finder *finder = grounding->finder;
    gboolean is_field = claim->field != NULL;
    Want want = is_field ? (Want){VALUE_HOLDERS,
                                  claim->predicate == PB_PREDICATE_STATE
                                      ? KINDS_CONTROL
                                      : KINDS_TICKED | KIND_BADGE | KIND_HEADING,
                                  KIND_BADGE | KIND_HEADING}
                         : want_seen(claim->amount);
    gboolean is_flag = g_str_equal(claim->topic, "flag");
    want = is_flag ? (Want){KIND_CELL} : want;
    if (g_str_equal(claim->topic, "choice") &&
        (!thing_is(thing, KIND_SELECT) || thing_part_count(thing) == 0 ||
         view_has_attribute(finder->outline->view, thing->node, "multiple")))
        return FALSE;
    /* Elsewhere, "listed" means an item. */
    if (claim->key != NULL && g_str_equal(claim->key->text, "listed") &&
        !thing_is(thing, KIND_SELECT | KIND_GROUP | KIND_OPENER))
        return FALSE;
    gboolean offers = g_str_equal(claim->topic, "option") ||
                      (thing_is(thing, KIND_SELECT) && thing_part_count(thing) > 0);
    want.sees &= !offers;
    const Found *all = ground_ref(finder, ref, want);
    if ((guint64)all->matches->len * subject->things.matches->len > MOST_PAIRINGS)
        return miss_for(grounding->miss, NEAR_TARGET, "There are too many things to check at once.",
                        NULL);
    gboolean is_note = thing_is(thing, KINDS_FIELD) && all->sought == KIND_MESSAGE;
    const Found *found = relate_to_thing(
        finder, all,
        (is_field && !thing_is(thing, KIND_MESSAGE)) || is_note ? PB_RELATION_OF : PB_RELATION_IN,
        thing);
    if (claim->key != NULL && thing_is(thing, KIND_SELECT) && !offers)
        found = keep_held(finder, found, thing);
    if (claim->amount != NULL && is_counted_by_page(finder->outline, claim->topic) &&
        !thing_is(thing, KIND_PAGER | KIND_FOOTER))
        return FALSE;
    if (!is_field && is_no_text_to_seek(claim, all, thing))
        return FALSE;
    if (g_str_equal(claim->topic, "identity") &&
        (found = keep_identical(finder, all, thing)) == NULL)
        return FALSE;
    if (!is_field)
        found = keep_own(grounding, found);
    Choice inner = choose(finder, found, want);
    /* Two cells of a table are no label and value of the whole of it. */
    if (is_field && thing_is(thing, KINDS_COLLECTION) && inner.matches->len > 0 &&
        thing_is(choice_thing(&inner, 0), KIND_PAIR) && inner.rank.tier >= TIER_NEAR)
        return FALSE;
    /* "Ann is active", where a column of that name says yes or no. */
    if (is_flag && (inner.matches->len != 1 || inner.rank.tier > TIER_NEAR))
        return FALSE;
    doubt_absence(grounding, ref, &inner);
    inner.has_trace |= count_is_doubtful(grounding, claim->amount, &inner);
    /* "The cart has 2 items", where the cart is a link that shows a number. */
    gboolean is_counter = claim->amount != NULL && thing_is(thing, KINDS_PRESSED) &&
                          !thing_is(thing, KIND_TAB) && (all->sought & KIND_ITEM);
    /* Nor does a pager or a footer hold the items that it counts. */
    if (claim->amount != NULL && thing_is(thing, KIND_PAGER | KIND_FOOTER | KIND_TOOLBAR) &&
        (all->sought & KINDS_ENTRY)) {
        g_array_append_vals(subject->inner,
                            &(Choice){found_new(finder)->matches, .found = found_new(finder)}, 1);
        return TRUE;
    }
    gboolean is_text_of_field =
        thing_is(thing, KINDS_VALUED | KIND_PAIR) && !offers && !is_note && inner.matches->len == 0;
    if (is_counter && found->within == NULL) {
        g_autofree char *text = thing_text(finder->outline, thing);
        if (!text_read_amount(text, &(double){0}, NULL) || !text_is_amount(text))
            return miss_choice(grounding->miss, ref, want, inner);
        inner.rank = (Rank){0};
    } else if (is_text_of_field ||
               (is_field ? inner.matches->len == 0 : !is_settled(grounding, &inner))) {
        miss_choice(grounding->miss, ref, want, inner);
        grounding->miss->nearness = MAX(grounding->miss->nearness, NEAR_PLACE);
        return FALSE;
    }
    g_array_append_val(subject->inner, inner);
    return TRUE;
}

gboolean ground_inners(const Grounding *grounding, Subject *subject)
{
    const PbClaim *claim = grounding->claim;
    gboolean has_objects = g_str_equal(claim->topic, "objects");
    subject->inner = g_array_new(FALSE, FALSE, sizeof(Choice));
    subject->inner_count = 1 + (has_objects ? claim->n_others : 0);
    for (guint i = 0; i < subject->things.matches->len; i++)
        for (guint j = 0; j < subject->inner_count; j++)
            if (!ground_inner(grounding, subject, choice_thing(&subject->things, i),
                              j > 0                  ? claim->others[j - 1]
                              : claim->field != NULL ? claim->field
                                                     : claim->object))
                return FALSE;
    /* That some rows lack it does not make the reading worse. */
    Rank best = {.loose = 2};
    for (guint i = 0; i < subject->inner->len; i++) {
        Rank rank = g_array_index(subject->inner, Choice, i).rank;
        const Choice *inner = &g_array_index(subject->inner, Choice, i);
        /* To show some words is to have them among others. */
        gboolean is_said = !rank.absent && inner->matches->len > 0 &&
                           thing_is(choice_thing(inner, 0), KIND_TEXT) &&
                           rank.anchor_tier < TIER_PART;
        rank.band = rank.absent ? 1 : is_said ? 0 : rank.band;
        rank.layer = rank.second = 0;
        best = rank_compare(rank, best) < 0 ? rank : best;
    }
    /* A column of that very name says more than any state of the row. */
    grounding->grounded->rank.cost -= g_str_equal(claim->topic, "flag") ? claim->cost + 1 : 0;
    if (subject->inner->len > 0)
        grounding->grounded->rank = rank_worst(grounding->grounded->rank, best);
    return TRUE;
}
