/* The unfinished runs that this coordinator owns: keeps the scheduler and the store in step.
 * For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* Takes the secrets out of @jobs. Returns: (transfer none) */
const PbRun *live_runs_add(Coordinator *coordinator, const PbRunHeader *header, GPtrArray *jobs);
void live_run_free(gpointer run);

/* Returns: (nullable) */
ScheduledJob *live_runs_find_job(Coordinator *coordinator, const char *run_id, guint job_index);
/* Returns: (transfer full): the job's current lease. */
PbLease *live_job_lease(const ScheduledJob *job);

/* Records an event from the job's node. */
void live_job_report(Coordinator *coordinator, ScheduledJob *job, PbEvent *event);
/* Ends the job's attempt without a result. */
void live_job_lose(Coordinator *coordinator, ScheduledJob *job, const char *reason);

void live_runs_heed_cancel_requests(Coordinator *coordinator);
void live_runs_carry_out_decisions(Coordinator *coordinator);
