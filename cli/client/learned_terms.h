#pragma once

#include "cli/report/reporter.h"
#include "cli/workspace/workspace.h"

/* Writes what the run showed of the project's terms. Borrows @workspace. */
Reporter *learned_terms_reporter_new(const Workspace *workspace);
