/* Runs a test's steps, phase by phase. The browser opens when the first of them needs it. */
#pragma once

#include "agent/runner/job/runner.h"
#include "agent/runner/state/running_test.h"

/* Gives the test its own variables, and starts to watch its inbox.
 * Returns: (transfer full): NULL on success. */
PbFailure *steps_prepare(RunningTest *test);

/* The setup, and the test itself. */
void steps_run(Runner *runner, RunningTest *test, PbTestResult *result);

/* A step of it that fails does not stop the rest, and fails a test that had passed. @is_last is
 * of the job's tests. */
void steps_tear_down(Runner *runner, RunningTest *test, gboolean is_last, PbTestResult *result);
