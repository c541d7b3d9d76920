/* A saved sign-in that has expired shows only as a missing element, unless someone says so. */
#pragma once

#include "agent/runner/state/running_job.h"

/* Adds to @failure if the loaded auth state, or @screen, suggests that. Either may be NULL. */
void doubt_sign_in(const RunningJob *job, const PbScreen *screen, PbFailure *failure);
