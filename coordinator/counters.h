/* What the coordinator counts for its metrics. For the coordinator thread only. */
#pragma once

#include "proto/message.h"

#define WAIT_BUCKET_COUNT 9
extern const int wait_bounds_s[WAIT_BUCKET_COUNT];

/* Since the coordinator started. */
typedef struct {
    guint64 verdicts[PB_OUTCOME_ERROR + 1];
    guint64 lost_leases;
    guint64 waits[WAIT_BUCKET_COUNT + 1];
    gint64 waited_ms;
} Counters;

void counters_add_verdicts(Counters *counters, PbOutcome outcome, guint count);
void counters_add_wait(Counters *counters, gint64 waited_ms);
