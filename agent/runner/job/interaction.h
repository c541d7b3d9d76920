#pragma once

#include "agent/runner/job/session.h"

/* Obeys the job's commands until they end, or the job is cancelled, or none comes for an hour.
 * If @failure is set, the session did not open, and each command is told so. */
void interaction_run(Session *session, const PbFailure *failure);
