/* For a clause in which only a thing is unknown: the model picks it from a list, and the built-in
 * tier does the rest. */
#pragma once

#include "agent/runner/tiers/handover.h"

/* @cached is a choice of an earlier run, or NULL. Returns: FALSE if the clause needs a plan or a
 * judgement instead. Otherwise sets @failure, which is NULL if the clause is done. */
gboolean choosing_run(Handover *handover, const PbOrder *cached, PbFailure **failure);
