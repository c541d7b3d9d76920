/* Steps that are offered in place of a refused one. */
#pragma once

#include "agent/resolve/clause.h"

typedef struct {
    Finder *finder;
    const Sentence *sentence;
    Span clause;
    PbFailure *failure; /* Takes them. */
    gboolean is_guess;  /* A claim that is only guessed at is offered only if it holds. */
} Offers;

gboolean offers_are_full(const Offers *offers);
/* Offers the step with @words in place of its bytes from @start to @end, if that can be read. */
void offer_between(const Offers *offers, gsize start, gsize end, const char *words);
/* The same for the whole clause. */
void offer_clause(const Offers *offers, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What a clause says, whatever its grammar. */
typedef struct {
    char *canonical;  /* Of all its words. */
    GPtrArray *names; /* Quotations, figures, and words with capitals, each whole. */
    guint quotations;
    guint denials;
} Gleaning;

Gleaning glean(Span clause);
void gleaning_clear(Gleaning *gleaning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gleaning, gleaning_clear)

/* Returns: more, the more of @text's words the clause has; 0 for none. */
int gleaning_likeness(const Gleaning *gleaning, const char *text);
/* Returns: (transfer full): the names that @text lacks. They are still the Gleaning's. */
GPtrArray *gleaning_names_apart_from(const Gleaning *gleaning, const char *text);

typedef struct {
    const Thing *thing;
    int likeness;
} Candidate;

/* Keeps only the few best, best first. */
void candidates_narrow(GArray *candidates);

/* other_actions.c and other_claims.c: steps that have the clause's names and values, about what on
 * the page is most like its words. */
void offer_other_actions(const Offers *offers, const Gleaning *words, const PbInstruction *nearest);
void offer_other_claims(const Offers *offers, const Gleaning *words);
