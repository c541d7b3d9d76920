/* Narrows things by what they hold: "with status Open", "with the highest price". */
#include "agent/resolve/ground/things/relating.h"

#define MOST_PAIRINGS 40000000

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
    if ((guint64)relating->base->matches->len * anchors->matches->len > MOST_PAIRINGS)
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
            relating_keep(relating, &own, match->thing);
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
                relating_keep(relating, match, match->thing);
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

void relate_by_content(Relating *relating, PbRelation relation, const Choice *anchors,
                       const PbWords *value)
{
    const Found *base = relating->base;
    Found *found = relating->found;
    if (relation == PB_RELATION_MOST || relation == PB_RELATION_LEAST) {
        keep_extreme(relating, anchors->found, relation == PB_RELATION_MOST ? 1 : -1);
        found->conclusive = FALSE;
        return;
    }
    gboolean is_sure =
        value != NULL
            ? has_label_column(anchors->found) &&
                  (value->is_name || memory_has_seen(relating->finder->memory, value->text)) &&
                  !value->crosses
            : anchors->matches->len > 0 || choice_is_absent(anchors);
    if (is_sure || relation == PB_RELATION_WITH)
        keep_having(relating, anchors->found, value, relation == PB_RELATION_WITH);
    found->conclusive =
        is_sure && (base->conclusive ||
                    (found_is_real(base) && (base->sought & (KINDS_ENTRY | KINDS_CONTROL)) != 0));
    /* The words may be in something that nothing marks as being of that sort. */
    found->conclusive &=
        (base->sought != KIND_MESSAGE && found_is_real(base)) ||
        (value == NULL ? choice_is_absent(anchors) : (base->sought & KINDS_ENTRY) != 0);
    found->name = base->name != NULL ? base->name : value == NULL ? anchors->found->name : NULL;
}
