#pragma once

#include "agent/runner/state/running_test.h"

/* Obeys the job's commands until they end, or the job is cancelled, or none comes for an hour.
 * If @failure is set, the session did not open, and each command is told so. */
void interaction_run(RunningTest *test, const PbFailure *failure);
