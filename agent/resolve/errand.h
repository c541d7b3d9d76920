/* Reads the clauses that need no page: see errand.proto. */
#pragma once

#include "agent/resolve/resolve.h"
#include "agent/resolve/sentence.h"

/* It borrows from its sentence. */
typedef struct {
    const PbErrand *errand;
    Span words;
    const char *sentence;
    gboolean is_ambiguous; /* Another reading fits as well. */
} ErrandClause;

/* Returns: whether the next clause of @sentence is an errand. */
gboolean errand_read(const Sentence *sentence, ErrandClause *clause);

/* Returns: (transfer full): the text of @words, in which substituted values are still marked. */
char *errand_marked_text(const ErrandClause *clause, const PbWords *words);

/* Returns: (transfer full): as it is written. */
char *errand_ref_text(const ErrandClause *clause, const PbRef *ref);

/* Returns: (transfer full): what it was read as, for the record. */
char *errand_describe(const PbErrand *errand);

/* Returns: (transfer full) */
PbStepNeeds *sentence_needs(const char *text, PbPhrase *const *phrases, gsize phrase_count);

/* Says TRUE at most once for each clause. If the errand is not taken, the page's rules read it. */
gboolean reading_at_errand(Reading *reading, ErrandClause *clause);
/* Returns: (transfer none): its record. Once it is done, call reading_skip_clause(). */
PbClause *reading_take_errand(Reading *reading, const ErrandClause *clause);

/* Whether it speaks of "the status" or "the field x", which is the response's only straight after a
 * clause about that. Its key is then the word that a page may have too. */
gboolean errand_implies_response(const PbErrand *errand);
