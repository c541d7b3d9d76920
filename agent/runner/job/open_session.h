/* Gets a job its browser or device, and gives it back. */
#pragma once

#include "agent/runner/job/runner.h"
#include "agent/runner/state/running_test.h"

/* Gets a fresh browser session for @test's job, and opens the target in the test's time.
 * Returns: (transfer full): NULL on success. */
PbFailure *session_open(Runner *runner, RunningTest *test);
/* The same, but the target is left for session_open(). */
PbFailure *session_open_blank(Runner *runner, RunningTest *test);
/* It can then be opened again. A remote's must have been released. */
void session_close(Runner *runner, Session *session);
