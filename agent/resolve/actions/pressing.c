/* Click, open, submit, and labels used as verbs. */
#include "agent/resolve/actions/forms.h"
#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/english/text.h"

#define DECLINING "cancel|close|no|back|reset|clear|discard|x|×"
#define AGREEING "ok|okay|yes|confirm|accept|continue|proceed|agree"
#define VAGUE_OBJECTS \
    "form|changes|change|edit|edits|details|page|dialog|entry|selection|choice|request|query"

static Intent *press(Context *context, int node)
{
    if (g_str_equal(view_attribute(context->view, node, "tag"), "option"))
        return widget_choose(context, node);
    return intent_to_act(context->view, action_new(PB_VERB_CLICK, context->view, node, NULL));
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

/* The control that shows and hides what @node titles or holds. */
static int disclosure_of(const View *view, int node)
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

/* Whether "the new task" or "it" only refers to what @node works on. The noun is remembered. */
static gboolean is_implied_object(Context *context, int node, Span object)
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

Intent *read_drag(Context *context, const Slots *slots, const Form *form)
{
    const View *view = context->view;
    Match source, place;
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    if (fields->len > 0 || !find_one(context, slots->target, WANT_ANYTHING, &source))
        return NULL;
    g_autoptr(GArray) regions = find_all(context, slots->other, WANT_REGION);
    if (!find_one(context, slots->other, regions->len > 0 ? WANT_REGION : WANT_ANYTHING, &place))
        return NULL;
    /* A column known by its heading takes drops in the element that holds both. */
    int drop = place.node;
    if (place.region.column == NO_NODE && place.region.to > view_end(view, drop) &&
        view_parent(view, drop) > 0 && view_end(view, view_parent(view, drop)) == place.region.to &&
        !view_contains(view, view_parent(view, drop), source.node))
        drop = view_parent(view, drop);
    g_autofree char *name = span_text(source.label);
    context_name(context, NULL, name);
    PbAction *action = action_new(form->detail, view, source.node, NULL);
    APPEND(action, others, view_node(view, drop)->ref);
    return intent_to_act(view, action);
}

Intent *read_upload(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    const View *view = context->view;
    g_autoptr(GArray) paths = span_split_list(slots->value);
    for (guint i = 0; i < paths->len; i++) {
        Span path = g_array_index(paths, Span, i);
        if (path.to - path.from != 1 ||
            (!span_is_literal(path) && strchr(path.from->text, '.') == NULL))
            return NULL;
    }
    g_autoptr(GArray) matches = find_all(context, slots->target, WANT_FIELD);
    if (matches->len == 0 && !span_is_empty(slots->target)) {
        g_array_unref(matches);
        matches = find_all(context, slots->target, WANT_CLICKED);
    }
    for (int at = context->scope.from; span_is_empty(slots->target) && at < context->scope.to; at++)
        if (g_str_equal(view_attribute(view, at, "type"), "file"))
            matches_add(matches, view, at, SCORE_WHOLE);
    Match match;
    if (!span_is_empty(context->following) ||
        !choose_one(context, span_is_empty(slots->target) ? slots->value : slots->target, matches,
                    &match))
        return NULL;
    PbAction *action = action_new(PB_VERB_UPLOAD, view, match.node, NULL);
    for (guint i = 0; i < paths->len; i++)
        APPEND(action, arguments, span_text(g_array_index(paths, Span, i)));
    return intent_to_act(view, action);
}

/* Scrolls on while the page loads more, since the target may not exist yet. */
static Move next_scroll_search(Intent *intent, Context *context)
{
    g_autoptr(GArray) tokens = tokens_of(intent->value);
    g_autoptr(GArray) matches = find_all(context, span_of(tokens), WANT_ANYTHING);
    g_hash_table_remove_all(context->gathered);
    if (intent->stage < 0)
        return MOVE_IS_DONE;
    if (matches->len > 0)
        return move_act(intent,
                        action_new(PB_VERB_SCROLL_TO, context->view,
                                   g_array_index(matches, Match, 0).node, NULL),
                        -1);
    if (intent->stage < 30 &&
        (intent->stage == 0 || intent->wanted != (int)context->view->text->len)) {
        intent->wanted = (int)context->view->text->len;
        return move_act(intent, action_new(PB_VERB_SCROLL, context->view, NO_NODE, "bottom"),
                        intent->stage + 1);
    }
    g_autofree char *plain = sentence_plain(intent->value);
    return move_wait(PB_CAUSE_ACTION, "Scrolling did not bring up %s.", plain);
}

Intent *read_scroll(Context *context, const Slots *slots, const Form *form)
{
    if (form->detail == PB_VERB_SCROLL_TO) {
        if (span_until_hard_boundary(slots->target).to != slots->target.to)
            return NULL;
        Intent *intent = intent_new(next_scroll_search, context->view, NO_NODE, "scroll into view");
        intent->value = span_source(slots->target);
        return intent;
    }
    Match match = {NO_NODE};
    if ((form->text == NULL && !span_is(slots->value, "up|down|left|right")) ||
        (!span_is_empty(slots->target) && !find_one(context, slots->target, WANT_REGION, &match)))
        return NULL;
    return intent_to_act(context->view,
                         action_new(PB_VERB_SCROLL, context->view, match.node,
                                    form->text != NULL ? form->text : slots->value.from->word));
}

/* The controls whose label is @verb followed by @rest, as in "Add … to basket". */
static GArray *find_controls(Context *context, Span verb, Span rest, gboolean in_part)
{
    g_autofree char *first = span_text(verb), *second = span_text(rest);
    g_autofree char *text = g_strjoin(" ", first, second, NULL);
    g_auto(Label) label = label_from_text(text, FALSE);
    label.is_name = FALSE;
    GArray *matches = matches_new();
    match_label(context, &label, in_part ? kind_named("button") : NULL, WANT_PRESSABLE, matches);
    /* A verb stands at the start of its label: "Undo archive" does not archive. */
    for (guint i = matches->len; i-- > 0;) {
        const Match *match = &g_array_index(matches, Match, i);
        g_autofree char *key = text_key(view_node(context->view, match->node)->name, -1);
        g_autofree char *name = key_canonical(key);
        if (match->score < 90 && *name != '\0' && label.words[0] != NULL &&
            text_find_words(name, label.words[0]) != name)
            g_array_remove_index(matches, i);
    }
    return matches;
}

static Intent *press_for_object(Context *context, Span clause, Span verb, Span object, Span rest)
{
    g_autoptr(GArray) controls = find_controls(context, verb, rest, TRUE);
    if (controls->len == 0)
        return NULL;
    g_autoptr(GArray) things = find_all(context, object, WANT_ANYTHING);
    g_autoptr(GArray) related = g_array_copy(controls);
    Span owner = object;
    span_eat(&owner, "in|on|from|for");
    matches_relate(context, related,
                   owner.from != object.from || things->len == 0 ? RELATION_IN : RELATION_NEAR,
                   owner);
    if (related->len == 0 && things->len > 0) {
        g_array_append_vals(related, controls->data, controls->len);
        matches_relate(context, related, RELATION_IN, owner);
    }
    Match match;
    matches_keep_best(context->view, related);
    matches_keep_best(context->view, controls);
    if (related->len > 0) {
        find_one(context, object, WANT_ANYTHING, &match);
        if (things->len > 0 && context->name == NULL &&
            span_is_name(g_array_index(things, Match, 0).label)) {
            g_autofree char *name = span_text(g_array_index(things, Match, 0).label);
            context_name(context, NULL, name);
        }
        /* That lookup was only for the object's name, which the page may show twice. */
        if (context->nearness == NEAR_CHOICE)
            context->nearness = NEAR_NOTHING;
        return choose_one(context, clause, related, &match) ? press(context, match.node) : NULL;
    }
    if (!is_implied_object(context, g_array_index(controls, Match, 0).node, object))
        return NULL;
    return choose_one(context, clause, controls, &match) ? press(context, match.node) : NULL;
}

Intent *read_label_as_verb(Context *context, Span clause)
{
    Match match;
    g_autoptr(GArray) whole = find_all(context, clause, WANT_PRESSABLE);
    /* The first word must be the label's own, and not be taken for a sort of element. */
    if (whole->len > 0 && g_array_index(whole, Match, 0).label.from == clause.from &&
        !span_starts(clause, DETERMINERS))
        return choose_one(context, clause, whole, &match) ? press(context, match.node) : NULL;
    if (span_is_empty(clause) || clause.from->kind != TOKEN_WORD ||
        span_starts(clause, DETERMINERS))
        return NULL;
    /* The longest label first: "Mark Milk as done" before "Mark". */
    for (const Token *split = MIN(clause.from + 3, clause.to - 1); split > clause.from; split--) {
        Span verb = {clause.from, split};
        for (const Token *end = split + 1; end <= clause.to; end++) {
            Span rest = {end, clause.to};
            if (!span_is_empty(rest) && !span_starts(rest, "to|as|from|in|into|for"))
                continue;
            Intent *intent = press_for_object(context, clause, verb, (Span){split, end}, rest);
            if (intent != NULL || context->nearness == NEAR_CHOICE)
                return intent;
        }
    }
    return NULL;
}
