#pragma once

#include "agent/runner/state/running_step.h"

/* Sets the step's variable from the page, waiting until @deadline_us for something to be found.
 * Returns: (transfer full): NULL on success. */
PbFailure *capture_run(RunningStep *step, gint64 deadline_us);
