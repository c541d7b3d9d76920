#include "agent/resolve/ground/places.h"

#include <math.h>

#include "agent/resolve/ground/implied.h"
#include "agent/resolve/ground/names.h"
#include "agent/resolve/ground/nouns.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

/* More text than this around a thing is the page, and no longer its neighbourhood. */
#define LONGEST_NEIGHBOURHOOD 500
#define MOST_ANCHORS 200
#define FURTHEST_NOTE 70
#define TIGHTEST_RUNS 4
#define BAR_MARGIN 80
#define HOLDERS (KINDS_CONTAINER | KIND_GROUP | KIND_PAIR)

typedef struct {
    Finder *finder;
    const Found *base;
    const Match *anchor;
    Found *found;
    gboolean names_view;
    gboolean is_tight; /* Only their standing side by side joins the words. */
} Relating;

Want want_of_anchor(PbRelation relation)
{
    if (relation == PB_RELATION_IN)
        return (Want){HOLDERS & ~KIND_PAGE & ~KIND_PAIR, KINDS_ALL};
    if (relation == PB_RELATION_MOST || relation == PB_RELATION_LEAST)
        return (Want){KIND_COLUMN, KIND_PAIR};
    return (Want){KINDS_ALL & ~KIND_PAGE, KIND_PAGE};
}

Thing *cell_of(const Thing *row, const Thing *column)
{
    for (guint i = 0; i < thing_part_count(row); i++)
        if (thing_part(row, i)->column == column)
            return thing_part(row, i);
    return NULL;
}

static void keep(const Relating *relating, const Match *match, Thing *thing)
{
    Match kept = *match;
    kept.thing = thing;
    kept.anchor_tier =
        MAX(MAX(match->anchor_tier, relating->anchor->tier), relating->anchor->anchor_tier);
    kept.loose |= relating->anchor->loose;
    kept.depth += 1 + relating->anchor->depth;
    /* "It" is the row, and not its Edit button. */
    if (relating->anchor->label != NULL &&
        (kept.label == NULL || !thing_is(thing, KIND_ITEM | KIND_TEXT | KIND_LINK)) &&
        outline_item_around(relating->finder->outline, relating->anchor->thing->node) != NULL) {
        kept.label = relating->anchor->label;
        kept.noun = relating->anchor->noun;
    }
    if (thing != NULL)
        g_array_append_val(relating->found->matches, kept);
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
            keep(relating, &trace, thing);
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
            keep(relating, &row, thing);
        }
        /* A place is not in itself, nor is its own title what it holds. */
        if (thing == NULL || (thing == place && !thing_is(thing, KIND_PAGE)) ||
            (thing_is(thing, KIND_ITEM | KIND_CARD) && thing->from == place->from &&
             thing->to == place->to))
            continue;
        Match own = *match;
        own.tier = is_another_item(relating, match, place) ? TIER_TRACE : own.tier;
        keep(relating, &own, thing);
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
            keep(relating, match, match->thing);
            MATCH_AT(relating->found->matches, relating->found->matches->len - 1)->assumed = FALSE;
            MATCH_AT(relating->found->matches, relating->found->matches->len - 1)->generic = FALSE;
            kept += !match->loose;
        }
    }
    return kept;
}

/* Whether @thing is in another item of a collection that @anchor is in, or over another column. */
static gboolean is_in_other_item(const Outline *outline, const Thing *thing, const Thing *anchor)
{
    const Thing *header = outline_around(outline, thing->node, KIND_COLUMN_HEADER),
                *own = outline_around(outline, anchor->node, KIND_COLUMN_HEADER);
    if (header != NULL && own != NULL && header != own)
        return TRUE;
    for (const Thing *item = outline_around(outline, thing->node, KIND_ITEM); item != NULL;
         item = outline_around(outline, view_parent(outline->view, item->from), KIND_ITEM))
        if (!thing_holds(outline, item, anchor) && item->holder != NULL &&
            (thing_is(item, KIND_ROW) || thing_holds(outline, item->holder, anchor)) &&
            (!item->holder->inferred || item->holder->parts->len > 2 ||
             !view_on_same_line(outline->view, item->node, anchor->node)))
            return TRUE;
    return FALSE;
}

/* A note is about the field that it follows, or about one that it stands straight above. */
static gboolean is_about_other_field(const Outline *outline, const Thing *note, const Thing *anchor,
                                     Kinds sought)
{
    const NodeIndex *index = outline->view->index;
    const Thing *labelled =
        thing_is(anchor, KIND_TEXT) ? outline_field_of_label(outline, anchor->node) : NULL;
    anchor = labelled != NULL ? labelled : anchor;
    if (!thing_is(anchor, KINDS_FIELD) || !thing_is(note, KIND_MESSAGE | KIND_TEXT | KINDS_FIELD))
        return FALSE;
    if (thing_is(note, KINDS_FIELD))
        return sought == KIND_MESSAGE && note != anchor;
    const Thing *message = outline_around(outline, note->node, KIND_MESSAGE);
    if (message != NULL && thing_is(message->holder, KINDS_FIELD))
        return message->holder != anchor && message->holder != anchor->holder;
    return note->from > anchor->from ? index[note->from].fields > index[anchor->to].fields
                                     : index[anchor->from].fields > index[note->to].fields;
}

/* "The field below Notes" is the one that Notes is the label of. */
static void keep_labelled(const Relating *relating)
{
    const Thing *text = relating->anchor->thing;
    for (guint i = 0; thing_is(text, KIND_TEXT) && i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        if (thing_is(match->thing, KINDS_FIELD) && !match->by_name &&
            match->thing->label >= text->from && match->thing->label < text->to)
            keep(relating, match, match->thing);
    }
}

/* Widens from the anchor until something is in reach. It never leaves the anchor's own item. */
static void keep_near(const Relating *relating, const Thing *anchor)
{
    const Outline *outline = relating->finder->outline;
    const View *view = outline->view;
    const Thing *limit = NULL;
    for (const Thing *item = outline_item_around(outline, anchor->node); item != NULL;
         item = outline_item_around(outline, view_parent(view, item->from)))
        limit = !item->holder->inferred || item->holder->parts->len > 2 || thing_is(item, KIND_CARD)
                    ? item
                    : limit;
    for (int at = thing_is(anchor, KIND_BADGE) ? anchor->from : view_parent(view, anchor->from);
         at > 0; at = view_parent(view, at)) {
        gboolean is_wide = view_text_length(view, at) > LONGEST_NEIGHBOURHOOD ||
                           view_has_tag(view, at, "body|main");
        if (limit != NULL && at < limit->from)
            return;
        guint kept = 0;
        for (guint i = 0; i < relating->base->matches->len; i++) {
            const Match *match = MATCH_AT(relating->base->matches, i);
            const Thing *thing = match->thing;
            if (!view_contains(view, at, thing->node) || thing == anchor ||
                thing_is(thing, KIND_COLUMN) || thing_holds(outline, thing, anchor) ||
                is_in_other_item(outline, thing, anchor) ||
                outline_is_reply(outline, limit, thing->node) ||
                (limit == NULL && thing_is(thing, KINDS_PRESSED | KIND_TEXT) &&
                 outline_around(outline, thing->node, KINDS_PRESSED) != NULL &&
                 !view_on_same_line(view, thing->node, anchor->node) &&
                 control_follows_its_object(outline, thing)) ||
                is_about_other_field(outline, thing, anchor, relating->base->sought) ||
                (((is_wide && (limit == NULL || limit->inferred)) ||
                  (relating->is_tight && view_runs(view, at) > TIGHTEST_RUNS)) &&
                 !view_on_same_line(view, thing->node, anchor->node)))
                continue;
            keep(relating, match, match->thing);
            Match *last = MATCH_AT(relating->found->matches, relating->found->matches->len - 1);
            last->depth += !view_on_same_line(view, thing->node, anchor->node);
            kept += match->tier < TIER_TRACE;
        }
        if (kept > 0 || is_wide)
            return;
    }
}

static float gap_towards(const PbBox *from, const PbBox *to, PbRelation relation)
{
    gboolean shares_x = to->x < from->x + from->width + 24 && from->x < to->x + to->width + 24;
    gboolean shares_y = to->y < from->y + from->height && from->y < to->y + to->height;
    float gap = relation == PB_RELATION_UNDER     ? to->y - (from->y + from->height)
                : relation == PB_RELATION_ABOVE   ? from->y - (to->y + to->height)
                : relation == PB_RELATION_LEFT_OF ? from->x - (to->x + to->width)
                                                  : to->x - (from->x + from->width);
    return (relation <= PB_RELATION_ABOVE ? shares_x : shares_y) && gap >= -4 ? gap + 4 : INFINITY;
}

static void keep_nearest(const Relating *relating, const Thing *anchor, PbRelation relation)
{
    const View *view = relating->finder->outline->view;
    const GArray *matches = relating->base->matches;
    const PbBox *from = view_box(view, thing_is(anchor, KINDS_FIELD) ? anchor->from : anchor->node);
    float least = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < matches->len; i++) {
            const Match *match = MATCH_AT(matches, i);
            float gap = gap_towards(from, view_box(view, match->thing->node), relation);
            /* A note under a field is that field's only if no other stands between. */
            if (is_about_other_field(relating->finder->outline, match->thing, anchor,
                                     relating->base->sought))
                continue;
            gboolean is_note = thing_is(anchor, KINDS_FIELD) &&
                               thing_is(match->thing, KIND_TEXT | KIND_MESSAGE) &&
                               relation == PB_RELATION_UNDER;
            if (is_note &&
                (gap > FURTHEST_NOTE || match->thing->from < anchor->to ||
                 view->index[match->thing->from].fields > view->index[anchor->to].fields))
                continue;
            if (pass == 0 && match->tier < TIER_TRACE)
                least = MIN(least, gap);
            else if (pass == 1 && gap < INFINITY && gap <= least + 12)
                keep(relating, match, match->thing);
        }
    }
}

static void keep_implied(const Relating *relating, const Thing *item)
{
    g_autoptr(GPtrArray) fields = implied_fields(relating->finder->outline, relating->base, item);
    for (guint i = 0; i < fields->len; i++)
        keep(relating, &(Match){.tier = TIER_PART, .misfit = 1, .by_name = TRUE}, fields->pdata[i]);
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

static gboolean has_real_match(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++)
        if (MATCH_AT(found->matches, i)->tier < TIER_TRACE && !MATCH_AT(found->matches, i)->loose)
            return TRUE;
    return FALSE;
}

static gboolean holds_value(const Outline *outline, const Thing *thing, const PbWords *value)
{
    g_autoptr(GPtrArray) values = thing_values(outline, thing);
    for (guint i = 0; i < values->len; i++)
        if (value_is(values->pdata[i], value->text, outline->date_order) == TRUTH_TRUE)
            return TRUE;
    return FALSE;
}

/* Returns: (nullable): the thing among @anchors that is in @holder. */
static const Match *find_held(const Outline *outline, const Thing *holder, const GArray *anchors,
                              const PbWords *value, Thing **held)
{
    for (guint i = 0; i < anchors->len; i++) {
        const Match *anchor = MATCH_AT(anchors, i);
        *held =
            thing_is(anchor->thing, KIND_COLUMN) ? cell_of(holder, anchor->thing) : anchor->thing;
        if (*held != NULL && anchor->tier < TIER_TRACE && anchor->tier != TIER_MARKUP &&
            thing_holds(outline, holder, *held) &&
            (value != NULL ? thing_is(*held, KIND_CELL | KIND_PAIR | KINDS_VALUED) &&
                                 holds_value(outline, *held, value)
                           : !thing_is(anchor->thing, KIND_COLUMN | KIND_PAGE)))
            return anchor;
    }
    return NULL;
}

static void keep_having(Relating *relating, const Found *anchors, const PbWords *value,
                        gboolean wanted)
{
    const Outline *outline = relating->finder->outline;
    if ((guint64)relating->base->matches->len * anchors->matches->len > 40000000)
        return;
    for (guint i = 0; i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        Thing *held = NULL;
        const Match *anchor =
            thing_is(match->thing, KIND_PAGE | KIND_COLUMN)
                ? NULL
                : find_held(outline, match->thing, anchors->matches, value, &held);
        relating->anchor = anchor != NULL ? anchor : &(Match){match->thing};
        /* In "Eve is in the table with role Admin", it is Eve who has the role. */
        Match own = *match;
        own.loose |= thing_is(match->thing, KINDS_COLLECTION);
        own.by_name &= !(anchor != NULL && thing_is(match->thing, KIND_ITEM));
        if ((anchor != NULL) == wanted && (wanted || !thing_is(match->thing, KIND_TEXT)))
            keep(relating, &own, match->thing);
    }
}

static void keep_extreme(Relating *relating, const Found *anchors, int direction)
{
    const Outline *outline = relating->finder->outline;
    g_autofree char *best = NULL;
    for (guint i = 0; i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        for (guint j = 0; j < MIN(anchors->matches->len, MOST_ANCHORS); j++) {
            Thing *anchor = MATCH_AT(anchors->matches, j)->thing;
            Thing *held = thing_is(anchor, KIND_COLUMN) ? cell_of(match->thing, anchor)
                          : thing_is(anchor, KIND_PAIR) ? anchor
                                                        : NULL;
            if (held == NULL || MATCH_AT(anchors->matches, j)->tier > TIER_NEAR ||
                !thing_holds(outline, match->thing, held))
                continue;
            g_autofree char *value = thing_value(outline, held);
            int sign = direction;
            gboolean is_comparable =
                value_compare(value, best != NULL ? best : value, outline->date_order, &sign);
            if (!is_comparable || best == NULL || sign == direction)
                g_array_set_size(relating->found->matches, 0);
            if (!is_comparable)
                return;
            relating->anchor = MATCH_AT(anchors->matches, j);
            if (best == NULL || sign != -direction) {
                keep(relating, match, match->thing);
                MATCH_AT(relating->found->matches, relating->found->matches->len - 1)->assumed =
                    FALSE;
                g_free(best);
                best = g_steal_pointer(&value);
            }
        }
    }
}

static gboolean has_label_column(const Found *anchors)
{
    for (guint i = 0; i < anchors->matches->len; i++)
        if (thing_is(MATCH_AT(anchors->matches, i)->thing, KIND_COLUMN | KIND_PAIR) &&
            MATCH_AT(anchors->matches, i)->tier <= TIER_NEAR)
            return TRUE;
    return FALSE;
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
    if (relation == PB_RELATION_WITH || relation == PB_RELATION_WITHOUT) {
        gboolean is_sure =
            value != NULL ? has_label_column(anchors->found) &&
                                (value->is_name || memory_has_seen(finder->memory, value->text)) &&
                                !value->crosses
                          : is_there || choice_is_absent(anchors);
        if (is_sure || relation == PB_RELATION_WITH)
            keep_having(&relating, anchors->found, value, relation == PB_RELATION_WITH);
        found->conclusive =
            is_sure && (base->conclusive || (has_real_match(base) &&
                                             (base->sought & (KINDS_ENTRY | KINDS_CONTROL)) != 0));
        /* The words may be in something that nothing marks as being of that sort. */
        found->conclusive &=
            (base->sought != KIND_MESSAGE && has_real_match(base)) ||
            (value == NULL ? choice_is_absent(anchors) : (base->sought & KINDS_ENTRY) != 0);
        found->name = base->name != NULL ? base->name : value == NULL ? anchors->found->name : NULL;
        return found;
    }
    if (relation == PB_RELATION_MOST || relation == PB_RELATION_LEAST) {
        keep_extreme(&relating, anchors->found, relation == PB_RELATION_MOST ? 1 : -1);
        found->conclusive = FALSE;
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
    gboolean is_loose = !has_real_match(base) || (is_there && anchors->rank.loose);
    for (int pass = 0; pass < 2 && !(is_loose ? found->matches->len > 0 : has_real_match(found));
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
        found->conclusive = anchors->found->conclusive && !anchors->has_trace &&
                            (!is_there || has_real_match(base));
    else if (found->within == NULL)
        found->conclusive = is_beside_field && base->conclusive;
    else
        found->conclusive = is_items && base->name == NULL
                                ? place_shows_its_items(finder->outline, found->within)
                                : base->conclusive || (has_real_match(base) && base->name != NULL &&
                                                       !base->name->describes);
    /* A navigation that happens to be called "Posts" is not "the post". */
    const Match *first = is_there ? MATCH_AT(anchors->matches, 0) : NULL;
    found->conclusive &=
        first == NULL ||
        !((first->loose && first->by_name) ||
          (!first->by_name && !first->generic && first->tier >= TIER_PART &&
           thing_is(first->thing, KINDS_COLLECTION | KIND_FORM | KIND_SECTION) &&
           first->thing != outline_main_collection(finder->outline, finder->outline->page) &&
           has_real_match(base) && base->name != NULL) ||
          (first->by_name &&
           (first->tier >= TIER_PART ||
            (first->tier == TIER_NEAR && thing_is(first->thing, KINDS_FURNITURE))) &&
           !thing_is(first->thing, KINDS_ENTRY | KIND_PAGE) && has_real_match(base)));
    found->conclusive &= first == NULL || !first->mentioned;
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
