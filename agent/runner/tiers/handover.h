/* A clause that the built-in tier declined, on its way through the cache and the model. */
#pragma once

#include "agent/model/brief.h"
#include "agent/runner/step/execution.h"

typedef struct {
    Execution *execution;
    const PbModel *model; /* NULL if none may be asked. */
    PbClause *record;
    Brief brief;
    gboolean patient;
    /* Owned, for the brief. */
    char *clause, *background, *today, *complaint;
} Handover;

/* consult.c */

/* @words are a sentence. Returns: (transfer full) */
Handover *handover_new(Execution *execution, Task task, const char *words, PbClause *record);
void handover_free(Handover *handover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handover, handover_free)

/* Takes @complaint, which the next question repeats. It may be NULL. */
void handover_complain(Handover *handover, char *complaint);
/* Notes that @order was carried out. */
void handover_add_done(Handover *handover, const PbOrder *order);
/* Says in the record what was done, and by which tier. */
void handover_record(Handover *handover, PbTier tier);

/* These return: (transfer full): NULL on success. */

/* One question about a fresh look. A malformed answer is a failure. The Screen is stale after. */
PbFailure *consult(Handover *handover, Answer *answer);
/* Sets @value to text of the page that fits @description. */
PbFailure *consult_for_value(Session *session, const char *description, char **value);

/* planning.c and judging.c. @cached, of PbOrder, is replayed unless it is NULL. */
PbFailure *planning_run(Handover *handover, const GPtrArray *cached);
/* With @must_decide, only checks that cover the whole claim will do. */
PbFailure *judging_run(Handover *handover, const GPtrArray *cached, gboolean must_decide);
