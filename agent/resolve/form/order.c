#include "agent/resolve/form/order.h"

#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/parse/slots.h"
#include "agent/resolve/text/lexicon.h"
#include "agent/resolve/text/text.h"

#define PRESSES (ORDER_ACTS | ORDER_NEEDS_ELEMENT | ORDER_NO_VALUE)
#define BOTH (ORDER_NEEDS_ELEMENT | ORDER_NEEDS_VALUE)

const OrderVerb order_verbs[] = {
    {"click", NULL, PRESSES, PB_ACT_PRESS},
    {"type", "replaces a field's text with value", ORDER_ACTS | ORDER_NEEDS_ELEMENT, PB_ACT_SET, 0,
     "type"},
    {"select", "picks the option named value in a list", ORDER_ACTS | BOTH, PB_ACT_SET, 0,
     "choose"},
    {"check", NULL, PRESSES, PB_ACT_TOGGLE, 0, "on"},
    {"uncheck", NULL, PRESSES, PB_ACT_TOGGLE, 0, "off"},
    {"press_key", "value is such as Enter", ORDER_ACTS | ORDER_NEEDS_VALUE, PB_ACT_PLAIN,
     PB_VERB_PRESS_KEY},
    {"double_click", NULL, PRESSES, PB_ACT_PRESS, PB_VERB_DOUBLE_CLICK},
    {"right_click", NULL, PRESSES | ORDER_WEB_ONLY, PB_ACT_PRESS, PB_VERB_RIGHT_CLICK},
    {"hover", NULL, PRESSES | ORDER_WEB_ONLY, PB_ACT_PRESS, PB_VERB_HOVER},
    {"long_press", NULL, PRESSES | ORDER_TOUCH_ONLY, PB_ACT_PRESS, PB_VERB_LONG_PRESS},
    {"swipe", "value is up, down, left or right", ORDER_ACTS | ORDER_NEEDS_VALUE | ORDER_TOUCH_ONLY,
     PB_ACT_PLAIN, PB_VERB_SWIPE},
    {"zoom_in", "pinches", ORDER_ACTS | ORDER_NO_VALUE | ORDER_TOUCH_ONLY, PB_ACT_PLAIN,
     PB_VERB_PINCH, .number = 250},
    {"zoom_out", NULL, ORDER_ACTS | ORDER_NO_VALUE | ORDER_TOUCH_ONLY, PB_ACT_PLAIN, PB_VERB_PINCH,
     .number = 40},
    {"hide_keyboard", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE | ORDER_TOUCH_ONLY,
     PB_ACT_PLAIN, PB_VERB_HIDE_KEYBOARD},
    {"drag", "value is the number of the element to drop on", PRESSES, PB_ACT_DRAG},
    {"upload", "value is a file that the test names", ORDER_ACTS | BOTH | ORDER_WEB_ONLY,
     PB_ACT_UPLOAD},
    {"open", "value is a URL that the test names",
     ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NEEDS_VALUE | ORDER_WEB_ONLY, PB_ACT_PLAIN,
     PB_VERB_NAVIGATE},
    {"back", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE, PB_ACT_PLAIN, PB_VERB_BACK},
    {"accept", "answers an open alert", ORDER_ACTS | ORDER_NO_ELEMENT, PB_ACT_PLAIN,
     PB_VERB_ACCEPT_DIALOG},
    {"dismiss", NULL, ORDER_ACTS | ORDER_NO_ELEMENT | ORDER_NO_VALUE, PB_ACT_PLAIN,
     PB_VERB_DISMISS_DIALOG},

    {"is", "the element's whole text is value", ORDER_CHECKS | BOTH,
     .predicate = PB_PREDICATE_VALUE},
    {"shows", "the element, or the page if 0, has the words in value",
     ORDER_CHECKS | ORDER_NEEDS_VALUE, .predicate = PB_PREDICATE_HAS},
    {"lacks", "it does not have them", ORDER_CHECKS | ORDER_NEEDS_VALUE,
     .predicate = PB_PREDICATE_HAS, .negated = TRUE},
    {"state",
     "value is checked, unchecked, enabled, disabled, selected, expanded, collapsed, "
     "empty, filled or invalid",
     ORDER_CHECKS | BOTH, .predicate = PB_PREDICATE_STATE},
    {"count", "a list or table has value entries", ORDER_CHECKS | BOTH,
     .predicate = PB_PREDICATE_SHOWN},
    {"url", "the address contains value",
     ORDER_CHECKS | ORDER_NO_ELEMENT | ORDER_NEEDS_VALUE | ORDER_WEB_ONLY,
     .predicate = PB_PREDICATE_FACT},
    {"scroll", "value is up, down, left or right", ORDER_ACTS | ORDER_CHECKS | ORDER_NEEDS_VALUE,
     PB_ACT_PLAIN, PB_VERB_SCROLL},
    {ORDER_MEANS, NULL, BOTH},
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
           (order->onto != NULL) == (verb->act == PB_ACT_DRAG);
}

const PbLocator *order_find_missing(const PbOrder *order, Outline *outline)
{
    if (order->element != NULL && locator_find(outline, order->element) == NO_NODE)
        return order->element;
    return order->onto != NULL && locator_find(outline, order->onto) == NO_NODE ? order->onto
                                                                                : NULL;
}

gboolean order_is_located(const PbOrder *order, const PbScreen *screen)
{
    g_autoptr(Outline) outline = outline_new(screen);
    return order_find_missing(order, outline) == NULL;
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

static PbWords *words_new(const char *text)
{
    PbWords *words = pb_words_new();
    set_text(&words->text, text);
    words->quoted = words->is_name = TRUE;
    return words;
}

/* Returns: (nullable) */
static PbRef *ref_to(const PbLocator *locator)
{
    PbRef *ref = locator != NULL ? pb_ref_new() : NULL;
    if (ref != NULL)
        ref->locator = message_copy(locator);
    return ref;
}

static PbInstruction *instruction_of(const PbOrder *order, const OrderVerb *verb)
{
    g_autofree char *value =
        verb->verb == PB_VERB_PRESS_KEY ? key_chord_of(order->value) : g_strdup(order->value);
    gboolean takes_direction = verb->verb == PB_VERB_SCROLL || verb->verb == PB_VERB_SWIPE;
    if (value == NULL || (takes_direction && !key_is(value, "up|down|left|right")))
        return NULL;
    PbInstruction *instruction = pb_instruction_new();
    instruction->act = verb->act;
    instruction->verb = verb->verb;
    instruction->number = verb->number;
    instruction->target = ref_to(order->element);
    instruction->other = ref_to(order->onto);
    set_text(&instruction->option, takes_direction ? value : verb->option);
    if (verb->verb == PB_VERB_ACCEPT_DIALOG || verb->verb == PB_VERB_DISMISS_DIALOG)
        set_text(&instruction->needs, "dialog");
    if (verb->act == PB_ACT_UPLOAD)
        APPEND(instruction, values, words_new(value));
    else if (!(verb->traits & ORDER_NO_VALUE) && !takes_direction)
        instruction->value = words_new(value);
    return instruction;
}

static PbClaim *claim_of(const PbOrder *order, const OrderVerb *verb, gboolean is_of_field)
{
    g_autoptr(PbClaim) claim = pb_claim_new();
    claim->predicate = verb->predicate;
    claim->negated = verb->negated;
    claim->subject = ref_to(order->element);
    guint64 count = 0;
    g_autofree char *word = text_key(order->value, -1);
    if (verb->predicate == PB_PREDICATE_SHOWN) {
        claim->predicate = PB_PREDICATE_HAS;
        claim->object = pb_ref_new();
        claim->amount = pb_quantity_new();
        set_text(&claim->object->kind, "item");
        if (!g_ascii_string_to_unsigned(order->value, 10, 0, G_MAXINT, &count, NULL))
            return NULL;
        claim->amount->number = (gint32)count;
    } else if (verb->predicate == PB_PREDICATE_HAS && !is_of_field) {
        PbRef *text = pb_ref_new();
        text->name = words_new(order->value);
        *(claim->subject != NULL ? &claim->object : &claim->subject) = text;
        claim->predicate = claim->object != NULL ? PB_PREDICATE_HAS : PB_PREDICATE_SHOWN;
    } else if (verb->predicate != PB_PREDICATE_STATE || lexicon_has("states", word)) {
        claim->value = words_new(order->value);
        claim->value->is_name = verb->predicate != PB_PREDICATE_STATE;
        claim->predicate =
            verb->predicate == PB_PREDICATE_HAS ? PB_PREDICATE_VALUE : verb->predicate;
        claim->comparison =
            verb->predicate == PB_PREDICATE_HAS || verb->predicate == PB_PREDICATE_FACT
                ? PB_COMPARISON_CONTAINS
                : PB_COMPARISON_IS;
        set_text(&claim->topic, verb->predicate == PB_PREDICATE_FACT ? "url" : "");
    } else {
        return NULL;
    }
    return g_steal_pointer(&claim);
}

PbForm *order_to_form(const PbOrder *order)
{
    const OrderVerb *verb = order_verb_named(order->verb);
    g_autoptr(PbForm) form = pb_form_new();
    gboolean is_container = order->element == NULL || (kinds_of_role(order->element->role) &
                                                       KINDS_CONTAINER & ~KIND_CELL) != 0;
    if (verb->predicate != PB_PREDICATE_UNSPECIFIED)
        form->claim = claim_of(order, verb, !is_container);
    else
        form->instruction = instruction_of(order, verb);
    return form->claim != NULL || form->instruction != NULL ? g_steal_pointer(&form) : NULL;
}
