/* Readies a job on a phone or a tablet for its driver. */
#pragma once

#include "agent/runner/state/running_job.h"

/* Fills in the templates of @driver_job's device and app, and makes App.file a path on this
 * machine. Does nothing for the web. */
gboolean device_prepare(RunningJob *job, PbJob *driver_job, GError **error);
