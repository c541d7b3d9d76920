/* Plans an earlier run's tests from the workspace as it is now. */
#pragma once

#include "cli/client/connection.h"

/* They keep the browser, device, target URL and variables that the command line gave @jobs.
 * Returns: (transfer full): of PbJob, whose files have been uploaded. */
GPtrArray *replan_jobs(const Connection *connection, const GPtrArray *jobs, GError **error);
