/* Carries out the clauses that are not about the page's elements. */
#pragma once

#include "agent/runner/act/execution.h"

/* Returns: whether the next clause of @reading was an errand. If so, sets @failure (transfer full)
 * or moves past it. */
gboolean errand_try(Execution *execution, Reading *reading, PbFailure **failure);
