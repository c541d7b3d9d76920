#include "agent/resolve/actions/widgets.h"

#include <math.h>

#include "agent/resolve/actions/lists.h"
#include "agent/resolve/english/dates.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

#define ON_WORDS "on|checked|yes|true|enabled|ticked|selected"
#define OFF_WORDS "off|unchecked|no|false|disabled|unticked"

char *widget_value(const View *view, int node)
{
    const PbNode *element = view_node(view, node);
    if (*element->value != '\0' || element->editable ||
        key_is(view_attribute(view, node, "tag"), "input|select|textarea"))
        return g_strdup(element->value);
    for (int at = node + 1;
         view_has_role(view, node, "radiogroup|group|listbox") && at < view_end(view, node); at++)
        if (view_node(view, at)->checked == PB_TOGGLE_ON ||
            view_node(view, at)->selected == PB_TOGGLE_ON)
            return g_strdup(view_node(view, at)->name);
    return view_text(view, node);
}

static Move press_until(Intent *intent, Context *context, PbToggle (*state_of)(const View *, int),
                        const char *on, const char *off)
{
    int node = view_find_ref(context->view, intent->ref);
    PbToggle state = node != NO_NODE ? state_of(context->view, node) : PB_TOGGLE_UNSPECIFIED;
    if ((int)state == intent->wanted || (intent->stage > 0 && state == PB_TOGGLE_UNSPECIFIED))
        return MOVE_IS_DONE;
    if (intent->stage == 0)
        return move_act(intent, action_new(PB_VERB_CLICK, context->view, node, NULL), 1);
    return move_wait(PB_CAUSE_ACTION, "The %s was pressed, but is still %s.", intent->target,
                     state == PB_TOGGLE_ON ? on : off);
}

static PbToggle chosen_state(const View *view, int node)
{
    PbToggle checked = view_checked(view, node);
    return checked != PB_TOGGLE_UNSPECIFIED ? checked : view_node(view, node)->selected;
}

static Move next_toggle(Intent *intent, Context *context)
{
    return press_until(intent, context, chosen_state, "on", "off");
}

static Move next_expand(Intent *intent, Context *context)
{
    return press_until(intent, context, view_expanded, "expanded", "collapsed");
}

Intent *widget_toggle(Context *context, int node, PbToggle wanted)
{
    if (g_str_equal(view_attribute(context->view, node, "tag"), "option"))
        return list_change_native(context, node, wanted == PB_TOGGLE_ON);
    Intent *intent = intent_new(next_toggle, context->view, node, "turn %s",
                                wanted == PB_TOGGLE_ON ? "on" : "off");
    intent->wanted = wanted;
    return intent;
}

Intent *widget_choose(Context *context, int node)
{
    /* In an open list, "selected" may only mean highlighted. */
    if (view_has_role(context->view, node, "option") &&
        !g_str_equal(view_attribute(context->view, node, "tag"), "option") &&
        !g_str_equal(view_attribute(context->view,
                                    MAX(view_closest(context->view, node, "listbox"), 0),
                                    "aria-multiselectable"),
                     "true"))
        return intent_to_act(context->view, action_new(PB_VERB_CLICK, context->view, node, NULL));
    return widget_toggle(context, node, PB_TOGGLE_ON);
}

Intent *widget_expand(Context *context, int node, PbToggle wanted)
{
    Intent *intent = intent_new(next_expand, context->view, node, "%s",
                                wanted == PB_TOGGLE_ON ? "expand" : "collapse");
    intent->wanted = wanted;
    return intent;
}

/* A slider made of plain elements shows its value, if at all, in text beside it. */
static gboolean slider_position(const View *view, int node, double *position)
{
    if (text_read_amount(view_node(view, node)->value, position, NULL))
        return TRUE;
    for (int at = node, depth = 0; at != NO_NODE && depth < 4;
         at = view_parent(view, at), depth++) {
        g_autofree char *text = view_text(view, at);
        if (*text != '\0')
            return text_read_amount(text, position, NULL);
        g_autofree char *next =
            view_end(view, at) < view->count ? view_text(view, view_end(view, at)) : NULL;
        if (next != NULL && text_read_amount(next, position, NULL))
            return TRUE;
    }
    return FALSE;
}

/* One press shows how big a step is, and the next action makes the rest of them. */
static Move next_slide(Intent *intent, Context *context)
{
    int node = view_find_ref(context->view, intent->ref);
    double wanted = 0, position = 0, start = 0;
    text_read_amount(intent->value, &wanted, NULL);
    if (node == NO_NODE || !slider_position(context->view, node, &position))
        return move_wait(PB_CAUSE_ACTION, "The value of the %s cannot be read.", intent->target);
    if (position == wanted)
        return MOVE_IS_DONE;
    if (intent->stage == 0) {
        g_strfreev(intent->parts);
        intent->parts = g_new0(char *, 2);
        intent->parts[0] = g_strdup_printf("%f", position);
    }
    text_read_amount(intent->parts[0], &start, NULL);
    double presses = intent->stage == 0 ? 1 : round(fabs((wanted - position) / (position - start)));
    if (intent->stage > 1 || !(presses >= 1 && presses <= 10000))
        return move_wait(PB_CAUSE_ACTION, "The %s stopped at %g, not at %g.", intent->target,
                         position, wanted);
    PbAction *press = action_new(PB_VERB_PRESS_KEY, context->view, node,
                                 wanted > position ? "ArrowRight" : "ArrowLeft");
    press->number = (gint64)presses;
    return move_act(intent, press, intent->stage + 1);
}

static Intent *slide(Context *context, int node, const char *value)
{
    const View *view = context->view;
    for (int at = node; at < view_end(view, node); at++)
        if (view_has_role(view, at, "slider") ||
            g_str_equal(view_attribute(view, at, "tabindex"), "0"))
            node = at;
    Intent *intent = intent_new(next_slide, view, node, "slide to %s", value);
    intent->value = g_strdup(value);
    return intent;
}

static Move next_assign(Intent *intent, Context *context)
{
    int node = view_find_ref(context->view, intent->ref);
    if (intent->stage == 0)
        return move_act(intent, action_new(PB_VERB_SELECT, context->view, node, intent->value), 1);
    if (node == NO_NODE || text_is_value(view_node(context->view, node)->value, intent->value))
        return MOVE_IS_DONE;
    return move_wait(PB_CAUSE_ACTION, "The %s was set to \"%s\", but holds \"%s\".", intent->target,
                     intent->value, view_node(context->view, node)->value);
}

static Intent *assign(Context *context, int node, const char *type, const char *value)
{
    char *written = g_str_equal(type, "date")   ? date_to_iso(value)
                    : g_str_equal(type, "time") ? time_to_iso(value)
                                                : g_strdup(value);
    if (written == NULL && *value != '\0') {
        context_miss(context, NEAR_TARGET, PB_CAUSE_NOT_UNDERSTOOD,
                     "\"%s\" is not a %s. Write one like %s.", value, type,
                     *type == 'd' ? "2027-03-31 or March 31, 2027" : "14:30 or 2:30 pm");
        return NULL;
    }
    Intent *intent = intent_new(next_assign, context->view, node, "set to \"%s\"", value);
    intent->value = written != NULL ? written : g_strdup("");
    return intent;
}

static gboolean is_slider(const View *view, int node)
{
    return view_has_role(view, node, "slider") ||
           (!view_is_field(view, node) && view_has_hint(view, node, "slider"));
}

Intent *widget_set(Context *context, int node, const char *value, gboolean choosing)
{
    const View *view = context->view;
    const char *tag = view_attribute(view, node, "tag");
    const char *type = g_str_equal(tag, "input") ? view_attribute(view, node, "type") : "";
    g_autofree char *key = text_key(value, -1);
    double number = 0;
    if (key_is(type, "date|time|month|week|color|range") || g_str_equal(type, "datetime-local") ||
        view_node(view, node)->assigned)
        return assign(context, node, type, value);
    if (is_slider(view, node))
        return text_read_amount(value, &number, NULL) ? slide(context, node, value) : NULL;
    if (view_has_role(view, node, "checkbox|switch|radio"))
        return key_is(key, ON_WORDS "|" OFF_WORDS)
                   ? widget_toggle(context, node,
                                   key_is(key, ON_WORDS) ? PB_TOGGLE_ON : PB_TOGGLE_OFF)
                   : NULL;
    if (g_str_equal(tag, "select"))
        return list_set_native(context, node, value);
    gboolean suggests =
        view_has_role(view, node, "combobox") && *view_attribute(view, node, "list") == '\0';
    if (view_node(view, node)->editable && !(choosing && suggests))
        return intent_to_act(view, action_new(PB_VERB_FILL, view, node, value));
    if (view_has_role(view, node, "textbox|searchbox|spinbutton") && !choosing) {
        g_autofree char *target = view_describe(view, node);
        context_miss(context, NEAR_TARGET, PB_CAUSE_ACTION, "The %s is read-only.", target);
        return NULL;
    }
    return list_set_custom(context, node, value);
}
