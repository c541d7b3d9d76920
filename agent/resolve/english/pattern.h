/* Sentence patterns, such as "fill|populate [in|out] {t} with {v}".
 *
 * Elements are separated by spaces. Words are choices, as for span_eat(); in [brackets] they are
 * optional. {t}, {v} and {o} take one token or more: the target, the value and one other thing. */
#pragma once

#include "agent/resolve/english/words.h"

typedef struct {
    Span target, value, other;
} Slots;

/* Returns: TRUE to stop. */
typedef gboolean (*PatternVisitor)(const Slots *slots, gpointer data);

/* Visits each way in which @pattern covers the whole of @span, shortest slots first.
 * Returns: TRUE if a visit stopped it. With no @visitor, whether there is any way. */
gboolean pattern_match(const char *pattern, Span span, PatternVisitor visitor, gpointer data);

/* Returns: (transfer full): @pattern with each slot replaced by its source. */
char *pattern_fill(const char *pattern, const Slots *slots);
