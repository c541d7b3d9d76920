#pragma once

#include "agent/runner/state/running_test.h"

/* Runs a step of @test, and reports it with its logs and evidence. Returns: (transfer full) */
PbStepResult *step_run(RunningTest *test, const PbStep *spec, guint index);
