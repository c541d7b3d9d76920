/* The verb of a claim, with its helpers and negations: "should no longer be shown". */
#pragma once

#include "agent/resolve/english/lexicon.h"

#define PLACE_WORDS "in|on|inside|within|under|among|from|at"
#define BESIDE_WORDS "next_to|beside|for|against"

typedef enum {
    PREDICATE_NONE,
    PREDICATE_PRESENCE,
    PREDICATE_IS, /* A state or a value. */
    PREDICATE_SAYS,
    PREDICATE_SHOWS,
    PREDICATE_CONTAINS,
    PREDICATE_STARTS,
    PREDICATE_ENDS,
    PREDICATE_ECHO, /* "… and Draft is not": the one before it, again. */
} PredicateKind;

typedef struct {
    PredicateKind kind;
    Span subject;
    Span rest; /* The value, or for presence the place. */
    gboolean negated;
    gboolean listed;
    gboolean singular;
    gboolean may_be_noun; /* Such as "list". */
} Predicate;

/* Reads the predicate that starts at @at, if one does. */
Predicate predicate_at(Span claim, const Token *at);
Predicate predicate_first(Span claim);
/* The last "… is shown" of the claim. */
Predicate predicate_closing(Span claim);
gboolean claim_has_predicate(Span claim);

/* Returns: (nullable): the first of the two words of "rather than" or "but not". */
const Token *span_find_contrast(Span span);

/* A capital in the middle of a claim marks a value: "Status is Hidden". */
gboolean span_is_capitalised(Span span);

/* How a claim was introduced. */
typedef enum {
    CLAIM_PLAIN,  /* "Verify …" */
    CLAIM_SEEN,   /* "I see …", "Wait for …": a bare thing is claimed to be shown. */
    CLAIM_UNSEEN, /* "I should not see …" */
} ClaimMood;

/* Takes "verify that", "I should see" or "wait until" off the front. */
gboolean span_eat_check_verb(Span *span, ClaimMood *mood, gboolean *patient);
