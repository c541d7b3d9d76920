#include "agent/resolve/ground/finder.h"

#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"

static void found_free(gpointer data)
{
    Found *found = data;
    g_array_unref(found->matches);
    g_free(found);
}

Finder finder_new(Outline *outline, const Memory *memory, GHashTable *css_answers)
{
    return (Finder){outline,
                    memory,
                    css_answers,
                    .names = name_index_new(outline),
                    .memo = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                  (GDestroyNotify)g_bytes_unref, NULL),
                    .kept = g_ptr_array_new_with_free_func(found_free)};
}

void finder_clear(Finder *finder)
{
    g_clear_pointer(&finder->memo, g_hash_table_unref);
    g_clear_pointer(&finder->kept, g_ptr_array_unref);
    g_clear_pointer(&finder->names, name_index_free);
}

Found *found_new(Finder *finder)
{
    Found *found = g_new0(Found, 1);
    found->matches = matches_new();
    g_ptr_array_add(finder->kept, found);
    return found;
}

Found *found_like(Finder *finder, const Found *model)
{
    Found *found = found_new(finder);
    GArray *matches = found->matches;
    *found = *model;
    found->matches = matches;
    return found;
}

void found_add(Found *found, Match match, Thing *thing, Tier tier, int misfit)
{
    match.thing = thing;
    match.tier = tier;
    match.misfit = (guint8)misfit;
    if (thing != NULL)
        g_array_append_val(found->matches, match);
}

const PbWords *finder_words(Finder *finder, const char *text, gboolean quoted)
{
    return name_index_words(finder->names, text, quoted);
}

/* What a bare name shows is text. Other names are not drawn, or are those of texts anyway. */
static gboolean is_seen(const Outline *outline, const Match *match)
{
    const Thing *thing = match->thing;
    const PbNode *node = view_node(outline->view, thing->node);
    if (match->if_current)
        return thing_state(outline, thing, STATE_SELECTED) == TRUTH_TRUE;
    if (node->offered)
        return node->selected == PB_TOGGLE_ON;
    return !match->by_name || thing_is(thing, KIND_TEXT) || thing->departed ||
           (thing_is(thing, KIND_ICON | KIND_IMAGE | KINDS_VALUED) && match->tier <= TIER_NEAR);
}

/* Plain text is pressed only if it stands alone, or something around it listens. */
static gboolean can_be_pressed(const Outline *outline, const Match *match)
{
    const View *view = outline->view;
    /* Words that fit only loosely, and only a part of an item, are two guesses. */
    if (match->loose && match->tier >= TIER_PART && match->label != NULL &&
        thing_is(match->thing, KIND_ITEM))
        return FALSE;
    if (!thing_is(match->thing, KIND_TEXT))
        return !match->thing->departed && !(match->loose && match->by_name &&
                                            thing_is(match->thing, KIND_HEADING | KIND_SECTION));
    /* A word of a description, such as the status in "Tom's pending order", is not what is pressed.
     */
    if (match->loose && match->noun != NULL && match->depth > 1 &&
        outline_around(outline, match->thing->node, KINDS_PRESSED) == NULL)
        return FALSE;
    if ((match->tier > TIER_NEAR && !match->is_title) ||
        (match->loose && match->by_name && match->anchor_tier + match->depth > 0 &&
         view_closest(view, match->thing->node, "label|legend|rowheader|heading") != NO_NODE) ||
        (match->thing->is_fragment &&
         outline_around(outline, match->thing->node, KINDS_PRESSED) != NULL))
        return FALSE;
    for (int at = match->thing->node; at > 0; at = view_parent(view, at))
        if (view_node(view, at)->clickable || view_node(view, at)->pointer ||
            view_is_control(view, at) || view_has_role(view, at, "label"))
            return TRUE;
    return !match->by_name || (!match->thing->is_fragment &&
                               view_closest(view, match->thing->node, "heading") == NO_NODE);
}

static guint8 layer_of(const Outline *outline, const Thing *thing)
{
    const Thing *overlay = outline_around(outline, thing->node, KINDS_OVERLAY);
    return thing_is(overlay, KIND_POPUP)                          ? 0
           : overlay != NULL && !thing_is_blocked(outline, thing) ? 1
                                                                  : 2;
}

static Rank rank_of(const Outline *outline, const Match *match, Want want)
{
    Tier worst = MAX(match->tier, match->anchor_tier);
    const PbNode *node = view_node(outline->view, match->thing->node);
    gboolean is_idle = (node->transparent || node->offered) && !thing_is(match->thing, KINDS_FIELD);
    /* "10 orders" and "the first order" are items, whatever else is called so. */
    if (want.counts && match->generic && !match->loose && match->noun != NULL &&
        match->anchor_tier < TIER_PART)
        return (Rank){
            .misfit = match->misfit & 1, .anchor_tier = match->anchor_tier, .depth = match->depth};
    return (Rank){.loose = match->loose,
                  .band = worst >= TIER_MARKUP ? 2 : worst >= TIER_PART,
                  .layer = layer_of(outline, match->thing),
                  .second = !thing_is(match->thing, want.first),
                  .tier = match->tier,
                  .misfit = match->misfit + 8 * (want.acts && is_idle) +
                            2 * (want.counts && match->by_name),
                  .anchor_tier = match->anchor_tier,
                  .depth = match->depth};
}

static int by_position(gconstpointer a, gconstpointer b)
{
    const Thing *first = ((const Match *)a)->thing, *second = ((const Match *)b)->thing;
    return first->from != second->from ? first->from - second->from : second->to - first->to;
}

/* Of things inside one another, the innermost is meant. */
static void drop_outer(GArray *matches)
{
    g_array_sort(matches, by_position);
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++) {
        const Thing *thing = MATCH_AT(matches, i)->thing;
        const Thing *next = i + 1 < matches->len ? MATCH_AT(matches, i + 1)->thing : NULL;
        gboolean is_outer = next != NULL && next->from < thing->to && next->to <= thing->to &&
                            !thing_is(thing, KIND_COLUMN) &&
                            !(thing_is(thing, KIND_TREE_ITEM) && thing_is(next, KIND_TREE_ITEM)) &&
                            !(thing->value != NULL && next->value != NULL);
        if (!is_outer && next != thing)
            *MATCH_AT(matches, kept++) = *MATCH_AT(matches, i);
    }
    g_array_set_size(matches, kept);
}

/* "The second row" and "3 results" are about one collection. */
static void keep_one_collection(const Outline *outline, Choice *choice)
{
    GArray *matches = choice->matches;
    const Thing *within = choice->found->within != NULL ? choice->found->within : outline->page;
    Thing *holder = choice_thing(choice, 0)->holder;
    gboolean is_one = TRUE;
    for (guint i = 0; i < matches->len; i++)
        is_one &= choice_thing(choice, i)->holder == holder;
    Thing *main = outline_main_collection(outline, within);
    choice->collection = is_one && (main == NULL || thing_part_count(main) > 0) &&
                                 !(MATCH_AT(matches, 0)->assumed && MATCH_AT(matches, 0)->loose)
                             ? holder
                             : main;
    guint kept = 0;
    for (guint i = 0; i < matches->len; i++)
        if (choice->collection != NULL && choice_thing(choice, i)->holder == choice->collection)
            *MATCH_AT(matches, kept++) = *MATCH_AT(matches, i);
    g_array_set_size(matches, kept);
    choice->has_trace = kept == 0 && (main == NULL || thing_part_count(main) > 0);
}

Choice choose(Finder *finder, const Found *found, Want want)
{
    const Outline *outline = finder->outline;
    Choice choice = {found_new(finder)->matches, .found = found};
    gboolean has_word = FALSE;
    for (guint i = 0; i < found->matches->len; i++) {
        const Match *match = MATCH_AT(found->matches, i);
        if (!thing_is(match->thing, want.first | want.second) ||
            (want.sees && !is_seen(outline, match)) ||
            (match->by_name &&
             !thing_is(match->thing, (want.first | want.second) & ~want.only_said)) ||
            (want.counts ? thing_is(match->thing, KIND_PAGE) : match->assumed) ||
            (want.acts &&
             (thing_is_blocked(outline, match->thing) || !can_be_pressed(outline, match))))
            continue;
        /* "One order" counts orders, and not the word. A message that was only closed is not news.
         */
        gboolean is_word = want.counts && want.sees && match->by_name && match->label != NULL &&
                           !match->label->is_name && !match->label->has_structure;
        has_word |= is_word;
        choice.trace = choice.trace == NULL && is_word ? match->thing : choice.trace;
        if (is_word ||
            (match->thing->departed && memory_had_before(finder->memory, match->thing->value)))
            continue;
        gboolean is_unseen =
            want.sees && thing_state(outline, match->thing, STATE_SHOWN) == TRUTH_FALSE;
        if (match->tier == TIER_TRACE || is_unseen) {
            choice.has_trace |= !is_unseen || !thing_is(match->thing, KINDS_CONTAINER);
            choice.trace = choice.trace == NULL && !is_unseen ? match->thing : choice.trace;
            continue;
        }
        Rank rank = rank_of(outline, match, want);
        int lead = choice.matches->len > 0 ? rank_compare(rank, choice.rank) : -1;
        if (lead < 0) {
            g_array_set_size(choice.matches, 0);
            choice.rank = rank;
        }
        if (lead <= 0)
            g_array_append_val(choice.matches, *match);
    }
    if (want.counts && choice.matches->len > 0 && MATCH_AT(choice.matches, 0)->generic)
        keep_one_collection(outline, &choice);
    choice.has_trace |=
        has_word && choice.matches->len == 0 && choice.collection == NULL &&
        !place_says_empty(outline, found->within != NULL ? found->within : outline->page);
    drop_outer(choice.matches);
    choice.rank.absent = choice.matches->len == 0;
    return choice;
}

gboolean choice_is_absent(const Choice *choice)
{
    return choice->matches->len == 0 && !choice->has_trace && choice->found->conclusive;
}
