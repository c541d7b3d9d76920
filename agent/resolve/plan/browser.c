/* Actions of the browser or the device itself, which have nothing to confirm. */
#include "agent/resolve/plan/widgets.h"
#include "agent/resolve/text/text.h"

#define MAX_SWIPES 30

static char *absolute_url(const char *base, const char *text)
{
    gboolean is_host = g_str_has_prefix(text, "www.") || g_str_has_prefix(text, "localhost");
    g_autofree char *written = g_strconcat(!is_host       ? ""
                                           : *text == 'w' ? "https://"
                                                          : "http://",
                                           text, NULL);
    g_autofree char *escaped = g_uri_escape_string(
        written,
        G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
        TRUE);
    char *url = g_uri_peek_scheme(written) == NULL && *written != '['
                    ? g_uri_resolve_relative(base, escaped,
                                             G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL)
                    : NULL;
    return url != NULL ? url : g_steal_pointer(&written);
}

static void add_point(PbAction *action, const char *text)
{
    g_auto(GStrv) numbers = g_regex_split_simple("\\D+", text + strcspn(text, "0123456789"), 0, 0);
    APPEND(action, pairs, pair_new("x", numbers[0]));
    APPEND(action, pairs, pair_new("y", numbers[1]));
    set_text(&action->text, "");
}

Intent *plan_plain(Finder *finder, const Task *task)
{
    const PbInstruction *instruction = task->instruction;
    Outline *outline = finder->outline;
    const Thing *target = task->target;
    /* A row is swiped aside as a whole. */
    if (task->verb == PB_VERB_SWIPE && target != NULL && !thing_is(target, KINDS_FIELD) &&
        key_is(task->option, "left|right") &&
        outline_around(outline, target->node, KIND_ITEM) != NULL)
        target = outline_around(outline, target->node, KIND_ITEM);
    PbAction *action = (thing_is(target, KINDS_FIELD) ? action_at_handle : action_new)(
        task->verb, outline, target, task->value != NULL ? task->value : task->option);
    action->number = task->number;
    if (task->verb == PB_VERB_NAVIGATE || task->verb == PB_VERB_NEW_TAB) {
        g_autofree char *url = absolute_url(outline->view->screen->url, task->value);
        set_text(&action->text, url);
    } else if (task->verb == PB_VERB_TAP_POINT) {
        add_point(action, task->value);
    } else if (task->verb == PB_VERB_SET_COOKIES || task->verb == PB_VERB_SET_STORAGE) {
        APPEND(action, pairs, pair_new(instruction->second->text, task->value));
        set_text(&action->text, "");
    } else if ((instruction->second != NULL && task->verb != PB_VERB_PRESS_KEY) ||
               *instruction->argument != '\0' || task->verb == PB_VERB_ROUTE) {
        APPEND(action, arguments,
               g_strdup(instruction->second != NULL ? instruction->second->text
                                                    : instruction->argument));
    }
    Intent *intent = intent_to_act(action);
    for (gint64 i = 1; task->verb == PB_VERB_SWIPE && i < MIN(task->number, MAX_SWIPES); i++)
        intent_add_action(intent, message_copy(action));
    return intent;
}
