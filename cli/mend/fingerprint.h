#pragma once

#include "cli/plan/plan.h"

/* Returns: (transfer full): a digest that changes with anything that the job uses, and not with
 * what a run itself writes, such as its cache or a sign-in. */
char *fingerprint_of(const PlannedJob *planned);
