/* Chooses where the next clause ends and which of its readings is meant. The choice rests on how
 * the words fit the page, and never on whether a claim would hold. */
#pragma once

#include "agent/resolve/ground/claims/claims.h"
#include "agent/resolve/ground/tasks/tasks.h"
#include "agent/resolve/sentence.h"

typedef struct {
    const PbForm *form;
    Task task;
    Case grounded; /* For a claim or a condition. */
    Rank rank;
} Meaning;

typedef struct {
    Span words;
    /* The readings that fit best, which must agree. Empty if none fits. */
    GArray *meanings;
    GArray *rivals; /* Claims that fit less well. They can cast doubt, and never decide. */
    /* Then: the reading that came nearest, which may be NULL, and why it does not. */
    const PbForm *nearest;
    Miss miss;
    gboolean is_claim;       /* By its words, so no instruction explains a miss. */
    gboolean may_name_field; /* A reading of a search took its last words for the box. */
    int doubted_cost;        /* Of the cheapest claim whose words could not be placed. */
} Clause;

#define MEANING_AT(clause, i) (&g_array_index((clause)->meanings, Meaning, i))

Clause clause_read(Finder *finder, const Sentence *sentence);
/* For a form that no sentence gave. */
Clause clause_of_form(Finder *finder, const PbForm *form);
void clause_clear(Clause *clause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clause, clause_clear)
