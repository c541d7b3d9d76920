/* For a test that is being proved: puts its fault in, and keeps the Screens that tell its effect.
 * Each does nothing for any other test. A fault that cannot be put in leaves StepResult.faulted
 * unset, and fails nothing. The executor leaves out an action by itself. */
#pragma once

#include "agent/runner/state/running_step.h"

void fault_before_step(RunningStep *step);
/* May fail the step. */
void fault_after_step(RunningStep *step);
