/* Drives a sentence to its end, giving each clause to the first tier that can take it. */
#pragma once

#include "agent/runner/job/session.h"

/* Fills in @result's clauses and failure. Returns: (transfer full) (nullable): the last Screen,
 * unless that was passed on to the next step. */
PbScreen *executor_run(Session *session, const char *sentence, PbStepResult *result);
