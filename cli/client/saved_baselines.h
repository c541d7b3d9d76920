/* Writes the baselines that a run with --update-snapshots has made, wherever it ran. */
#pragma once

#include "cli/report/reporter.h"
#include "cli/workspace/workspace.h"

/* Borrows its arguments. */
Reporter *saved_baselines_reporter_new(const Workspace *workspace, const PbSubmitRequest *request,
                                       Connection *connection);
