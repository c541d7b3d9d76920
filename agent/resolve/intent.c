#include "agent/resolve/intent.h"

#include "agent/resolve/english/text.h"

void move_clear(Move *move)
{
    message_free(move->action);
    message_free(move->failure);
}

Move move_act(Intent *intent, PbAction *action, int stage)
{
    intent->stage_if_delivered = stage;
    return (Move){MOVE_ACT, action};
}

Move move_wait(PbCause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return (Move){MOVE_WAIT, .failure = failure_new(cause, "%s", message)};
}

Intent *intent_new(Move (*next)(Intent *, Context *), const View *view, int node,
                   const char *format, ...)
{
    Intent *intent = g_new0(Intent, 1);
    intent->next = next;
    va_list arguments;
    va_start(arguments, format);
    intent->reading = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (node != NO_NODE) {
        intent->ref = view_node(view, node)->ref;
        intent->target = view_describe(view, node);
    }
    return intent;
}

void intent_free(Intent *intent)
{
    g_clear_pointer(&intent->actions, g_ptr_array_unref);
    g_clear_pointer(&intent->earlier, g_hash_table_unref);
    message_free(intent->failure);
    g_strfreev(intent->parts);
    g_free(intent->value);
    g_free(intent->target);
    g_free(intent->reading);
    g_free(intent);
}

PbAction *action_new(PbVerb verb, const View *view, int node, const char *text)
{
    PbAction *action = pb_action_new();
    action->verb = verb;
    set_text(&action->text, text);
    if (node != NO_NODE) {
        g_autofree char *target = view_describe(view, node);
        action->ref = view_node(view, node)->ref;
        set_text(&action->target, target);
    }
    return action;
}

static Move next_action(Intent *intent, G_GNUC_UNUSED Context *context)
{
    if (intent->stage >= (int)intent->actions->len)
        return MOVE_IS_DONE;
    return move_act(intent, message_copy(intent->actions->pdata[intent->stage]), intent->stage + 1);
}

Intent *intent_to_act(const View *view, PbAction *action)
{
    g_autofree char *verb =
        g_strdelimit(g_strdup(enum_word(&pb_verb__descriptor, action->verb)), "_", ' ');
    g_autofree char *text = text_quote(action->text);
    gboolean has_text = *action->text != '\0';
    Intent *intent = intent_new(next_action, view, view_find_ref(view, action->ref), "%s%s%s", verb,
                                has_text ? " " : "", has_text ? text : "");
    intent->actions = g_ptr_array_new_with_free_func(message_free);
    intent_add_action(intent, action);
    return intent;
}

void intent_add_action(Intent *intent, PbAction *action)
{
    g_ptr_array_add(intent->actions, action);
}

Intent *intent_to_rewrite(GStrv sentences)
{
    g_autofree char *joined = g_strjoinv("; ", sentences);
    g_autofree char *plain = sentence_plain(joined);
    Intent *intent = intent_new(NULL, NULL, NO_NODE, "stands for: %s", plain);
    intent->parts = sentences;
    return intent;
}

gboolean intent_is_rewrite(const Intent *intent)
{
    return intent->next == NULL;
}
