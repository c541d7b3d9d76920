#include "agent/resolve/plan/detour.h"

#include "agent/resolve/plan/widgets.h"

static gboolean may_open(const Outline *outline, const Thing *closed, gboolean is_check)
{
    if (thing_is_blocked(outline, closed))
        return FALSE;
    if (is_check)
        return thing_is(closed, KIND_TAB | KIND_LINK | KIND_RADIO) &&
               !thing_is(closed, KIND_OPENER) && outline_item_around(outline, closed->node) == NULL;
    return thing_is(closed, KIND_TAB | KIND_OPENER | KIND_SELECT | KIND_MENU);
}

PbAction *detour_for(Detours *detours, Finder *finder, const Miss *miss, gboolean is_check)
{
    Outline *outline = finder->outline;
    const Found *found = miss->choice.found;
    if (miss->nearness == NEAR_CHOICE)
        return NULL;
    if (found != NULL && found->closed != NULL && detours->opened == 0 &&
        may_open(outline, found->closed, is_check) && (!is_check || found->names_view)) {
        detours->opened = thing_ref(outline, found->closed);
        return action_new(PB_VERB_CLICK, outline, found->closed, NULL);
    }
    if (found != NULL && found->drawn_in_part != NULL &&
        !collection_shows_end(outline, found->drawn_in_part, found->from_end) &&
        detours->sweep.moves++ < 8)
        return sweep_to_end(outline, found->drawn_in_part, found->from_end);
    /* A row may show its controls only under the pointer, and a menu its entries. */
    const Thing *hovered = miss->hovered != NULL                  ? miss->hovered
                           : found == NULL                        ? NULL
                           : thing_is(found->within, KINDS_ENTRY) ? found->within
                                                                  : found->closed;
    if (!is_check && hovered != NULL && detours->hovered == 0 &&
        *outline->view->screen->platform == '\0' && !thing_is_blocked(outline, hovered)) {
        detours->hovered = thing_ref(outline, hovered);
        return action_new(PB_VERB_HOVER, outline, press_point(outline, (Thing *)hovered, FALSE),
                          NULL);
    }
    const Thing *partial = found != NULL && found->drawn_in_part == NULL &&
                                   (found->within == NULL || !thing_is(found->within, KINDS_ENTRY))
                               ? outline_partial_collection(outline, outline->page)
                               : NULL;
    return partial != NULL && *outline->view->screen->pending == '\0' &&
                   (found->name != NULL || found->missed != NULL)
               ? sweep_next(&detours->sweep, outline, partial)
               : NULL;
}

PbAction *detour_to_tidy(Finder *finder, guint64 left_open, const Task *task)
{
    Outline *outline = finder->outline;
    const Thing *field = outline_by_ref(outline, left_open);
    if (field == NULL || task->target == NULL || task->target == field ||
        task->act == PB_ACT_CLOSE || !thing_is(field, KINDS_VALUED) ||
        outline_around(outline, task->target->node, KIND_POPUP | KIND_OPTION | KIND_CALENDAR) !=
            NULL)
        return NULL;
    gboolean is_open = thing_state(outline, field, STATE_EXPANDED) == TRUTH_TRUE;
    return is_open ? action_new(PB_VERB_PRESS_KEY, NULL, NULL, "Escape") : NULL;
}
