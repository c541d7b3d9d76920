/* Writes one run. Call inside a transaction. */
#pragma once

#include "coordinator/store/event_rows.h"
#include "coordinator/store/history/flips.h"
#include "coordinator/store/jobs.h"

typedef struct {
    Database *database;
    gint64 key;
    PbRun *run;
    guint64 sequence;
    gboolean saw_error, left_out_tests, summary_changed, carrying;
    Flips *flips; /* Made for its first verdict. */
    EventRow row;
    GPtrArray *new_verdicts; /* Events that are not yet in the history. */
} Ledger;

/* Records only run_started, under a reserved @key. Returns: (transfer full) */
Ledger *ledger_create(Database *database, gint64 key, const PbRunHeader *header,
                      const GPtrArray *jobs);
/* Once its jobs are added, which may take many transactions, this makes the run exist. */
void ledger_publish(Ledger *ledger, const char *owner, const PbRunHeader *header);
/* Carries on with a stored run. Returns: (transfer full) */
Ledger *ledger_open(Database *database, gint64 key);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Returns: (transfer full) */
PbRunHeader *ledger_read_header(Database *database, gint64 key);

/* Through a row, since the run's owner may be another process. Watchers are told @reason unless
 * it is empty. */
void ledger_request_cancel(Database *database, gint64 key, const char *reason);

/* Gives @event its sequence, and its time if it has none. */
void ledger_add_event(Ledger *ledger, PbEvent *event);
void ledger_end_attempt(Ledger *ledger, guint job_index, guint attempt, PbOutcome outcome,
                        gint64 time_ms);
void ledger_add_notice(Ledger *ledger, const char *text);
/* Completes the result that is about to be a verdict. @tried_before is as for history_must_judge().
 */
void ledger_judge(Ledger *ledger, guint test_index, gboolean tried_before, PbTestResult *result);
void ledger_add_verdict(Ledger *ledger, guint job_index, guint attempt, guint test_index,
                        const PbTestResult *result);
/* Gives a verdict to each test in [@first_test, @end_test) that has none. */
void ledger_abandon_tests(Ledger *ledger, guint first_test, guint end_test, PbOutcome outcome,
                          const char *reason);

typedef struct {
    gint64 earlier_key;
    const gboolean *again; /* From jobs_to_run_again(). */
    guint job_count, next_job;
    guint64 sequence;
} Carry;

/* Starts a new run that has the same jobs as an earlier one with the tries and verdicts of those
 * that need not run again. Returns: whether there is more to do. */
gboolean ledger_carry_some(Ledger *ledger, Carry *carry);

/* Call before committing. */
void ledger_save(Ledger *ledger);
/* Also erases the run's secrets. */
void ledger_finish(Ledger *ledger, gboolean cancelled);
