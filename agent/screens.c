#include "agent/screens.h"

#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/ground/locators/terms.h"
#include "agent/resolve/learning.h"
#include "agent/resolve/say/wording.h"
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

ClaimTruth agent_judge_on(const PbScreen *screen, const char *check)
{
    if (screen == NULL)
        return CLAIM_UNKNOWN;
    g_autoptr(Wording) page = wording_new(message_copy(screen), NULL);
    g_autoptr(PbStepResult) result = wording_preview(page, check, NULL, NULL, NULL);
    if (result->failure != NULL)
        return result->failure->cause == PB_CAUSE_CHECK ? CLAIM_FALSE : CLAIM_UNKNOWN;
    /* One that must ask the browser has no reading yet. */
    const PbClause *last = result->n_clauses > 0 ? result->clauses[result->n_clauses - 1] : NULL;
    return last != NULL && g_str_has_prefix(last->reading, "verify") ? CLAIM_TRUE : CLAIM_UNKNOWN;
}

GStrv agent_propose_checks(const PbScreen *before, const PbScreen *after)
{
    g_autoptr(Wording) earlier = wording_new(message_copy(before), NULL),
                       later = wording_new(message_copy(after), NULL);
    g_autoptr(GPtrArray) proposals = word_changes(earlier, later);
    GStrv checks = g_new0(char *, proposals->len + 1);
    for (guint i = 0; i < proposals->len; i++)
        checks[i] = g_strdup(((PbProposal *)proposals->pdata[i])->step);
    return checks;
}
