#include "coordinator/live_runs.h"

#include "coordinator/service/nodes.h"

static void move_private_parts(PbJob *to, PbJob *from)
{
    to->secrets = g_steal_pointer(&from->secrets);
    to->n_secrets = from->n_secrets;
    from->n_secrets = 0;
    to->auth_state = g_steal_pointer(&from->auth_state);
}

const PbRun *live_runs_add(Coordinator *coordinator, const PbRunHeader *header, GPtrArray *jobs)
{
    LiveRun *run = g_new0(LiveRun, 1);
    run->scheduled = scheduler_add_run(coordinator->scheduler, header);
    run->scheduled->data = run;
    run->jobs = g_new0(LiveJob, jobs->len);
    for (guint i = 0, first_test = 0; i < jobs->len; i++) {
        PbJob *spec = jobs->pdata[i];
        LiveJob *job = &run->jobs[i];
        job->first_test = first_test;
        job->test_count = spec->n_tests;
        first_test += spec->n_tests;
        job->interactive = spec->interaction != PB_INTERACTION_UNSPECIFIED;
        job->private_parts = pb_job_new();
        move_private_parts(job->private_parts, spec);
        guint retries = spec->suite == NULL && spec->n_tests == 1 ? spec->tests[0]->retries : 0;
        scheduler_add_job(run->scheduled, spec->placement, retries)->data = job;
    }
    run->ledger = ledger_create(coordinator->database, coordinator->owner->name, header, jobs);
    g_hash_table_insert(coordinator->runs, run->ledger->run->id, run);
    return run->ledger->run;
}

void live_run_free(gpointer data)
{
    LiveRun *run = data;
    for (guint i = 0; i < run->scheduled->jobs->len; i++) {
        message_free(run->jobs[i].private_parts);
        message_free(run->jobs[i].captured);
        g_clear_pointer(&run->jobs[i].replies, g_async_queue_unref);
    }
    ledger_free(run->ledger);
    g_free(run->jobs);
    g_free(run);
}

static Ledger *ledger_of(const ScheduledRun *run)
{
    return ((LiveRun *)run->data)->ledger;
}

ScheduledJob *live_runs_find_job(Coordinator *coordinator, const char *run_id, guint job_index)
{
    const LiveRun *run = g_hash_table_lookup(coordinator->runs, run_id);
    if (run == NULL || job_index >= run->scheduled->jobs->len)
        return NULL;
    return run->scheduled->jobs->pdata[job_index];
}

PbLease *live_job_lease(const ScheduledJob *job)
{
    PbLease *lease = pb_lease_new();
    set_text(&lease->run_id, ledger_of(job->run)->run->id);
    lease->job_index = job->index;
    lease->attempt = job->attempt;
    return lease;
}

/* @event's test index is within the job. */
static void record(const ScheduledJob *job, PbEvent event)
{
    const LiveJob *live = job->data;
    event.job_index = job->index;
    event.attempt = job->attempt;
    event.test_index =
        live->first_test + (event.test_index < live->test_count ? event.test_index : 0);
    gboolean names_node = event.kind_case == PB_EVENT__KIND_ATTEMPT_STARTED ||
                          event.kind_case == PB_EVENT__KIND_TEST_STARTED;
    event.node = names_node ? ((LiveNode *)job->node->data)->hello->name : "";
    ledger_add_event(ledger_of(job->run), &event);
}

static AttemptEnd judge_attempt(const LiveJob *job, const PbAttemptFinished *finished)
{
    if (*finished->interrupted != '\0' || finished->n_results != job->test_count)
        return ATTEMPT_LOST;
    for (gsize i = 0; i < finished->n_results; i++)
        if (finished->results[i]->outcome == PB_OUTCOME_UNSPECIFIED)
            return ATTEMPT_LOST;
    for (gsize i = 0; i < finished->n_results; i++)
        if (outcome_is_failure(finished->results[i]->outcome))
            return ATTEMPT_FAILED;
    return ATTEMPT_PASSED;
}

static void end_attempt(Coordinator *coordinator, ScheduledJob *job, PbAttemptFinished *finished)
{
    LiveJob *live = job->data;
    PbAttemptFinished public_part = PB_ATTEMPT_FINISHED__INIT;
    public_part.interrupted = finished->interrupted;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_ATTEMPT_FINISHED;
    event.attempt_finished = &public_part;
    record(job, event);

    if (!scheduler_end_attempt(coordinator->scheduler, job, judge_attempt(live, finished)))
        return;
    live->captured = g_steal_pointer(&finished->captured);
    for (guint i = 0; i < live->test_count; i++) {
        PbTestResult *result = finished->results[i];
        if (job->failures > 0 && outcome_is_pass(result->outcome))
            result->outcome = PB_OUTCOME_FLAKY;
        ledger_add_verdict(ledger_of(job->run), job->index, job->attempt, live->first_test + i,
                           result);
    }
}

void live_job_report(Coordinator *coordinator, ScheduledJob *job, PbEvent *event)
{
    if (event->kind_case == PB_EVENT__KIND_ATTEMPT_FINISHED)
        end_attempt(coordinator, job, event->attempt_finished);
    else if (event->kind_case >= PB_EVENT__KIND_NOTICE)
        record(job, *event);
}

void live_job_lose(Coordinator *coordinator, ScheduledJob *job, const char *reason)
{
    PbAttemptFinished finished = PB_ATTEMPT_FINISHED__INIT;
    finished.interrupted = (char *)reason;
    end_attempt(coordinator, job, &finished);
}

void live_runs_heed_cancel_requests(Coordinator *coordinator)
{
    g_autoptr(Rows) rows =
        database_query(coordinator->database,
                       "SELECT id FROM runs WHERE outcome = 0 AND owner = ? AND cancel_requested",
                       "s", coordinator->owner->name);
    while (database_next_row(coordinator->database, rows)) {
        const LiveRun *run = g_hash_table_lookup(coordinator->runs, sqlite3_column_text(rows, 0));
        if (run != NULL)
            scheduler_cancel_run(coordinator->scheduler, run->scheduled);
    }
}

static void pass_on_captured_state(const ScheduledJob *job, PbAuthState *state)
{
    for (gsize i = 0; state != NULL && i < job->placement->n_after; i++) {
        const LiveJob *earlier = &((LiveRun *)job->run->data)->jobs[job->placement->after[i]];
        if (earlier->captured == NULL || !g_str_equal(earlier->captured->name, state->name))
            continue;
        const ProtobufCBinaryData *captured = &earlier->captured->storage_state;
        g_free(state->storage_state.data);
        state->storage_state =
            (ProtobufCBinaryData){captured->len, g_memdup2(captured->data, captured->len)};
        set_text(&state->captured_at, earlier->captured->captured_at);
    }
}

static void assign(Coordinator *coordinator, const ScheduledJob *job)
{
    LiveJob *live = job->data;
    live->reports_seen = 0;
    PbAssignment *assignment = pb_assignment_new();
    assignment->lease = live_job_lease(job);
    set_text(&assignment->project, ledger_of(job->run)->run->project);
    assignment->job = ledger_read_job(ledger_of(job->run), job->index);
    g_autoptr(PbJob) private_parts = message_copy(live->private_parts);
    move_private_parts(assignment->job, private_parts);
    pass_on_captured_state(job, assignment->job->auth_state);
    PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
    APPEND(mail, assignments, assignment);

    PbAttemptStarted started = PB_ATTEMPT_STARTED__INIT;
    started.test_count = live->test_count;
    PbEvent event = PB_EVENT__INIT;
    event.kind_case = PB_EVENT__KIND_ATTEMPT_STARTED;
    event.attempt_started = &started;
    record(job, event);
}

void live_runs_carry_out_decisions(Coordinator *coordinator)
{
    for (Decision decision; scheduler_next_decision(coordinator->scheduler, &decision);) {
        Ledger *ledger = ledger_of(decision.run);
        const ScheduledJob *job = decision.job;
        switch (decision.kind) {
        case DECISION_ASSIGN:
            assign(coordinator, job);
            break;
        case DECISION_CANCEL: {
            PbCoordinatorMessage *mail = node_mail(coordinator, job->node->data);
            APPEND(mail, cancelled, live_job_lease(job));
            break;
        }
        case DECISION_ABANDON: {
            const LiveJob *live = job->data;
            ledger_abandon_tests(ledger, live->first_test, live->first_test + live->test_count,
                                 decision.outcome, decision.reason);
            break;
        }
        case DECISION_FINISH_RUN:
            ledger_finish(ledger, decision.run->cancelled);
            g_hash_table_remove(coordinator->runs, ledger->run->id);
            scheduler_remove_run(coordinator->scheduler, decision.run);
            break;
        }
    }
}
