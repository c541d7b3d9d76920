/* Why a reading does not fit the page. Of all a clause's readings, the nearest explains it. */
#pragma once

#include "agent/resolve/ground/finder.h"

typedef enum {
    NEAR_NOTHING,
    NEAR_WORDS,  /* What the words name is not there. */
    NEAR_PLACE,  /* Something that they name is there. */
    NEAR_TARGET, /* The target is there, but will not do. */
    NEAR_CHOICE, /* Several things fit. Waiting does not help. */
} Nearness;

typedef struct {
    Nearness nearness;
    const PbRef *ref; /* The words that could not be placed; may be NULL. */
    Want want;
    Choice choice;        /* What they found. Its fields are zero if there was no search. */
    const char *reason;   /* A sentence, where the fields above do not tell. Static. */
    const Thing *thing;   /* What that sentence's %s is. */
    const Thing *hovered; /* Pointing at it may bring the target up. */
    gboolean is_final;
} Miss;

/* Returns: FALSE */
static inline gboolean miss_for(Miss *miss, Nearness nearness, const char *reason,
                                const Thing *thing)
{
    *miss = (Miss){nearness, .reason = reason, .thing = thing};
    return FALSE;
}

/* Returns: FALSE */
static inline gboolean miss_choice(Miss *miss, const PbRef *ref, Want want, Choice choice)
{
    const Found *found = choice.found;
    *miss =
        (Miss){choice.matches->len > 1                                              ? NEAR_CHOICE
               : found->within != NULL || found->closed != NULL || choice.has_trace ? NEAR_PLACE
                                                                                    : NEAR_WORDS,
               ref, want, choice};
    return FALSE;
}
