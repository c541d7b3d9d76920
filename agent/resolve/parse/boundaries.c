#include "agent/resolve/parse/boundaries.h"

#include "agent/resolve/text/lexicon.h"

/* More in a row are no English, and looking past each of them would be quadratic. */
#define MAX_CONNECTORS 8

static gboolean is_punctuation(const Token *token)
{
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_STOP || token->kind == TOKEN_BREAK;
}

void span_skip_connectors(Span *span)
{
    while (!span_is_empty(*span)) {
        Span after = *span;
        if (is_punctuation(span->from))
            after.from++;
        else if (span_eat(&after, "connectors") == NULL || span_is_empty(after))
            return;
        *span = after;
    }
}

static gboolean starts_with_verb(Span words)
{
    span_eat(&words, "actors");
    if (span_is_empty(words))
        return FALSE;
    const char *word = words.from->word;
    g_autofree char *stem =
        g_str_has_suffix(word, "s") ? g_strndup(word, strlen(word) - 1) : g_strdup("");
    return span_starts(words, "verbs") || lexicon_has("verbs", stem);
}

Boundary boundary_at(Span rest)
{
    if (span_is_empty(rest) || rest.from->kind == TOKEN_BREAK || rest.from->kind == TOKEN_HOOK)
        return BOUNDARY_FINAL;
    if (!is_punctuation(rest.from) && !lexicon_has("conjunctions", rest.from->word))
        return BOUNDARY_NONE;
    Span next = {rest.from, rest.from + MIN(rest.to - rest.from, MAX_CONNECTORS)};
    span_skip_connectors(&next);
    next.to = rest.to;
    gboolean after_stop = FALSE;
    for (const Token *token = rest.from; token < next.from; token++) {
        if (g_str_equal(token->word, "then") || token->kind == TOKEN_BREAK)
            return BOUNDARY_STRONG;
        after_stop |= token->kind == TOKEN_STOP;
    }
    return span_is_empty(next) || (starts_with_verb(next) && (after_stop || !span_is_name(next) ||
                                                              span_starts(next, "actors")))
               ? BOUNDARY_STRONG
               : BOUNDARY_WEAK;
}

Span span_until_boundary(Span span, Boundary least)
{
    const Token *end = span.from + !span_is_empty(span);
    while (boundary_at((Span){end, span.to}) < least)
        end++;
    return (Span){span.from, end};
}
