/* Judges a grounded claim. It is false only on a witness; otherwise it is true or unknown. */
#pragma once

#include "agent/resolve/ground/claims/claims.h"

/* What a clause has learnt from looking further. */
typedef struct {
    gboolean answered;
    char *answer;        /* To the last VERB_INSPECT; may be NULL. */
    gboolean swept;      /* A list that draws only some items has been scrolled through. */
    GHashTable *counted; /* The places of the items met on the way. */
} Inquiry;

typedef struct {
    Truth truth;
    const Thing *witness; /* May be NULL. */
    char *found;          /* What is so, in words; or why that cannot be told. */
    /* It holds because something is not there, so it needs the whole of a page that is done. */
    gboolean rests_on_absence;
    /* Either has to come first. */
    PbAction *question;
    const Thing *unswept;
} Verdict;

void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

/* "2 more than 5" is 7. */
gboolean quantity_number(const PbQuantity *quantity, double *number);

/* With @is_patient, a message that has gone no longer counts. */
Verdict evaluate(Finder *finder, const Case *grounded, Inquiry *inquiry, gboolean is_patient);
