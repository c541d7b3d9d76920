/* What the files that ground a claim share. */
#pragma once

#include "agent/resolve/ground/claims/claims.h"

#define VALUE_HOLDERS (KINDS_VALUED | KIND_PAIR | KIND_CELL | KIND_COLUMN | KIND_PROGRESS)

typedef struct {
    Finder *finder;
    const PbClaim *claim;
    const PbRef *place;
    gboolean is_condition;
    Case *grounded;
    Miss *miss;
} Grounding;

static inline Want want_seen(const PbQuantity *quantity)
{
    return (Want){KINDS_ALL, .sees = TRUE, .counts = quantity != NULL};
}

/* subjects.c */
const Found *find_subjects(const Grounding *grounding, const PbRef *ref, Want want);
void add_subject(const Grounding *grounding, const PbRef *ref, Choice things);
gboolean ground_subject(const Grounding *grounding, const PbRef *ref);

/* parts.c */
gboolean ground_inners(const Grounding *grounding, Subject *subject);

/* absences.c */
gboolean is_settled(const Grounding *grounding, const Choice *choice);
void doubt_absence(const Grounding *grounding, const PbRef *ref, Choice *choice);
/* Whether a line of @place that is no message has each of @words, other than kinds and small words.
 */
gboolean is_said_unmarked(const Outline *outline, const Thing *place, const char *words,
                          guint least_words);
gboolean is_counted_by_page(const Outline *outline, const char *topic);
/* Returns: (nullable): all the words of @ref, taken as one name. */
const PbWords *ref_whole_words(const PbRef *ref);

/* mismatches.c. @match is the subject, one of @found. */
gboolean mismatch_is_doubtful(const Grounding *grounding, const Match *match, const Found *found);
gboolean count_is_doubtful(const Grounding *grounding, const PbQuantity *quantity,
                           const Choice *counted);
