/* Accessibility checks of one try of a test, with the axe-core that came with its job. */
#pragma once

#include "agent/runner/state/running_step.h"

typedef struct Accessibility Accessibility;

/* @evidence may be NULL. Returns: (transfer full): NULL if it asks for no checks. */
Accessibility *accessibility_new(const PbEvidence *evidence);
void accessibility_free(Accessibility *accessibility);

/* Adds new findings to the result of a step that has passed. @accessibility may be NULL.
 * Returns: (transfer full) (nullable): why the step fails after all. */
PbFailure *accessibility_after_step(Accessibility *accessibility, RunningStep *step);
