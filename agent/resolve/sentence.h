/* One sentence being worked through, and the words that govern more than one clause. */
#pragma once

#include "agent/resolve/clause.h"

typedef struct {
    char *text;
    GArray *tokens;
    Span rest;
    Carry carry;
    /* From an opening such as "In the dialog,". It lasts to the next full stop. */
    Span place;
    gboolean place_is_near; /* "Next to Milk," */
    gboolean place_was_used;
} Sentence;

Sentence *sentence_new(const char *text);
void sentence_free(gpointer data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentence, sentence_free)

/* Moves past joining words, a hook's name and an opening place, to the next clause. */
void sentence_seek_clause(Sentence *sentence);

/* For words that start with "If": the claim, what to do if it holds, and what otherwise.
 * Returns: the end of all three, or NULL if the words are no condition. */
const Token *sentence_split_condition(Span words, Span *claim, Span *then, Span *otherwise);
