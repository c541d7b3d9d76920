/* What is kept of a step that has just ended. */
#pragma once

#include "agent/runner/state/running_test.h"

/* Sends its logs, and adds any picture and Screen to @result. @screen, its last look, may be NULL.
 */
void step_keep_evidence(RunningTest *test, const PbStep *spec, const PbScreen *screen,
                        PbStepResult *result);
