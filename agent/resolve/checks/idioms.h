/* Claims with a fixed shape of their own, such as "A appears before B". */
#pragma once

#include "agent/resolve/intent.h"

/* Returns: (transfer full) (nullable): NULL if @claim has none of those shapes. */
Intent *idiom_check(Context *context, Span claim);
