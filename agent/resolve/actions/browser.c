/* Instructions to the browser itself, which need no element. */
#include "agent/resolve/actions/forms.h"
#include "agent/resolve/english/text.h"
#include "common/clock.h"

static Intent *act_with(Context *context, PbVerb verb, const char *text)
{
    return intent_to_act(context->view, action_new(verb, context->view, NO_NODE, text));
}

Intent *read_plain(Context *context, const Slots *slots, const Form *form)
{
    if (span_is_empty(slots->value))
        return act_with(context, form->detail, form->text);
    g_autofree char *value = span_value(slots->value);
    return value != NULL ? act_with(context, form->detail, value) : NULL;
}

/* "With email x and password y": the words go on to name a field. */
static gboolean names_a_field(Context *context, Span span)
{
    for (const Token *end = span.from + 1; end < span.to && end <= span.from + 4; end++) {
        g_autoptr(GArray) fields = find_all(context, (Span){span.from, end}, WANT_FIELD);
        if (fields->len > 0)
            return TRUE;
    }
    return FALSE;
}

Intent *read_rewrite(Context *context, const Slots *slots, const Form *form)
{
    Match match;
    if (span_until_hard_boundary(slots->value).to != slots->value.to ||
        (!span_is_empty(slots->value) && !span_is_empty(context->following)))
        return NULL;
    if (form->detail == WANT_FIELD && !span_is_empty(slots->other) &&
        names_a_field(context, slots->other))
        return NULL;
    if (!span_is_empty(slots->target) &&
        !find_one(context, slots->target, form->detail == WANT_REGION ? WANT_REGION : WANT_CLICKED,
                  &match))
        return NULL;
    g_auto(GStrv) patterns = g_strsplit(form->text, "\n", -1);
    GStrv sentences = g_new0(char *, g_strv_length(patterns) + 1);
    for (gsize i = 0; patterns[i] != NULL; i++)
        sentences[i] = pattern_fill(patterns[i], slots);
    return intent_to_rewrite(sentences);
}

Intent *read_url(Context *context, const Slots *slots, const Form *form)
{
    Span words = slots->value;
    if (span_eat(&words, "the"))
        span_eat_last(&words, "page|url|path");
    g_autofree char *text = span_text(words);
    gboolean bare_host =
        g_regex_match_simple("^(www\\.[\\w.-]+|localhost|[\\d.]{7,15})(:\\d+)?(/|$)", text, 0, 0);
    if (words.to - words.from != 1 ||
        !(bare_host ||
          g_regex_match_simple("^([a-z]+://|about:|\\.{0,2}/|[?#]\\S)", text, G_REGEX_CASELESS, 0)))
        return NULL;
    g_autofree char *written = g_strconcat(!bare_host     ? ""
                                           : *text == 'w' ? "https://"
                                                          : "http://",
                                           text, NULL);
    g_autofree char *escaped = g_uri_escape_string(
        written,
        G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS "%",
        TRUE);
    g_autofree char *url = g_uri_resolve_relative(
        context->view->screen->url, escaped, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    return act_with(context, form->detail,
                    url != NULL && g_uri_peek_scheme(written) == NULL ? url : written);
}

Intent *read_delay(Context *context, const Slots *slots, const Form *form)
{
    Span unit = slots->value;
    int count = 1;
    gboolean counted = span_eat(&unit, "a|an") || span_eat_count(&unit, &count);
    g_autofree char *rest = span_text(unit);
    g_autofree char *text = counted ? g_strdup_printf("%d %s", count, rest) : g_strdup(rest);
    gint64 duration_ms = 0;
    if (*rest == '\0' || !g_ascii_isalpha(rest[strlen(rest) - 1]) ||
        !duration_parse(text, &duration_ms, NULL) || duration_ms < 0)
        return NULL;
    PbAction *action = action_new(form->detail, context->view, NO_NODE, form->text);
    action->number = duration_ms;
    return intent_to_act(context->view, action);
}

static int find_tab(const PbScreen *screen, Span words)
{
    int count = (int)screen->n_tabs, current = 0, position = 0;
    for (int i = 0; i < count; i++)
        current = screen->tabs[i]->current ? i : current;
    if (span_is(words, "new|newest|latest|popup|opened|newly_opened"))
        return count > 1 ? count - 1 : -1;
    if (span_is(words, "original|main|initial"))
        return 0;
    if (span_is(words, "previous|next|other"))
        return span_is(words, "other") ? (count == 2 ? 1 - current : -1)
                                       : current + (span_is(words, "next") ? 1 : -1);
    Span rest = words;
    if (span_eat_ordinal(&rest, &position) && span_is_empty(rest))
        return count < 2 ? -1 : position > 0 ? position - 1 : count + position;

    g_autofree char *text = span_text(words);
    g_autofree char *wanted = text_fold(text, -1);
    int found = -1;
    for (int i = 0; count > 1 && i < count; i++) {
        g_autofree char *title = text_fold(screen->tabs[i]->title, -1);
        if (text_find_words(title, wanted) != NULL ||
            (*text == '/' && strstr(screen->tabs[i]->url, text) != NULL))
            found = found == -1 ? i : count;
    }
    return found;
}

Intent *read_tab(Context *context, const Slots *slots, const Form *form)
{
    /* The page's own tabs come first. */
    g_auto(Label) label = label_from_span(slots->value);
    g_autoptr(GArray) own = matches_new();
    match_label(context, &label, kind_named("tab"), WANT_PRESSABLE, own);
    for (guint i = 0; i < own->len; i++)
        if (view_has_role(context->view, g_array_index(own, Match, i).node, "tab"))
            return NULL;
    int index = find_tab(context->view->screen, slots->value);
    if (index < 0 || index >= (int)context->view->screen->n_tabs) {
        if (span_is(slots->value, "new|other|previous|next|popup"))
            context_miss(context, NEAR_TARGET, PB_CAUSE_ACTION, "No such tab is open.");
        return NULL;
    }
    PbAction *action = action_new(form->detail, context->view, NO_NODE, NULL);
    action->number = index;
    return intent_to_act(context->view, action);
}

Intent *read_dialog(Context *context, const Slots *slots, const Form *form)
{
    return context->view->screen->dialog != NULL ? read_plain(context, slots, form) : NULL;
}

Intent *read_pair(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *name = span_value(slots->target), *value = span_value(slots->value);
    if (name == NULL || value == NULL || slots->target.to - slots->target.from > 1)
        return NULL;
    PbAction *action = action_new(form->detail, context->view, NO_NODE, NULL);
    APPEND(action, pairs, pair_new(name, value));
    return intent_to_act(context->view, action);
}

Intent *read_route(Context *context, const Slots *slots, const Form *form)
{
    g_autofree char *glob = span_value(slots->target);
    g_autofree char *body = span_is_empty(slots->value) ? g_strdup("") : span_value(slots->value);
    Span rest = slots->other;
    int status = 200;
    if (glob == NULL || body == NULL || span_starts(slots->value, "status") ||
        !span_is_empty(context->following) ||
        (!span_is_empty(rest) && (!span_eat_count(&rest, &status) || !span_is_empty(rest))))
        return NULL;
    PbAction *action = action_new(form->detail, context->view, NO_NODE, glob);
    action->number = status;
    APPEND(action, arguments, g_steal_pointer(&body));
    return intent_to_act(context->view, action);
}
