#include "coordinator/store/ledger.h"

#include "common/clock.h"
#include "proto/run_report.h"

static void add_job(Ledger *ledger, guint job_index, const PbJob *job, guint *test_index)
{
    database_execute(ledger->database, "INSERT INTO jobs (run, job_index, spec) VALUES (?, ?, ?)",
                     "lim", ledger->key, job_index, job);
    for (gsize i = 0; i < job->n_tests; i++) {
        const PbTestInfo *info = job->tests[i]->info;
        database_execute(ledger->database,
                         "INSERT INTO tests (run, test_index, job_index, id, name, target, info) "
                         "VALUES (?, ?, ?, ?, ?, ?, ?)",
                         "liisssm", ledger->key, (*test_index)++, job_index, info->id, info->name,
                         info->target, info);
    }
}

Ledger *ledger_create(Database *database, const char *owner, const PbRunHeader *header,
                      const GPtrArray *jobs)
{
    PbRun *run = pb_run_new();
    set_text(&run->id, header->run_id);
    set_text(&run->project, header->project);
    set_text(&run->build_tag, header->build_tag);
    run->created_ms = wall_clock_ms();
    for (gsize i = 0; i < header->n_attributes; i++)
        APPEND(run, attributes, message_copy(header->attributes[i]));
    for (guint i = 0; i < jobs->len; i++)
        run->test_count += ((PbJob *)jobs->pdata[i])->n_tests;

    Ledger *ledger = g_new0(Ledger, 1);
    ledger->database = database;
    ledger->run = run;
    ledger->key = database_execute(
        database,
        "INSERT INTO runs (project, id, owner, submission_key, created_ms, header, summary) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING key",
        "sssslmm", run->project, run->id, owner, header->submission_key, run->created_ms, header,
        run);
    for (guint i = 0, test_index = 0; i < jobs->len; i++)
        add_job(ledger, i, jobs->pdata[i], &test_index);

    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_RUN_STARTED;
    event.run_started = run;
    ledger_add_event(ledger, &event);
    return ledger;
}

Ledger *ledger_open(Database *database, gint64 key)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->database = database;
    ledger->key = key;
    ledger->sequence =
        database_execute(database, "SELECT max(sequence) FROM events WHERE run = ?", "l", key);
    ledger->saw_error =
        database_execute(database, "SELECT 1 FROM tests WHERE run = ? AND outcome = ? LIMIT 1",
                         "li", key, PB_OUTCOME_ERROR) != 0;
    g_autoptr(Rows) rows =
        database_query(database, "SELECT summary FROM runs WHERE key = ?", "l", key);
    ledger->run = database_next_row(database, rows)
                      ? database_column_message(database, rows, 0, &pb_run__descriptor)
                      : pb_run_new();
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    message_free(ledger->run);
    g_free(ledger);
}

void ledger_add_event(Ledger *ledger, PbEvent *event)
{
    event->sequence = ++ledger->sequence;
    if (event->time_ms == 0)
        event->time_ms = wall_clock_ms();
    database_execute(ledger->database, "INSERT INTO events (run, sequence, event) VALUES (?, ?, ?)",
                     "llm", ledger->key, event->sequence, event);
}

static void save_summary(Ledger *ledger)
{
    database_execute(ledger->database, "UPDATE runs SET outcome = ?, summary = ? WHERE key = ?",
                     "iml", ledger->run->outcome, ledger->run, ledger->key);
}

void ledger_add_verdict(Ledger *ledger, guint job_index, guint attempt, guint test_index,
                        const PbTestResult *result)
{
    PbEvent event = PB_EVENT__INIT;
    event.job_index = job_index;
    event.attempt = attempt;
    event.test_index = test_index;
    event.kind_case = PB_EVENT__KIND_VERDICT;
    event.verdict = (PbTestResult *)result;
    ledger_add_event(ledger, &event);
    database_execute(ledger->database,
                     "UPDATE tests SET outcome = ?, duration_ms = ? "
                     "WHERE run = ? AND test_index = ?",
                     "illi", result->outcome, result->duration_ms, ledger->key, test_index);
    run_count_verdict(ledger->run, result->outcome);
    ledger->saw_error |= result->outcome == PB_OUTCOME_ERROR;
    save_summary(ledger);
}

void ledger_abandon_tests(Ledger *ledger, guint first_test, guint end_test, PbOutcome outcome,
                          const char *reason)
{
    Database *database = ledger->database;
    for (guint test_index = first_test; test_index < end_test; test_index++) {
        g_autoptr(Rows) rows = database_query(database,
                                              "SELECT job_index, info FROM tests "
                                              "WHERE run = ? AND test_index = ? AND outcome = 0",
                                              "li", ledger->key, test_index);
        if (!database_next_row(database, rows))
            continue;
        g_autoptr(PbTestResult) result = pb_test_result_new();
        result->info = database_column_message(database, rows, 1, &pb_test_info__descriptor);
        result->outcome = outcome;
        result->failure = failure_new(
            outcome == PB_OUTCOME_ERROR ? PB_CAUSE_ENVIRONMENT : PB_CAUSE_CANCELLED, "%s", reason);
        ledger_add_verdict(ledger, sqlite3_column_int(rows, 0), 0, test_index, result);
    }
}

void ledger_finish(Ledger *ledger, gboolean cancelled)
{
    PbRun *run = ledger->run;
    run->finished_ms = wall_clock_ms();
    run->outcome = cancelled           ? PB_OUTCOME_CANCELLED
                   : ledger->saw_error ? PB_OUTCOME_ERROR
                   : run->failed > 0   ? PB_OUTCOME_FAILED
                                       : PB_OUTCOME_PASSED;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_RUN_FINISHED;
    event.run_finished = run;
    ledger_add_event(ledger, &event);
    save_summary(ledger);
}

PbJob *ledger_read_job(Ledger *ledger, guint job_index)
{
    Database *database = ledger->database;
    g_autoptr(Rows) rows =
        database_query(database, "SELECT spec FROM jobs WHERE run = ? AND job_index = ?", "li",
                       ledger->key, job_index);
    return database_next_row(database, rows)
               ? database_column_message(database, rows, 0, &pb_job__descriptor)
               : pb_job_new();
}
