/* Drives a sentence to its end, giving each clause to the first tier that can take it. */
#pragma once

#include "agent/runner/state/running_step.h"

/* @phrases are PbPhrase, with their templates filled in. Fills in the clauses and failure of the
 * step's result. Returns: (transfer full) (nullable): the last Screen, unless that was passed on to
 * the next step. */
PbScreen *executor_run(RunningStep *step, const char *sentence, const GPtrArray *phrases);
