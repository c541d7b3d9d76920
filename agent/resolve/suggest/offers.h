/* Steps that may be offered in place of a refused one. The worthiest that can be read are kept. */
#pragma once

#include "agent/resolve/clause.h"
#include "agent/resolve/suggest/gleaning.h"

/* What an offer is worth for each of the clause's words that it accounts for. */
#define WORTH_OF_WORD 8

typedef struct {
    Finder *finder;
    const Sentence *sentence;
    const Gleaning *words; /* Of the clause. */
    GArray *pool;
} Offers;

Offers offers_new(Finder *finder, const Sentence *sentence, const Gleaning *words);
void offers_clear(Offers *offers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offers, offers_clear)

/* The step with @words in place of its bytes from @start to @end. A claim that is only guessed at
 * @must_hold. */
void offer_between(const Offers *offers, int worth, gboolean must_hold, gsize start, gsize end,
                   const char *words);
/* A guess at the whole clause. */
void offer_clause(const Offers *offers, int worth, const char *format, ...) G_GNUC_PRINTF(3, 4);

void offers_settle(const Offers *offers, PbFailure *failure);

typedef struct {
    const Thing *thing;
    int worth;
} Candidate;

#define CANDIDATE_AT(candidates, i) (&g_array_index(candidates, Candidate, i))

/* Keeps only the few best, best first. */
void candidates_narrow(GArray *candidates);

/* Returns: (transfer full): the words around @thing that a tester may tell it by. */
char *context_of_thing(Outline *outline, const Thing *thing);

/* other_actions.c and other_claims.c: steps that have the clause's names and values, about what on
 * the page is most like its words. @nearest may be NULL. */
void offer_other_actions(const Offers *offers, const PbInstruction *nearest);
void offer_other_claims(const Offers *offers);
