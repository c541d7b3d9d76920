#include "agent/resolve/checks/states.h"

#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/deeds.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

typedef PbToggle (*StateReader)(const View *view, int node);

static PbToggle as_toggle(gboolean applies, gboolean on)
{
    return !applies ? PB_TOGGLE_UNSPECIFIED : on ? PB_TOGGLE_ON : PB_TOGGLE_OFF;
}

static PbToggle is_disabled(const View *view, int node)
{
    return as_toggle(view_is_pressable(view, node) || view_is_field(view, node),
                     view_node(view, node)->disabled || view_has_hint(view, node, "disabled"));
}

static PbToggle is_selected(const View *view, int node)
{
    if (view_node(view, node)->checked != PB_TOGGLE_UNSPECIFIED)
        return view_node(view, node)->checked;
    PbToggle state = view_selected(view, node);
    if (state != PB_TOGGLE_UNSPECIFIED)
        return state;
    /* Unmarked means off only where the markup marks another as on. */
    for (int group = view_parent(view, node), depth = 0; group != NO_NODE && depth < 3;
         group = view_parent(view, group), depth++)
        for (int at = group; at < MIN(view_end(view, group), group + 200); at++)
            if (view_is_pressable(view, at) && view_selected(view, at) == PB_TOGGLE_ON)
                return PB_TOGGLE_OFF;
    return PB_TOGGLE_UNSPECIFIED;
}

static PbToggle is_empty(const View *view, int node)
{
    if (view_has_role(view, node, "list|table|grid")) {
        g_autoptr(GArray) entries = entries_of(view, node);
        return as_toggle(TRUE, entries->len == 0);
    }
    /* A list's prompt, such as "Choose…", is an option with no value. */
    for (int at = node + 1; at < view_end(view, node); at++) {
        const PbNode *option = view_node(view, at);
        const char *held = pairs_find(option->attributes, option->n_attributes, "value");
        gboolean is_prompt = held != NULL ? *held == '\0'
                                          : g_str_has_suffix(option->name, "…") ||
                                                g_str_has_suffix(option->name, "...");
        if (option->selected == PB_TOGGLE_ON && is_prompt)
            return PB_TOGGLE_ON;
    }
    g_autofree char *value = widget_value(view, node);
    return as_toggle(view_is_field(view, node) && !view_is_control(view, node),
                     *g_strstrip(value) == '\0' && !view_node(view, node)->concealed);
}

static PbToggle is_focused(const View *view, int node)
{
    return as_toggle(view_is_pressable(view, node) || view_is_field(view, node),
                     view_node(view, node)->focused);
}

static PbToggle is_required(const View *view, int node)
{
    const PbNode *field = view_node(view, node);
    return as_toggle(view_is_field(view, node),
                     field->required || strchr(field->name, '*') != NULL);
}

static PbToggle is_invalid(const View *view, int node)
{
    gboolean invalid = view_node(view, node)->invalid || view_has_hint(view, node, "invalid|error");
    /* Or a message stands between it and the next field. */
    for (int at = view_end(view, node); at < MIN(view->count, node + 8) && !view_is_field(view, at);
         at++)
        invalid |= kind_fit(view, at, kind_named("error")) == 2 && view_text_length(view, at) > 0;
    return as_toggle(view_is_field(view, node), invalid);
}

static PbToggle is_editable(const View *view, int node)
{
    return as_toggle(view_has_role(view, node, "textbox|searchbox|spinbutton"),
                     view_node(view, node)->editable && !view_node(view, node)->disabled);
}

static PbToggle is_masked(const View *view, int node)
{
    return as_toggle(view_has_role(view, node, "textbox"),
                     g_str_equal(view_attribute(view, node, "type"), "password"));
}

/* Of a to-do: its class says so, or else its checkbox. */
static PbToggle is_completed(const View *view, int node)
{
    int item = item_around(view, node, NULL);
    if (item == NO_NODE)
        item = view_closest(view, node, "listitem|label");
    for (int at = item; item != NO_NODE && at < view_end(view, item); at++)
        if (view_has_hint(view, at, "completed|done") && !view_is_control(view, at))
            return PB_TOGGLE_ON;
    for (int at = item;
         item != NO_NODE && !view_has_role(view, item, "row") && at < view_end(view, item); at++)
        if (view_has_role(view, at, "checkbox"))
            return view_node(view, at)->checked;
    return PB_TOGGLE_UNSPECIFIED;
}

static const struct {
    const char *on, *off;
    StateReader read;
    Want want;
} states[] = {
    {"disabled|greyed_out|grayed_out", "enabled|clickable", is_disabled, WANT_PRESSABLE},
    {"checked|ticked|on|turned_on|switched_on|pressed",
     "unchecked|unticked|off|turned_off|switched_off", view_checked, WANT_CHOICE},
    {"selected|chosen|active|current|highlighted", "unselected|deselected|inactive", is_selected,
     WANT_CHOICE},
    {"expanded|open|opened", "collapsed|closed", view_expanded, WANT_PRESSABLE},
    {"empty|blank|cleared", "filled|filled_in", is_empty, WANT_FIELD},
    {"focused|in_focus", "unfocused", is_focused, WANT_FIELD},
    {"required|mandatory", "optional", is_required, WANT_FIELD},
    {"invalid|marked_invalid|marked_as_invalid", "valid", is_invalid, WANT_FIELD},
    {"editable", "read-only|readonly|read_only", is_editable, WANT_FIELD},
    {"completed|complete|done|marked_as_completed|marked_as_complete|marked_as_done|crossed_out",
     "incomplete|unfinished", is_completed, WANT_ANYTHING},
    {"masked", "unmasked", is_masked, WANT_FIELD},
};

static GArray *find_subject(Context *context, Span subject, Want want)
{
    GArray *matches = find_all(context, subject, want);
    g_autoptr(GArray) any = find_all(context, subject, WANT_ANYTHING);
    /* "The Active filter" is the link or button that chooses it. */
    if (any->len == 0 && kind_eat_last(&(Span){subject.from, subject.to}) == kind_named("filter")) {
        g_array_unref(any);
        any = find_all(context, subject, WANT_PRESSABLE);
    }
    gboolean sure = matches->len > 0 && g_array_index(matches, Match, 0).score >= SCORE_SURE;
    if (sure || (matches->len > 0 && any->len == 0))
        return matches;
    g_array_unref(matches);
    return g_steal_pointer(&any);
}

/* "Reminders is enabled" speaks of a switch's position, unless it cannot be moved at all. */
static StateReader reader_for(const View *view, int node, gsize state)
{
    return states[state].read == is_disabled && view_has_role(view, node, "switch") &&
                   !view_node(view, node)->disabled
               ? NULL
               : states[state].read;
}

static char *describe_state(gsize state, PbToggle found)
{
    const char *words = found == PB_TOGGLE_MIXED ? "mixed"
                        : found == PB_TOGGLE_ON  ? states[state].on
                                                 : states[state].off;
    return g_strdup_printf("it %.*s", (int)strcspn(words, "|"), words);
}

Intent *state_check_node(Context *context, int node, const char *word)
{
    for (gsize state = 0; state < G_N_ELEMENTS(states); state++) {
        gboolean on = key_is(word, states[state].on);
        PbToggle found = on || key_is(word, states[state].off)
                             ? states[state].read(context->view, node)
                             : PB_TOGGLE_UNSPECIFIED;
        if (found == PB_TOGGLE_UNSPECIFIED)
            continue;
        g_autofree char *name = view_describe(context->view, node);
        g_autofree char *expected = g_strdup_printf("%s to be %s", name, word);
        g_autofree char *had = describe_state(state, found);
        Intent *intent =
            verdict(context, node, found == (on ? PB_TOGGLE_ON : PB_TOGGLE_OFF), expected, had);
        return deed_for_state(context, intent, node, states[state].on, on);
    }
    return NULL;
}

static Intent *judge_state(Context *context, Span subject, Span words, gsize state,
                           gboolean wanted_on, gboolean negated)
{
    const View *view = context->view;
    g_autoptr(GArray) matches = find_subject(context, subject, states[state].want);
    g_autofree char *name = span_text(subject), *said = span_text(words);
    g_autofree char *expected = g_strdup_printf("%s %sto be %s", name, negated ? "not " : "", said);
    Match match;
    if (matches->len == 0)
        return NULL;
    if (!choose_one(context, subject, matches, &match))
        return verdict_refused("%s", context->failure->message);
    int node = match.node;
    StateReader read = reader_for(view, node, state);
    if (read == NULL)
        return verdict_refused("%s is a switch. Say that it is on or off.", name);
    /* A section's state is on the control in its heading. */
    for (int at = node; read == view_expanded && read(view, node) == PB_TOGGLE_UNSPECIFIED &&
                        at < MIN(view_end(view, match.node), match.node + 12);
         at++)
        node = view_node(view, at)->expanded != PB_TOGGLE_UNSPECIFIED ? at : node;
    PbToggle found = read(view, node);
    /* Of a row's name, or of a to-do's checkbox, these words are about the thing and not the
     * control. */
    gboolean of_entry =
        view_closest(view, node, "row|listitem") != NO_NODE && span_is_name(subject) &&
        kind_eat_last(&(Span){subject.from, subject.to}) == NULL &&
        ((read == is_disabled && !view_has_role(view, node, "button|textbox|combobox")) ||
         (span_is(words, "active|inactive") && view_has_role(view, node, "checkbox")));
    if (found == PB_TOGGLE_UNSPECIFIED || of_entry)
        return NULL;
    g_autofree char *had = describe_state(state, found);
    gboolean holds = (found == (wanted_on ? PB_TOGGLE_ON : PB_TOGGLE_OFF)) != negated;
    return deed_for_state(context, verdict(context, node, holds, expected, had), node,
                          states[state].on, wanted_on != negated);
}

Intent *state_check(Context *context, Span subject, Span state, gboolean negated)
{
    span_eat_last(&state, "by_default");
    gsize index = 0;
    while (index < G_N_ELEMENTS(states) && !span_is(state, states[index].on) &&
           !span_is(state, states[index].off))
        index++;
    if (index == G_N_ELEMENTS(states))
        return NULL;
    gboolean on = span_is(state, states[index].on);
    g_autoptr(Intent) intent = judge_state(context, subject, state, index, on, negated);
    if (intent != NULL)
        return g_steal_pointer(&intent);
    span_eat(&subject, "both");
    g_autoptr(GArray) parts = span_split_list(subject);
    for (guint i = 0; parts->len > 1 && i < parts->len; i++) {
        g_clear_pointer(&intent, intent_free);
        intent = judge_state(context, g_array_index(parts, Span, i), state, index, on, negated);
        if (intent == NULL || !verdict_holds(intent))
            break;
    }
    return g_steal_pointer(&intent);
}

Intent *attribute_check(Context *context, Span subject, Span words, gboolean negated)
{
    span_eat(&words, "the|a|an");
    gboolean announced = span_eat(&words, "attribute");
    /* A quoted "status=500" is text to look for. */
    if (span_is_empty(words) ||
        (!announced && words.from->kind == TOKEN_LITERAL && strchr(words.from->text, '=') != NULL))
        return NULL;
    g_auto(GStrv) pair = g_strsplit(words.from++->text, "=", 2);
    if (pair[0] == NULL || !(announced || pair[1] != NULL || g_str_has_prefix(pair[0], "aria-") ||
                             key_is(pair[0], "placeholder|href|class|alt")))
        return NULL;
    span_eat(&words, "attribute|text");
    span_eat(&words, "=|of|set_to|equal_to");
    g_autofree char *value = span_is_empty(words) ? g_strdup(pair[1]) : span_value(words);
    g_autoptr(GArray) matches = find_subject(context, subject, WANT_FIELD);
    Match match;
    if (value == NULL || !choose_one(context, subject, matches, &match))
        return NULL;
    const PbNode *node = view_node(context->view, match.node);
    const char *found = pairs_find(node->attributes, node->n_attributes, pair[0]);
    if (found == NULL &&
        (g_str_equal(pair[0], "style") || (announced && g_str_has_prefix(pair[0], "on"))))
        return verdict_refused(
            "The attribute %s is not read from the page. Check it with a script.", pair[0]);
    g_auto(GStrv) classes = g_strsplit(found != NULL ? found : "", " ", -1);
    gboolean has =
        found != NULL &&
        (g_str_equal(found, value) ||
         (g_str_equal(pair[0], "class") && g_strv_contains((const char *const *)classes, value)));
    g_autofree char *expected =
        g_strdup_printf("%s %sto be \"%s\"", pair[0], negated ? "not " : "", value);
    g_autofree char *had = found != NULL ? text_quote(found) : g_strdup("no such attribute");
    return verdict(context, match.node, has != negated, expected, had);
}
