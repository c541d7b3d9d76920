/* What the files that ground a claim share. */
#pragma once

#include "agent/resolve/ground/claims.h"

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

/* parts.c */
gboolean ground_inners(const Grounding *grounding, Subject *subject);

/* doubts.c */
gboolean is_settled(const Grounding *grounding, const Choice *choice);
void doubt_absence(const Grounding *grounding, const PbRef *ref, Choice *choice);
gboolean may_count_others(const Grounding *grounding, const PbQuantity *quantity,
                          const Choice *counted);
gboolean is_counted_by_page(const Outline *outline, const char *topic);
gboolean is_certain(const Outline *outline, const Match *match, Kinds sought);
gboolean has_words_elsewhere(const Grounding *grounding, const Thing *subject);
