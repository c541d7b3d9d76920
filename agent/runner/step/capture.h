#pragma once

#include "agent/runner/job/session.h"

/* Sets a variable from the page, waiting until @deadline_us for something to be found.
 * Returns: (transfer full): NULL on success. */
PbFailure *capture_run(Session *session, const PbCapture *capture, gint64 deadline_us);
