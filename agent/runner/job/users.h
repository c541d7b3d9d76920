/* The other users that a test goes on as. Each has a browser of their own, until the test ends. */
#pragma once

#include "agent/runner/state/running_test.h"

/* RunningTest.become. */
PbFailure *users_become(RunningTest *test, const char *name);

/* Goes back to the first user, and closes the others' browsers. @result may be NULL. */
void users_dismiss(RunningTest *test, const PbTestResult *result);
