#include "agent/screens.h"

#include "agent/resolve/ground/locator.h"
#include "agent/resolve/ground/terms.h"
#include "agent/resolve/learning.h"
#include "agent/resolve/sentence.h"

PbTerm *agent_define_term(const PbScreen *screen, guint64 element, const char *words,
                          GError **error)
{
    return term_define(screen, element, words, error);
}

char *agent_term_key(const char *words)
{
    return term_key(words);
}

char *agent_describe_element(const PbLocator *element)
{
    return locator_describe(element);
}

gboolean agent_is_check(const char *clause)
{
    g_autoptr(Sentence) sentence = sentence_new(clause);
    sentence_seek_clause(sentence);
    return !span_is_empty(sentence->rest) &&
           (sentence_is_at_claim(sentence) || !span_starts(sentence->rest, "verbs") ||
            span_starts(sentence->rest, "waiting-verbs"));
}
