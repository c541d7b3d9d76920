/* What the judges of each predicate share. They judge the claim without its "not". */
#pragma once

#include "agent/resolve/evaluate/verdict.h"

#define HOLDERS (KINDS_VALUED | KIND_PAIR | KIND_CELL | KIND_PROGRESS)

typedef struct {
    Finder *finder;
    Outline *outline;
    const PbClaim *claim;
    Inquiry *inquiry;
    gboolean counts_departed;
} Trial;

Verdict verdict_new(Truth truth, const Thing *witness, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* What was found is @text, in quotes. */
Verdict verdict_quoting(Truth truth, const Thing *witness, const char *text);
/* Keeps the one that decides whether both hold, and clears the other. */
Verdict verdict_and(Verdict a, Verdict b);

/* presence.c. @quantity may be NULL, for at least one. */
Verdict judge_presence(const Trial *trial, const Choice *things, const PbQuantity *quantity);
Verdict judge_only(const Trial *trial, const GPtrArray *choices);
Verdict judge_only_in_state(const Trial *trial, const GPtrArray *choices);
gboolean quantity_holds(const PbQuantity *quantity, double count, Truth *truth);

/* values.c */
Truth compare_text(const Trial *trial, const char *found);
/* Its lines, and its links and badges, are each a value that it shows. */
Truth compare_parts(const Trial *trial, const Thing *thing);
Verdict judge_value(const Trial *trial, const Thing *thing);

/* states.c */
Verdict judge_state(const Trial *trial, const Thing *thing);
Verdict judge_attribute(const Trial *trial, const Thing *thing);

/* order.c */
Verdict judge_order(const Trial *trial, const Case *grounded);
Verdict judge_sorted(const Trial *trial, const GPtrArray *keys);

/* browser.c */
Verdict judge_fact(const Trial *trial);
Verdict judge_event(const Trial *trial);
