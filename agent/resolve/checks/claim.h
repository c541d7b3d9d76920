/* The grammar of a claim: finds its subject and predicate, and has the right check judge it. */
#pragma once

#include "agent/resolve/intent.h"

/* How a claim was introduced. */
typedef enum {
    CLAIM_PLAIN,  /* "Verify …" */
    CLAIM_SEEN,   /* "I see …", "Wait for …": a bare thing is claimed to be shown. */
    CLAIM_UNSEEN, /* "I should not see …" */
} ClaimMood;

/* Takes "verify that", "I should see" or "wait until" off the front. */
gboolean span_eat_check_verb(Span *span, ClaimMood *mood, gboolean *patient);

/* Whether the words have "is", "shows" or another predicate after a subject. */
gboolean claim_has_predicate(Span claim);

/* Returns: (transfer full) (nullable): a verdict, or NULL if the words cannot be read. */
Intent *claim_judge(Context *context, Span claim, ClaimMood mood);
