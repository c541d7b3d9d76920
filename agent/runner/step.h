#pragma once

#include "agent/runner/session.h"

/* Runs a step of the current test, and reports it with its logs and evidence.
 * Returns: (transfer full) */
PbStepResult *step_run(Session *session, const PbStep *step, guint index);
