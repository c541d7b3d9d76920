/* A claim, by cached checks or by those that a model offers as evidence. */
#pragma once

#include "agent/runner/tiers/handover.h"

/* @cached, of PbOrder, is replayed unless it is NULL. With @must_decide, only checks that cover the
 * whole claim will do. Returns: (transfer full): NULL on success. */
PbFailure *judging_run(Handover *handover, const GPtrArray *cached, gboolean must_decide);
