#include "agent/resolve/learning.h"

#include "agent/resolve/clause.h"
#include "agent/resolve/ground/locators/locator.h"
#include "agent/resolve/ground/locators/terms.h"
#include "agent/resolve/ground/things/refs.h"
#include "common/error.h"

#define LONGEST_TERM 80

/* A value or a quoted label is no name for anything. */
static gboolean are_plain_words(const char *words)
{
    g_autoptr(GArray) tokens = tokens_of(words);
    Span span = span_of(tokens);
    for (const Token *token = span.from; token < span.to; token++)
        if (token->kind != TOKEN_WORD)
            return FALSE;
    return !span_is_empty(span) && strlen(words) <= LONGEST_TERM && strstr(words, "{{") == NULL &&
           strstr(words, "[secret:") == NULL;
}

static gboolean is_noun_phrase(const char *words)
{
    g_autofree char *key = term_key(words), *phrase = g_strconcat("the ", key, NULL);
    g_autoptr(Chart) chart = chart_new(phrase);
    return chart_parse(chart, "Ref", chart_tokens(chart))->len > 0;
}

PbTerm *term_define(const PbScreen *screen, guint64 element, const char *words, GError **error)
{
    if (!g_utf8_validate(words, -1, NULL) || !are_plain_words(words) || !is_noun_phrase(words)) {
        fail(error, QA_ERROR_INVALID,
             "a term is a few plain words with no quotes, such as: the file list");
        return NULL;
    }
    g_autoptr(Outline) outline = outline_new(screen);
    int node = view_find_ref(outline->view, element);
    PbTerm *term = node > 0 ? term_for(outline, node, words) : NULL;
    if (term == NULL)
        fail(error, QA_ERROR_PRECONDITION,
             node > 0 ? "only its position tells that element from others, so a term would be a "
                        "guess. Choose what is around it, or give it a label or a test ID"
                      : "that element is no longer on the page. Choose it again");
    return term;
}

/* Returns: (transfer full) (nullable): the words of @text that name nothing on the page. */
static char *find_missed_words(Outline *outline, const char *text)
{
    g_autoptr(Memory) memory = memory_new();
    g_auto(Finder) finder = finder_new(outline, memory, NULL);
    g_autoptr(Sentence) sentence = sentence_new(text);
    sentence_seek_clause(sentence);
    g_auto(Clause) clause = clause_read(&finder, sentence);
    const Found *found = clause.miss.choice.found;
    /* Which of several is meant depends on the test, and is no fact about the page. */
    if (clause.meanings->len > 0 || clause.miss.nearness == NEAR_CHOICE || clause.miss.ref == NULL)
        return NULL;
    /* In "Edit in the file list" it is the place, but in "the file list" not "file". */
    const PbRef *place = found != NULL ? found->missed : NULL;
    return g_strdup(place != NULL && g_str_has_prefix(place->written, "the ")
                        ? place->written
                        : clause.miss.ref->written);
}

static gboolean does_the_same(PbTerm *term, const PbScreen *screen, const char *clause,
                              const PbAction *first)
{
    g_autoptr(Memory) memory = memory_new();
    memory_know_terms(memory, &term, 1);
    g_autoptr(PbStepResult) record = pb_step_result_new();
    g_autoptr(Reading) reading = reading_new(clause, memory, NULL, 0, record);
    g_auto(Move) move = reading_next(reading, screen);
    if (first == NULL)
        return move.kind == MOVE_DONE && reading_is_finished(reading);
    return move.kind == MOVE_ACT && move.action->verb == first->verb &&
           move.action->ref == first->ref && g_str_equal(move.action->text, first->text);
}

PbTerm *term_infer(const PbScreen *screen, const char *clause, const PbOrder *order,
                   const PbAction *first)
{
    /* What is known by its row, or chosen by comparing, changes with the data. */
    const PbLocator *element = order->element;
    if (element == NULL || *element->row != '\0' || *element->chosen_from != '\0')
        return NULL;
    g_autoptr(Outline) outline = outline_new(screen);
    g_autofree char *words = find_missed_words(outline, clause);
    int node = words != NULL && are_plain_words(words) ? locator_find(outline, element) : NO_NODE;
    g_autoptr(PbTerm) term = node > 0 ? term_for(outline, node, words) : NULL;
    return term != NULL && *term->element->row == '\0' && does_the_same(term, screen, clause, first)
               ? g_steal_pointer(&term)
               : NULL;
}
