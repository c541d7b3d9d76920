/* Gives a field its value, by whatever its kind takes. */
#include "agent/resolve/ground/things/refs.h"
#include "agent/resolve/outline/describe.h"
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

static Intent *plan_code(Finder *finder, const Thing *boxes, const char *code)
{
    if (g_utf8_strlen(code, -1) != (glong)boxes->parts->len && *code != '\0')
        return plan_failure(PB_CAUSE_ACTION, FALSE, "There are %u boxes, each for one character.",
                            boxes->parts->len);
    Intent *intent = intent_to_act(NULL);
    for (guint i = 0; i < boxes->parts->len; i++) {
        g_autofree char *character = *code != '\0' ? g_utf8_substring(code, i, i + 1) : NULL;
        intent_add_action(
            intent, action_new(PB_VERB_FILL, finder->outline, thing_part(boxes, i), character));
    }
    return intent;
}

static Intent *plan_each(Finder *finder, const Task *task)
{
    Intent *intent = intent_to_act(NULL);
    for (guint i = 0; i < task->each->len; i++)
        intent_add_action(intent, action_at_handle(PB_VERB_FILL, finder->outline,
                                                   MATCH_AT(task->each, i)->thing, task->value));
    return intent;
}

static Intent *plan_range(Finder *finder, const Task *task)
{
    Intent *intent = intent_to_act(NULL);
    const Thing *const ends[] = {task->target, task->other};
    const PbWords *const values[] = {task->instruction->second, task->instruction->value};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        PbInstruction *set = intent_then(intent, PB_ACT_SET);
        set->value = message_copy(values[i]);
        set->target = pb_ref_new();
        set->target->element = thing_ref(finder->outline, ends[i]);
    }
    return intent;
}

static gboolean is_day(const Outline *outline, const char *value)
{
    Moment moment;
    return value != NULL && moment_read(value, outline->date_order, &moment) != MOMENT_NONE &&
           moment.day != 0 && moment.year != 0;
}

Intent *plan_set(Finder *finder, const Task *task)
{
    Outline *outline = finder->outline;
    const View *view = outline->view;
    Thing *field = task->target;
    const char *value = task->value;
    if (task->each != NULL)
        return plan_each(finder, task);
    if (task->other != NULL)
        return plan_range(finder, task);
    if (field == NULL)
        return g_str_equal(task->option, "calendar")
                   ? plan_calendar(finder, NULL, value)
                   : intent_to_act(action_new(PB_VERB_APPEND, NULL, NULL, value));
    if (g_str_equal(task->option, "day") && !thing_is(field, KIND_SELECT | KIND_GROUP))
        return thing_is(field, KIND_DATE)
                   ? plan_date(finder, field, value)
                   : plan_failure(
                         PB_CAUSE_NOT_UNDERSTOOD, FALSE,
                         "That field is not known to take a date. Write {{date:%s}} to type one, or use quotes to type the words.",
                         value);
    const PbNode *input = view_node(view, field->handle);
    gboolean types = key_is(task->option, "type|append");
    double number = 0;
    if (input->assigned || key_is(view_attribute(view, field->handle, "type"), "color|range")) {
        g_autofree char *figure =
            thing_is(field, KIND_SLIDER) && text_read_amount(value, &number, NULL)
                ? g_strdup_printf("%g", number)
                : NULL;
        /* A range that a library has wrapped listens to its keys. */
        if (figure == NULL || input->assigned ||
            !view_has_attribute(view, field->handle, "aria-valuenow"))
            return plan_assign(finder, field, figure != NULL ? figure : value);
    }
    if (thing_is(field, KIND_SLIDER | KIND_RATING | KIND_COUNTER) &&
        text_read_amount(value, &number, NULL))
        return plan_number(finder, field, number);
    if (value != NULL && *value == '\0' && thing_is(field, KIND_SELECT) &&
        thing_part_count(field) == 0)
        return plan_unchoose(finder, field);
    if (thing_is(field, KIND_GROUP) || view_has_tag(view, field->handle, "select"))
        return plan_select(finder, field, task);
    if (value != NULL && thing_is(field, KIND_DATE) && !g_str_equal(task->option, "append") &&
        (*value != '\0' || !input->editable || view_has_attribute(view, field->handle, "type")) &&
        !(*value == '\0' && key_is(view_attribute(view, field->handle, "type"), "text")))
        return plan_date(finder, field, value);
    if (thing_is(field, KIND_SEGMENTS))
        return plan_code(finder, field, value);
    gboolean suggests =
        thing_is(field, KIND_SELECT) && !view_has_attribute(view, field->handle, "list");
    if (input->editable && value != NULL && (types || !suggests))
        return intent_to_act(
            action_at_handle(g_str_equal(task->option, "append") ? PB_VERB_APPEND : PB_VERB_FILL,
                             outline, field, value));
    if (is_day(outline, value) && !thing_is(field, KIND_SELECT))
        return plan_date(finder, field, value);
    if ((thing_is(field, KIND_TEXTBOX) && !suggests && types) ||
        (value != NULL && *value == '\0')) {
        g_autofree char *target = thing_describe(outline, field);
        return plan_failure(PB_CAUSE_ACTION, TRUE, "The %s is read-only.", target);
    }
    return plan_dropdown(finder, field, task);
}

Intent *plan_step(Finder *finder, const Task *task)
{
    g_autofree char *held = thing_value(finder->outline, task->target);
    double from = 0, by = 0;
    if ((*held != '\0' && !text_read_amount(held, &from, NULL)) ||
        !text_read_amount(task->value, &by, NULL))
        return plan_failure(PB_CAUSE_ACTION, TRUE, "\"%s\" is not a number.", held);
    g_autofree char *value =
        g_strdup_printf("%.12g", from + (g_str_equal(task->option, "down") ? -by : by));
    Task set = *task;
    set.value = value;
    set.option = "type";
    return plan_set(finder, &set);
}

static Move next_entry(Intent *intent, Finder *finder)
{
    if (intent->stage < (int)intent->actions->len)
        return move_act(intent, message_copy(intent->actions->pdata[intent->stage]),
                        intent->stage + 1);
    Choice shown =
        choose(finder, ground_label(finder, finder_words(finder, intent_value(intent), TRUE)),
               (Want){KIND_TEXT});
    return shown.matches->len > 0
               ? MOVE_IS_DONE
               : move_wait(PB_CAUSE_CHECK, "Expected \"%s\" to be added, but found none.",
                           intent_value(intent));
}

Intent *plan_entry(Finder *finder, const Task *task)
{
    Intent *intent = task->act == PB_ACT_ADD ? intent_new(next_entry, NULL, NULL, task->value)
                                             : intent_to_act(NULL);
    intent_add_action(intent,
                      action_at_handle(PB_VERB_FILL, finder->outline, task->target, task->value));
    intent_add_action(intent, action_new(PB_VERB_PRESS_KEY, NULL, NULL, "Enter"));
    return intent;
}

/* After its Rename or Edit is pressed, one field holds the old name. */
static Move next_rename(Intent *intent, Finder *finder)
{
    Outline *outline = finder->outline;
    int pressed = (int)intent->actions->len;
    if (intent->stage < pressed)
        return move_act(intent, message_copy(intent->actions->pdata[intent->stage]),
                        intent->stage + 1);
    if (intent->stage > pressed)
        return intent->stage == pressed + 1
                   ? move_act(intent, action_new(PB_VERB_PRESS_KEY, NULL, NULL, "Enter"),
                              pressed + 2)
                   : next_entry(intent, finder);
    if (outline->view->screen->dialog != NULL)
        return move_act(intent, action_new(PB_VERB_ACCEPT_DIALOG, NULL, NULL, intent_value(intent)),
                        pressed + 2);
    for (guint i = 0; i < outline->things->len; i++) {
        const Thing *field = outline->things->pdata[i];
        if (thing_is(field, KIND_TEXTBOX) && !thing_is(field, KIND_SEARCH) &&
            text_is_value(view_node(outline->view, field->handle)->value, intent->option))
            return move_act(intent,
                            action_at_handle(PB_VERB_FILL, outline, field, intent_value(intent)),
                            pressed + 1);
    }
    return move_wait(PB_CAUSE_ACTION, "No field came up that holds \"%s\".", intent->option);
}

Intent *plan_rename(Finder *finder, const Task *task)
{
    if (task->in_menu != NULL)
        return plan_failure(PB_CAUSE_NOT_UNDERSTOOD, FALSE,
                            "It has no button for that. Open its menu in a step of its own.");
    Intent *intent = intent_new(next_rename, finder->outline, task->target, task->value);
    intent->option = g_strdup(task->named->label->text);
    intent_add_action(intent, action_new(PB_VERB_CLICK, finder->outline, task->target, NULL));
    return intent;
}
