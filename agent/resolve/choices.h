/* What some words of a clause could mean, when the rest of it is understood. */
#pragma once

#include "agent/resolve/resolve.h"

typedef struct {
    PbTerm *term; /* With it, the built-in tier reads the clause. */
    char *description;
} Candidate;

typedef struct {
    char *words;
    gboolean is_claim;
    GArray *candidates; /* In the page's order. */
} Choices;

/* A claim's candidates are found blind, whether it would hold of them or not. One that a wrong
 * choice would pass has none: a denial, an upper bound, a state, or that the thing itself is there.
 * Returns: (transfer full) (nullable): NULL unless there is a candidate. */
Choices *choices_find(const PbScreen *screen, const Memory *memory, const char *text);
void choices_free(Choices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choices, choices_free)

#define CANDIDATE_AT(choices, i) (&g_array_index((choices)->candidates, Candidate, i))

/* Returns: (transfer full): a term for any page. */
PbTerm *term_supposing(const char *words, const PbLocator *element);

/* Copies @term, which holds until it is withdrawn. */
void memory_suppose(Memory *memory, const PbTerm *term);
void memory_withdraw(Memory *memory);
