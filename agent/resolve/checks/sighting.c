#include "agent/resolve/checks/sighting.h"

#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

/* "Not paid" does not show that something is paid. */
static gboolean has_unnegated(const char *haystack, const char *needle)
{
    for (const char *at = haystack; (at = text_find_words(at, needle)) != NULL;
         at += strlen(needle)) {
        const char *word = at > haystack && at[-1] == ' ' ? at - 1 : at;
        while (word > haystack && g_ascii_isalpha(word[-1]))
            word--;
        gboolean after_not = g_ascii_strncasecmp(word, "not ", 4) == 0 && word + 4 == at;
        if (!after_not && !(at - haystack >= 7 && g_ascii_strncasecmp(at - 7, "not be ", 7) == 0) &&
            !(at - haystack >= 9 && g_ascii_strncasecmp(at - 9, "not been ", 9) == 0))
            return TRUE;
    }
    return FALSE;
}

static gboolean text_has(const char *text, const char *wanted, gboolean exactly,
                         gboolean even_negated)
{
    char *(*normalise)(const char *, gssize) = exactly ? text_tidy : text_fold;
    g_autofree char *needle = normalise(wanted, -1);
    g_autofree char *haystack = normalise(text, -1);
    if (strstr(wanted, "://") != NULL)
        return strstr(haystack, needle) != NULL;
    return even_negated ? text_find_words(haystack, needle) != NULL
                        : has_unnegated(haystack, needle);
}

gboolean scope_says(const Context *context, const char *wanted, gboolean exactly, Presence presence)
{
    const PbScreen *screen = context->view->screen;
    g_autofree char *text = region_text(context->view, context->scope);
    if (text_has(text, wanted, exactly, presence.absent))
        return TRUE;
    if (!region_is_page(context->view, context->scope))
        return FALSE;
    for (gsize i = 0; !presence.absent && !presence.listed && i < screen->n_vanished; i++)
        if (text_has(screen->vanished[i], wanted, exactly, FALSE))
            return TRUE;
    return screen->dialog != NULL &&
           text_has(screen->dialog->message, wanted, exactly, presence.absent);
}

int find_whole_text(const View *view, Region region, const char *name, gboolean exactly)
{
    g_autofree char *key = text_key(name, -1), *tidy = text_tidy(name, -1);
    for (int at = region.from; at < region.to; at++) {
        gsize length = view_text_length(view, at);
        gboolean is_run = view_has_role(view, at, "text");
        if (length < strlen(key) / 2 || (!is_run && length > strlen(name) * 2 + 8) ||
            !region_has(view, region, at))
            continue;
        g_autofree char *text = view_text(view, at);
        g_autofree char *whole = exactly ? text_tidy(text, -1) : text_key(text, -1);
        if (g_str_equal(whole, exactly ? tidy : key))
            return at;
        if (is_run && !exactly && strstr(whole, key) != NULL && text_has_part(text, name))
            return at;
    }
    return NO_NODE;
}

static gboolean is_error(const View *view, int node)
{
    if (view_node(view, node)->invalid)
        return TRUE;
    g_autofree char *text =
        kind_fit(view, node, kind_named("error")) == 2 ? view_text(view, node) : NULL;
    return text != NULL && *text != '\0' && !view_has_hint(view, node, "success|info|no");
}

static Sighting sight_kind(Context *context, const Kind *kind, Span phrase, Presence presence)
{
    const View *view = context->view;
    gboolean wants_text = kind == kind_named("message") || kind == kind_named("warning") ||
                          kind == kind_named("tooltip");
    gboolean good_news = span_find(phrase, "success|confirmation") != NULL;
    if (view->screen->dialog != NULL &&
        (kind == kind_named("dialog") || span_find(phrase, "alert|confirmation") != NULL))
        return (Sighting){NO_NODE, TRUE, TRUE};
    for (int at = context->scope.from; at < context->scope.to; at++) {
        if (view_node(view, at)->transparent || view_node(view, at)->offered ||
            !region_has(view, context->scope, at))
            continue;
        gboolean fits =
            kind == kind_named("error") ? is_error(view, at) : kind_fit(view, at, kind) == 2;
        if (kind == kind_named("error") && presence.absent && view_has_role(view, at, "text") &&
            view_pressed_by(view, at) == NO_NODE)
            fits = text_has(view_node(view, at)->name, "error", FALSE, TRUE);
        if (kind == kind_named("spinner") && !fits)
            fits = g_str_equal(view_attribute(view, at, "aria-busy"), "true") ||
                   (view_has_role(view, at, "text") &&
                    g_ascii_strncasecmp(view_node(view, at)->name, "loading", 7) == 0);
        if (fits && (!wants_text || view_text_length(view, at) > 0) &&
            !(good_news && view_has_hint(view, at, kind_named("error")->hints)))
            return (Sighting){at, TRUE, TRUE};
    }
    return (Sighting){NO_NODE, FALSE, *kind->roles != '\0' || *kind->hints != '\0'};
}

static void seek(Sought *sought, const char *text, const Kind *kind, gboolean whole)
{
    g_free(sought->text);
    *sought = (Sought){g_strdup(text), kind, whole, sought->exactly};
}

static Sighting sight_item(Context *context, const char *name, Presence presence, Sought *sought)
{
    gboolean exactly = sought->exactly;
    seek(sought, name, NULL, TRUE);
    int node = find_whole_text(context->view, context->scope, name, exactly);
    if (node != NO_NODE || !presence.absent)
        return (Sighting){node, node != NO_NODE, TRUE};
    /* Inside a longer text it may be the item or another. It is another if it once stood alone. */
    g_autofree char *key = text_key(name, -1);
    gboolean doubtful = scope_says(context, name, exactly, presence) &&
                        !memory_has_seen(context->memory, key, TRUE);
    return (Sighting){NO_NODE, FALSE, !doubtful};
}

/* Splits `the invoice "March"` and `the "Saved" message` into a name and the words beside it. */
static gboolean split_name(Span phrase, Span *name, Span *noun)
{
    const Token *start = phrase.from;
    while (start < phrase.to && !span_is_name((Span){start, phrase.to}))
        start++;
    if (start > phrase.from && start < phrase.to) {
        *name = (Span){start, phrase.to};
        *noun = (Span){phrase.from, start};
        span_eat_last(noun, NAMING_WORDS "|containing|about");
        return !span_is_empty(*noun) && (span_is_literal(*name) || !span_has_literal(*name));
    }
    *name = (Span){phrase.from, phrase.from + 1};
    *noun = (Span){phrase.from + 1, phrase.to};
    if (span_is_literal(*name))
        return !span_is_empty(*noun);
    *name = phrase;
    gboolean has_kind = kind_eat_last(name) != NULL;
    *noun = (Span){name->to, phrase.to};
    return has_kind && !span_is_empty(*name);
}

static gboolean is_plain_noun(Span noun)
{
    return noun.to - noun.from == 1 && noun.from->kind == TOKEN_WORD &&
           !span_starts(noun, MEANINGFUL_WORDS) && !g_str_has_suffix(noun.from->word, "ed");
}

/* Returns: FALSE if the phrase is not a name with a noun that only sorts it. */
static gboolean sight_named(Context *context, Span phrase, Presence presence, Sought *sought,
                            Sighting *sighting)
{
    Span name, noun;
    if (!split_name(phrase, &name, &noun))
        return FALSE;
    g_autofree char *text = span_text(name);
    Span rest = noun;
    const Kind *kind = kind_eat_last(&rest);
    span_eat(&rest, "new");
    gboolean wording = kind != NULL && span_is_empty(rest) &&
                       (kind == kind_named("error") || kind == kind_named("warning") ||
                        ((kind->traits & KIND_TEXT) && kind != kind_named("badge") &&
                         kind != kind_named("element")));
    if (wording && span_is_name(name)) {
        seek(sought, text, NULL, FALSE);
        *sighting = (Sighting){NO_NODE, scope_says(context, text, sought->exactly, presence), TRUE};
        return TRUE;
    }
    gboolean item =
        kind != NULL
            ? span_is_empty(rest) && (kind == kind_named("item") || kind == kind_named("result"))
            : rest.to - rest.from == 1 && context_knows_sort(context, rest.from);
    if (!item || !span_is_name(name))
        return FALSE;
    context_name(context, noun.to[-1].word, text);
    *sighting = sight_item(context, text, presence, sought);
    return TRUE;
}

const char *remembered_name(const Context *context, Span subject)
{
    const Memory *memory = context->memory;
    if (span_is(subject, PRONOUNS))
        return memory->element_is_newer ? NULL : memory->name;
    if (!span_eat(&subject, "the|this|that"))
        return NULL;
    span_eat(&subject, "new|same");
    if (!is_plain_noun(subject) || span_is_name(subject))
        return NULL;
    const char *name = memory_name_for(memory, subject.from->word);
    Span bare = subject;
    const Kind *kind = kind_eat_last(&bare);
    gboolean generic = kind != NULL ? (kind->traits & KIND_ITEM) != 0
                                    : g_hash_table_size(memory->names_by_noun) == 0 &&
                                          memory_has_seen(memory, subject.from->word, FALSE);
    return name != NULL ? name : generic ? memory->name : NULL;
}

static Sighting sight_element(Context *context, Span subject, Span phrase, Presence presence,
                              Sought *sought)
{
    Span label = phrase;
    const Kind *kind = kind_eat_last(&label);
    if (kind == NULL && !span_is_name(phrase))
        kind = kind_eat_first(&label);
    seek(sought, NULL, kind, FALSE);
    if (kind != NULL && span_is_empty(label))
        return sight_kind(context, kind, phrase, presence);

    g_autoptr(GArray) matches = find_all(context, subject, WANT_ANYTHING);
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        gboolean guessed = match->score < 80 && span_is_name(match->label) &&
                           !view_is_field(context->view, match->node);
        /* "Server response" is not the Servers list, with "response" for its category. */
        Span noun = match->noun;
        guessed |=
            !span_is_empty(noun) && kind_eat_last(&noun) == NULL && match->score < SCORE_WHOLE;
        if (!view_node(context->view, match->node)->transparent &&
            (!guessed || (presence.absent && kind != NULL))) {
            context_matched(context, match->label);
            return (Sighting){match->node, TRUE, TRUE};
        }
    }
    span_eat(&label, kind == kind_named("link") ? NAMING_WORDS "|to" : NAMING_WORDS);
    g_autofree char *text = span_text(label);
    g_autofree char *key = text_key(text, -1);
    seek(sought, text, kind, FALSE);
    gboolean undescribed =
        kind == NULL && phrase.from == subject.from && presence.single && !span_has_literal(label);
    gboolean plain_name =
        undescribed || (kind == kind_named("link") && strpbrk(text, ":/._") != NULL) ||
        span_is_literal(label) || (span_is_name(label) && !span_has_literal(label));
    if (plain_name || memory_has_seen(context->memory, key, FALSE) || span_is(subject, PRONOUNS))
        return (Sighting){NO_NODE, FALSE,
                          !span_is(subject, PRONOUNS) || context->memory->element != 0};
    /* A description that fits nothing proves absence only if nothing of its kind is there. */
    Sighting of_kind =
        kind != NULL ? sight_kind(context, kind, phrase, presence) : (Sighting){NO_NODE};
    return (Sighting){NO_NODE, FALSE, of_kind.understood && !of_kind.found};
}

Sighting sight(Context *context, Span subject, Presence presence, Sought *sought)
{
    gboolean exactly = span_eat(&subject, "exactly") ||
                       (subject.to - subject.from > 1 && span_eat_last(&subject, "exactly"));
    sought->exactly = exactly;
    const char *remembered = presence.as_text ? NULL : remembered_name(context, subject);
    if (remembered != NULL)
        return sight_item(context, remembered, presence, sought);

    Span phrase = subject;
    if (phrase.to - phrase.from > 1 && !span_is_name(phrase))
        span_eat(&phrase, DETERMINERS);
    g_autofree char *text = span_value(subject);
    Span bare = phrase;
    const Kind *kind = kind_eat_last(&bare);
    gboolean only_kind = kind != NULL && span_is_empty(bare) && !span_is_name(phrase) &&
                         (phrase.from != subject.from || *kind->roles != '\0');
    if (text != NULL && !only_kind && !span_is(subject, PRONOUNS)) {
        gboolean whole = presence.listed && span_is_name(subject);
        seek(sought, text, NULL, FALSE);
        Sighting literal =
            whole ? sight_item(context, text, presence, sought)
                  : (Sighting){NO_NODE, scope_says(context, text, exactly, presence), TRUE};
        if (literal.found)
            context_matched(context, subject);
        if (whole)
            context_name(context, NULL, text);
        if (literal.found || !literal.understood || (whole && !presence.absent && kind == NULL) ||
            presence.as_text || span_is_literal(subject) || exactly)
            return literal;
    }
    Sighting sighting = {NO_NODE};
    if (sight_named(context, phrase, presence, sought, &sighting))
        return sighting;
    sighting = sight_element(context, subject, phrase, presence, sought);
    g_autofree char *described = span_text(phrase);
    if (!sighting.found && !only_kind && !span_has_literal(phrase) && phrase.from != subject.from &&
        scope_says(context, described, FALSE, presence)) {
        sighting.found = TRUE;
        seek(sought, described, NULL, FALSE);
    }
    return sighting;
}
