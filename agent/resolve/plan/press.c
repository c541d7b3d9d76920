/* Pressing, and getting at what has to be pressed. */
#include "agent/resolve/ground/tasks/binding.h"
#include "agent/resolve/plan/widgets.h"

#define MAX_PRESSES 100
#define MAX_HIDING_PLACES 40

static Move next_close_confirmed(Intent *intent, Finder *finder)
{
    if (intent->stage == 0)
        return move_act(intent, message_copy(intent->actions->pdata[0]), 1);
    const Thing *thing = intent_thing(intent, finder);
    gboolean is_open = thing_is(thing, KINDS_OVERLAY)
                           ? !view_node(finder->outline->view, thing->node)->transparent
                           : thing_is(thing, KIND_SELECT) &&
                                 thing_state(finder->outline, thing, STATE_EXPANDED) == TRUTH_TRUE;
    return is_open ? move_wait(PB_CAUSE_ACTION, "Escape was pressed, but the %s is still open.",
                               intent->target)
                   : MOVE_IS_DONE;
}

Intent *plan_close(Finder *finder, const Task *task)
{
    gboolean is_shut = thing_is(task->target, KIND_SELECT) &&
                       thing_state(finder->outline, task->target, STATE_EXPANDED) == TRUTH_FALSE;
    if (is_shut)
        return intent_to_act(NULL);
    Intent *intent = intent_new(next_close_confirmed, finder->outline, task->target, NULL);
    intent_add_action(intent, action_new(PB_VERB_PRESS_KEY, NULL, NULL, "Escape"));
    return intent;
}

Intent *plan_press(Finder *finder, const Task *task)
{
    Outline *outline = finder->outline;
    Thing *target = task->target;
    PbVerb verb = task->verb != PB_VERB_UNSPECIFIED ? task->verb : PB_VERB_CLICK;
    if (verb == PB_VERB_CLICK && view_has_tag(outline->view, target->node, "option"))
        return plan_choice(finder, target);
    /* What is open stays open. */
    if (task->act == PB_ACT_GO && thing_is(target, KIND_OPENER | KIND_SELECT) &&
        !thing_is(target, KIND_LINK) && thing_state(outline, target, STATE_EXPANDED) == TRUTH_TRUE)
        return intent_to_act(NULL);
    PbAction *action = verb == PB_VERB_FOCUS || verb == PB_VERB_PASTE
                           ? action_at_handle(verb, outline, target, NULL)
                           : action_new(verb, outline,
                                        verb == PB_VERB_HOVER && !thing_is(target, KIND_TEXT)
                                            ? target
                                            : press_point(outline, target, task->act == PB_ACT_GO),
                                        NULL);
    action->number = verb == PB_VERB_LONG_PRESS ? task->number : 0;
    Intent *intent = intent_to_act(action);
    for (gint64 i = 1; verb == PB_VERB_CLICK && i < MIN(task->number, MAX_PRESSES); i++)
        intent_add_action(intent, message_copy(action));
    if (task->in_menu != NULL)
        intent_then_press(intent, task->in_menu)->needs = g_strdup("popup");
    return intent;
}

enum {
    PATH_CHOSEN,
    PATH_HOVERED,
    PATH_CLICKED,
    PATH_ENDED
};

/* Of the things with the next label, one that has just come is meant. */
static Thing *find_waypoint(Intent *intent, Finder *finder, const char *label, gboolean only_new)
{
    const Found *all = ground_label(finder, finder_words(finder, label, FALSE));
    const Thing *opener = intent_thing(intent, finder);
    const Thing *entry =
        opener != NULL ? outline_around(finder->outline, opener->node, KIND_ITEM | KIND_TREE_ITEM)
                       : NULL;
    Found *found = found_like(finder, all);
    for (guint i = 0; i < all->matches->len; i++) {
        Match match = *MATCH_AT(all->matches, i);
        gboolean is_opened = intent_finds_new(intent, finder->outline->view, match.thing->node) ||
                             (entry != NULL && thing_holds(finder->outline, entry, match.thing));
        match.loose = !is_opened;
        if (match.thing != opener && (is_opened || !only_new) &&
            !view_node(finder->outline->view, match.thing->node)->transparent)
            g_array_append_val(found->matches, match);
    }
    return bind_quietly(&(Binding){finder, .task = &(Task){0}}, found, WANT_PRESSED);
}

static Move next_path(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    if (intent->stage == PATH_ENDED)
        return MOVE_IS_DONE;
    Thing *opener = intent_thing(intent, finder);
    Thing *next =
        find_waypoint(intent, finder, intent_value(intent), intent->stage != PATH_CLICKED);
    if (next != NULL && intent->done + 1 == intent->values->len)
        return move_act(intent,
                        action_new(PB_VERB_CLICK, outline, press_point(outline, next, TRUE), NULL),
                        PATH_ENDED);
    if (next != NULL) {
        intent->done++;
        intent->ref = thing_ref(outline, opener = next);
        intent->stage = PATH_CHOSEN;
    }
    if (opener == NULL || intent->stage == PATH_CLICKED)
        return move_wait(PB_CAUSE_ACTION, "Nothing called \"%s\" came up.", intent_value(intent));
    gboolean hovers = intent->stage == PATH_CHOSEN && *outline->view->screen->platform == '\0';
    if (intent->stage == PATH_CHOSEN)
        intent_note_page(intent, outline->view);
    return move_act(intent,
                    action_new(hovers ? PB_VERB_HOVER : PB_VERB_CLICK, outline,
                               press_point(outline, opener, TRUE), NULL),
                    hovers ? PATH_HOVERED : PATH_CLICKED);
}

Intent *plan_path(Finder *finder, const Task *task)
{
    Intent *intent = intent_new(next_path, finder->outline, task->target, NULL);
    intent->ref = thing_ref(finder->outline, task->target);
    for (gsize i = 1; i < task->instruction->n_values; i++)
        g_ptr_array_add(intent->values, g_strdup(task->instruction->values[i]->text));
    return intent;
}

static Move next_find(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    if (intent->stage < 0)
        return MOVE_IS_DONE;
    Binding binding = {finder, .task = &(Task){0}};
    Thing *target = bind_quietly(
        &binding, ground_ref(finder, intent->instruction->target, WANT_PRESSED), WANT_PRESSED);
    if (target != NULL)
        return move_act(
            intent, action_new(PB_VERB_CLICK, outline, press_point(outline, target, FALSE), NULL),
            -1);
    /* The stage counts the tabs and closed sections that have been opened. */
    for (guint i = 0, seen = 0; i < outline->things->len && intent->stage < MAX_HIDING_PLACES;
         i++) {
        Thing *thing = outline->things->pdata[i];
        gboolean hides =
            thing_is(thing, KIND_TAB) ||
            (thing_is(thing, KIND_OPENER) &&
             !view_has_attribute(outline->view, thing->node, "aria-haspopup") &&
             !thing_is(outline_around(outline, view_parent(outline->view, thing->node), KIND_TAB),
                       KIND_TAB));
        if (!hides || seen++ < (guint)intent->stage)
            continue;
        if (thing_state(outline, thing,
                        thing_is(thing, KIND_OPENER) ? STATE_EXPANDED : STATE_SELECTED) !=
            TRUTH_TRUE)
            return move_act(intent, action_new(PB_VERB_CLICK, outline, thing, NULL), (int)seen);
    }
    return move_wait(PB_CAUSE_ACTION, "No tab or section has it.");
}

Intent *plan_find(G_GNUC_UNUSED Finder *finder, const Task *task)
{
    Intent *intent = intent_new(next_find, NULL, NULL, NULL);
    intent->instruction = task->instruction;
    return intent;
}
