/* The application under test, as a job reaches it. */
#pragma once

#include "agent/runner/state/running_job.h"

/* Returns: (transfer full): the job's target, with its templates filled in. */
PbTarget *target_expand(RunningJob *job, GError **error);

/* Returns once expanded @target answers, if it has a wait_until_ms. */
gboolean target_wait(const PbTarget *target, GCancellable *cancellable, GError **error);
