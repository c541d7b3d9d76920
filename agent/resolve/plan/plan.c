#include "agent/resolve/plan/plan.h"

#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

static Truth truth_of_option(const char *option)
{
    return *option == '\0' ? TRUTH_UNKNOWN : truth_of(g_str_equal(option, "on"));
}

static Intent *plan_read(Finder *finder, const Task *task)
{
    g_autofree char *value = task->target != NULL
                                 ? thing_value(finder->outline, task->target)
                                 : g_strdup_printf("%" G_GINT64_FORMAT, task->number);
    if (task->target != NULL && view_node(finder->outline->view, task->target->handle)->concealed)
        return plan_failure(PB_CAUSE_TEST, FALSE, "A password is never read.");
    PbAction *action =
        action_new(task->verb, NULL, NULL, task->verb == PB_VERB_COPY ? value : task->value);
    if (task->verb != PB_VERB_COPY)
        APPEND(action, arguments, g_steal_pointer(&value));
    return intent_to_act(action);
}

static Intent *plan_upload(Finder *finder, const Task *task)
{
    PbAction *action = action_new(PB_VERB_UPLOAD, finder->outline, task->target, NULL);
    for (gsize i = 0; i < task->instruction->n_values; i++)
        APPEND(action, arguments, g_strdup(task->instruction->values[i]->text));
    return intent_to_act(action);
}

/* The steps themselves are the reading's to take, since it holds the sentence. */
static Intent *plan_form_ending(Finder *finder, const Task *task)
{
    Intent *intent = intent_to_act(NULL);
    if (g_str_equal(task->option, "only"))
        return intent;
    PbInstruction *last = intent_then(intent, task->target != NULL ? PB_ACT_PRESS : PB_ACT_SUBMIT);
    if (task->target != NULL) {
        last->target = pb_ref_new();
        last->target->element = thing_ref(finder->outline, task->target);
    }
    return intent;
}

static Intent *plan_tab(const Task *task)
{
    PbAction *action = action_new(PB_VERB_SWITCH_TAB, NULL, NULL, NULL);
    action->number = task->number;
    return intent_to_act(action);
}

Intent *plan(Finder *finder, const Task *task)
{
    switch (task->act) {
    case PB_ACT_PLAIN:
        return plan_plain(finder, task);
    case PB_ACT_PRESS:
    case PB_ACT_GO:
        return plan_press(finder, task);
    case PB_ACT_SET:
        return plan_set(finder, task);
    case PB_ACT_CHOOSE:
        return plan_choice(finder, task->target);
    case PB_ACT_TOGGLE:
        return plan_toggle(finder, task->target,
                           thing_is(task->target, KIND_OPTION) ? STATE_SELECTED : STATE_CHECKED,
                           truth_of_option(task->option));
    case PB_ACT_EXPAND:
        return plan_toggle(finder, task->target, STATE_EXPANDED, truth_of_option(task->option));
    case PB_ACT_STEP:
        return plan_step(finder, task);
    case PB_ACT_SORT:
        return plan_sort(finder, task);
    case PB_ACT_SEARCH:
    case PB_ACT_ADD:
        return plan_entry(finder, task);
    case PB_ACT_CLOSE:
        return plan_close(finder, task);
    case PB_ACT_PATH:
        return plan_path(finder, task);
    case PB_ACT_DRAG:
        return plan_drag(finder, task);
    case PB_ACT_UPLOAD:
        return plan_upload(finder, task);
    case PB_ACT_SCROLL_TO:
        return plan_scroll_to(finder, task);
    case PB_ACT_READ:
        return plan_read(finder, task);
    case PB_ACT_SWITCH_TAB:
        return plan_tab(task);
    case PB_ACT_FILL_FORM:
        return plan_form_ending(finder, task);
    case PB_ACT_SELECT_ALL:
        return plan_nothing_chosen(finder);
    case PB_ACT_FIND:
        return plan_find(finder, task);
    case PB_ACT_SUGGESTION:
        return plan_suggestion(finder, task);
    case PB_ACT_RENAME:
        return plan_rename(finder, task);
    default:
        return intent_to_act(NULL);
    }
}
