/* A clause that the built-in tier declined, on its way through the cache and the model. */
#pragma once

#include "agent/model/brief.h"
#include "agent/runner/act/execution.h"

typedef struct {
    Execution *execution;
    const PbModel *model; /* NULL if none may be asked. */
    PbClause *record;
    Brief brief;
    gboolean patient;
    /* Owned, for the brief. */
    char *clause, *background, *today, *complaint;
} Handover;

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
