/* Reads the first clause of some words. Where it ends depends on the page. */
#pragma once

#include "agent/resolve/checks/claim.h"
#include "agent/resolve/english/boundaries.h"

/* What a clause hands on to one that has no verb of its own. */
typedef struct {
    const Token *verb_from, *verb_to; /* An instruction's verb; NULL after a check. */
    gboolean is_check;
    ClaimMood mood;
    gboolean patient;
    Span claim;
} Carry;

typedef struct {
    Intent *intent; /* NULL if it could not be read; the context then says why. */
    Span words;
    Carry carry;
    char *noun, *name; /* What it named. */
} Clause;

void clause_clear(Clause *clause);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clause, clause_clear)

/* @words start at the clause and run to the end of the sentence. */
Clause clause_read(Context *context, Span words, Carry carry);

/* Whether @words, which end where the clause does, are a check. */
gboolean clause_is_check(Span words, Carry carry);
