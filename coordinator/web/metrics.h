/* Prometheus metrics. For the coordinator thread only. */
#pragma once

#include "coordinator/coordinator.h"

#define WAIT_BUCKET_COUNT 9

/* Since the coordinator started. */
typedef struct {
    guint64 verdicts[PB_OUTCOME_ERROR + 1];
    guint64 lost_leases;
    guint64 waits[WAIT_BUCKET_COUNT + 1];
    gint64 waited_ms;
} Counters;

void counters_add_verdicts(Counters *counters, PbOutcome outcome, guint count);
void counters_add_wait(Counters *counters, gint64 waited_ms);

/* A Task that appends the exposition format to a GString. */
void metrics_write(Coordinator *coordinator, gpointer text);
