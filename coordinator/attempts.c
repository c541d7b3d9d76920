#include "coordinator/attempts.h"

#include "common/clock.h"
#include "coordinator/live_nodes.h"
#include "coordinator/live_runs.h"
#include "coordinator/store/caches.h"

#define JOBS_AT_ONCE 64

PbLease *attempt_lease(const ScheduledJob *job)
{
    PbLease *lease = pb_lease_new();
    set_text(&lease->run_id, live_run_ledger(job->run)->run->id);
    lease->job_index = job->index;
    lease->attempt = job->progress.attempt;
    return lease;
}

/* @event's test index is within the job. */
static void record(ScheduledJob *job, PbEvent event)
{
    const JobRow *row = &((LiveJob *)job->data)->row;
    event.job_index = job->index;
    event.attempt = job->progress.attempt;
    event.test_index =
        row->first_test + (event.test_index < row->test_count ? event.test_index : 0);
    gboolean names_node = event.kind_case == PB_EVENT__KIND_ATTEMPT_STARTED ||
                          event.kind_case == PB_EVENT__KIND_TEST_STARTED;
    event.node = names_node ? ((LiveNode *)job->node->data)->hello->name : "";
    ledger_add_event(live_run_write(job->run), &event);
}

static void record_end(ScheduledJob *job, PbOutcome outcome, const char *interrupted)
{
    PbAttemptFinished finished = PB_ATTEMPT_FINISHED__INIT;
    finished.interrupted = (char *)interrupted;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_ATTEMPT_FINISHED;
    event.attempt_finished = &finished;
    record(job, event);
    ledger_end_attempt(live_run_write(job->run), job->index, job->progress.attempt, outcome,
                       wall_clock_ms());
    live_job_mark_unsaved(job);
}

void attempt_interrupt(Coordinator *coordinator, ScheduledJob *job, AttemptEnd end,
                       const char *reason)
{
    coordinator->counters.lost_leases += end == ATTEMPT_LOST;
    record_end(job, PB_OUTCOME_ERROR, reason);
    scheduler_end_attempt(coordinator->scheduler, job, end);
}

void attempt_begin(Coordinator *coordinator, ScheduledJob *job)
{
    LiveJob *live = job->data;
    live->row.reports_seen = 0;
    live->evidence_bytes = 0;
    live_job_mark_unsaved(job);
    counters_add_wait(&coordinator->counters, coordinator->now_ms - job->queued_ms);

    PbAttemptStarted started = PB_ATTEMPT_STARTED__INIT;
    started.test_count = live->row.test_count;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_ATTEMPT_STARTED;
    event.attempt_started = &started;
    record(job, event);

    g_ptr_array_add(coordinator->unsent_leases, attempt_lease(job));
}

/* Takes @spec. */
static void send_job(Coordinator *coordinator, ScheduledJob *job, PbJob *spec)
{
    const Ledger *ledger = live_run_ledger(job->run);
    g_autoptr(PbAssignment) assignment = pb_assignment_new();
    assignment->job = spec;
    if (!seal_restore_job(coordinator->database, &coordinator->key, ledger->key, job->index,
                          spec)) {
        attempt_interrupt(coordinator, job, ATTEMPT_UNSEALABLE, "its secrets cannot be opened");
        return;
    }
    assignment->lease = attempt_lease(job);
    set_text(&assignment->project, ledger->run->project);
    PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
    APPEND(mail, assignments, g_steal_pointer(&assignment));
}

gboolean attempts_send(Coordinator *coordinator)
{
    Database *database = coordinator->database;
    guint taken = MIN(coordinator->unsent_leases->len, JOBS_AT_ONCE), count = 0;
    ScheduledJob *jobs[JOBS_AT_ONCE];
    Rows *asked[JOBS_AT_ONCE];
    for (guint i = 0; i < taken; i++) {
        const PbLease *lease = coordinator->unsent_leases->pdata[i];
        ScheduledJob *job = live_runs_find_job(coordinator, lease->run_id, lease->job_index);
        if (job == NULL || !scheduler_job_is_held(job, job->node, lease->attempt))
            continue;
        jobs[count] = job;
        asked[count++] = jobs_ask_for_spec(database, live_run_ledger(job->run)->key, job->index);
    }
    g_ptr_array_remove_range(coordinator->unsent_leases, 0, taken);

    /* On a laptop the project's own files are the one copy of the cache. */
    gboolean keeps_caches = coordinator->options.fleet;
    PbJob *specs[JOBS_AT_ONCE];
    GQueue caches = G_QUEUE_INIT;
    for (guint i = 0; i < count; i++) {
        specs[i] = jobs_take_spec(database, asked[i]);
        if (keeps_caches)
            caches_ask_for_job(database, jobs[i]->run->project, specs[i], &caches);
    }
    for (guint i = 0; i < count; i++) {
        if (keeps_caches)
            caches_add_to_job(database, specs[i], &caches);
        send_job(coordinator, jobs[i], specs[i]);
    }
    return taken > 0;
}

static AttemptEnd judge_failure(const PbTestResult *result, gboolean is_first_test)
{
    if (result->failure == NULL || result->failure->cause != PB_CAUSE_ENVIRONMENT ||
        result->failure->refusal != PB_REFUSAL_UNSPECIFIED)
        return ATTEMPT_FAILED;
    return is_first_test && result->failed_step == NULL ? ATTEMPT_FAILED_TO_START
                                                        : ATTEMPT_BROKE_DOWN;
}

static AttemptEnd judge(const ScheduledJob *job, const PbAttemptFinished *finished)
{
    const JobRow *row = &((LiveJob *)job->data)->row;
    if (finished->handed_back)
        return row->reports_seen == 1 ? ATTEMPT_NOT_BEGUN : ATTEMPT_HANDED_BACK;
    if (*finished->interrupted != '\0' || finished->n_results != row->test_count)
        return ATTEMPT_LOST;
    AttemptEnd end = ATTEMPT_PASSED;
    for (gsize i = 0; i < finished->n_results; i++) {
        PbOutcome outcome = finished->results[i]->outcome;
        /* Neither is a verdict that the node may give by itself. */
        if (outcome == PB_OUTCOME_UNSPECIFIED ||
            (outcome == PB_OUTCOME_CANCELLED && !job->run->cancelled))
            return ATTEMPT_LOST;
        if (end == ATTEMPT_PASSED && !outcome_is_pass(outcome) && outcome != PB_OUTCOME_SKIPPED)
            end = judge_failure(finished->results[i], i == 0);
    }
    return end;
}

static PbOutcome outcome_of_attempt(const PbAttemptFinished *finished)
{
    for (gsize i = 0; i < finished->n_results; i++)
        if (!outcome_is_pass(finished->results[i]->outcome) &&
            finished->results[i]->outcome != PB_OUTCOME_SKIPPED)
            return finished->results[i]->outcome;
    return PB_OUTCOME_PASSED;
}

static gboolean is_forgiven(const PbAttemptFinished *finished)
{
    gboolean forgiven = TRUE;
    for (gsize i = 0; i < finished->n_results; i++)
        forgiven &= !outcome_is_failure(finished->results[i]->outcome) ||
                    result_is_forgiven(finished->results[i]);
    return forgiven;
}

static void finish(Coordinator *coordinator, ScheduledJob *job, PbAttemptFinished *finished)
{
    AttemptEnd end = judge(job, finished);
    if (end >= ATTEMPT_LOST) {
        attempt_interrupt(coordinator, job, end,
                          *finished->interrupted != '\0' ? finished->interrupted
                                                         : "its agent sent no result");
        return;
    }
    record_end(job, outcome_of_attempt(finished), "");
    job->forgiven = is_forgiven(finished);
    gboolean is_final = scheduler_end_attempt(coordinator->scheduler, job, end);
    job->forgiven = FALSE;
    if (!is_final)
        return;

    Ledger *ledger = live_run_write(job->run);
    const JobRow *row = &((LiveJob *)job->data)->row;
    if (finished->captured != NULL)
        seal_save_captured(coordinator->database, &coordinator->key, ledger->key, job->index,
                           finished->captured);
    for (guint i = 0; i < row->test_count; i++) {
        PbTestResult *result = finished->results[i];
        ledger_judge(ledger, row->first_test + i, job->progress.attempt > 1, result);
        ledger_add_verdict(ledger, job->index, job->progress.attempt, row->first_test + i, result);
        counters_add_verdicts(&coordinator->counters, result->outcome, 1);
    }
}

static void keep_cache(Coordinator *coordinator, const ScheduledJob *job, const PbEvent *event)
{
    const Ledger *ledger = live_run_ledger(job->run);
    g_autoptr(PbJob) spec = jobs_read_spec(coordinator->database, ledger->key, job->index);
    if (event->test_index < spec->n_tests)
        caches_save(coordinator->database, ledger->run->project, spec->tests[event->test_index],
                    event->cache_saved);
}

void attempt_report(Coordinator *coordinator, ScheduledJob *job, PbReport *report)
{
    JobRow *row = &((LiveJob *)job->data)->row;
    if (report->number <= row->reports_seen)
        return;
    row->reports_seen = report->number;
    live_job_mark_unsaved(job);
    if (report->event->kind_case == PB_EVENT__KIND_CACHE_SAVED && coordinator->options.fleet)
        keep_cache(coordinator, job, report->event);
    if (report->event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED)
        finish(coordinator, job, report->event->attempt_finished);
    else if (report->event->kind_case >= PB_EVENT__KIND_NOTICE)
        record(job, *report->event);
}
