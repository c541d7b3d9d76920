/* An instruction, by a cached plan or by observing, planning and acting. */
#pragma once

#include "agent/runner/tiers/handover.h"

/* @cached, of PbOrder, is replayed unless it is NULL. Returns: (transfer full): NULL on success. */
PbFailure *planning_run(Handover *handover, const GPtrArray *cached);
