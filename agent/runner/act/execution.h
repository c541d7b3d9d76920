/* Carries out what the resolver answers: look, act or wait. Every tier goes through here. */
#pragma once

#include "agent/runner/act/page.h"

typedef struct {
    RunningStep *step;
    PbScreen *screen; /* The latest look. */
    gboolean stale;
    gint64 looked_us; /* When that look began; 0 for one that an earlier step passed on. */
    /* When the clause began to wait for what it needs; 0 while it makes progress. */
    gint64 waiting_since_us;
    guint actions_delivered;
    /* After a VERB_INSPECT of "lists", a device's look has rows that are out of view. Only the
     * check that asked for them may go by it. */
    gboolean sees_whole_lists;
} Execution;

/* Each returns: (transfer full): NULL to go on. */

/* Looks again, if the Screen is stale. */
PbFailure *execution_look(Execution *execution);

/* Returns: (transfer full): what the resolver makes of the latest look. */
Move execution_next_move(Execution *execution, Reading *reading);

/* Takes the failure of @move. */
PbFailure *execution_follow(Execution *execution, Reading *reading, Move *move);

/* Waits for a change, at most until @wake_us if that is not 0. Takes @reason, and gives it back
 * once the time is up. */
PbFailure *execution_wait(Execution *execution, gboolean patient, gint64 wake_us,
                          PbFailure *reason);

/* Before a wait for the page: leaves it no time, if nothing could change the page in that time. */
void execution_spare_idle_wait(Execution *execution, gboolean patient);

/* Carries out a model's order, and adds what it did to @record. */
PbFailure *execution_obey(Execution *execution, const PbOrder *order, gboolean may_wait,
                          PbClause *record);

/* The same for @words, with the built-in tier alone. */
PbFailure *execution_read(Execution *execution, const char *words, PbClause *record);
