/* Finds the things that a claim is about. Whether it holds plays no part. */
#pragma once

#include "agent/resolve/ground/miss.h"

/* One of the claim's subjects. */
typedef struct {
    const PbRef *ref;
    Choice things;
    /* Of Choice: what each of the things has of each object, or of the field. May be NULL. */
    GArray *inner;
    guint inner_count; /* For each thing. */
} Subject;

typedef struct {
    const PbClaim *claim;
    GArray *subjects;
    GPtrArray *keys; /* The things to compare: those to be sorted, or those of an "only". */
    Rank rank;
    gboolean
        is_guessed; /* Its subject may be something else, so it can hold but cannot be false. */
} Case;

void case_clear(Case *grounded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

#define SUBJECT_AT(grounded, i) (&g_array_index((grounded)->subjects, Subject, i))

/* @place may be NULL. With @is_condition, whatever is not found counts as absent. */
gboolean ground_claim(Finder *finder, const PbClaim *claim, const PbRef *place,
                      gboolean is_condition, Case *grounded, Miss *miss);
