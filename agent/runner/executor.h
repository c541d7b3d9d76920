/* Drives a sentence to its end: look, ask the resolver, act or wait, and look again. */
#pragma once

#include "agent/runner/session.h"

/* Fills in @result's clauses and failure. Returns: (transfer full) (nullable): the last Screen. */
PbScreen *executor_run(Session *session, const char *sentence, StepLimits limits,
                       PbStepResult *result);
