#include "agent/resolve/checks/presence.h"

#include "agent/resolve/checks/sighting.h"
#include "agent/resolve/checks/values.h"
#include "agent/resolve/checks/verdict.h"
#include "agent/resolve/english/boundaries.h"
#include "agent/resolve/english/predicate.h"
#include "agent/resolve/english/text.h"
#include "agent/resolve/page/find.h"

static gboolean is_blank(const View *view)
{
    for (int at = 0; at < view->count; at++)
        if (view_is_field(view, at) || view_is_control(view, at) ||
            view_has_role(view, at, "img") ||
            key_is(view_attribute(view, at, "tag"), "canvas|video"))
            return FALSE;
    return view->text->str[strspn(view->text->str, " \n")] == '\0';
}

Intent *refuse_if_incomplete(const Context *context)
{
    const PbScreen *screen = context->view->screen;
    if (screen->dialog != NULL)
        return verdict_refused(
            "A dialog that says \"%s\" hides the page. Accept or dismiss it first.",
            screen->dialog->message);
    /* An app that has crashed, or not yet drawn itself, lacks everything. */
    if (*screen->incomplete == '\0' && is_blank(context->view))
        return verdict_refused("This cannot be told, because the whole page is blank.");
    return *screen->incomplete != '\0'
               ? verdict_refused("This cannot be told, because %s.", screen->incomplete)
               : NULL;
}

static char *describe_scope(const Context *context)
{
    Region region = context->scope;
    if (context->view->modal != NO_NODE && region_is_page(context->view, region))
        region = region_of(context->view, context->view->modal);
    else if (region_is_page(context->view, region))
        region.content_only = TRUE;
    g_autofree char *text = region_text(context->view, region);
    g_autofree char *quoted = text_quote(text);
    return *text != '\0' ? g_strdup_printf("only %s", quoted) : g_strdup("no text there");
}

/* "A total of $18.50", "status Paid", "Paid as its status". */
static Intent *check_pair(Context *context, Span words, Presence presence)
{
    for (const Token *split = words.from + 1; split < words.to; split++) {
        Span label = {words.from, split}, value = {split, words.to};
        gboolean figure_first = split == words.from + 1 && g_ascii_isdigit(*words.from->word) &&
                                !region_is_page(context->view, context->scope);
        if (span_eat(&value, "as") || figure_first) {
            Span swapped = label;
            label = value;
            value = swapped;
            span_eat(&label, "its");
        } else {
            span_eat(&value, "of|set_to");
        }
        gboolean is_address = value.to - value.from == 1 && strchr(value.from->text, '@') != NULL;
        if (!(span_is_name(value) || is_address) || span_is_empty(label) ||
            span_is(label, "fields|the_fields") ||
            (g_ascii_isdigit(*label.from->word) && !figure_first) || span_has_literal(label))
            continue;
        g_autoptr(Intent) intent = value_check(
            context, label, (Expectation){COMPARE_IS, presence.absent, .words = value}, TRUE);
        /* Another value there does not prove that the thing is nowhere. */
        if (intent != NULL && !(presence.absent && verdict_holds(intent) &&
                                region_is_page(context->view, context->scope)))
            return g_steal_pointer(&intent);
    }
    return NULL;
}

static Intent *check_one(Context *context, Span subject, Presence presence)
{
    g_autofree char *written = span_text(subject);
    if (written[strspn(written, " \t\n")] == '\0')
        return verdict_refused("The expected text is empty, so the check could never fail.");
    Span rest = subject;
    gboolean quantified = !presence.as_text && !span_is_literal(subject) &&
                          !scope_says(context, written, FALSE, presence);
    Intent *intent =
        quantified && g_ascii_isdigit(*written) ? check_pair(context, subject, presence) : NULL;
    if (intent != NULL ||
        (quantified && (intent = count_check(context, subject, presence.absent)) != NULL))
        return intent;
    if (!presence.as_text && !span_is_name(subject) && subject.to - subject.from > 1 &&
        span_eat(&rest, "no|not"))
        presence.absent = !presence.absent;
    if (quantified && !span_is_name(rest) && (intent = check_pair(context, rest, presence)) != NULL)
        return intent;

    g_auto(Sought) sought = {0};
    Sighting sighting = sight(context, rest, presence, &sought);
    sighting.understood |= *context->view->screen->platform && span_is(rest, "the_keyboard");
    if (!sighting.found && span_find(rest, "only|or|" JUDGEMENT_WORDS) != NULL &&
        !span_is_name(rest))
        return NULL;
    if (presence.absent && !sighting.found && (intent = refuse_if_incomplete(context)) != NULL)
        return intent;
    g_autofree char *text = span_text(rest);
    const char *remembered = remembered_name(context, rest);
    g_autofree char *named =
        remembered != NULL ? text_quote(remembered)
        : span_is_name(rest) && (span_is_literal(rest) || !span_has_literal(rest))
            ? text_quote(text)
            : g_strdup(text);
    if (!sighting.found && !sighting.understood &&
        (presence.absent || (span_starts(rest, DETERMINERS) && !span_is_name(rest))))
        return verdict_refused(
            "It is not clear what %s is on this page. Put the exact text in quotes, or name a button, link, field, row or dialog.",
            named);
    g_autofree char *expected =
        g_strdup_printf("%s %s", named, presence.absent ? "not to be shown" : "to be shown");
    g_autofree char *found = !sighting.found ? describe_scope(context)
                             : sighting.node != NO_NODE
                                 ? view_describe_with_place(context->view, sighting.node)
                                 : g_strdup("it shown");
    intent = verdict(context, sighting.node, sighting.found != presence.absent, expected, found);
    return deed_for_presence(context, intent, sighting.node, &sought, presence.absent);
}

static Intent *check_each(Context *context, const GArray *parts, Presence presence)
{
    g_autoptr(Intent) last = NULL;
    for (guint i = 0; i < parts->len; i++) {
        g_clear_pointer(&last, intent_free);
        last = check_one(context, g_array_index(parts, Span, i), presence);
        if (last == NULL || !verdict_holds(last))
            break;
    }
    return g_steal_pointer(&last);
}

/* `A row with "Ann" and "Paid"` is one row that has both. */
static Intent *check_together(Context *context, Span subject, Span first, Presence presence)
{
    const Token *with = span_find(first, "with|for|containing|showing|that_contains|that_has");
    const Kind *kind = with != NULL ? kind_eat_last(&(Span){first.from, with}) : NULL;
    Span rest = {first.to, subject.to};
    while (span_eat(&rest, ",|and"))
        ;
    if (kind == NULL || !(kind->traits & (KIND_ITEM | KIND_CONTAINER)) || span_starts(rest, "a|an"))
        return NULL;
    presence.absent ^= span_eat(&first, "no");
    g_autoptr(GArray) holders = find_all(context, first, WANT_REGION);
    Region outer = context->scope;
    gboolean found = FALSE;
    for (guint i = 0; !found && i < holders->len; i++) {
        context->scope = g_array_index(holders, Match, i).region;
        g_autoptr(Intent) inside = presence_check(context, rest, (Presence){0});
        context->scope = outer;
        if (inside == NULL || !(verdict_holds(inside) || verdict_is_false(inside)))
            return inside != NULL ? g_steal_pointer(&inside)
                                  : verdict_refused("Put the texts to look for in quotes.");
        found = verdict_holds(inside);
    }
    if (holders->len == 0)
        return check_one(context, first, presence);
    g_autofree char *expected = span_text(subject);
    return verdict(context, NO_NODE, found != presence.absent, expected,
                   found ? "one" : "none that has it all");
}

Intent *presence_check(Context *context, Span subject, Presence presence)
{
    g_autofree char *text = span_value(subject);
    gboolean said_whole =
        text != NULL && *text != '\0' && scope_says(context, text, FALSE, presence);
    const Token *contrast = said_whole ? NULL : span_find_contrast(subject);
    if (contrast != NULL && contrast > subject.from && contrast + 2 < subject.to &&
        !presence.absent) {
        g_autoptr(Intent) first = presence_check(
            context, (Span){subject.from, contrast - (contrast[-1].kind == TOKEN_COMMA)}, presence);
        presence.absent = TRUE;
        return first == NULL || !verdict_holds(first)
                   ? g_steal_pointer(&first)
                   : presence_check(context, (Span){contrast + 2, subject.to}, presence);
    }
    /* "Hello, Noor" is one text; "Oak, Ash and Elm" are three. */
    if (!said_whole)
        span_eat(&subject, "both");
    g_autoptr(GArray) parts = span_split_list(subject);
    Intent *together =
        parts->len > 1 && !said_whole
            ? check_together(context, subject, g_array_index(parts, Span, 0), presence)
            : NULL;
    if (together != NULL)
        return together;
    if (!said_whole && !presence.absent && span_find(subject, "nor") != NULL)
        presence.absent = !span_is_capitalised(subject) && span_eat(&subject, "neither");
    gboolean is_list = parts->len > 1 && !said_whole &&
                       (span_has_literal(subject) || (span_find(subject, "and") != NULL &&
                                                      !presence.as_text && !presence.single));
    const Token *either = presence.absent ? span_find(subject, "or|nor") : NULL;
    if (!is_list && either != NULL && either > subject.from && either + 1 < subject.to) {
        g_array_set_size(parts, 0);
        g_array_append_vals(parts, (Span[]){{subject.from, either}, {either + 1, subject.to}}, 2);
        is_list = TRUE;
    }
    return is_list ? check_each(context, parts, presence) : check_one(context, subject, presence);
}
