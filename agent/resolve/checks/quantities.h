/* Claims that count or bound what another claim would only find. */
#pragma once

#include "agent/resolve/english/pattern.h"
#include "agent/resolve/intent.h"

/* Each returns: (transfer full) (nullable) */

/* The target "is between" the value "and" the other. */
Intent *range_check(Context *context, const Slots *slots, gboolean negated);
/* The target, such as "2 rows", "show" the value. */
Intent *entries_check(Context *context, const Slots *slots, gboolean negated);
/* The target "appears" as often as the value says: "twice", "only once", "3 times". */
Intent *times_check(Context *context, const Slots *slots, gboolean negated);
