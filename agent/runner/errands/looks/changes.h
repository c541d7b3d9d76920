/* Says in words how two pictures differ. */
#pragma once

#include "agent/runner/errands/looks/difference.h"

/* Returns: (transfer full): a sentence for each change, with no full stop. It is empty only if
 * the two match: their pixels, and their words too. */
GPtrArray *changes_describe(const Difference *difference);
