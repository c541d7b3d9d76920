/* Accessibility checks of one try of a test, with the axe-core that came with its job. */
#pragma once

#include "agent/runner/job/session.h"

typedef struct Audit Audit;

/* @session must be open. Returns: (transfer full): NULL if its test asks for no checks. */
Audit *audit_new(Session *session);
void audit_free(Audit *audit);

/* Adds new findings to the result of a step that has passed. @audit may be NULL.
 * Returns: (transfer full) (nullable): why the step fails after all. */
PbFailure *audit_after_step(Audit *audit, PbStepResult *result);
