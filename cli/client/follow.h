/* Follows a submitted run to its end, feeding the reporters. */
#pragma once

#include "cli/client/connection.h"
#include "cli/report/reporter.h"

/* Cancels the run on an interrupt. The reporters finish even if the run could not be followed
 * to its end. Failures' screenshots are saved under @artifacts_dir.
 * Returns: the exit code. */
int follow_run(Connection *connection, const PbRun *run, const char *artifacts_dir,
               GPtrArray *reporters, GError **error);

/* The same for someone else's run: an interrupt only stops following it. */
int follow_as_onlooker(Connection *connection, const char *run_id, const char *artifacts_dir,
                       GPtrArray *reporters, GError **error);
