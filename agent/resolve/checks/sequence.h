/* Claims about order: what comes before what, what is first, and what is sorted. */
#pragma once

#include "agent/resolve/intent.h"

/* Returns: (transfer full) (nullable): NULL if @claim is about something else. */
Intent *sequence_check(Context *context, Span claim);
