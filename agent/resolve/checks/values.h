/* What "the total" or "the Status of Noor" is, and claims that compare it. */
#pragma once

#include "agent/resolve/intent.h"

typedef enum {
    COMPARE_IS,
    COMPARE_CONTAINS,
    COMPARE_STARTS,
    COMPARE_ENDS,
    COMPARE_MORE,
    COMPARE_LESS,
    COMPARE_AT_LEAST,
    COMPARE_AT_MOST,
} Comparison;

typedef struct {
    Comparison comparison;
    gboolean negated, exactly;
    gboolean substrings; /* As for a URL. */
    Span words;
} Expectation;

/* Takes "at least", "greater than" and their like off @span. */
gboolean span_eat_bound(Span *span, Comparison *comparison);
gboolean number_meets(double found, Comparison comparison, double expected);

/* Judges @found, which is what @subject is. Returns: (transfer full) (nullable) */
Intent *value_judge(Context *context, int node, const char *subject, const char *found,
                    Expectation expectation);

/* Finds the subject's value and judges it. With @labelled_only, an element's own text does not
 * count as a value. Returns: (transfer full) (nullable): NULL if the page has no such value. */
Intent *value_check(Context *context, Span subject, Expectation expectation,
                    gboolean labelled_only);

/* Returns: (transfer full) (nullable): the one value that the subject has. */
char *subject_value(Context *context, Span subject);
