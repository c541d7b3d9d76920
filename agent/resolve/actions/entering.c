/* Type, fill, search and their like. */
#include "agent/resolve/actions/forms.h"
#include "agent/resolve/actions/widgets.h"
#include "agent/resolve/checks/presence.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/english/text.h"

gboolean span_describes_value(Span words)
{
    if (span_is_empty(words) || span_is_literal(words) || words.to[-1].kind == TOKEN_LITERAL)
        return FALSE;
    Span last = {words.to - 1, words.to};
    return (!span_is_name(words) &&
            (span_starts(words, "a|an|the|my|some|any|another|same|valid|invalid|random") ||
             span_is(words, "it|them|blank|empty|nothing|something|anything"))) ||
           span_find(words, "instead_of|rather_than") != NULL ||
           (last.from > words.from && span_is(last, "again|characters|letters|digits"));
}

static Intent *enter(Context *context, int node, const char *value)
{
    const View *view = context->view;
    if (view_is_control(view, node) && view_is_field(view, node))
        return NULL;
    Intent *intent = widget_set(context, node, value, FALSE);
    /* What is typed as a name or a title is what "it" will mean. */
    g_auto(Label) name = label_from_text("name", FALSE), title = label_from_text("title", FALSE);
    if (intent != NULL &&
        (label_score(view, node, &name, TRUE) > 0 || label_score(view, node, &title, TRUE) > 0))
        context_name(context, NULL, value);
    return intent;
}

/* `The password "x"`, where "password" only describes the value and the page has that word. */
static char *described_value(Context *context, Span words)
{
    if (span_describes_value(words)) {
        g_autofree char *text = span_text(words);
        context_miss(context, NEAR_TARGET, PB_CAUSE_NOT_UNDERSTOOD,
                     "\"%s\" describes a value. Write the value itself, in quotes.", text);
        return NULL;
    }
    char *value = span_value(words);
    Span noun = {words.from, words.to - 1};
    span_eat(&noun, DETERMINERS);
    if (value != NULL || words.to[-1].kind != TOKEN_LITERAL || noun.to - noun.from != 1 ||
        span_find(noun, MEANINGFUL_WORDS) != NULL || !view_mentions(context->view, noun.from->word))
        return value;
    return g_strdup(words.to[-1].text);
}

Intent *read_fill(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *value =
        form->detail == PB_VERB_PASTE ? g_strdup("") : described_value(context, slots->value);
    Match match;
    /* `The password "x" into the text fields` names its own field. */
    g_autofree char *plain = span_value(slots->value);
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    if (value == NULL || (plain == NULL && fields->len > 1 && form->detail != PB_VERB_PASTE) ||
        !find_one(context, slots->target, WANT_FIELD, &match))
        return NULL;
    if (form->detail == PB_VERB_FILL)
        return enter(context, match.node, value);
    return intent_to_act(context->view, action_new(form->detail, context->view, match.node, value));
}

static gboolean is_among(Context *context, int node, Span phrase)
{
    g_autoptr(GArray) fields = find_all(context, phrase, WANT_FIELD);
    g_autoptr(GArray) regions = find_all(context, phrase, WANT_REGION);
    g_array_append_vals(regions, fields->data, fields->len);
    for (guint i = 0; i < regions->len; i++)
        if (region_has(context->view, g_array_index(regions, Match, i).region, node))
            return TRUE;
    Span bare = phrase;
    span_eat(&bare, DETERMINERS);
    return span_is(bare, "fields|text_fields|boxes|form");
}

Intent *read_named_value(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    Span words = slots->value;
    g_autofree char *value = span_describes_value(words) ? NULL : span_value(words);
    /* In "email address a@b.c" the label must not stop at "email". */
    gboolean runs_on =
        words.to - words.from > 1 && words.from->kind == TOKEN_WORD &&
        (words.from->text[strspn(words.from->text, "abcdefghijklmnopqrstuvwxyz")] == '\0' ||
         g_str_has_suffix(words.from->text, ":")) &&
        !g_str_has_suffix(slots->target.to[-1].text, ":");
    g_autoptr(GArray) as_label =
        find_all(context, (Span){slots->target.from, words.to}, WANT_FIELD);
    gboolean only_label = as_label->len > 0 && g_array_index(as_label, Match, 0).score >= 70 &&
                          g_array_index(as_label, Match, 0).label.to == words.to &&
                          !span_has_literal(words) && !span_is_name(words);
    if (value == NULL || runs_on || only_label || span_starts(words, "to|into|in|with|field") ||
        (span_find(words, "into") != NULL && !span_is_literal(words)))
        return NULL;
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    Match match;
    if (fields->len == 0 ||
        (g_array_index(fields, Match, 0).score < 80 && words.to - words.from > 1) ||
        !choose_one(context, slots->target, fields, &match) ||
        (!span_is_empty(slots->other) && !is_among(context, match.node, slots->other)))
        return NULL;
    return enter(context, match.node, value);
}

Intent *read_fill_all(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autofree char *value = described_value(context, slots->value);
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    gboolean both = span_find((Span){slots->value.to, slots->target.from}, "both") != NULL;
    if (value == NULL || fields->len < 2 || (both && fields->len != 2))
        return NULL;
    Intent *intent = NULL;
    for (guint i = 0; i < fields->len; i++) {
        PbAction *fill =
            action_new(PB_VERB_FILL, context->view, g_array_index(fields, Match, i).node, value);
        if (intent == NULL)
            intent = intent_to_act(context->view, fill);
        else
            intent_add_action(intent, fill);
    }
    return intent;
}

Intent *read_fill_both(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autofree char *value = described_value(context, slots->value);
    g_autoptr(GArray) firsts = find_all(context, slots->target, WANT_FIELD);
    g_autoptr(GArray) seconds = find_all(context, slots->other, WANT_FIELD);
    if (value == NULL || firsts->len != 1 || seconds->len != 1 ||
        g_array_index(firsts, Match, 0).node == g_array_index(seconds, Match, 0).node)
        return NULL;
    Intent *intent =
        intent_to_act(context->view, action_new(PB_VERB_FILL, context->view,
                                                g_array_index(firsts, Match, 0).node, value));
    intent_add_action(intent, action_new(PB_VERB_FILL, context->view,
                                         g_array_index(seconds, Match, 0).node, value));
    return intent;
}

/* The field that an instruction means when it names none. */
static int implied_field(const Context *context)
{
    const View *view = context->view;
    if (context->scope_node != NO_NODE && view_is_field(view, context->scope_node))
        return context->scope_node;
    int only = NO_NODE, count = 0;
    for (int node = MAX(context->scope.from, view->modal); node < context->scope.to; node++) {
        const PbNode *element = view_node(view, node);
        if (element->editable && element->focused)
            return node;
        if (element->editable && !element->disabled && count++ == 0)
            only = node;
    }
    int last = view_find_ref(view, context->memory->last_field);
    if (count > 1 && last != NO_NODE && view_has_role(view, last, "combobox") &&
        view_node(view, last)->editable)
        return last;
    return count == 1 ? only : NO_NODE;
}

Intent *read_type_at_focus(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    /* Unquoted words may name a field that is missing, and must not be typed somewhere else. */
    gboolean scoped =
        context->scope_node != NO_NODE && view_is_field(context->view, context->scope_node);
    g_autofree char *value = span_describes_value(slots->value) ? NULL : span_value(slots->value);
    gboolean plain = slots->value.to - slots->value.from == 1 ||
                     (span_is_name(slots->value) &&
                      span_starts((Span){slots->value.from - 1, slots->value.from}, "type|types") &&
                      span_find(slots->value, "into|in|to|on|for|as|under") == NULL) ||
                     (value != NULL && g_str_equal(value, slots->value.to[-1].text));
    int node = implied_field(context);
    if (value == NULL || !(scoped || plain) || node == NO_NODE ||
        (!span_is_empty(context->following) && !span_has_literal(slots->value)))
        return NULL;
    const PbNode *field = view_node(context->view, node);
    if (!scoped && field->focused && (*field->value != '\0' || field->concealed))
        return intent_to_act(context->view, action_new(PB_VERB_APPEND, context->view, node, value));
    return enter(context, node, value);
}

Intent *read_clear(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autoptr(GArray) fields = find_all(context, slots->target, WANT_FIELD);
    Match match;
    if (fields->len == 0 || !choose_one(context, slots->target, fields, &match) ||
        !view_node(context->view, match.node)->editable)
        return NULL;
    return widget_set(context, match.node, "", FALSE);
}

Intent *read_suggestion(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autofree char *start = span_value(slots->value);
    g_autofree char *end = span_is_empty(slots->target) ? g_strdup("") : span_value(slots->target);
    int node = implied_field(context);
    if (start == NULL || end == NULL || node == NO_NODE || !span_is_empty(context->following) ||
        !span_is(slots->other, "item|option|suggestion|entry|value"))
        return NULL;
    return widget_suggest(context, node, start, end);
}

static gboolean find_search_field(Context *context, const Slots *slots, const Form *form,
                                  Match *match)
{
    if (!span_is_empty(slots->target))
        return find_one(context, slots->target, WANT_FIELD, match);
    g_autoptr(GArray) words = tokens_of(form->text != NULL ? form->text : "search");
    g_auto(Label) label = label_from_span(span_of(words));
    g_autoptr(GArray) fields = matches_new();
    match_label(context, &label, NULL, WANT_FIELD, fields);

    /* "Search invoices": the field, or what is around it, must speak of invoices. */
    Span what = slots->other;
    span_eat(&what, DETERMINERS);
    g_auto(Label) subject = label_from_span(what);
    gboolean anything = span_is_empty(what) || span_is(what, WHOLE_PAGE "|list|table");
    for (guint i = fields->len; i-- > 0;) {
        Match *field = &g_array_index(fields, Match, i);
        gboolean named = !anything && label_score(context->view, field->node, &subject, TRUE) > 0;
        field->score = named ? SCORE_WHOLE * 2 : field->score;
        if (!view_node(context->view, field->node)->editable ||
            !(anything || named ||
              (subject.words[0] != NULL && subject.words[1] == NULL &&
               view_mentions(context->view, subject.key))))
            g_array_remove_index(fields, i);
    }
    matches_keep_best(context->view, fields);
    gboolean found = choose_one(context, span_of(words), fields, match);
    context->matched = (Span){0};
    return found;
}

/* Outside a form, Enter may do nothing. */
static int search_button_beside(const View *view, int field)
{
    g_auto(Label) search = label_from_text("search", FALSE), go = label_from_text("go", FALSE);
    for (int at = field + 1;
         view_closest(view, field, "form") == NO_NODE && at < MIN(field + 8, view->count); at++)
        if (view_has_role(view, at, "button") && view_on_same_line(view, field, at) &&
            (label_score(view, at, &search, FALSE) >= 80 ||
             label_score(view, at, &go, FALSE) >= 80))
            return at;
    return NO_NODE;
}

Intent *read_search(Context *context, const Slots *slots, const Form *form)
{
    const View *view = context->view;
    g_autofree char *value = span_has_literal(slots->value) ? described_value(context, slots->value)
                                                            : span_value(slots->value);
    Match match;
    if (value == NULL || span_starts(slots->value, "for") ||
        (span_is_empty(slots->other) && !span_is_literal(slots->value) &&
         span_find(slots->value, "for") != NULL && g_str_equal(form->pattern, "{v}")) ||
        !find_search_field(context, slots, form, &match))
        return NULL;
    Intent *intent = intent_to_act(view, action_new(PB_VERB_FILL, view, match.node, value));
    int button = search_button_beside(view, match.node);
    intent_add_action(intent, button != NO_NODE
                                  ? action_new(PB_VERB_CLICK, view, button, NULL)
                                  : action_new(PB_VERB_PRESS_KEY, view, NO_NODE, "Enter"));
    return intent;
}

Intent *read_remember(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    g_autofree char *name = span_text(slots->value);
    if (!g_regex_match_simple(span_is_literal(slots->value) ? "^\\w+$" : "^[A-Z][A-Z0-9_]*$", name,
                              0, 0))
        return NULL;
    g_autofree char *value = subject_value(context, slots->target);
    if (value == NULL && span_is_literal(slots->target))
        value = span_text(slots->target);
    if (value == NULL && (value = count_value(context, slots->target)) == NULL)
        return NULL;
    PbAction *action = action_new(PB_VERB_SET_VARIABLE, context->view, NO_NODE, name);
    APPEND(action, arguments, g_steal_pointer(&value));
    return intent_to_act(context->view, action);
}

Intent *read_copy(Context *context, const Slots *slots, G_GNUC_UNUSED const Form *form)
{
    Span words = span_is_empty(slots->value) ? slots->target : slots->value;
    g_autofree char *value =
        span_is_literal(slots->value) ? span_text(words) : subject_value(context, words);
    /* With a capture, the step only says where the value is: "Copy the number from the header". */
    const Token *from = span_find(words, "from|in");
    if (value == NULL && from != NULL) {
        g_autoptr(GArray) places = find_all(context, (Span){from + 1, words.to}, WANT_REGION);
        if (places->len == 1)
            value = region_text(context->view, g_array_index(places, Match, 0).region);
    }
    return value != NULL ? intent_to_act(context->view,
                                         action_new(PB_VERB_COPY, context->view, NO_NODE, value))
                         : NULL;
}
