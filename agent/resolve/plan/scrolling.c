#include "agent/resolve/plan/scrolling.h"

#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

#define MAX_SWEEP_MOVES 400
#define MAX_SWIPES 30
#define FOUND (-1)

static PbAction *scroll(Outline *outline, const Thing *collection, const char *direction)
{
    int scroller = collection_scroller(outline, collection);
    PbAction *action = action_new(PB_VERB_SCROLL, outline, NULL, direction);
    APPEND(action, arguments, g_strdup("look"));
    action->ref = scroller > 0 ? view_node(outline->view, scroller)->ref : 0;
    return action;
}

PbAction *sweep_to_end(Outline *outline, const Thing *collection, gboolean last)
{
    return scroll(outline, collection, last ? "bottom" : "top");
}

PbAction *sweep_next(Sweep *sweep, Outline *outline, const Thing *collection)
{
    sweep->has_begun |= collection_shows_end(outline, collection, FALSE);
    if ((sweep->has_begun && collection_shows_end(outline, collection, TRUE)) ||
        sweep->moves++ >= MAX_SWEEP_MOVES)
        return NULL;
    return scroll(outline, collection, sweep->has_begun ? "down" : "top");
}

gboolean sweep_is_spent(const Sweep *sweep)
{
    return sweep->moves > MAX_SWEEP_MOVES;
}

static double fingerprint(const View *view)
{
    guint sum = g_str_hash(view->text->str);
    for (int node = 0; node < view->count; node++)
        sum = sum * 31 + (guint)(int)(view_box(view, node)->x + view_box(view, node)->y);
    return sum;
}

static const char *opposite_of(const char *direction)
{
    return key_is(direction, "up")     ? "down"
           : key_is(direction, "down") ? "up"
           : key_is(direction, "left") ? "right"
                                       : "left";
}

/* A device shows only what is in view, so this goes a screenful at a time until nothing moves, and
 * then the other way. The stage counts swipes, from MAX_SWIPES + 1 on the way back. */
static Move swipe_on(Intent *intent, const View *view)
{
    int stage = intent->stage;
    gboolean stuck = stage > 0 && intent->number == fingerprint(view);
    if (stuck && stage <= MAX_SWIPES)
        stage = MAX_SWIPES;
    else if (stuck || stage == 3 * MAX_SWIPES)
        return move_wait(PB_CAUSE_ACTION, "Scrolling both ways did not bring up %s.",
                         intent_value(intent));
    intent->number = fingerprint(view);
    return move_act(intent,
                    action_new(PB_VERB_SCROLL, NULL, NULL,
                               stage < MAX_SWIPES ? intent->option : opposite_of(intent->option)),
                    stage + 1);
}

/* A page may load more at its end, and a virtual list draws what is scrolled to. */
static Move scroll_on(Intent *intent, Outline *outline)
{
    const Thing *within = outline_by_ref(outline, intent->ref);
    const Thing *partial =
        outline_partial_collection(outline, within != NULL ? within : outline->page);
    gboolean up = g_str_equal(intent->option, "up");
    gboolean moved = intent->stage == 0 || intent->number != fingerprint(outline->view);
    intent->number = fingerprint(outline->view);
    if (!moved || intent->stage >= (partial != NULL ? MAX_SWEEP_MOVES : MAX_SWIPES))
        return move_wait(PB_CAUSE_ACTION, "Scrolling did not bring up %s.", intent_value(intent));
    return move_act(intent,
                    partial != NULL
                        ? scroll(outline, partial, up ? "up" : "down")
                        : action_new(PB_VERB_SCROLL, outline, within, up ? "top" : "bottom"),
                    intent->stage + 1);
}

static Move next_scroll_to(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    gboolean is_device = *outline->view->screen->platform != '\0';
    if (intent->stage == FOUND)
        return MOVE_IS_DONE;
    Want want = {KINDS_ALL & ~KIND_PAGE, .sees = TRUE};
    Choice choice = choose(
        finder,
        ground_ref_in(finder, intent->instruction->target, want, PB_RELATION_IN, intent->place),
        want);
    if (choice.matches->len > 0 && !MATCH_AT(choice.matches, 0)->numbered)
        return is_device ? MOVE_IS_DONE
                         : move_act(intent,
                                    action_new(PB_VERB_SCROLL_TO, outline, choice_thing(&choice, 0),
                                               NULL),
                                    FOUND);
    return is_device ? swipe_on(intent, outline->view) : scroll_on(intent, outline);
}

Intent *plan_scroll_to(Finder *finder, const Task *task)
{
    const PbWords *name = ground_ref(finder, task->instruction->target, (Want){KINDS_ALL})->name;
    Intent *intent =
        intent_new(next_scroll_to, finder->outline, task->other, name != NULL ? name->text : "it");
    intent->instruction = task->instruction;
    intent->place = task->place;
    intent->option = g_strdup(*task->option != '\0' ? task->option : "down");
    return intent;
}
