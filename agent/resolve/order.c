#include "agent/resolve/order.h"

#include "agent/resolve/actions/gestures.h"
#include "agent/resolve/actions/pressing.h"
#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/checks/sighting.h"
#include "agent/resolve/checks/states.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/locator.h"

#define LONG_PRESS_MS 800

static Intent *read_action(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    gboolean takes_direction = verb->detail == PB_VERB_SCROLL || verb->detail == PB_VERB_SWIPE;
    if (takes_direction && !key_is(order->value, "up|down|left|right"))
        return NULL;
    if (verb->detail == PB_VERB_SWIPE && node != NO_NODE)
        node = swiped_node(context->view, node, order->value);
    PbAction *action = action_new(verb->detail, context->view, node, order->value);
    if (verb->detail == PB_VERB_LONG_PRESS)
        action->number = LONG_PRESS_MS;
    return intent_to_act(context->view, action);
}

/* The verb's detail is the scale, in percent. */
static Intent *read_zoom(Context *context, int node, G_GNUC_UNUSED const PbOrder *order,
                         const OrderVerb *verb)
{
    PbAction *action = action_new(PB_VERB_PINCH, context->view, node, NULL);
    action->number = verb->detail;
    return intent_to_act(context->view, action);
}

static Intent *read_click(Context *context, int node, G_GNUC_UNUSED const PbOrder *order,
                          G_GNUC_UNUSED const OrderVerb *verb)
{
    return press(context, node);
}

static Intent *read_value(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    gboolean choosing = verb->detail;
    return view_is_field(context->view, node) ||
                   (choosing && view_is_pressable(context->view, node))
               ? widget_set(context, node, order->value, choosing)
               : NULL;
}

static Intent *read_tick(Context *context, int node, G_GNUC_UNUSED const PbOrder *order,
                         const OrderVerb *verb)
{
    return view_checked(context->view, node) != PB_TOGGLE_UNSPECIFIED
               ? widget_toggle(context, node, verb->detail)
               : NULL;
}

static Intent *read_chord(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    g_autoptr(GArray) tokens = tokens_of(order->value);
    g_autofree char *chord = span_key_chord(span_of(tokens));
    return chord != NULL
               ? intent_to_act(context->view, action_new(verb->detail, context->view, node, chord))
               : NULL;
}

static Intent *read_move(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    PbAction *action = action_new(verb->detail, context->view, node, NULL);
    APPEND(action, others, view_node(context->view, locator_find(context->view, order->onto))->ref);
    return intent_to_act(context->view, action);
}

static Intent *read_file(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    PbAction *action = action_new(verb->detail, context->view, node, NULL);
    APPEND(action, arguments, g_strdup(order->value));
    return intent_to_act(context->view, action);
}

static Intent *read_address(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    g_autofree char *url =
        g_uri_resolve_relative(context->view->screen->url, order->value,
                               G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    return url != NULL && g_str_has_prefix(url, "http")
               ? intent_to_act(context->view, action_new(verb->detail, context->view, node, url))
               : NULL;
}

static Intent *read_answer(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    return context->view->screen->dialog != NULL ? read_action(context, node, order, verb) : NULL;
}

static char *held_by(const View *view, int node)
{
    return view_is_field(view, node) && !view_is_control(view, node) ? widget_value(view, node)
                                                                     : view_text(view, node);
}

static Intent *judge(Context *context, int node, const PbOrder *order, const char *relation,
                     gboolean holds, const char *found)
{
    g_autofree char *subject =
        order->element != NULL ? locator_describe(order->element) : g_strdup("the page");
    g_autofree char *wanted = text_quote(order->value), *had = text_quote(found);
    g_autofree char *expected = g_strdup_printf("%s %s %s", subject, relation, wanted);
    return verdict(context, node, holds, expected, had);
}

static Intent *read_shows(Context *context, int node, const PbOrder *order, const OrderVerb *verb)
{
    const View *view = context->view;
    gboolean absent = verb->detail;
    Intent *refusal = absent ? refuse_if_incomplete(context) : NULL;
    if (refusal != NULL || (node != NO_NODE && view_node(view, node)->concealed))
        return refusal;
    context->scope = node != NO_NODE ? region_of(view, node) : context->scope;
    g_autofree char *text = held_by(view, MAX(node, 0));
    g_autofree char *folded = text_fold(text, -1), *wanted = text_fold(order->value, -1);
    gboolean shown = node != NO_NODE && view_is_field(view, node)
                         ? text_find_words(folded, wanted) != NULL
                         : scope_says(context, order->value, FALSE, (Presence){absent});
    if (*wanted == '\0')
        return NULL;
    Intent *intent =
        judge(context, node, order, absent ? "not to show" : "to show", shown != absent, text);
    return node != NO_NODE && view_is_field(view, node)
               ? deed_for_value(context, intent, node, "", order->value,
                                (Expectation){COMPARE_CONTAINS, absent})
               : deed_for_presence(context, intent, NO_NODE, &(Sought){order->value}, absent);
}

static Intent *read_equals(Context *context, int node, const PbOrder *order,
                           G_GNUC_UNUSED const OrderVerb *verb)
{
    g_autofree char *text = held_by(context->view, node);
    if (view_node(context->view, node)->concealed)
        return NULL;
    Intent *intent = judge(context, node, order, "to be", text_is_value(text, order->value), text);
    return deed_for_value(context, intent, node, "", order->value, (Expectation){COMPARE_IS});
}

static Intent *read_state(Context *context, int node, const PbOrder *order,
                          G_GNUC_UNUSED const OrderVerb *verb)
{
    g_autofree char *word = text_key(order->value, -1);
    return state_check_node(context, node, word);
}

static Intent *read_count(Context *context, int node, const PbOrder *order,
                          G_GNUC_UNUSED const OrderVerb *verb)
{
    guint64 wanted = 0;
    if (!g_ascii_string_to_unsigned(order->value, 10, 0, G_MAXUINT, &wanted, NULL) ||
        !view_has_role(context->view, node, "table|grid|treegrid|list|listbox|tree"))
        return NULL;
    g_autoptr(GArray) entries = entries_of(context->view, node);
    g_autofree char *found = g_strdup_printf("%u", entries->len);
    Intent *refusal = refuse_if_incomplete(context);
    if (refusal != NULL)
        return refusal;
    Intent *intent =
        judge(context, node, order, "to have as many entries as", entries->len == wanted, found);
    return deed_for_count(context, intent, node, entries, (int)wanted, (Expectation){COMPARE_IS});
}

static Intent *read_location(Context *context, int node, const PbOrder *order,
                             G_GNUC_UNUSED const OrderVerb *verb)
{
    const char *url = context->view->screen->url;
    Intent *intent =
        judge(context, node, order, "to have in its URL", strstr(url, order->value) != NULL, url);
    return deed_for_value(context, intent, NO_NODE, "the URL", order->value,
                          (Expectation){COMPARE_CONTAINS});
}

#define PRESSES (ORDER_ACTS | ORDER_NEEDS_ELEMENT | ORDER_NO_VALUE)
#define BOTH (ORDER_NEEDS_ELEMENT | ORDER_NEEDS_VALUE)

const OrderVerb order_verbs[] = {
    {"click", NULL, PRESSES, read_click},
    {"type", "replaces a field's text with value", ORDER_ACTS | ORDER_NEEDS_ELEMENT, read_value,
     FALSE},
    {"select", "picks the option named value in a list", ORDER_ACTS | BOTH, read_value, TRUE},
    {"check", NULL, PRESSES, read_tick, PB_TOGGLE_ON},
    {"uncheck", NULL, PRESSES, read_tick, PB_TOGGLE_OFF},
    {"press_key", "value is such as Enter", ORDER_ACTS | ORDER_NEEDS_VALUE, read_chord,
     PB_VERB_PRESS_KEY},
    {"double_click", NULL, PRESSES, read_action, PB_VERB_DOUBLE_CLICK},
    {"right_click", NULL, PRESSES | ORDER_WEB_ONLY, read_action, PB_VERB_RIGHT_CLICK},
    {"hover", NULL, PRESSES | ORDER_WEB_ONLY, read_action, PB_VERB_HOVER},
    {"long_press", NULL, PRESSES | ORDER_TOUCH_ONLY, read_action, PB_VERB_LONG_PRESS},
    {"swipe", "value is up, down, left or right", ORDER_ACTS | ORDER_NEEDS_VALUE | ORDER_TOUCH_ONLY,
     read_action, PB_VERB_SWIPE},
    {"zoom_in", "pinches", ORDER_ACTS | ORDER_NO_VALUE | ORDER_TOUCH_ONLY, read_zoom, 250},
    {"zoom_out", NULL, ORDER_ACTS | ORDER_NO_VALUE | ORDER_TOUCH_ONLY, read_zoom, 40},
    {"hide_keyboard", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE | ORDER_TOUCH_ONLY,
     read_action, PB_VERB_HIDE_KEYBOARD},
    {"drag", "value is the number of the element to drop on", PRESSES, read_move, PB_VERB_DRAG},
    {"upload", "value is a file that the test names", ORDER_ACTS | BOTH | ORDER_WEB_ONLY, read_file,
     PB_VERB_UPLOAD},
    {"open", "value is a URL that the test names",
     ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NEEDS_VALUE | ORDER_WEB_ONLY, read_address,
     PB_VERB_NAVIGATE},
    {"back", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE, read_action, PB_VERB_BACK},
    {"accept", "answers an open alert", ORDER_ACTS | ORDER_NO_ELEMENT, read_answer,
     PB_VERB_ACCEPT_DIALOG},
    {"dismiss", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE, read_answer,
     PB_VERB_DISMISS_DIALOG},

    {"is", "the element's whole text is value", ORDER_CHECKS | BOTH, read_equals},
    {"shows", "the element, or the page if 0, has the words in value",
     ORDER_CHECKS | ORDER_NEEDS_VALUE, read_shows, FALSE},
    {"lacks", "it does not have them", ORDER_CHECKS | ORDER_NEEDS_VALUE, read_shows, TRUE},
    {"state",
     "value is checked, unchecked, enabled, disabled, selected, expanded, collapsed, "
     "empty, filled or invalid",
     ORDER_CHECKS | BOTH, read_state},
    {"count", "a list or table has value entries", ORDER_CHECKS | BOTH, read_count},
    {"url", "the address contains value",
     ORDER_CHECKS | ORDER_NO_ELEMENT | ORDER_NEEDS_VALUE | ORDER_WEB_ONLY, read_location},
    {"scroll", "value is up, down, left or right", ORDER_ACTS | ORDER_CHECKS | ORDER_NEEDS_VALUE,
     read_action, PB_VERB_SCROLL},
    {NULL},
};

const OrderVerb *order_verb_named(const char *name)
{
    for (const OrderVerb *verb = order_verbs; verb->name != NULL; verb++)
        if (g_str_equal(verb->name, name))
            return verb;
    return NULL;
}

gboolean order_is_whole(const PbOrder *order)
{
    const OrderVerb *verb = order_verb_named(order->verb);
    return verb != NULL && (order->element != NULL || !(verb->traits & ORDER_NEEDS_ELEMENT)) &&
           (*order->value != '\0' || !(verb->traits & ORDER_NEEDS_VALUE)) &&
           (order->onto != NULL) == (verb->read == read_move);
}

/* Returns: (nullable): the one that is not there. */
static const PbLocator *find_missing(const View *view, const PbOrder *order, int *node)
{
    *node = order->element != NULL ? locator_find(view, order->element) : NO_NODE;
    if (order->element != NULL && *node == NO_NODE)
        return order->element;
    return order->onto != NULL && locator_find(view, order->onto) == NO_NODE ? order->onto : NULL;
}

gboolean order_is_located(const PbOrder *order, const PbScreen *screen)
{
    g_autoptr(View) view = view_new(screen);
    int node = NO_NODE;
    return find_missing(view, order, &node) == NULL;
}

char *order_describe(const PbOrder *order)
{
    GString *words = g_string_new(order->verb);
    g_strdelimit(words->str, "_", ' ');
    const PbLocator *const places[] = {order->element, order->onto};
    g_autofree char *value = text_quote(order->value);
    if (*order->value != '\0')
        g_string_append_printf(words, " %s", value);
    for (gsize i = 0; i < G_N_ELEMENTS(places) && places[i] != NULL; i++) {
        g_autofree char *place = locator_describe(places[i]);
        g_string_append_printf(words, " %s%s", i > 0 ? "onto " : *order->value ? "in " : "", place);
    }
    return g_string_free(words, FALSE);
}

PbOrder *order_rewrite(const PbOrder *order, char *(*change)(const char *text, gconstpointer data),
                       gconstpointer data)
{
    PbOrder *copy = message_copy(order);
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    g_ptr_array_add(fields, &copy->value);
    PbLocator *const places[] = {copy->element, copy->onto};
    for (gsize i = 0; i < G_N_ELEMENTS(places) && places[i] != NULL; i++) {
        char **const texts[] = {&places[i]->name, &places[i]->label, &places[i]->row,
                                &places[i]->column, &places[i]->section};
        for (gsize j = 0; j < G_N_ELEMENTS(texts); j++)
            g_ptr_array_add(fields, texts[j]);
    }
    for (guint i = 0; i < fields->len; i++) {
        g_autofree char *changed = change(*(char **)fields->pdata[i], data);
        set_text(fields->pdata[i], changed);
    }
    return copy;
}

Intent *order_read(Context *context, const PbOrder *order)
{
    const OrderVerb *verb = order_verb_named(order->verb);
    int node = NO_NODE;
    const PbLocator *missing = find_missing(context->view, order, &node);
    g_autofree char *words = missing != NULL ? locator_describe(missing) : order_describe(order);
    if (missing != NULL) {
        context_miss(context, NEAR_WORDS, PB_CAUSE_ACTION, "The page has no %s.", words);
        return NULL;
    }
    Intent *intent = verb->read(context, node, order, verb);
    if (intent == NULL)
        context_miss(context, context->failure == NULL ? NEAR_CHOICE : NEAR_NOTHING,
                     PB_CAUSE_NOT_UNDERSTOOD, "This cannot be done here: %s.", words);
    return intent;
}
