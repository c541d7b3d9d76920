/* The unfinished runs that this coordinator owns: keeps the scheduler and the store in step.
 * For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* A stored run will be scheduled from where it stands, once it has been loaded. */
void live_runs_add(Coordinator *coordinator, gint64 key);
/* Adds every unfinished run of ours that is not live yet. */
void live_runs_find_new(Coordinator *coordinator);
/* A little of each of Coordinator.loading_runs. */
void live_runs_load_some(Coordinator *coordinator);
/* Writes what has changed, once for the whole transaction. */
void live_runs_save(Coordinator *coordinator);
/* Frees a run that has finished and been saved. */
void live_runs_remove(Coordinator *coordinator, ScheduledRun *scheduled);
void live_runs_forget(Coordinator *coordinator);

/* Returns: (nullable) */
ScheduledJob *live_runs_find_job(Coordinator *coordinator, const char *run_id, guint job_index);

/* Returns: (transfer none): the run's ledger, which will be saved and announced. */
Ledger *live_run_write(const ScheduledRun *scheduled);
void live_job_mark_unsaved(ScheduledJob *job);

static inline const Ledger *live_run_ledger(const ScheduledRun *run)
{
    return ((const LiveRun *)run->data)->ledger;
}
