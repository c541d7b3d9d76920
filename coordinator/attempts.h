/* One attempt of one job, from its assignment to its end. For the coordinator thread only. */
#pragma once

#include "coordinator/state.h"

/* On the node that the scheduler chose. */
void attempt_begin(Coordinator *coordinator, ScheduledJob *job);
/* Puts some of the jobs that have begun, with their secrets, in their nodes' mail. Before a commit,
 * call it and carry out decisions until it returns FALSE. */
gboolean attempts_send(Coordinator *coordinator);

/* Returns: (transfer full) */
PbLease *attempt_lease(const ScheduledJob *job);

/* Records a report from the job's node, unless it has been seen before. */
void attempt_report(Coordinator *coordinator, ScheduledJob *job, PbReport *report);

/* Ends the attempt without results. */
void attempt_interrupt(Coordinator *coordinator, ScheduledJob *job, AttemptEnd end,
                       const char *reason);
