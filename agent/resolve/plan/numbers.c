/* Sliders, stars, counters, and native fields that are given their value. */
#include <math.h>

#include "agent/resolve/plan/widgets.h"

#define MAX_KEY_PRESSES 10000
#define MAX_CLICKS 200

/* A slider made of plain elements shows its value, if at all, in text beside it. */
static gboolean position_of(const Outline *outline, const Thing *thing, double *position)
{
    const View *view = outline->view;
    g_autofree char *own = thing_value(outline, thing);
    if (text_read_amount(own, position, NULL))
        return TRUE;
    for (int at = thing->node, depth = 0; at > 0 && depth < 4;
         at = view_parent(view, at), depth++) {
        int next = view_end(view, at);
        g_autofree char *text =
            view_text(view, view_runs(view, at) > 0 || next == view->count ? at : next);
        if (*text != '\0')
            return text_read_amount(text, position, NULL);
    }
    return FALSE;
}

/* One press shows how big a step is, and the next action makes the rest of them. */
static Move next_slide(Intent *intent, Finder *finder)
{
    const Thing *slider = intent_thing(intent, finder);
    const View *view = finder->outline->view;
    double position = 0, start = 0;
    if (slider == NULL || !position_of(finder->outline, slider, &position))
        return move_wait(PB_CAUSE_ACTION, "The value of the %s cannot be read.", intent->target);
    if (fabs(position - intent->number) < 1e-9)
        return MOVE_IS_DONE;
    if (intent->stage == 0)
        g_ptr_array_insert(intent->values, 0, g_strdup_printf("%.9g", position));
    text_read_amount(intent_value(intent), &start, NULL);
    double presses =
        intent->stage == 0 ? 1 : round(fabs((intent->number - position) / (position - start)));
    if (intent->stage > 1 || !(presses >= 1 && presses <= MAX_KEY_PRESSES))
        return move_wait(PB_CAUSE_ACTION, "The %s stopped at %g, not at %g.", intent->target,
                         position, intent->number);
    PbAction *press = action_at_handle(PB_VERB_PRESS_KEY, finder->outline, slider,
                                       intent->number > position ? "ArrowRight" : "ArrowLeft");
    for (int at = slider->node; slider->inferred && at < slider->to; at++)
        if (g_str_equal(view_attribute(view, at, "tabindex"), "0"))
            press->ref = view_node(view, at)->ref;
    press->number = (gint64)presses;
    return move_act(intent, press, intent->stage + 1);
}

static Thing *counter_of(const Outline *outline, const Thing *button)
{
    return button != NULL && thing_is(button->holder, KIND_COUNTER)
               ? button->holder
               : outline_around(outline, button != NULL ? button->node : 0, KIND_RATING);
}

/* Its buttons may be drawn anew after each press, so it is found again by its place. */
static Thing *find_again(const Intent *intent, const Outline *outline)
{
    Thing *same = counter_of(outline, outline_by_ref(outline, intent->ref));
    for (guint i = 0, seen = 0; same == NULL && i < outline->things->len; i++)
        if (thing_is(outline->things->pdata[i], KIND_COUNTER | KIND_RATING) &&
            seen++ == intent->done)
            return outline->things->pdata[i];
    return same;
}

static Move next_click(Intent *intent, Finder *finder)
{
    const Thing *field = find_again(intent, finder->outline);
    double position = 0;
    if (field == NULL || !position_of(finder->outline, field, &position))
        return intent->number == 0
                   ? MOVE_IS_DONE
                   : move_wait(PB_CAUSE_ACTION, "The value of the %s cannot be read.",
                               intent->target);
    if (position == intent->number)
        return MOVE_IS_DONE;
    gboolean is_rating = thing_is(field, KIND_RATING);
    /* The stage holds how far it was from its goal, so that a press that does nothing ends it. */
    int distance = (int)MIN(fabs(position - intent->number) + 1, MAX_CLICKS + 1);
    int part = is_rating ? (int)intent->number - 1 : position < intent->number;
    if ((intent->stage > 0 && (is_rating || distance >= intent->stage)) || part < 0 ||
        part >= (int)thing_part_count(field))
        return move_wait(PB_CAUSE_ACTION, "The %s stopped at %g, not at %g.", intent->target,
                         position, intent->number);
    return move_act(intent,
                    action_new(PB_VERB_CLICK, finder->outline, thing_part(field, part), NULL),
                    distance);
}

Intent *plan_number(Finder *finder, Thing *field, double wanted)
{
    Intent *intent = intent_new(thing_is(field, KIND_SLIDER) ? next_slide : next_click,
                                finder->outline, field, NULL);
    intent->number = wanted;
    for (guint i = 0; !thing_is(field, KIND_SLIDER) && finder->outline->things->pdata[i] != field;
         i++)
        intent->done += thing_is(finder->outline->things->pdata[i], KIND_COUNTER | KIND_RATING);
    return intent;
}

static Move next_assign(Intent *intent, Finder *finder)
{
    const Thing *field = intent_thing(intent, finder);
    if (intent->stage == 0)
        return move_act(
            intent, action_at_handle(PB_VERB_SELECT, finder->outline, field, intent_value(intent)),
            1);
    const char *held =
        field != NULL ? view_node(finder->outline->view, field->handle)->value : NULL;
    if (held == NULL || text_is_value(held, intent_value(intent)))
        return MOVE_IS_DONE;
    return move_wait(PB_CAUSE_ACTION, "The %s was set to \"%s\", but holds \"%s\".", intent->target,
                     intent_value(intent), held);
}

Intent *plan_assign(Finder *finder, const Thing *field, const char *value)
{
    return intent_new(next_assign, finder->outline, field, value);
}
