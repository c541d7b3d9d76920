/* Claims that a table or a list is sorted. */
#pragma once

#include "agent/resolve/english/pattern.h"
#include "agent/resolve/intent.h"

/* The target is what is sorted, and the value is such as "by price, descending".
 * Returns: (transfer full) (nullable) */
Intent *sorting_check(Context *context, const Slots *slots, gboolean negated);
