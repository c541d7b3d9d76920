/* Narrows things to those that stand beside, under or above an anchor. */
#include <math.h>

#include "agent/resolve/ground/things/relating.h"

/* More text than this around a thing is the page, and no longer its neighbourhood. */
#define LONGEST_NEIGHBOURHOOD 500
#define FURTHEST_NOTE 70
#define TIGHTEST_RUNS 4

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
void keep_labelled(const Relating *relating)
{
    const Thing *text = relating->anchor->thing;
    for (guint i = 0; thing_is(text, KIND_TEXT) && i < relating->base->matches->len; i++) {
        const Match *match = MATCH_AT(relating->base->matches, i);
        if (thing_is(match->thing, KINDS_FIELD) && !match->by_name &&
            match->thing->label >= text->from && match->thing->label < text->to)
            relating_keep(relating, match, match->thing);
    }
}

/* Widens from the anchor until something is in reach. It never leaves the anchor's own item. */
void keep_near(const Relating *relating, const Thing *anchor)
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
            relating_keep(relating, match, match->thing);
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

void keep_nearest(const Relating *relating, const Thing *anchor, PbRelation relation)
{
    const View *view = relating->finder->outline->view;
    const GArray *matches = relating->base->matches;
    const PbBox *from = view_box(view, thing_is(anchor, KINDS_FIELD) ? anchor->from : anchor->node);
    /* What is under a later heading is no longer under this one. */
    const Thing *section = !thing_is(anchor, KIND_HEADING) || relation != PB_RELATION_UNDER ? NULL
                           : thing_is(anchor->holder, KIND_SECTION) ? anchor->holder
                           : !anchor->inferred
                               ? outline_section(relating->finder->outline, anchor->node)
                               : NULL;
    float least = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < matches->len; i++) {
            const Match *match = MATCH_AT(matches, i);
            float gap = gap_towards(from, view_box(view, match->thing->node), relation);
            /* A note under a field is that field's only if no other stands between. */
            if (is_about_other_field(relating->finder->outline, match->thing, anchor,
                                     relating->base->sought) ||
                (section != NULL && !thing_holds(relating->finder->outline, section, match->thing)))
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
                relating_keep(relating, match, match->thing);
            else if (pass == 1 && section != NULL)
                relating_keep(relating, &(Match){.tier = TIER_TRACE}, match->thing);
        }
    }
}
