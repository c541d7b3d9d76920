#include "agent/resolve/plan/intent.h"

#include "agent/resolve/outline/describe.h"
#include "agent/resolve/outline/sections.h"

void move_clear(Move *move)
{
    g_clear_pointer(&move->action, message_free);
    g_clear_pointer(&move->failure, message_free);
}

Move move_act(Intent *intent, PbAction *action, int stage)
{
    intent->stage_if_delivered = stage;
    return (Move){MOVE_ACT, action};
}

static Move G_GNUC_PRINTF(3, 0)
    move_because(MoveKind kind, PbCause cause, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    return (Move){kind, .failure = failure_new(cause, "%s", message)};
}

Move move_wait(PbCause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Move move = move_because(MOVE_WAIT, cause, format, arguments);
    va_end(arguments);
    return move;
}

Move move_fail(PbCause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Move move = move_because(MOVE_FAIL, cause, format, arguments);
    va_end(arguments);
    return move;
}

Intent *intent_new(NextMove next, const Outline *outline, const Thing *thing, const char *value)
{
    Intent *intent = g_new(Intent, 1);
    *intent = (Intent){next, .values = g_ptr_array_new_with_free_func(g_free),
                       .actions = g_ptr_array_new_with_free_func(message_free),
                       .sequel = g_ptr_array_new_with_free_func(message_free)};
    if (thing != NULL) {
        intent->ref =
            view_node(outline->view, thing_is(thing, KIND_SEGMENTS) ? thing->node : thing->handle)
                ->ref;
        intent->target = thing_describe(outline, thing);
    }
    if (value != NULL)
        g_ptr_array_add(intent->values, g_strdup(value));
    return intent;
}

void intent_free(Intent *intent)
{
    g_clear_pointer(&intent->earlier, g_hash_table_unref);
    g_ptr_array_unref(intent->actions);
    g_ptr_array_unref(intent->values);
    g_ptr_array_unref(intent->sequel);
    g_free(intent->option);
    g_free(intent->target);
    g_free(intent);
}

Thing *intent_thing(const Intent *intent, const Finder *finder)
{
    int node = view_find_ref(finder->outline->view, intent->ref);
    return node == NO_NODE                     ? NULL
           : finder->outline->at[node] != NULL ? finder->outline->at[node]
                                               : outline_text(finder->outline, node);
}

const char *intent_value(const Intent *intent)
{
    return intent->done < intent->values->len ? intent->values->pdata[intent->done] : NULL;
}

PbAction *action_new(PbVerb verb, const Outline *outline, const Thing *thing, const char *text)
{
    PbAction *action = pb_action_new();
    action->verb = verb;
    set_text(&action->text, text);
    if (thing != NULL) {
        g_autofree char *target = thing_describe(outline, thing);
        action->ref = thing_ref(outline, thing);
        set_text(&action->target, target);
    }
    return action;
}

PbAction *action_at_handle(PbVerb verb, const Outline *outline, const Thing *thing,
                           const char *text)
{
    PbAction *action = action_new(verb, outline, thing, text);
    action->ref = thing != NULL ? view_node(outline->view, thing->handle)->ref : 0;
    return action;
}

static Move next_action(Intent *intent, G_GNUC_UNUSED Finder *finder)
{
    return intent->stage < (int)intent->actions->len
               ? move_act(intent, message_copy(intent->actions->pdata[intent->stage]),
                          intent->stage + 1)
               : MOVE_IS_DONE;
}

Intent *intent_to_act(PbAction *action)
{
    Intent *intent = intent_new(next_action, NULL, NULL, NULL);
    if (action != NULL)
        intent_add_action(intent, action);
    return intent;
}

void intent_add_action(Intent *intent, PbAction *action)
{
    g_ptr_array_add(intent->actions, action);
}

PbInstruction *intent_then(Intent *intent, PbAct act)
{
    PbInstruction *instruction = pb_instruction_new();
    instruction->act = act;
    g_ptr_array_add(intent->sequel, instruction);
    return instruction;
}

PbInstruction *intent_then_press(Intent *intent, const PbWords *label)
{
    PbInstruction *press = intent_then(intent, PB_ACT_PRESS);
    press->target = pb_ref_new();
    press->target->name = message_copy(label);
    return press;
}

void intent_note_page(Intent *intent, const View *view)
{
    g_clear_pointer(&intent->earlier, g_hash_table_unref);
    intent->earlier = g_hash_table_new(NULL, NULL);
    for (int node = 0; node < view->count; node++)
        if (!view_node(view, node)->transparent)
            g_hash_table_add(intent->earlier, GSIZE_TO_POINTER(view_node(view, node)->ref));
}

gboolean intent_finds_new(const Intent *intent, const View *view, int node)
{
    return intent->earlier != NULL && !view_node(view, node)->transparent &&
           !g_hash_table_contains(intent->earlier, GSIZE_TO_POINTER(view_node(view, node)->ref));
}

static Move next_failure(Intent *intent, G_GNUC_UNUSED Finder *finder)
{
    return (intent->tries > 0 ? move_wait : move_fail)((PbCause)intent->number, "%s",
                                                       intent_value(intent));
}

Intent *plan_failure(PbCause cause, gboolean may_wait, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Intent *intent = intent_new(next_failure, NULL, NULL, message);
    intent->number = cause;
    intent->tries = may_wait;
    return intent;
}

Thing *press_point(Outline *outline, Thing *thing, gboolean opens)
{
    const View *view = outline->view;
    gboolean is_wrapper =
        thing_is(thing, KINDS_ENTRY | KIND_CELL | KIND_COLUMN_HEADER | KIND_TREE_ITEM | KIND_STEP |
                            KIND_HEADING | KIND_COLUMN) &&
        !thing_is(thing, (KINDS_CONTROL & ~(KIND_CLICKABLE | KIND_TREE_ITEM)));
    if (!is_wrapper &&
        !(thing_is(thing, KIND_TEXT | KIND_CLICKABLE) && *view->screen->platform == '\0'))
        return thing;
    if (*view->screen->platform != '\0')
        return thing;
    /* The middle of a row may be a button, and that of a line may be empty space. */
    int first = NO_NODE, plain = NO_NODE;
    Thing *link = NULL;
    for (int at = thing->node; at < view_end(view, thing->node) && at < thing->node + 400; at++) {
        if (!view_is_run(view, at))
            continue;
        Thing *control = outline_around(outline, at, KINDS_PRESSED | KINDS_FIELD);
        gboolean is_own = control == NULL || control->from <= thing->node;
        first = first != NO_NODE ? first : at;
        plain = plain == NO_NODE && is_own ? at : plain;
        if (link == NULL && !is_own && thing_is(control, KIND_LINK) &&
            view->index[at].runs - view->index[first].runs < 4)
            link = control;
    }
    gboolean listens =
        view_node(view, thing->node)->clickable || view_node(view, thing->node)->pointer;
    if (link != NULL && (plain == NO_NODE || (opens && !listens) ||
                         (!thing_is(thing, KIND_ROW) && link->from <= first)))
        return link;
    int run = plain != NO_NODE ? plain : first;
    return run == NO_NODE || view_node(view, run)->ref == view_node(view, thing->node)->ref
               ? thing
               : outline_text(outline, run);
}
