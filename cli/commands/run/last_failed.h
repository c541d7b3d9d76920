/* Remembers, in the workspace, the tests that did not pass when they last ran. */
#pragma once

#include "cli/plan/plan.h"
#include "cli/report/reporter.h"

/* Returns: (transfer full): a set of PlannedJob.test_keys. */
GHashTable *last_failed_read(const Workspace *workspace);

/* Borrows both. */
Reporter *last_failed_reporter_new(const Workspace *workspace, const Plan *plan);
