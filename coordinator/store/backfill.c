#include "coordinator/store/backfill.h"

#include "coordinator/results/run_report.h"
#include "coordinator/store/history.h"
#include "coordinator/store/ledger.h"
#include "coordinator/store/queries.h"

/* A job's latest attempt so far. */
typedef struct {
    gboolean carried;
    PbOutcome failure;
} Attempt;

static void backfill_tests(Ledger *ledger, guint job_count)
{
    for (guint index = 0, test_index = 0; index < job_count; index++) {
        g_autoptr(PbJob) job = jobs_read_spec(ledger->database, ledger->key, index);
        ledger->run->used_secrets |= job_needs_secrets(job);
        for (gsize i = 0; i < job->n_tests; i++) {
            g_autofree char *history = history_key(ledger->run->project, job, job->tests[i]->info);
            database_execute(ledger->database,
                             "UPDATE tests SET history = ?, revision = ? "
                             "WHERE run = ? AND test_index = ?",
                             "slli", history, history_revision(job->tests[i]), ledger->key,
                             test_index++);
        }
    }
}

static void follow_attempt(Ledger *ledger, const PbEvent *event, Attempt *attempt)
{
    /* A rerun begins with copies of the earlier run's events, which keep their times. */
    if (event->kind_case == PB_EVENT__KIND_ATTEMPT_STARTED)
        *attempt = (Attempt){.carried = event->time_ms < ledger->run->created_ms};
    ledger->carrying = event->attempt > 0 && attempt->carried;
    if (ledger->carrying)
        return;
    ledger_index_event(ledger, event);
    if (event->kind_case == PB_EVENT__KIND_TEST_FINISHED && attempt->failure == 0 &&
        !outcome_is_pass(event->test_finished->outcome) &&
        event->test_finished->outcome != PB_OUTCOME_SKIPPED)
        attempt->failure = event->test_finished->outcome;
    if (event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED)
        ledger_end_attempt(ledger, event->job_index, event->attempt,
                           *event->attempt_finished->interrupted != '\0' ? PB_OUTCOME_ERROR
                           : attempt->failure != 0                       ? attempt->failure
                                                                         : PB_OUTCOME_PASSED,
                           event->time_ms);
}

static void backfill_event(Ledger *ledger, PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_VERDICT) {
        /* The verdict gains its analysis, and stays what it was. */
        PbOutcome outcome = event->verdict->outcome;
        history_judge(ledger->database, ledger->key, event->test_index, FALSE, event->verdict);
        event->verdict->outcome = outcome;
        ledger_index_verdict(ledger, event);
    }
    PbEvent stored = *event;
    if (event->kind_case == PB_EVENT__KIND_RUN_FINISHED)
        stored.run_finished = ledger->run;
    database_execute(ledger->database,
                     "UPDATE events SET test_index = ?, event = ? WHERE run = ? AND sequence = ?",
                     "imll", event_test_index(event), &stored, ledger->key, event->sequence);
}

static void backfill_run(Database *database, gint64 key)
{
    g_autoptr(Ledger) ledger = ledger_open(database, key);
    PbRun *run = ledger->run;
    guint job_count = jobs_count(database, key);
    backfill_tests(ledger, job_count);

    run->passed = run->failed = run->skipped = 0; /* The verdicts are counted again. */
    g_autofree Attempt *attempts = g_new0(Attempt, job_count + 1);
    for (guint64 sequence = 0;;) {
        g_autoptr(PbEvents) batch = query_events(database, key, sequence);
        if (batch->n_events == 0)
            break;
        for (gsize i = 0; i < batch->n_events; i++) {
            PbEvent *event = batch->events[i];
            follow_attempt(ledger, event, &attempts[MIN(event->job_index, job_count)]);
            backfill_event(ledger, event);
            sequence = event->sequence;
        }
    }
    g_autofree char *labels = run_labels(run);
    database_execute(database, "UPDATE runs SET counted = ?, labels = ?, summary = ? WHERE key = ?",
                     "isml", run_is_counted(run), labels, run, key);
}

void backfill_runs(Database *database)
{
    gint64 key = 0;
    while ((key = database_execute(database, "SELECT min(key) FROM runs WHERE key > ?", "l", key)))
        backfill_run(database, key);
}
