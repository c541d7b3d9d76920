/* Runs a job, knowing nothing of how it arrived. */
#pragma once

#include "agent/driver/driver.h"
#include "agent/runner/state/job_port.h"

/* What lasts from one job to the next. Start it zeroed. */
typedef struct {
    Driver *driver;
    gboolean headed;
    guint sessions; /* That the driver has served. */
} Runner;

/* Its last report is always attempt_finished. */
void runner_run_job(Runner *runner, PbJob *job, const JobPort *port);
void runner_clear(Runner *runner);
