/* Submit, close and confirm, where the button need not be named. */
#include "agent/resolve/actions/pressing.h"

#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/text.h"

#define DECLINING "cancel|close|no|back|reset|clear|discard|x|×"
#define AGREEING "ok|okay|yes|confirm|accept|continue|proceed|agree"
#define VAGUE_OBJECTS \
    "form|changes|change|edit|edits|details|page|dialog|entry|selection|choice|request|query"

static gboolean is_named(const View *view, int node, const char *keys)
{
    g_autofree char *key = text_key(view_node(view, node)->name, -1);
    key[strcspn(key, " ")] = '\0';
    return key_is(key, keys);
}

/* The button that Enter would press, or else the only one that does not back out. */
static int default_button(const View *view, int container)
{
    int only = NO_NODE, count = 0;
    for (int at = container; at != NO_NODE && at < view_end(view, container); at++) {
        if (!view_has_role(view, at, "button") || is_named(view, at, DECLINING))
            continue;
        const char *type = view_attribute(view, at, "type");
        if (view_closest(view, at, "form|search") != NO_NODE &&
            (g_str_equal(type, "submit") ||
             (*type == '\0' && g_str_equal(view_attribute(view, at, "tag"), "button"))))
            return at;
        if (view_node(view, at)->expanded == PB_TOGGLE_UNSPECIFIED && count++ == 0)
            only = at;
    }
    return count == 1 ? only : NO_NODE;
}

/* The form being filled in: the open dialog's, the last one typed into, or the only one. */
static int current_form(const Context *context)
{
    const View *view = context->view;
    int field = view_find_ref(view, context->memory->last_field);
    if (field != NO_NODE && (view->modal == NO_NODE || view_contains(view, view->modal, field))) {
        int form = view_closest(view, field, "form|search|dialog");
        for (int at = field; form == NO_NODE && at != NO_NODE; at = view_parent(view, at))
            form = default_button(view, at) != NO_NODE ? at : NO_NODE;
        return form;
    }
    int only = NO_NODE, count = 0;
    for (int at = context->scope.from; view->modal == NO_NODE && at < context->scope.to; at++)
        if (view_has_role(view, at, "form") &&
            view_closest(view, at, "banner|navigation") == NO_NODE &&
            !view_has_hint(view, at, "search") && count++ == 0)
            only = at;
    return count == 1 ? only : view->modal;
}

gboolean is_implied_object(Context *context, int node, Span object)
{
    if (span_is_empty(object) || span_is(object, PRONOUNS))
        return TRUE;
    if (!span_eat(&object, DETERMINERS "|changes") && !span_is(object, VAGUE_OBJECTS))
        return FALSE;
    for (const Token *token = object.from; token < object.to; token++) {
        g_autofree char *word = key_canonical(token->word);
        if (token->kind != TOKEN_WORD || !(key_is(token->word, VAGUE_OBJECTS "|new") ||
                                           surroundings_mention(context->view, node, word) ||
                                           memory_name_for(context->memory, token->word) != NULL))
            return FALSE;
    }
    if (!span_is_empty(object) && context->memory->name != NULL && !span_is(object, VAGUE_OBJECTS))
        context_name(context, object.to[-1].word, context->memory->name);
    return TRUE;
}

Intent *read_submit(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) named = find_all(context, slots->other, WANT_REGION);
    int container =
        named->len == 1 && view_has_role(view, g_array_index(named, Match, 0).node, "form|search")
            ? g_array_index(named, Match, 0).node
            : NO_NODE;
    gboolean is_named_form = container != NO_NODE;
    int button = default_button(view, is_named_form ? container : current_form(context));
    g_auto(Label) submit = label_from_text("submit", FALSE);
    g_autoptr(GArray) labelled = matches_new();
    match_label(context, &submit, NULL, WANT_PRESSABLE, labelled);
    matches_keep_best(view, labelled);
    if (!is_named_form && labelled->len == 1 &&
        g_array_index(labelled, Match, 0).score >= SCORE_WHOLE)
        button = g_array_index(labelled, Match, 0).node;
    if (button != NO_NODE && (is_named_form || is_implied_object(context, button, slots->other)))
        return press(context, button);
    return NULL;
}

/* The one control in @region whose name is, or starts with, one of @keys. */
static Intent *press_named(Context *context, Region region, const char *keys)
{
    int found = NO_NODE, count = 0;
    g_auto(Label) close = label_from_text("close", FALSE);
    for (int at = region.from; at < region.to; at++) {
        gboolean closes =
            key_is("close", keys) && label_score(context->view, at, &close, FALSE) > 0;
        if (view_is_pressable(context->view, at) && !view_contains(context->view, found, at) &&
            (closes || is_named(context->view, at, keys)) && count++ == 0)
            found = at;
    }
    /* A dialog often has both an × and a Close button, which do the same. */
    return count == 1 || (count > 1 && key_is("close", keys)) ? press(context, found) : NULL;
}

Intent *read_close(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    Match match;
    if (!find_one(context, slots->target, WANT_REGION, &match))
        return NULL;
    Intent *intent = press_named(context, match.region, "close|dismiss|hide");
    if (intent == NULL)
        intent = press_named(context, match.region, "cancel");
    if (intent == NULL && disclosure_of(context->view, match.node) != NO_NODE)
        intent = widget_expand(context, disclosure_of(context->view, match.node), PB_TOGGLE_OFF);
    return intent;
}

Intent *read_confirm(Context *context, G_GNUC_UNUSED const Slots *slots,
                     G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    if (view->screen->dialog != NULL)
        return intent_to_act(view, action_new(PB_VERB_ACCEPT_DIALOG, view, NO_NODE, NULL));
    int dialog = view->modal;
    for (int at = 0; dialog == NO_NODE && at < view->count; at++)
        dialog = view_has_role(view, at, "dialog|alertdialog") ? at : NO_NODE;
    if (dialog == NO_NODE)
        return NULL;
    /* Its button often repeats the one that opened it: "Cancel order". */
    Intent *intent = press_named(context, region_of(view, dialog), AGREEING);
    const char *opener = context->memory->last_label;
    for (int at = dialog; intent == NULL && opener != NULL && at < view_end(view, dialog); at++) {
        g_autofree char *key = text_key(view_node(view, at)->name, -1);
        if (view_has_role(view, at, "button") && g_str_equal(key, opener) &&
            !key_is(key, DECLINING))
            intent = press(context, at);
    }
    g_autofree char *verb = g_strndup(opener, opener != NULL ? strcspn(opener, " ") : 0);
    if (intent == NULL && verb != NULL && !key_is(verb, DECLINING))
        intent = press_named(context, region_of(view, dialog), verb);
    return intent;
}
