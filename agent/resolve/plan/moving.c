/* Drags and sorts, each confirmed by what moved. */
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

#define MAX_SORT_PRESSES 3

/* Where everything is, and what it says. */
static double fingerprint(const View *view)
{
    guint sum = g_str_hash(view->text->str);
    for (int node = 0; node < view->count; node++)
        if (view_is_run(view, node) || view_states(view, node, KIND_IMAGE) ||
            view_has_attribute(view, node, "draggable"))
            sum = sum * 31 +
                  (guint)(int)(view_box(view, node)->x * 7 + view_box(view, node)->y -
                               view_box(view, 0)->y) +
                  (guint)view_parent(view, node);
    return sum;
}

static Move next_drag(Intent *intent, Finder *finder)
{
    if (intent->stage == 0)
        return move_act(intent, message_copy(intent->actions->pdata[0]), 1);
    return fingerprint(finder->outline->view) != intent->number ||
                   finder->outline->view->screen->dialog != NULL
               ? MOVE_IS_DONE
               : move_wait(PB_CAUSE_ACTION, "The %s was dragged, but nothing moved.",
                           intent->target);
}

Intent *plan_drag(Finder *finder, const Task *task)
{
    Outline *outline = finder->outline;
    const View *view = outline->view;
    const Thing *onto = task->other;
    /* A column known by its heading takes drops in the element that holds both. */
    int drop = onto->node;
    if (onto->to > view_end(view, drop) && view_parent(view, drop) > 0 &&
        !view_contains(view, view_parent(view, drop), task->target->node))
        drop = view_parent(view, drop);
    int run = view_first_run(view, task->target->node);
    gboolean has_controls =
        view_controls(view, task->target->node) > view_is_control(view, task->target->node);
    const Thing *held = has_controls && run != NO_NODE && *view->screen->platform == '\0'
                            ? press_point(outline, task->target, FALSE)
                            : task->target;
    PbAction *action = action_new(PB_VERB_DRAG, outline, held, task->option);
    APPEND(action, others, view_node(view, drop)->ref);
    Intent *intent = intent_new(next_drag, outline, task->target, NULL);
    intent->number = fingerprint(view);
    intent_add_action(intent, action);
    return intent;
}

static Thing *find_column(const Intent *intent, const Outline *outline)
{
    for (guint i = 0; i < outline->things->len; i++) {
        Thing *column = outline->things->pdata[i];
        if (thing_is(column, KIND_COLUMN) &&
            (thing_ref(outline, column) == intent->ref ||
             g_str_equal(thing_name(column), intent_value(intent))))
            return column;
    }
    return NULL;
}

/* Returns: 1 or -1 if its values rise or fall, else 0. */
static int direction_of_values(const Outline *outline, const Thing *column)
{
    gboolean rises = FALSE, falls = FALSE;
    for (guint i = 0; i + 1 < thing_part_count(column); i++) {
        g_autofree char *one = thing_value(outline, thing_part(column, i)),
                        *next = thing_value(outline, thing_part(column, i + 1));
        int sign = 0;
        if (*one != '\0' && *next != '\0' && !value_compare(one, next, outline->date_order, &sign))
            sign = g_ascii_strcasecmp(one, next);
        rises |= sign < 0;
        falls |= sign > 0;
    }
    return rises - falls;
}

static Move next_sort(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    Thing *column = find_column(intent, outline);
    int wanted = (int)intent->number;
    if (column == NULL || (wanted == 0 && intent->stage > 0))
        return MOVE_IS_DONE;
    int stated = column_direction(outline, column);
    if (wanted != 0 && (stated != 0         ? stated
                        : intent->stage > 0 ? direction_of_values(outline, column)
                                            : 0) == wanted)
        return MOVE_IS_DONE;
    if (intent->stage >= MAX_SORT_PRESSES)
        return move_wait(PB_CAUSE_ACTION, "The %s was pressed, but is not sorted that way.",
                         intent->target);
    return move_act(intent,
                    action_new(PB_VERB_CLICK, outline,
                               press_point(outline, outline->at[column->node], TRUE), NULL),
                    intent->stage + 1);
}

Intent *plan_sort(Finder *finder, const Task *task)
{
    Intent *intent = intent_new(next_sort, finder->outline, task->target, thing_name(task->target));
    intent->number = (*task->option == 'u') - (*task->option == 'd');
    return intent;
}
