#include "agent/resolve/ground/things/refs.h"

#include "agent/resolve/ground/locators/terms.h"
#include "agent/resolve/ground/things/heads.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/places.h"
#include "agent/resolve/text/lexicon.h"

typedef struct {
    const PbRef *ref;
    Kinds first, second;
    gsize flags;
} Question;

static gboolean has_match(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++)
        if (MATCH_AT(found->matches, i)->tier < TIER_TRACE && !MATCH_AT(found->matches, i)->assumed)
            return TRUE;
    return FALSE;
}

/* Which reading tells what was sought, and where. */
static int weight_of(const Found *found, const PbRef *reading)
{
    return 16 * (has_match(found) && !reading->loose) + 8 * found->conclusive +
           4 * (found->within != NULL || found->closed != NULL) +
           2 * (found->sought != 0 && !reading->loose) + (found->missed != NULL);
}

/* The same thing, found by many readings, is kept once for each way that it fits. */
static void drop_repeats(GArray *matches)
{
    if (matches->len < 64)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = MATCH_AT(matches, i);
        guint64 key = (guint64)GPOINTER_TO_SIZE(match->thing) << 16 ^ match->tier ^
                      match->anchor_tier << 3 ^ (match->misfit & 15) << 6 ^ match->loose << 10 ^
                      match->by_name << 11 ^ (match->depth & 7) << 12;
        if (g_hash_table_add(seen, g_memdup2(&key, sizeof key)))
            *MATCH_AT(matches, kept++) = *match;
    }
    g_array_set_size(matches, kept);
}

static const Found *ground_readings(Finder *finder, const PbRef *ref, Want want)
{
    Found *all = found_new(finder);
    GArray *matches = all->matches;
    int heaviest = -1;
    gboolean conclusive = FALSE, indefinite = FALSE;
    const PbWords *route = NULL;
    const Found *unseen = NULL;
    for (gsize i = 0; i < ref->n_readings; i++) {
        const PbRef *reading = ref->readings[i];
        const Found *found = ground_ref(finder, reading, want);
        for (guint j = 0; j < found->matches->len; j++) {
            Match match = *MATCH_AT(found->matches, j);
            match.loose |= reading->loose;
            if (!reading->loose || match.tier < TIER_TRACE)
                g_array_append_val(matches, match);
        }
        unseen = found->drawn_in_part != NULL && !reading->loose ? found : unseen;
        route = found->route != NULL && !reading->loose && !found->route->describes ? found->route
                                                                                    : route;
        conclusive |= found->conclusive && !reading->loose;
        indefinite |= found->indefinite && !reading->loose && has_match(found);
        int weight = weight_of(found, reading) - (reading->loose ? 8 * found->conclusive : 0);
        if (weight > heaviest) {
            heaviest = weight;
            *all = *found;
        }
    }
    drop_repeats(matches);
    all->matches = matches;
    all->conclusive = conclusive;
    all->route = route;
    all->drawn_in_part = unseen != NULL ? unseen->drawn_in_part : NULL;
    all->from_end = unseen != NULL && unseen->from_end;
    all->indefinite |= indefinite;
    return all;
}

static int by_drawn_order(gconstpointer a, gconstpointer b, gpointer view)
{
    return things_in_drawn_order(view, ((const Match *)a)->thing, ((const Match *)b)->thing);
}

/* The @ordinal 0 is "the only". */
static const Found *pick_by_position(Finder *finder, const Found *base, int ordinal, Want want)
{
    want.counts = TRUE;
    /* "The first name" is not the first field that has "name" in its label. */
    Found *counted = found_like(finder, base);
    for (guint i = 0; i < base->matches->len; i++) {
        const Match *match = MATCH_AT(base->matches, i);
        /* Nor is "the first page" the first thing that is called Page. */
        gboolean is_kind = match->by_name && match->label != NULL && !match->label->is_name &&
                           lexicon_has("kinds", match->label->text);
        if (!is_kind &&
            ((match->tier != TIER_PART && !(match->loose && match->anchor_tier >= TIER_PART)) ||
             !thing_is(match->thing, KINDS_VALUED | KIND_PAIR | KIND_PAGE | KIND_SECTION)))
            g_array_append_val(counted->matches, *match);
    }
    Choice choice = choose(finder, counted, want);
    Found *found = found_like(finder, base);
    g_array_sort_with_data(choice.matches, by_drawn_order, finder->outline->view);
    int count = (int)choice.matches->len, index = ordinal > 0   ? ordinal - 1
                                                  : ordinal < 0 ? count + ordinal
                                                  : count == 1  ? 0
                                                                : -1;
    const Thing *collection = choice.collection;
    found->conclusive = FALSE;
    found->indefinite = FALSE;
    found->drawn_in_part = collection != NULL && collection->partial ? choice.collection : NULL;
    found->from_end = ordinal < 0;
    if (found->drawn_in_part != NULL &&
        !collection_shows_end(finder->outline, collection, ordinal < 0))
        return found;
    if (index >= 0 && index < count) {
        Match match = *MATCH_AT(choice.matches, index);
        match.generic = match.assumed = FALSE;
        match.label = NULL;
        g_array_append_val(found->matches, match);
    }
    return found;
}

static const Found *keep_in_state(Finder *finder, const Found *base, const char *word)
{
    gboolean opposite = FALSE;
    State state = state_named(word, &opposite);
    Found *found = found_like(finder, base);
    gboolean is_told = FALSE;
    for (guint i = 0; i < base->matches->len; i++) {
        Match match = *MATCH_AT(base->matches, i);
        /* "The selected country" is what that field holds. */
        gboolean is_its_value = state == STATE_SELECTED && !opposite &&
                                thing_is(match.thing, KINDS_VALUED) && match.by_name &&
                                match.tier <= TIER_NEAR && !thing_is(match.thing, KIND_PASSWORD);
        Truth truth = is_its_value ? TRUTH_TRUE : thing_state(finder->outline, match.thing, state);
        is_told |= truth != TRUTH_UNKNOWN;
        /* "The new password" is not whichever one is shown. */
        gboolean is_other = state == STATE_SHOWN && thing_is(match.thing, KINDS_VALUED) &&
                            MAX(match.tier, match.anchor_tier) >= TIER_PART;
        match.tier = truth == TRUTH_UNKNOWN || is_other ? TIER_TRACE : match.tier;
        match.depth++;
        match.generic &= state == STATE_SHOWN;
        if (truth != truth_of(opposite))
            g_array_append_val(found->matches, match);
    }
    found->conclusive = (base->conclusive && state != STATE_SHOWN) ||
                        (is_told && base->name == NULL && state != STATE_SHOWN);
    found->indefinite = FALSE;
    return found;
}

static const Found *keep_coloured(Finder *finder, const Found *base, const char *colour)
{
    const View *view = finder->outline->view;
    guint tone = *colour == 'r'   ? MARK_ERROR
                 : *colour == 'g' ? MARK_SUCCESS
                 : *colour == 'y' ? MARK_WARNING
                                  : MARK_INFO;
    Found *found = found_like(finder, base);
    for (guint i = 0; i < base->matches->len; i++) {
        const Thing *thing = MATCH_AT(base->matches, i)->thing;
        gboolean has = thing->tone == tone;
        for (int at = thing->node; at < MIN(thing->to, thing->node + 4); at++)
            has |= view_marks(view, at, tone) ||
                   tone_of_colour(view_node(view, at)->fill) == tone ||
                   tone_of_colour(view_node(view, at)->ink) == tone;
        if (has)
            g_array_append_val(found->matches, *MATCH_AT(base->matches, i));
    }
    found->conclusive &= base->matches->len == 0;
    return found;
}

static const Found *keep_last_used(Finder *finder, const Found *base)
{
    const Outline *outline = finder->outline;
    int node = view_find_ref(outline->view, finder->memory->last_pressed);
    Found *found = found_like(finder, base);
    for (guint i = 0; i < base->matches->len; i++) {
        const Match *match = MATCH_AT(base->matches, i);
        if (thing_is(match->thing, KIND_PAGE) || thing_holds_node(outline, match->thing, node))
            g_array_append_val(found->matches, *match);
    }
    found->conclusive = FALSE;
    return found;
}

/* "Its status", where "it" has been opened and is now what the page is about. */
static const Found *keep_of_subject(Finder *finder, const Found *base)
{
    PbRef it = PB_REF__INIT;
    it.pronoun = TRUE;
    Found *found = found_new(finder);
    if (choose(finder, ground_head(finder, &it), (Want){KIND_ITEM}).matches->len > 0)
        return found;
    for (guint i = 0; i < base->matches->len; i++) {
        const Match *match = MATCH_AT(base->matches, i);
        if (match->tier <= TIER_NEAR && match->label != NULL &&
            thing_is(match->thing, KINDS_VALUED | KIND_PAIR) &&
            outline_around(finder->outline, match->thing->node,
                           KIND_SIDEBAR | KIND_HEADER | KINDS_FURNITURE) == NULL)
            g_array_append_val(found->matches, *match);
    }
    return found;
}

/* "The task description field", on a page about a task. */
static const Found *keep_in_mentioned(Finder *finder, const Found *base, const PbWords *words)
{
    Found *found = found_new(finder);
    for (guint i = 0; i < MIN(base->matches->len, 12); i++) {
        Match match = *MATCH_AT(base->matches, i);
        match.anchor_tier = TIER_PART;
        if (match.tier <= TIER_NEAR && !match.generic &&
            thing_is(match.thing, KINDS_FIELD | KINDS_PRESSED | KIND_PAIR | KIND_HEADING) &&
            (match.label != NULL || thing_is(match.thing, KIND_SEARCH | KIND_HEADING)) &&
            (surroundings_mention(finder, match.thing, words->text) ||
             (thing_is(match.thing, KIND_PAIR) && lexicon_has("sorts", words->text))))
            g_array_append_val(found->matches, match);
    }
    return found;
}

/* "Oak was deleted" gives Oak no row. */
static const Found *outside_messages(Finder *finder, const Found *all)
{
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        const Thing *thing = MATCH_AT(all->matches, i)->thing;
        if (!thing->departed &&
            !thing_is(outline_around(finder->outline, thing->node, KIND_MESSAGE | KIND_ROW),
                      KIND_MESSAGE))
            g_array_append_val(found->matches, *MATCH_AT(all->matches, i));
        else if (outline_around(finder->outline, thing->node, KIND_ROW) != NULL)
            return all;
    }
    return found;
}

static const Found *narrow(Finder *finder, const Found *base, PbRelation relation,
                           const PbRef *anchor, const PbWords *value)
{
    Want want = want_of_anchor(relation);
    const Found *named = ground_ref(finder, anchor, want);
    if (relation == PB_RELATION_OF && base->sought == KIND_ROW)
        named = outside_messages(finder, named);
    Choice anchors = choose(finder, named, want);
    /* "In the results" is in one list. */
    want.counts = TRUE;
    if (anchors.matches->len > 1 && MATCH_AT(anchors.matches, 0)->generic)
        anchors = choose(finder, anchors.found, want);
    Found *found = relate(finder, base, relation, &anchors, value);
    if (anchors.matches->len == 0 && found->missed == NULL)
        found->missed = anchors.found->missed != NULL ? anchors.found->missed : anchor;
    if (anchors.matches->len == 0 && anchors.found->drawn_in_part != NULL) {
        found->drawn_in_part = anchors.found->drawn_in_part;
        found->from_end = anchors.found->from_end;
    }
    return found;
}

/* What the bare word @owner, which may be NULL, could be put before. */
static const Found *keep_qualifiable(Finder *finder, const Found *base, const PbWords *owner)
{
    Found *found = found_like(finder, base);
    for (guint i = 0; i < base->matches->len; i++) {
        const Match *match = MATCH_AT(base->matches, i);
        gboolean is_prose =
            match->by_name &&
            (match->tier == TIER_PROSE ||
             (match->tier == TIER_NEAR && thing_is(match->thing, KIND_LINK | KIND_TEXT)));
        if (!is_prose && !(owner != NULL && thing_is(match->thing, KIND_SEARCH) &&
                           search_is_of_other_things(match->thing, owner->text)))
            g_array_append_val(found->matches, *match);
    }
    return found;
}

static const Found *ground_afresh(Finder *finder, const PbRef *ref, Want want)
{
    if (ref->n_readings > 0)
        return ground_readings(finder, ref, want);
    if (ref->inner == NULL)
        return ground_head(finder, ref);
    const Found *base = ground_ref(finder, ref->inner, want);
    if (ref->ordinal != 0)
        return pick_by_position(finder, base, ref->ordinal, want);
    if (g_str_equal(ref->state, "only"))
        return pick_by_position(finder, base, 0, want);
    if (g_str_equal(ref->state, "own"))
        return keep_of_subject(finder, base);
    if (g_str_equal(ref->state, "same"))
        return keep_last_used(finder, base);
    if (g_str_has_prefix(ref->state, "tone-"))
        return keep_coloured(finder, base, ref->state + strlen("tone-"));
    if (*ref->state != '\0')
        return keep_in_state(finder, base, ref->state);
    if (*ref->side != '\0' && ref->anchor != NULL) {
        const Found *inside = narrow(finder, base, PB_RELATION_IN, ref->anchor, NULL);
        return inside->within != NULL ? keep_side(finder, inside, ref->side, inside->within)
                                      : found_new(finder);
    }
    if (*ref->side != '\0')
        return keep_side(finder, base, ref->side, NULL);
    if (ref->anchor == NULL)
        return base;
    const PbWords *owner = ref->anchor->n_readings > 0 ? ref->anchor->readings[0]->name : NULL;

    if (ref->loose &&
        ((base->matches->len == 0 && base->name == NULL) ||
         (owner != NULL && !owner->is_name && g_ascii_strcasecmp(owner->text, "no") == 0)))
        return found_new(finder);
    base = ref->loose ? keep_qualifiable(finder, base, owner) : base;
    const Found *found = narrow(finder, base, ref->relation, ref->anchor, ref->value);
    if (ref->loose && !has_match(found) && owner != NULL && !owner->is_name &&
        *ref->anchor->readings[0]->kind == '\0')
        return keep_in_mentioned(finder, base, owner);
    return found;
}

const Found *ground_ref(Finder *finder, const PbRef *ref, Want want)
{
    gboolean is_head = ref->n_readings == 0 && ref->inner == NULL;
    Question question = {ref};
    if (!is_head)
        question =
            (Question){ref, want.first, want.second & ~want.only_said, want.acts | want.sees << 1};
    g_autoptr(GBytes) key = g_bytes_new(&question, sizeof question);
    const Found *found = g_hash_table_lookup(finder->memo, key);
    if (found == NULL) {
        found = ground_term(finder, ref, ground_afresh(finder, ref, want));
        g_hash_table_insert(finder->memo, g_steal_pointer(&key), (gpointer)found);
    }
    return found;
}

const Found *ground_ref_in(Finder *finder, const PbRef *ref, Want want, PbRelation relation,
                           const PbRef *place)
{
    if (place == NULL)
        return ground_ref(finder, ref, want);
    /* "In the table, click the first Edit": the place comes before the position. */
    const Found *all = NULL;
    for (gsize i = 0; i < MAX(ref->n_readings, 1); i++) {
        const PbRef *reading = ref->n_readings > 0 ? ref->readings[i] : ref;
        if (reading->ordinal == 0 || reading->loose)
            continue;
        const Found *placed =
            narrow(finder, ground_ref(finder, reading->inner, want), relation, place, NULL);
        all = pick_by_position(finder, placed, reading->ordinal, want);
    }
    return all != NULL && has_match(all)
               ? all
               : narrow(finder, ground_ref(finder, ref, want), relation, place, NULL);
}

const Found *ground_narrow(Finder *finder, const Found *found, PbRelation relation,
                           const PbRef *anchor)
{
    return narrow(finder, found, relation, anchor, NULL);
}

const Found *ground_label(Finder *finder, const PbWords *label)
{
    PbRef ref = PB_REF__INIT;
    ref.name = (PbWords *)label;
    return ground_head(finder, &ref);
}
