/* Checkboxes, switches, choices and sections: pressed only if need be, and then read back. */
#include "agent/resolve/plan/widgets.h"

/* A tree's item opens by its arrow, if it has one. */
static Thing *switch_of(Outline *outline, Thing *thing, State state)
{
    for (int at = thing->from + 1; state == STATE_EXPANDED && thing_is(thing, KIND_TREE_ITEM) &&
                                   at < thing->to && !view_is_run(outline->view, at);
         at++)
        if (thing_is(outline->at[at], KIND_ICON) && !thing_is(outline->at[at], KINDS_TICKED))
            return outline->at[at];
    return thing_is(thing, KIND_TREE_ITEM) ? press_point(outline, thing, FALSE) : thing;
}

static Move next_toggle(Intent *intent, Finder *finder)
{
    State state = (State)intent->tries;
    Thing *thing = intent_thing(intent, finder);
    Truth truth = thing != NULL ? thing_state(finder->outline, thing, state) : TRUTH_UNKNOWN;
    if ((int)truth == (int)intent->number && truth != TRUTH_UNKNOWN)
        return MOVE_IS_DONE;
    if (intent->stage == 0 && thing != NULL)
        return move_act(intent,
                        action_new(PB_VERB_CLICK, finder->outline,
                                   switch_of(finder->outline, thing, state), NULL),
                        1);
    /* It may ask first, and change only after the answer. */
    gboolean asks = finder->outline->view->screen->dialog != NULL ||
                    (thing != NULL && thing_is_blocked(finder->outline, thing));
    if (truth == TRUTH_UNKNOWN || (int)intent->number == TRUTH_UNKNOWN || asks)
        return MOVE_IS_DONE;
    const char *still = state == STATE_EXPANDED ? (truth == TRUTH_TRUE ? "expanded" : "collapsed")
                        : truth == TRUTH_TRUE   ? "on"
                                                : "off";
    return move_wait(PB_CAUSE_ACTION, "The %s was pressed, but is still %s.", intent->target,
                     still);
}

Intent *plan_flip(Finder *finder, Thing *thing, State state, Truth wanted)
{
    Intent *intent = intent_new(next_toggle, finder->outline, thing, NULL);
    intent->tries = state;
    intent->number = wanted;
    return intent;
}

Intent *plan_nothing_chosen(Finder *finder)
{
    for (guint i = 0; i < finder->outline->things->len; i++) {
        const Thing *thing = finder->outline->things->pdata[i];
        if (thing_is(thing, KIND_CHECKBOX) &&
            thing_state(finder->outline, thing, STATE_CHECKED) == TRUTH_TRUE)
            return plan_failure(PB_CAUSE_ACTION, TRUE,
                                "Something is already selected. Uncheck it by name.");
    }
    return intent_to_act(NULL);
}
