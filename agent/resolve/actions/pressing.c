/* Click, press, open and expand. */
#include "agent/resolve/actions/pressing.h"

#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/text.h"

static guint fingerprint(const View *view)
{
    guint sum = g_str_hash(view->text->str) ^ g_str_hash(view->screen->url) ^ view->screen->n_tabs;
    for (int node = 0; node < view->count; node++)
        sum = sum * 31 + g_str_hash(view_attribute(view, node, "class"));
    return sum;
}

static guint64 focused_ref(const View *view)
{
    for (int node = 0; node < view->count; node++)
        if (view_node(view, node)->focused &&
            (view_is_field(view, node) || view_is_control(view, node)))
            return view_node(view, node)->ref;
    return 0;
}

/* Prose may have a handler that cannot be seen, so it is pressed, but something must come of it. */
static Move next_press_on_prose(Intent *intent, Context *context)
{
    const View *view = context->view;
    if (intent->stage == 0) {
        intent->wanted = (int)fingerprint(view);
        intent->picked = focused_ref(view);
        return move_act(intent,
                        action_new(PB_VERB_CLICK, view, view_find_ref(view, intent->ref), NULL), 1);
    }
    /* Any press takes the focus from a field. People press a heading to do just that. */
    gboolean is_heading =
        view_closest(view, view_find_ref(view, intent->ref), "heading") != NO_NODE;
    gboolean focus_moved =
        focused_ref(view) != intent->picked && (focused_ref(view) != 0 || is_heading);
    if ((int)fingerprint(view) != intent->wanted || view->screen->n_vanished > 0 || focus_moved)
        return MOVE_IS_DONE;
    return move_wait(PB_CAUSE_ACTION, "The %s is only text, and pressing it did nothing.",
                     intent->target);
}

Intent *press(Context *context, int node)
{
    const View *view = context->view;
    if (g_str_equal(view_attribute(view, node, "tag"), "option"))
        return widget_choose(context, node);
    gboolean listens = view_pressed_by(view, node) != NO_NODE;
    for (int at = node; at != NO_NODE; at = view_parent(view, at))
        listens |= view_node(view, at)->clickable;
    if (!listens &&
        view_closest(view, node, "heading|paragraph|columnheader|legend|term") != NO_NODE)
        return intent_new(next_press_on_prose, view, node, "click");
    return intent_to_act(view, action_new(PB_VERB_CLICK, view, node, NULL));
}

/* A row or a card is opened by its title link. */
static int main_link_of(const View *view, int node)
{
    if (view_is_pressable(view, node) || view_is_field(view, node))
        return node;
    for (int at = node + 1; at < view_end(view, node); at++)
        if (view_has_role(view, at, "link") && view_text_length(view, at) > 0)
            return at;
    return node;
}

Intent *read_press(Context *context, const Slots *slots, const Form *form)
{
    Match match;
    if (!find_one(context, slots->target, WANT_CLICKED, &match))
        return NULL;
    if (form->detail != PB_VERB_CLICK)
        return intent_to_act(context->view,
                             action_new(form->detail, context->view, match.node, NULL));
    Span bare = slots->target;
    return press(context, kind_eat_last(&bare) == kind_named("result")
                              ? main_link_of(context->view, match.node)
                              : match.node);
}

Intent *read_key(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *chord = span_key_chord(slots->value);
    Span times = slots->other;
    int count = 1;
    if (chord == NULL ||
        (!span_is_empty(times) && !(span_eat_count(&times, &count) && span_is_empty(times))))
        return NULL;
    /* "Press Delete" means the button if there is one; "the Delete key" never does. */
    gboolean said_key = span_find(slots->value, "key") != NULL || strchr(chord, '+') != NULL;
    if (!said_key && form->detail == PB_VERB_PRESS_KEY && !key_is(chord, "Enter|Tab|Escape")) {
        g_autoptr(GArray) buttons = find_all(context, slots->value, WANT_PRESSABLE);
        if (buttons->len > 0 || key_is(chord, "Delete|Home|End") ||
            (!span_is_empty(slots->target) && strlen(chord) == 1))
            return NULL;
    }
    Match match = {NO_NODE};
    if (!span_is_empty(slots->target) && !find_one(context, slots->target, WANT_CLICKED, &match))
        return NULL;
    PbAction *action = action_new(form->detail, context->view, match.node, chord);
    action->number = count;
    return intent_to_act(context->view, action);
}

static Move next_arrived(G_GNUC_UNUSED Intent *intent, G_GNUC_UNUSED Context *context)
{
    return MOVE_IS_DONE;
}

int disclosure_of(const View *view, int node)
{
    for (int at = node; at < MIN(view_end(view, node), node + 12); at++)
        if (view_node(view, at)->expanded != PB_TOGGLE_UNSPECIFIED)
            return at;
    if (view_expanded(view, node) != PB_TOGGLE_UNSPECIFIED)
        return node;
    /* The title is beside its arrow, inside the same heading. */
    int heading = view_closest(view, view_parent(view, node), "heading");
    return heading != NO_NODE && node < heading + 12 ? disclosure_of(view, heading) : NO_NODE;
}

Intent *read_go(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    Span bare = slots->target;
    span_eat(&bare, DETERMINERS);
    g_autoptr(GArray) matches = find_all(context, slots->target, WANT_PRESSABLE);
    Span name = bare;
    const Kind *kind = kind_eat_last(&name);
    if (matches->len == 0 && span_is(bare, "home|homepage|home_page|app|application|site")) {
        g_autofree char *url =
            g_uri_resolve_relative(view->screen->url, "/", G_URI_FLAGS_ENCODED, NULL);
        return url != NULL ? intent_to_act(view, action_new(PB_VERB_NAVIGATE, view, NO_NODE, url))
                           : NULL;
    }
    if (matches->len == 0) {
        g_array_unref(matches);
        matches = find_all(context, slots->target, WANT_CLICKED);
        int node = matches->len == 1 ? g_array_index(matches, Match, 0).node : NO_NODE;
        /* Its heading and no way to it: this is the page. */
        int heading = view_closest(view, node, "heading");
        if (heading != NO_NODE && kind == kind_named("page") &&
            key_is(view_attribute(view, heading, "tag"), "h1"))
            return intent_new(next_arrived, view, heading, "already there");
        if (node != NO_NODE && main_link_of(view, node) == node &&
            view_pressed_by(view, node) == NO_NODE)
            g_array_set_size(matches, 0);
    }
    Match match;
    if (!choose_one(context, slots->target, matches, &match))
        return NULL;
    if (span_is_name(match.label) && (kind == NULL || (kind->traits & KIND_ITEM))) {
        g_autofree char *text = span_text(match.label);
        if (!span_is_empty(match.noun) || span_is_literal(match.label) ||
            item_around(view, match.node, NULL) != NO_NODE)
            context_name(context, span_is_empty(match.noun) ? NULL : match.noun.to[-1].word, text);
    }
    if (view_node(view, match.node)->expanded != PB_TOGGLE_UNSPECIFIED &&
        !view_has_role(view, match.node, "link|treeitem"))
        return widget_expand(context, match.node, PB_TOGGLE_ON);
    return press(context, main_link_of(view, match.node));
}

Intent *read_expand(Context *context, const Slots *slots, const Form *form)
{
    const View *view = context->view;
    Span label = slots->target;
    span_eat(&label, DETERMINERS);
    span_eat_last(&label, "below");
    g_auto(Label) noun = label_from_span(label);
    const Kind *kind = kind_eat_last(&label);
    g_autoptr(GArray) matches = matches_new();
    /* "The section", with no name, is the one thing that can be expanded. */
    for (int at = context->scope.from;
         span_is_empty(label) && kind != NULL && at < context->scope.to; at++)
        if (view_node(view, at)->expanded != PB_TOGGLE_UNSPECIFIED && view_is_pressable(view, at))
            matches_add(matches, view, at, SCORE_WHOLE + label_score(view, at, &noun, TRUE));
    const Span phrases[] = {slots->target, label};
    for (gsize i = 0; matches->len == 0 && i < 2 * G_N_ELEMENTS(phrases); i++) {
        g_autoptr(GArray) found =
            find_all(context, phrases[i / 2], i % 2 == 0 ? WANT_PRESSABLE : WANT_CLICKED);
        for (guint j = 0; j < found->len; j++) {
            Match match = g_array_index(found, Match, j);
            if ((match.node = disclosure_of(view, match.node)) != NO_NODE)
                g_array_append_val(matches, match);
        }
    }
    matches_keep_best(view, matches);
    Match match;
    if (matches->len > 0 && !choose_one(context, slots->target, matches, &match))
        return NULL;
    if (matches->len > 0) {
        context->memory->element = view_node(view, match.node)->ref;
        context->memory->element_is_newer = TRUE;
        return widget_expand(context, match.node, form->detail);
    }
    return find_one(context, slots->target, WANT_PRESSABLE, &match) ? press(context, match.node)
                                                                    : NULL;
}
