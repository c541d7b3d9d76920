/* Shares the demand for slots among the pools of agents that scale, so that each job counts once.
 */
#pragma once

#include "coordinator/scheduler/scheduler.h"

/* The agents that have the label pool=NAME. */
typedef struct {
    char *name;
    guint most_slots;
    GPtrArray *labels; /* As offers, with that one first. Ends with NULL. */
    guint demand;

    /* As its newest agent was when last seen; NULL if none has been. */
    GStrv offers;
    char *project;
    guint newest_serial; /* 0 if it has no agent now. */
} ScaledPool;

/* Reads CoordinatorOptions' two lists. Returns: (transfer full): the plainest pools first. */
GPtrArray *scaling_read_pools(const char *const *pools, const char *const *labels, GError **error);

/* Sets each pool's demand: the jobs that it runs, and the queued jobs that it is the first with
 * room to be able to run. */
void scaling_count_demand(const Scheduler *scheduler, GPtrArray *pools);
