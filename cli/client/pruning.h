/* Removes a project's old runs, with their evidence and the copies of it that were saved. */
#pragma once

#include "cli/client/connection.h"
#include "cli/workspace/workspace.h"

/* Returns: services.history.keepFor, or 0 if runs are kept for good. */
gint64 pruning_keep_for_ms(const Workspace *workspace);

/* Those that ended before @before_ms. @connection is embedded. Returns: how many, or -1. */
int prune_runs(Connection *connection, const Workspace *workspace, gint64 before_ms,
               GError **error);
