#include "agent/resolve/english/boundaries.h"

#include "agent/resolve/actions/forms.h"

void span_skip_openers(Span *span)
{
    while (!span_is_empty(*span)) {
        Span after_actor = *span;
        if (span->from->kind == TOKEN_COMMA || span->from->kind == TOKEN_STOP)
            span->from++;
        else if (span_eat(&after_actor, ACTORS) && forms_know_verb(after_actor))
            *span = after_actor;
        else if (!span_eat(span, CLAUSE_OPENERS))
            return;
    }
}

gboolean is_boundary(const Token *token, Span sentence)
{
    if (token == sentence.to)
        return token == sentence.from || token[-1].kind != TOKEN_STOP;
    Span here = {token, sentence.to};
    gboolean continues_one =
        token > sentence.from && is_boundary(token - 1, (Span){token - 1, sentence.to});
    return !continues_one && (token->kind == TOKEN_COMMA || token->kind == TOKEN_STOP ||
                              span_starts(here, "and|then|but|while|whereas"));
}

gboolean is_hard_boundary(const Token *token, Span sentence)
{
    if (token == sentence.to || !is_boundary(token, sentence))
        return token == sentence.to;
    Span rest = {token, sentence.to};
    span_skip_openers(&rest);
    return span_is_empty(rest) || span_find((Span){token, rest.from}, "then|;") != NULL ||
           span_starts(rest, "if|otherwise") || forms_know_verb(rest);
}

Span span_until_hard_boundary(Span span)
{
    const Token *end = span.from + !span_is_empty(span);
    while (end < span.to && !is_hard_boundary(end, span))
        end++;
    return (Span){span.from, end};
}

GArray *span_split_list(Span span)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Span));
    Span part = {span.from, span.from};
    for (; part.to <= span.to; part.to++) {
        if (part.to < span.to && part.to->kind != TOKEN_COMMA && !g_str_equal(part.to->word, "and"))
            continue;
        if (!span_is_empty(part))
            g_array_append_val(parts, part);
        part.from = part.to + 1;
    }
    return parts;
}

static gboolean is_quoted(const Token *token)
{
    return token->kind == TOKEN_LITERAL && !g_str_has_prefix(token->start, VALUE_OPEN) &&
           !g_ascii_isalnum(*token->start) && *token->start != '/';
}

char *span_value(Span span)
{
    if (span.to - span.from > 1)
        span_eat(&span, "exactly|precisely");
    if (span.to - span.from > 1 && span.to[-2].kind == TOKEN_LITERAL)
        span_eat_last(&span, "exactly");
    Span rest = span;
    span_eat(&rest, "the|a|an");
    span_eat(&rest, "text|value|string|word|words|number|date|amount|term|query|phrase|option");
    if (span_is_literal(rest))
        return span_text(rest);
    if (span_is_empty(span) || span_until_hard_boundary(span).to != span.to ||
        span.to[-1].kind == TOKEN_COMMA)
        return NULL;
    for (const Token *token = span.from; token < span.to; token++)
        if (is_quoted(token) || token->kind == TOKEN_HOOK)
            return NULL;
    return span_text(span);
}
