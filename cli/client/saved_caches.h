#pragma once

#include "cli/report/reporter.h"
#include "cli/workspace/workspace.h"

/* Writes each test's cache file when its agent reports a pass. Borrows both. */
Reporter *saved_caches_reporter_new(const Workspace *workspace, const PbSubmitRequest *request);
