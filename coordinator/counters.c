#include "coordinator/counters.h"

const int wait_bounds_s[WAIT_BUCKET_COUNT] = {1, 5, 15, 30, 60, 120, 300, 900, 3600};

void counters_add_verdicts(Counters *counters, PbOutcome outcome, guint count)
{
    counters->verdicts[MIN((guint)outcome, PB_OUTCOME_ERROR)] += count;
}

void counters_add_wait(Counters *counters, gint64 waited_ms)
{
    gsize bucket = 0;
    while (bucket < WAIT_BUCKET_COUNT && waited_ms > wait_bounds_s[bucket] * 1000)
        bucket++;
    counters->waits[bucket]++;
    counters->waited_ms += waited_ms;
}
