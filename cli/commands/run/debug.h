/* `run --debug`: pauses at each failure, and lets the user try steps on the page. */
#pragma once

#include "cli/report/reporter.h"

/* Makes @plan run one test at a time and wait at failures, in a visible browser unless @headless.
 * Returns: FALSE if there is no display for that. */
gboolean debug_prepare(PbSubmitRequest *plan, gboolean headless, GError **error);

/* Holds up the other reporters while it prompts. Borrows @connection. */
Reporter *debug_reporter_new(Connection *connection);
