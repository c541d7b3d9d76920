/* Claims about what comes before what. Each returns: (transfer full) (nullable) */
#pragma once

#include "agent/resolve/english/pattern.h"
#include "agent/resolve/intent.h"

/* The target is "before", or whatever word leads the value, the value. */
Intent *sequence_pair_check(Context *context, const Slots *slots, gboolean negated);
/* The target is a list, "in that order". */
Intent *sequence_list_check(Context *context, const Slots *slots, gboolean negated);
/* The target, such as "first product", is the value. An entry is known by any one of its texts. */
Intent *sequence_place_check(Context *context, const Slots *slots, gboolean negated);
