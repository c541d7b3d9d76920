#include "agent/resolve/sentence.h"

#include "agent/resolve/actions/forms.h"

Sentence *sentence_new(const char *text)
{
    Sentence *sentence = g_new0(Sentence, 1);
    sentence->text = g_utf8_make_valid(text, -1);
    sentence->tokens = tokens_of(sentence->text);
    sentence->rest = span_of(sentence->tokens);
    return sentence;
}

void sentence_free(gpointer data)
{
    Sentence *sentence = data;
    g_array_unref(sentence->tokens);
    g_free(sentence->text);
    g_free(sentence);
}

/* "Run the cleanup hook ⟨hook⟩ to reset the data". Any other clause keeps all its words. */
static gboolean skip_hook(Span *rest)
{
    if (!span_is_empty(*rest) && rest->from->kind == TOKEN_HOOK) {
        rest->from++;
        return TRUE;
    }
    Span clause = span_until_hard_boundary(*rest), after = clause;
    const Token *hook = clause.from;
    while (hook < clause.to && hook->kind != TOKEN_HOOK)
        hook++;
    if (hook == clause.to || !(span_eat_verb(&after, "run|execute|call|invoke|trigger|use") ||
                               span_find((Span){clause.from, hook}, "hook") != NULL))
        return FALSE;
    rest->from = hook + 1;
    span_eat(rest, "hook");
    return TRUE;
}

static gboolean take_place(Sentence *sentence)
{
    Span place = sentence->rest;
    gboolean near = span_eat(&place, "for|next_to|beside");
    if (!near && !span_eat(&place, "in|on|inside|within|under|from"))
        return FALSE;
    for (const Token *end = place.from + 1; end < place.to; end++) {
        Span after = {end, place.to};
        if (end->kind == TOKEN_STOP)
            break;
        if (end->kind == TOKEN_COMMA ||
            (forms_know_verb(after) && !span_is_name(after) && span_find(after, ",") == NULL)) {
            sentence->place = (Span){place.from, end};
            sentence->place_is_near = near;
            sentence->place_was_used = FALSE;
            sentence->rest.from = end;
            return TRUE;
        }
    }
    return FALSE;
}

void sentence_seek_clause(Sentence *sentence)
{
    do {
        const Token *start = sentence->rest.from;
        span_skip_openers(&sentence->rest);
        Span skipped = {start, sentence->rest.from};
        if (span_find(skipped, ".") != NULL)
            sentence->place = (Span){0};
        if (span_find(skipped, ".|then") != NULL)
            sentence->carry = (Carry){0};
    } while (skip_hook(&sentence->rest) || take_place(sentence));
}

const Token *sentence_split_condition(Span words, Span *claim, Span *then, Span *otherwise)
{
    const Token *end = words.from;
    while (end < words.to && !(g_str_equal(end->word, ".") &&
                               !span_starts((Span){end + 1, words.to}, "otherwise|else")))
        end++;
    if (!span_eat(&words, "if"))
        return NULL;
    const Token *split = span_find((Span){words.from, end}, ",|then");
    if (split == NULL || split == words.from)
        return NULL;
    *claim = (Span){words.from, split};
    const Token *other = span_find((Span){split, end}, "otherwise|else");
    *then = (Span){split + 1, other != NULL ? other : end};
    *otherwise = (Span){other != NULL ? other + 1 : end, end};
    return end;
}
