#include "agent/resolve/ground/things/relating.h"

void relating_keep(const Relating *relating, const Match *match, Thing *thing)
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

gboolean found_is_real(const Found *found)
{
    for (guint i = 0; i < found->matches->len; i++)
        if (MATCH_AT(found->matches, i)->tier < TIER_TRACE && !MATCH_AT(found->matches, i)->loose)
            return TRUE;
    return FALSE;
}
