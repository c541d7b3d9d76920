#pragma once

#include "agent/runner/job/session.h"

/* Runs a step of the current test, and reports it with its logs and evidence.
 * Returns: (transfer full) */
PbStepResult *step_run(Session *session, const PbStep *step, guint index);

/* Whether the running step may go on after @failure. If so, one of its further tries is spent,
 * and session->step.limits start afresh. */
gboolean step_try_again(Session *session, const PbFailure *failure);
