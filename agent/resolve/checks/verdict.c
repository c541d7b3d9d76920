#include "agent/resolve/checks/verdict.h"

#include "agent/resolve/deeds.h"

static Move next_verdict(Intent *intent, Context *context)
{
    if (intent->actions != NULL)
        return (Move){MOVE_ACT, message_copy(intent->actions->pdata[0])};
    if (intent->failure != NULL)
        return (Move){MOVE_WAIT, .failure = message_copy(intent->failure)};
    const char *pending = context->view->screen->pending;
    if (*pending != '\0')
        return move_wait(PB_CAUSE_TIMEOUT, "The page did not settle: %s.", pending);
    return MOVE_IS_DONE;
}

Intent *verdict(const Context *context, int node, gboolean holds, const char *expected,
                const char *found)
{
    Intent *intent = intent_new(next_verdict, context->view, node, "expect %s", expected);
    intent->is_check = TRUE;
    if (holds) {
        deed_begin_check(context, expected);
    } else {
        intent->failure =
            failure_new(PB_CAUSE_CHECK, "Expected %s, but found %s.", expected, found);
        set_text(&intent->failure->expected, expected);
        set_text(&intent->failure->found, found);
    }
    return intent;
}

Intent *verdict_refused(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Intent *intent = intent_new(next_verdict, NULL, NO_NODE, "a claim that cannot be judged");
    intent->is_check = TRUE;
    intent->failure = failure_new(PB_CAUSE_NOT_UNDERSTOOD, "%s", message);
    return intent;
}

Intent *verdict_after(const Context *context, PbAction *action)
{
    Intent *intent = intent_to_act(context->view, action);
    intent->next = next_verdict;
    intent->is_check = TRUE;
    return intent;
}

gboolean verdict_holds(const Intent *intent)
{
    return intent->failure == NULL && intent->actions == NULL;
}

gboolean verdict_is_false(const Intent *intent)
{
    return intent->failure != NULL && intent->failure->cause == PB_CAUSE_CHECK;
}
