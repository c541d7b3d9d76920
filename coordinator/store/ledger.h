/* Writes one run. Call inside a transaction. */
#pragma once

#include "coordinator/store/database.h"

typedef struct {
    Database *database;
    gint64 key;
    PbRun *run;
    guint64 sequence;
    gboolean saw_error;
} Ledger;

/* Records a run, its jobs and its run_started. Returns: (transfer full) */
Ledger *ledger_create(Database *database, const char *owner, const PbRunHeader *header,
                      const GPtrArray *jobs);
/* Carries on with a stored run. Returns: (transfer full) */
Ledger *ledger_open(Database *database, gint64 key);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Gives @event its sequence, and its time if it has none. */
void ledger_add_event(Ledger *ledger, PbEvent *event);
void ledger_add_verdict(Ledger *ledger, guint job_index, guint attempt, guint test_index,
                        const PbTestResult *result);
/* Gives a verdict to each test in [@first_test, @end_test) that has none. */
void ledger_abandon_tests(Ledger *ledger, guint first_test, guint end_test, PbOutcome outcome,
                          const char *reason);
void ledger_finish(Ledger *ledger, gboolean cancelled);

/* Returns: (transfer full) */
PbJob *ledger_read_job(Ledger *ledger, guint job_index);
