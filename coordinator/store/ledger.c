#include "coordinator/store/ledger.h"

#include "common/clock.h"
#include "coordinator/results/analysis.h"
#include "coordinator/results/run_report.h"
#include "coordinator/store/history/history.h"
#include "coordinator/store/history/summing.h"
#include "coordinator/store/queries.h"

#define VERDICTS_AT_ONCE 64
#define TESTS_AT_ONCE 500

static gboolean job_needs_secrets(const PbJob *job)
{
    const PbAuthState *state = job->auth_state;
    return job->n_secrets > 0 || job->n_users > 0 ||
           (state != NULL && state->load && job->placement->n_after == 0);
}

static char *run_labels(const PbRun *run)
{
    GString *labels = g_string_new(NULL);
    g_string_printf(labels, "%s\n%s", run->id, run->build_tag);
    for (gsize i = 0; i < run->n_attributes; i++)
        g_string_append_printf(labels, "\n%s=%s", run->attributes[i]->name,
                               run->attributes[i]->value);
    return g_string_free(labels, FALSE);
}

static gboolean run_is_counted(const PbRun *run)
{
    return run->test_count > 0 && !pairs_find(run->attributes, run->n_attributes, "gate-run") &&
           !pairs_find(run->attributes, run->n_attributes, "excluded-from-outcomes");
}

static Ledger *ledger_new(Database *database, gint64 key)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->database = database;
    ledger->key = key;
    ledger->new_verdicts = g_ptr_array_new_with_free_func(message_free);
    return ledger;
}

Ledger *ledger_create(Database *database, gint64 key, const PbRunHeader *header,
                      const GPtrArray *jobs)
{
    PbRun *run = pb_run_new();
    set_text(&run->id, header->run_id);
    set_text(&run->project, header->project);
    set_text(&run->build_tag, header->build_tag);
    set_text(&run->rerun_of, header->rerun_of);
    run->created_ms = wall_clock_ms();
    for (gsize i = 0; i < header->n_attributes; i++)
        APPEND(run, attributes, message_copy(header->attributes[i]));
    for (guint i = 0; i < jobs->len; i++) {
        run->test_count += ((PbJob *)jobs->pdata[i])->n_tests;
        run->used_secrets |= job_needs_secrets(jobs->pdata[i]);
    }
    Ledger *ledger = ledger_new(database, key);
    ledger->run = run;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_RUN_STARTED;
    event.run_started = run;
    ledger_add_event(ledger, &event);
    return ledger;
}

void ledger_publish(Ledger *ledger, const char *owner, const PbRunHeader *header)
{
    const PbRun *run = ledger->run;
    g_autofree char *labels = run_labels(run);
    database_execute(
        ledger->database,
        "INSERT INTO runs (key, project, id, owner, submission_key, concurrency_group, created_ms, "
        "counted, labels, header, summary, build) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "substr(?, 1, 200))",
        "lssssslismms", ledger->key, run->project, run->id, owner, header->submission_key,
        header->concurrency_group, run->created_ms, run_is_counted(run), labels, header, run,
        run->build_tag);
}

Ledger *ledger_open(Database *database, gint64 key)
{
    Ledger *ledger = ledger_new(database, key);
    ledger->sequence =
        database_execute(database, "SELECT max(sequence) FROM events WHERE run = ?", "l", key);
    ledger->saw_error =
        database_execute(database, "SELECT 1 FROM tests WHERE run = ? AND outcome = ? LIMIT 1",
                         "li", key, PB_OUTCOME_ERROR) != 0;
    ledger->left_out_tests =
        database_execute(
            database,
            "SELECT 1 FROM tests JOIN jobs USING (run, job_index) WHERE run = ? AND outcome = ? "
            "AND attempt = 0 LIMIT 1",
            "li", key, PB_OUTCOME_SKIPPED) != 0;
    g_autoptr(Rows) rows =
        database_query(database, "SELECT summary FROM runs WHERE key = ?", "l", key);
    ledger->run = database_next_row(database, rows)
                      ? database_column_message(database, rows, 0, &pb_run__descriptor)
                      : pb_run_new();
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    event_row_clear(&ledger->row);
    g_clear_pointer(&ledger->flips, flips_free);
    g_ptr_array_unref(ledger->new_verdicts);
    message_free(ledger->run);
    g_free(ledger);
}

PbRunHeader *ledger_read_header(Database *database, gint64 key)
{
    g_autoptr(Rows) rows =
        database_query(database, "SELECT header FROM runs WHERE key = ?", "l", key);
    return database_next_row(database, rows)
               ? database_column_message(database, rows, 0, &pb_run_header__descriptor)
               : pb_run_header_new();
}

void ledger_request_cancel(Database *database, gint64 key, const char *reason)
{
    database_execute(database,
                     "UPDATE runs SET cancel_reason = ? "
                     "WHERE key = ? AND outcome = 0 AND cancel_reason IS NULL",
                     "sl", reason, key);
}

static void count_step(Ledger *ledger, const PbStepResult *step)
{
    PbRun *run = ledger->run;
    PbTier tier = PB_TIER_UNSPECIFIED;
    for (gsize i = 0; i < step->n_clauses; i++) {
        run->input_tokens += step->clauses[i]->input_tokens;
        run->output_tokens += step->clauses[i]->output_tokens;
        tier = MAX(tier, step->clauses[i]->tier);
    }
    if (*enum_word(&pb_tier__descriptor, tier) == '\0')
        return;
    gsize at = 0;
    while (at < run->n_tiers && run->tiers[at]->tier != tier)
        at++;
    if (at == run->n_tiers)
        APPEND(run, tiers, pb_tier_count_new());
    run->tiers[at]->tier = tier;
    run->tiers[at]->steps++;
    ledger->summary_changed = TRUE;
}

/* What lists and charts need is kept apart, so that they read no events. */
static void index_event(Ledger *ledger, const PbEvent *event)
{
    Database *database = ledger->database;
    if (event->kind_case == PB_EVENT__KIND_ATTEMPT_STARTED && ledger->run->started_ms == 0) {
        ledger->run->started_ms = event->time_ms;
        ledger->summary_changed = TRUE;
    }
    if (event->kind_case == PB_EVENT__KIND_STEP_FINISHED)
        count_step(ledger, event->step_finished);
    else if (event->kind_case == PB_EVENT__KIND_TEST_STARTED)
        database_execute(database, "UPDATE tests SET started = 1 WHERE run = ? AND test_index = ?",
                         "li", ledger->key, event->test_index);
    else if (event->kind_case == PB_EVENT__KIND_ATTEMPT_STARTED)
        database_execute(database,
                         "INSERT INTO attempts (run, job_index, attempt, first_test, node, "
                         "started_ms) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                         "liiisl", ledger->key, event->job_index, event->attempt, event->test_index,
                         event->node, event->time_ms);
}

void ledger_end_attempt(Ledger *ledger, guint job_index, guint attempt, PbOutcome outcome,
                        gint64 time_ms)
{
    database_execute(ledger->database,
                     "UPDATE attempts SET finished_ms = ?, outcome = ? "
                     "WHERE run = ? AND job_index = ? AND attempt = ?",
                     "lilii", time_ms, outcome, ledger->key, job_index, attempt);
}

void ledger_add_event(Ledger *ledger, PbEvent *event)
{
    event->sequence = ++ledger->sequence;
    if (event->time_ms == 0)
        event->time_ms = wall_clock_ms();
    event_row_add(&ledger->row, ledger->database, ledger->key, event);
    if (!ledger->carrying)
        index_event(ledger, event);
}

void ledger_add_notice(Ledger *ledger, const char *text)
{
    PbNotice notice = PB_NOTICE__INIT;
    notice.text = (char *)text;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_NOTICE;
    event.notice = &notice;
    ledger_add_event(ledger, &event);
}

static void add_verdicts_to_history(Ledger *ledger)
{
    if (ledger->new_verdicts->len > 0)
        history_add(ledger->database, ledger->run->project, ledger->key, ledger->new_verdicts);
    g_ptr_array_set_size(ledger->new_verdicts, 0);
}

void ledger_save(Ledger *ledger)
{
    event_row_write(&ledger->row, ledger->database, ledger->key);
    add_verdicts_to_history(ledger);
    if (ledger->summary_changed)
        database_execute(ledger->database, "UPDATE runs SET summary = ? WHERE key = ?", "ml",
                         ledger->run, ledger->key);
    ledger->summary_changed = FALSE;
}

static void index_verdict(Ledger *ledger, const PbEvent *event)
{
    const PbTestResult *result = event->verdict;
    guint test_index = event->test_index;
    database_execute(ledger->database,
                     "UPDATE tests SET outcome = ?, duration_ms = ?, verdict_sequence = ?, "
                     "fingerprint = ?, carried = ? WHERE run = ? AND test_index = ?",
                     "illsili", result->outcome, result->duration_ms, event->sequence,
                     result->analysis != NULL ? result->analysis->fingerprint : "",
                     ledger->carrying, ledger->key, test_index);
    if (!ledger->carrying && run_is_counted(ledger->run) && history_counts(result))
        g_ptr_array_add(ledger->new_verdicts, message_copy(event));
    if (ledger->new_verdicts->len == VERDICTS_AT_ONCE)
        add_verdicts_to_history(ledger);
    run_count_verdict(ledger->run, result);
    ledger->saw_error |= result->outcome == PB_OUTCOME_ERROR;
    ledger->summary_changed = TRUE;
}

void ledger_judge(Ledger *ledger, guint test_index, gboolean tried_before, PbTestResult *result)
{
    set_text(&result->carried_from, NULL);
    g_clear_pointer(&result->analysis, message_free);
    if (history_must_judge(result, tried_before)) {
        event_row_write(&ledger->row, ledger->database, ledger->key);
        history_judge(ledger->database, ledger->key, test_index, result);
    }
    if (!run_is_counted(ledger->run))
        return;
    if (ledger->flips == NULL)
        ledger->flips = flips_new(ledger->database, ledger->key, ledger->run);
    flips_judge(ledger->flips, test_index, result);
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
    index_verdict(ledger, &event);
}

static void carry_job(const Ledger *ledger, const Carry *carry, guint index)
{
    if (!carry->again[index])
        database_execute(
            ledger->database,
            "UPDATE jobs SET state = ?1, attempt = (SELECT attempt FROM jobs AS earlier "
            "WHERE earlier.run = ?2 AND earlier.job_index = ?4) "
            "WHERE run = ?3 AND job_index = ?4",
            "illi", JOB_PASSED, carry->earlier_key, ledger->key, index);
}

static void carry_event(Ledger *ledger, PbEvent *event)
{
    if (event->kind_case != PB_EVENT__KIND_VERDICT) {
        ledger_add_event(ledger, event);
        return;
    }
    if (*event->verdict->carried_from == '\0')
        set_text(&event->verdict->carried_from, ledger->run->rerun_of);
    ledger_add_verdict(ledger, event->job_index, event->attempt, event->test_index, event->verdict);
}

gboolean ledger_carry_some(Ledger *ledger, Carry *carry)
{
    for (guint i = 0; i < TESTS_AT_ONCE && carry->next_job < carry->job_count; i++)
        carry_job(ledger, carry, carry->next_job++);
    if (carry->next_job < carry->job_count)
        return TRUE;

    g_autoptr(GBytes) packed = query_events(ledger->database, carry->earlier_key, &carry->sequence);
    g_autoptr(PbEvents) batch = database_unpack(ledger->database, packed, &pb_events__descriptor);
    ledger->carrying = TRUE;
    for (gsize i = 0; i < batch->n_events; i++) {
        PbEvent *event = batch->events[i];
        if ((event->kind_case == PB_EVENT__KIND_VERDICT || event->attempt > 0) &&
            !carry->again[event->job_index])
            carry_event(ledger, event);
    }
    ledger->carrying = FALSE;
    if (batch->n_events > 0)
        return TRUE;
    database_execute(ledger->database,
                     "INSERT INTO blob_uses SELECT ?, digest, project FROM blob_uses WHERE run = ? "
                     "ON CONFLICT DO NOTHING",
                     "ll", ledger->key, carry->earlier_key);
    return FALSE;
}

void ledger_abandon_tests(Ledger *ledger, guint first_test, guint end_test, PbOutcome outcome,
                          const char *reason)
{
    Database *database = ledger->database;
    for (guint first = first_test; first < end_test; first += TESTS_AT_ONCE) {
        g_autoptr(Rows) rows = database_query(
            database,
            "SELECT job_index, test_index, info FROM tests WHERE run = ? AND test_index >= ? "
            "AND test_index < ? AND outcome = 0 ORDER BY test_index",
            "lii", ledger->key, first, MIN(first + TESTS_AT_ONCE, end_test));
        while (database_next_row(database, rows)) {
            g_autoptr(PbTestResult) result = pb_test_result_new();
            result->info = database_column_message(database, rows, 2, &pb_test_info__descriptor);
            result->outcome = outcome;
            result->failure =
                failure_new(outcome == PB_OUTCOME_ERROR ? PB_CAUSE_ENVIRONMENT : PB_CAUSE_CANCELLED,
                            "%s", reason);
            result->analysis = analyse(result, NULL, NULL);
            ledger_add_verdict(ledger, database_column_int(rows, 0), 0,
                               database_column_int(rows, 1), result);
            ledger->left_out_tests |= outcome == PB_OUTCOME_SKIPPED;
        }
    }
}

void ledger_finish(Ledger *ledger, gboolean cancelled)
{
    PbRun *run = ledger->run;
    add_verdicts_to_history(ledger);
    run->finished_ms = wall_clock_ms();
    /* Quarantine does not excuse a failure that kept other tests from running. */
    guint excused = ledger->left_out_tests ? 0 : run->quarantined;
    run->outcome = cancelled               ? PB_OUTCOME_CANCELLED
                   : ledger->saw_error     ? PB_OUTCOME_ERROR
                   : run->failed > excused ? PB_OUTCOME_FAILED
                                           : PB_OUTCOME_PASSED;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_RUN_FINISHED;
    event.run_finished = run;
    ledger_add_event(ledger, &event);
    ledger->summary_changed = FALSE;
    database_execute(ledger->database,
                     "UPDATE runs SET outcome = ?, finished_ms = ?, summary = ? WHERE key = ?",
                     "ilml", run->outcome, run->finished_ms, run, ledger->key);
    summing_add_run(ledger->database, ledger->key);
    database_execute(ledger->database, "DELETE FROM watches WHERE run = ?", "l", ledger->key);
    database_execute(ledger->database, "DELETE FROM secrets WHERE run = ?", "l", ledger->key);
}
