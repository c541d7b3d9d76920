#include "agent/resolve/ground/things/places.h"

#include "agent/resolve/ground/things/implied.h"
#include "agent/resolve/ground/things/names.h"
#include "agent/resolve/ground/things/nouns.h"
#include "agent/resolve/ground/things/relating.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define BAR_MARGIN 80
#define HOLDERS (KINDS_CONTAINER | KIND_GROUP | KIND_PAIR)

Want want_of_anchor(PbRelation relation)
{
    if (relation == PB_RELATION_IN)
        return (Want){HOLDERS & ~KIND_PAGE & ~KIND_PAIR, KINDS_ALL};
    if (relation == PB_RELATION_MOST || relation == PB_RELATION_LEAST)
        return (Want){KIND_COLUMN, KIND_PAIR};
    return (Want){KINDS_ALL & ~KIND_PAGE, KIND_PAGE};
}

/* A bar that only a class or its place marks may look taller than its element is. */
static gboolean is_beside_bar(const View *view, const Thing *text, const Thing *bar)
{
    const PbBox *box = view_box(view, text->node), *frame = view_box(view, bar->node);
    return box->y + box->height > frame->y - BAR_MARGIN &&
           box->y < frame->y + frame->height + BAR_MARGIN;
}

/* Markup may put outside a place what a person sees as a part of it. */
static gboolean is_drawn_with(const Outline *outline, const Thing *text, const Thing *place)
{
    const View *view = outline->view;
    if (!thing_is(text, KIND_TEXT) || thing_is(place, KIND_COLUMN | KINDS_OVERLAY | KINDS_VALUED) ||
        thing_holds(outline, place, text) || place->to != view_end(view, place->node) ||
        outline_around(outline, text->node,
                       KINDS_OVERLAY | KIND_MESSAGE | KIND_HEADER |
                           (thing_is(place, KIND_HEADER) ? 0 : KIND_ITEM)) != NULL)
        return FALSE;
    const PbBox *box = view_box(view, text->node), *frame = view_box(view, place->node);
    float x = box->x + box->width / 2, y = box->y + box->height / 2;
    gboolean follows_empty = thing_is(place, KINDS_COLLECTION) && thing_part_count(place) == 0 &&
                             view->index[text->from].runs == view->index[place->to].runs;
    gboolean is_unmarked_bar =
        place->inferred && thing_is(place, KIND_HEADER | KIND_FOOTER) &&
        outline_around(outline, text->node, KIND_MAIN | KIND_HEADING) == NULL;
    return follows_empty || (is_unmarked_bar && is_beside_bar(view, text, place)) ||
           (x > frame->x && x < frame->x + frame->width && y > frame->y &&
            y < frame->y + frame->height);
}

/* "Fix login tests" is not the Fix login of another column, and what is saved for later is not in
 * the cart. */
static gboolean is_another_item(const Relating *relating, const Match *match, const Thing *place)
{
    const Outline *outline = relating->finder->outline;
    if (outline_around(outline, match->thing->node, KINDS_PRESSED | KINDS_FIELD | KIND_BADGE) !=
            NULL &&
        outline_is_reply(outline, place, match->thing->node))
        return TRUE;
    const Thing *item = match->by_name ? outline_item_around(outline, match->thing->node) : NULL;
    if (item == NULL || thing_is(place, KIND_ITEM | KIND_CELL))
        return FALSE;
    if (thing_is(place, KIND_SECTION | KIND_PAGE) &&
        outline_is_aside(outline, item->holder->from) &&
        (relating->anchor->label != NULL || place != outline->page) &&
        !outline_is_aside(outline, MAX(place->label, place->from)))
        return TRUE;
    for (guint i = 0; match->tier >= TIER_PART && match->label != NULL && match->label->is_name &&
                      i < MIN(relating->base->matches->len, MOST_ANCHORS);
         i++)
        if (MATCH_AT(relating->base->matches, i)->tier == TIER_EXACT &&
            thing_is(MATCH_AT(relating->base->matches, i)->thing, KIND_ITEM) &&
            !thing_holds(outline, place, MATCH_AT(relating->base->matches, i)->thing))
            return TRUE;
    return FALSE;
}

/* Returns: how many that are more than traces were kept. */
static guint keep_inside(const Relating *relating, const Thing *place)
{
    const Outline *outline = relating->finder->outline;
    guint kept = 0;
    for (guint i = 0; i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        Thing *thing = match->thing;
        if (is_drawn_with(outline, thing, place)) {
            Match trace = *match;
            trace.tier = TIER_TRACE;
            relating_keep(relating, &trace, thing);
        }
        if (thing_is(thing, KIND_COLUMN) && thing_is(place, KIND_ROW))
            thing = cell_of(place, thing);
        else if (thing_is(place, KIND_COLUMN) && thing_is(thing, KIND_ROW) && !match->by_name)
            thing = cell_of(thing, place);
        else if (thing_is(thing, KIND_COLUMN) ? !thing_holds_node(outline, place, thing->node)
                                              : !thing_holds(outline, place, thing))
            continue;
        /* The page's title does not head its footer. */
        if (thing != NULL && thing_is(place, KIND_SECTION) &&
            place->label == outline->page->label && thing_is(thing, KIND_FORM) &&
            outline_around(outline, thing->node, KIND_FOOTER) != NULL)
            continue;
        /* "The invoice in the last row" is that row. */
        if (thing == place && relating->anchor->label == NULL && match->noun != NULL &&
            !match->loose && match->generic && thing_is(thing, KIND_ROW)) {
            Match row = *match;
            row.generic = row.assumed = FALSE;
            relating_keep(relating, &row, thing);
        }
        /* A place is not in itself, nor is its own title what it holds. */
        if (thing == NULL || (thing == place && !thing_is(thing, KIND_PAGE)) ||
            (thing_is(thing, KIND_ITEM | KIND_CARD) && thing->from == place->from &&
             thing->to == place->to))
            continue;
        Match own = *match;
        own.tier = is_another_item(relating, match, place) ? TIER_TRACE : own.tier;
        relating_keep(relating, &own, thing);
        kept += own.tier < TIER_TRACE && !match->loose;
    }
    return kept;
}

static guint keep_around(const Relating *relating, const Thing *inner)
{
    guint kept = 0;
    for (guint i = 0; i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        gboolean holds = thing_holds(relating->finder->outline, match->thing, inner) &&
                         !thing_is(match->thing, KIND_PAGE | KIND_COLUMN | KINDS_FURNITURE |
                                                     KIND_SIDEBAR | KIND_HEADER) &&
                         (!match->by_name || match->thing != inner);
        if ((holds && !match->by_name) ||
            (thing_is(match->thing, KIND_MESSAGE) && match->thing->holder == inner)) {
            relating_keep(relating, match, match->thing);
            MATCH_AT(relating->found->matches, relating->found->matches->len - 1)->assumed = FALSE;
            MATCH_AT(relating->found->matches, relating->found->matches->len - 1)->generic = FALSE;
            kept += !match->loose;
        }
    }
    return kept;
}

static void keep_implied(const Relating *relating, const Thing *item)
{
    g_autoptr(GPtrArray) fields = implied_fields(relating->finder->outline, relating->base, item);
    for (guint i = 0; i < fields->len; i++)
        relating_keep(relating, &(Match){.tier = TIER_PART, .misfit = 1, .by_name = TRUE},
                      fields->pdata[i]);
}

/* A tab or a menu's button stands for what it shows. Returns: (nullable) */
static Thing *place_of(const Relating *relating, Thing *anchor)
{
    Outline *outline = relating->finder->outline;
    if (thing_is(anchor, KIND_MENU) && view_controls(outline->view, anchor->node) == 0 &&
        view_runs(outline->view, anchor->node) == 1)
        relating->found->closed = anchor;
    if (thing_is(anchor, (HOLDERS & ~KIND_ITEM & ~KIND_CARD) | KIND_COLUMN_HEADER) &&
        !thing_is(anchor, KINDS_PRESSED))
        return anchor;
    if (!thing_is(anchor, KINDS_PRESSED | KIND_SELECT | KIND_CLICKABLE | KIND_RADIO) ||
        (thing_is(anchor, KINDS_ENTRY) && !thing_is(anchor, KINDS_PRESSED)))
        return thing_is(anchor, KINDS_CONTAINER | KIND_PAIR | KINDS_VALUED) ? anchor : NULL;
    if (thing_is(anchor, KIND_SELECT) && thing_part_count(anchor) > 0)
        return anchor;
    Thing *opened = outline_opened_by(outline, anchor);
    if (opened == NULL && thing_ref(outline, anchor) == relating->finder->memory->last_pressed &&
        thing_state(outline, anchor, STATE_EXPANDED) == TRUTH_UNKNOWN)
        opened = outline_popup(outline);
    /* A menu's entry may hold its own submenu. */
    Thing *entry = outline_around(outline, anchor->node, KIND_ITEM);
    if (entry != NULL && !thing_is(anchor, KIND_TAB) &&
        view_controls(outline->view, entry->node) > 1 &&
        view_first_run(outline->view, entry->node) == view_first_run(outline->view, anchor->node) &&
        (opened == NULL || !thing_is(opened, KIND_POPUP)))
        return entry;
    if (opened == NULL && !thing_is(anchor, KIND_OPENER | KIND_SELECT) &&
        name_fit(outline->page, relating->anchor->label != NULL
                                    ? relating->anchor->label
                                    : finder_words(relating->finder, "", TRUE)) <= TIER_NEAR)
        return outline->page;
    if (opened == NULL && relating->found->closed == NULL) {
        relating->found->closed = anchor;
        relating->found->names_view = relating->names_view;
    }
    return opened;
}

static void keep_close(const Relating *relating, const Thing *anchor)
{
    Relating tight = *relating;
    tight.is_tight = TRUE;
    keep_near(&tight, anchor);
}

static gboolean has_control(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++)
        if (thing_is(MATCH_AT(found->matches, i)->thing, KIND_BUTTON | KIND_LINK | KIND_ICON))
            return TRUE;
    return FALSE;
}

static void relate_in(const Relating *relating, Thing *anchor)
{
    /* What is out of stock is not "in stock". */
    if (thing_is(anchor, KIND_ITEM) && relating->anchor->by_name &&
        relating->anchor->tier >= TIER_PART && relating->anchor->misfit >= 2)
        return;
    Thing *place = place_of(relating, anchor);
    if (place != NULL) {
        /* "Reply on Bo's comment" may be anywhere in the row, and a field's icon is beside its
         * input. */
        if (keep_inside(relating, place) == 0 &&
            (relating->base->sought & ~(KINDS_CONTROL | KIND_ICON | KIND_BADGE)) == 0) {
            if (thing_is(place, KIND_CELL) && relating->anchor->label != NULL &&
                relating->anchor->depth > 0 && has_control(relating->base))
                keep_inside(relating, place->holder);
            if (thing_is(place, KIND_TEXTBOX | KIND_SEGMENTS) &&
                (has_control(relating->base) || relating->base->sought == KIND_BADGE))
                keep_close(relating, place);
        }
        relating->found->within =
            relating->found->within == NULL || relating->found->within == place
                ? place
                : relating->found->within;
    }
    /* A count is drawn on an icon, but is often no part of it. */
    if (thing_is(anchor, KIND_ICON) && relating->found->matches->len == 0 &&
        (relating->base->sought & ~KIND_BADGE) == 0)
        keep_close(relating, anchor);
    if (place != anchor && thing_is(anchor, KIND_SELECT | KIND_TAB))
        keep_inside(relating, anchor);
    if (thing_is(anchor, KIND_ROW | KIND_CARD | KIND_ITEM) && relating->found->matches->len == 0)
        keep_implied(relating, anchor);
}

/* "The name of Eve" may be a cell of her row, though her row is also one of the names. */
static gboolean has_named_match(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++)
        if (MATCH_AT(found->matches, i)->by_name &&
            thing_is(MATCH_AT(found->matches, i)->thing, KIND_COLUMN | KIND_PAIR | KINDS_FIELD))
            return TRUE;
    return FALSE;
}

static void relate_one(const Relating *relating, PbRelation relation, gboolean is_first_pass)
{
    Thing *anchor = relating->anchor->thing;
    /* "The plus button" is no button beside a plus, nor "the reading settings" the Settings beside
     * Reading. */
    const Thing *control = outline_around(relating->finder->outline, anchor->node,
                                          KIND_ICON | KIND_BUTTON | KIND_LINK);
    if (relating->is_tight && control != NULL &&
        (relating->base->name == NULL
             ? (relating->base->sought & (KIND_BUTTON | KIND_LINK | KIND_ICON)) != 0 &&
                   !thing_is(control, KIND_LINK)
             : has_control(relating->base) &&
                   outline_around(relating->finder->outline, anchor->node,
                                  KIND_NAVIGATION | KIND_MENU | KIND_SIDEBAR) != NULL))
        return;
    Thing *branch = relation == PB_RELATION_UNDER
                        ? outline_around(relating->finder->outline, anchor->node, KIND_TREE_ITEM)
                        : NULL;
    if (branch != NULL) {
        if (is_first_pass)
            relate_in(relating, branch);
        return;
    }
    gboolean holds = thing_is(anchor, HOLDERS & ~KIND_PAIR & ~KIND_CELL & ~KIND_MESSAGE) &&
                     !(anchor->inferred && anchor->kinds == KIND_SECTION);
    /* What is under a title is in its list, but what is under "the table" is not. */
    gboolean contains = relation == PB_RELATION_OF || relation == PB_RELATION_NEAR ||
                        (relation == PB_RELATION_UNDER &&
                         !(thing_is(anchor, KINDS_COLLECTION) && !relating->anchor->by_name));
    if (relation == PB_RELATION_IN) {
        if (is_first_pass)
            relate_in(relating, anchor);
        else if (relating->found->within == NULL && thing_is(anchor, KIND_TEXT) &&
                 relating->anchor->tier <= TIER_NEAR && relating->found->closed == NULL)
            keep_close(relating, anchor);
    } else if (is_first_pass) {
        guint kept = relation == PB_RELATION_OF ||
                             (relation == PB_RELATION_UNDER && thing_is(anchor, KINDS_FIELD))
                         ? keep_around(relating, anchor)
                         : 0;
        if (holds && contains && (kept == 0 || has_named_match(relating->base)) &&
            (relation != PB_RELATION_NEAR || thing_is(anchor, KINDS_ENTRY))) {
            relating->found->within =
                relating->found->within != NULL ? relating->found->within : anchor;
            if (keep_inside(relating, anchor) == 0 && relation == PB_RELATION_OF &&
                thing_is(anchor, KINDS_ENTRY | KIND_PAGE | KIND_SECTION | KINDS_OVERLAY))
                keep_implied(relating, anchor);
        }
        if (relation == PB_RELATION_UNDER && thing_is(anchor, KIND_OPENER | KIND_TAB))
            relate_in(relating, anchor);
    } else if (relation == PB_RELATION_OF || relation == PB_RELATION_NEAR) {
        if (!holds ||
            (relation == PB_RELATION_NEAR && !thing_is(anchor, KINDS_ENTRY | KIND_SECTION)))
            keep_near(relating, anchor);
        if (thing_is(anchor, KIND_COLUMN_HEADER) && relating->found->within == NULL)
            relating->found->within = anchor;
    } else if (!(holds && relation == PB_RELATION_UNDER &&
                 thing_is(anchor, KIND_SECTION | KIND_COLUMN)) &&
               (relating->found->within == NULL ||
                thing_is(anchor, KINDS_FIELD | KINDS_COLLECTION))) {
        keep_nearest(relating, anchor, relation);
    }
}

/* All that is named as well as the best are anchors: a text, its link, and the item it is in. */
static gboolean is_anchor(const Match *match, const Choice *best)
{
    const Match *first = MATCH_AT(best->matches, 0);
    return !match->numbered && !match->mentioned && !match->assumed &&
           !thing_is(match->thing->holder, KIND_SELECT) && match->loose == first->loose &&
           match->tier < TIER_TRACE &&
           (match->tier <= TIER_NEAR
                ? MAX(match->tier, TIER_INFERRED) == MAX(first->tier, TIER_INFERRED)
                : match->tier == first->tier) &&
           match->anchor_tier == first->anchor_tier &&
           (match->by_name || match->misfit == first->misfit);
}

Found *relate(Finder *finder, const Found *base, PbRelation relation, const Choice *anchors,
              const PbWords *value)
{
    Found *found = found_like(finder, base);
    found->route = NULL;
    if (relation < PB_RELATION_WITH)
        found->within = found->closed = NULL;
    Relating relating = {finder,
                         base,
                         NULL,
                         found,
                         (anchors->found->sought & KIND_TAB) != 0,
                         relation == PB_RELATION_UNSPECIFIED};
    relation = relating.is_tight ? PB_RELATION_OF : relation;
    gboolean is_there = anchors->matches->len > 0;
    if (relation >= PB_RELATION_WITH) {
        relate_by_content(&relating, relation, anchors, value);
        return found;
    }
    const GArray *all =
        relation == PB_RELATION_IN || !is_there ? anchors->matches : anchors->found->matches;
    for (guint i = 0;
         relation != PB_RELATION_IN && relation != PB_RELATION_ABOVE &&
         relation != PB_RELATION_LEFT_OF && is_there && i < MIN(all->len, MOST_ANCHORS);
         i++)
        if (is_anchor(relating.anchor = MATCH_AT(all, i), anchors) &&
            (!relating.is_tight || relating.anchor->tier <= TIER_NEAR))
            keep_labelled(&relating);
    gboolean is_loose = !found_is_real(base) || (is_there && anchors->rank.loose);
    for (int pass = 0; pass < 2 && !(is_loose ? found->matches->len > 0 : found_is_real(found));
         pass++)
        for (guint i = 0, used = 0; i < all->len && used < MOST_ANCHORS; i++)
            if (is_anchor(relating.anchor = MATCH_AT(all, i), anchors) &&
                (!relating.is_tight || relating.anchor->tier <= TIER_NEAR ||
                 thing_is(relating.anchor->thing, KINDS_ENTRY | KIND_SECTION | KINDS_CONTROL)) &&
                ++used)
                relate_one(&relating, relation, pass == 0);
    gboolean is_items = (base->sought & KINDS_ENTRY) != 0;
    gboolean is_own_name = relation == PB_RELATION_OF && is_items && base->name == NULL;
    gboolean is_beside_field = FALSE;
    for (guint i = 0; relation != PB_RELATION_IN && i < anchors->matches->len; i++)
        is_beside_field |= thing_is(choice_thing(anchors, i), KINDS_FIELD);
    /* "The row for Bo" is absent if Bo is. Anything else is absent only from a place that is there.
     */
    if (is_own_name && found->within == NULL)
        found->conclusive =
            anchors->found->conclusive && !anchors->has_trace && (!is_there || found_is_real(base));
    else if (found->within == NULL)
        found->conclusive = is_beside_field && base->conclusive;
    else
        found->conclusive = is_items && base->name == NULL
                                ? place_shows_its_items(finder->outline, found->within)
                                : base->conclusive || (found_is_real(base) && base->name != NULL &&
                                                       !base->name->describes);
    /* A navigation that happens to be called "Posts" is not "the post". */
    const Match *first = is_there ? MATCH_AT(anchors->matches, 0) : NULL;
    found->conclusive &=
        first == NULL ||
        !((first->loose && first->by_name) ||
          (!first->by_name && !first->generic && first->tier >= TIER_PART &&
           thing_is(first->thing, KINDS_COLLECTION | KIND_FORM | KIND_SECTION) &&
           first->thing != outline_main_collection(finder->outline, finder->outline->page) &&
           found_is_real(base) && base->name != NULL) ||
          (first->by_name &&
           (first->tier >= TIER_PART ||
            (first->tier == TIER_NEAR && thing_is(first->thing, KINDS_FURNITURE))) &&
           !thing_is(first->thing, KINDS_ENTRY | KIND_PAGE) && found_is_real(base)));
    found->conclusive &= first == NULL || !first->mentioned;
    /* "The basket" may be the page of that name as well as a part of it, and a form is beside
     * another and not in it. */
    if (found->within != NULL && found->within != finder->outline->page)
        found->conclusive &= relation == PB_RELATION_NEAR
                                 ? !thing_is(found->within, KINDS_REGION & ~KIND_CARD) &&
                                       !(base->sought & KINDS_REGION)
                                 : !found_is_real(base) || first == NULL || !first->by_name ||
                                       first->label == NULL || first->label->quoted ||
                                       name_fit(finder->outline->page, first->label) > TIER_NEAR ||
                                       found->within->label == finder->outline->page->label;
    found->name = is_own_name ? anchors->found->name : found->name;
    if (!is_there && found->closed == NULL)
        found->closed = anchors->found->closed;
    return found;
}

Found *relate_to_thing(Finder *finder, const Found *base, PbRelation relation, Thing *anchor)
{
    Found *one = found_new(finder);
    one->sought = thing_is(anchor, KIND_TAB) && base->sought != 0 ? KIND_TAB : 0;
    g_array_append_vals(one->matches, &(Match){anchor}, 1);
    return relate(finder, base, relation, &(Choice){one->matches, .found = one}, NULL);
}
