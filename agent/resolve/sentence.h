/* A sentence on its way from the first clause to the last, and what each leaves to the next. */
#pragma once

#include "agent/resolve/parse/boundaries.h"
#include "agent/resolve/parse/chart.h"

typedef struct Sentence {
    Chart *chart;
    Span rest;
    /* For a step of a phrase: the sentence that used it, and the step's file and line. */
    const struct Sentence *outer;
    const char *written_at;
    const PbRef *place;      /* From "In the dialog, …". */
    const char *sequel;      /* The rule by which a clause may go on without a verb; or NULL. */
    const PbClaim *previous; /* The claim that it would go on from. */
    gboolean patient;
    gboolean contrasts; /* The clause follows a "but". */
} Sentence;

Sentence *sentence_new(const char *text);
void sentence_free(gpointer data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentence, sentence_free)

/* Moves past punctuation, connecting words and any words that only name a hook. */
void sentence_seek_clause(Sentence *sentence);
/* Moves past a clause that ends at @end. @form is NULL if another tier read it. */
void sentence_pass(Sentence *sentence, const PbForm *form, const Token *end);
/* Moves past what an "if" that is false governs, or the "otherwise" of one that is true. */
void sentence_skip_branch(Sentence *sentence);

/* Returns: (transfer full): where the next clause may end, as tokens, from the nearest on. */
GPtrArray *sentence_ends(const Sentence *sentence);
/* Returns: (transfer full): the readings of the next clause that end at @end, as PbForm. */
GPtrArray *sentence_forms(const Sentence *sentence, const Token *end);

/* By its first words alone. */
gboolean sentence_is_at_claim(const Sentence *sentence);
