#include "agent/runner/evidence/keeper.h"
#include "agent/runner/evidence/trace.h"
#include "agent/runner/hooks/hook.h"
#include "agent/runner/job/auth_state.h"
#include "agent/runner/job/interaction.h"
#include "agent/runner/job/open_session.h"
#include "agent/runner/job/remote_browser.h"
#include "agent/runner/job/steps.h"
#include "agent/runner/job/users.h"
#include "agent/runner/state/target.h"
#include "agent/runner/tiers/cache.h"
#include "common/clock.h"

typedef struct {
    Runner *runner;
    RunningJob job;
    Session session;
    PbAttemptFinished *finished;
    gboolean prepared;   /* The suite's setup has begun, so its teardown is owed. */
    gboolean unprepared; /* It failed, and trying a test again cannot help. */
    gboolean broken;     /* A member has failed, so the rest are skipped. */
} JobRun;

/* Setup hooks often call the application. A URL that needs their variables is waited for later. */
static PbFailure *wait_for_target(RunningJob *job)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PbTarget) target = target_expand(job, NULL);
    return target == NULL || target_wait(target, job->port->cancellable, &error)
               ? NULL
               : failure_from_error(error);
}

static PbFailure *prepare_job(JobRun *run)
{
    RunningJob *job = &run->job;
    const PbSuite *suite = job->spec->suite;
    PbFailure *failure = hooks_fetch(job);
    if (failure == NULL)
        failure = wait_for_target(job);
    run->prepared = failure == NULL;
    if (failure == NULL && suite != NULL)
        failure = hooks_run(job, suite->setup, suite->n_setup, HOOK_SUITE_SETUP);
    run->unprepared = failure != NULL;
    return failure;
}

static gboolean is_last_to_run(const PbJob *job, guint index)
{
    while (++index < job->n_tests)
        if (*job->tests[index]->skip_reason == '\0')
            return FALSE;
    return TRUE;
}

static void capture_auth_state(JobRun *run, PbTestResult *result)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PbAuthState) state = auth_state_capture(&run->session, &error);
    g_autofree char *digest = state != NULL ? auth_state_seal(&run->job, state, &error) : NULL;
    if (digest == NULL) {
        g_prefix_error(&error, "the auth state was not saved: ");
        result->failure = failure_from_error(error);
        return;
    }
    set_text(&result->sealed_auth_state, digest);
    run->finished->captured = g_steal_pointer(&state);
}

static void begin_evidence(RunningTest *test)
{
    const PbEvidence *evidence = test->spec->evidence;
    test->keeper = keeper_new(test);
    if (evidence != NULL && evidence->tracing == PB_TRACING_ON)
        test->trace = trace_new(test->session);
}

static void end_evidence(RunningTest *test, const PbFailure *failure)
{
    keeper_finish(test->keeper, failure);
    g_clear_pointer(&test->keeper, keeper_free);
    g_clear_pointer(&test->trace, trace_free);
}

/* A session is traced from its start, or not at all. */
static void trace_retries(const PbJob *job)
{
    for (gsize i = 0; i < job->n_tests; i++)
        if (job->tests[i]->evidence != NULL && job->tests[i]->evidence->tracing != PB_TRACING_OFF)
            job->tests[i]->evidence->tracing = PB_TRACING_ON;
}

static PbTestResult *try_test(JobRun *run, guint index)
{
    RunningJob *job = &run->job;
    const PbTest *spec = job->spec->tests[index];
    gint64 started_us = g_get_monotonic_time();
    g_auto(RunningTest) test = test_begin(&run->session, index, spec);
    job_report(job, PB_EVENT__KIND_TEST_STARTED, spec->info);
    begin_evidence(&test);

    PbTestResult *result = pb_test_result_new();
    result->info = message_copy(spec->info);
    result->failure = run->prepared ? NULL : prepare_job(run);
    if (result->failure == NULL)
        result->failure = steps_prepare(&test);
    if (result->failure == NULL)
        result->failure = hooks_run(job, spec->setup, spec->n_setup, HOOK_SETUP);
    if (result->failure == NULL)
        steps_run(run->runner, &test, result);
    if (result->failure == NULL && job->spec->auth_state != NULL &&
        job->spec->auth_state->capture && is_last_to_run(job->spec, index))
        capture_auth_state(run, result);
    /* Whoever debugs a failure wants the application as it was left. */
    gboolean pauses =
        result->failed_step != NULL && job->spec->interaction == PB_INTERACTION_AT_FAILURE;
    gboolean is_last = is_last_to_run(job->spec, index);
    if (!run->unprepared && !pauses)
        steps_tear_down(run->runner, &test, is_last, result);
    if (result->failure != NULL || result->outcome != PB_OUTCOME_HEALED)
        result->outcome = outcome_of_failure(result->failure);
    if (result->failure == NULL)
        cache_save(&test);
    result->duration_ms = elapsed_ms(started_us);
    end_evidence(&test, result->failure);
    job_report(job, PB_EVENT__KIND_TEST_FINISHED, result);

    if (pauses) {
        interaction_run(&test, NULL);
        steps_tear_down(run->runner, &test, is_last, result);
    }
    users_dismiss(&test, result);
    if (!run->unprepared)
        hooks_run(job, spec->teardown, spec->n_teardown, HOOK_TEARDOWN);
    return result;
}

static void tear_down_suite(JobRun *run)
{
    const PbSuite *suite = run->job.spec->suite;
    if (run->prepared && suite != NULL) {
        variables_reset(run->job.variables);
        hooks_run(&run->job, suite->teardown, suite->n_teardown, HOOK_TEARDOWN);
    }
    run->prepared = FALSE;
}

static gboolean breaks_suite(const PbTestResult *result)
{
    return outcome_is_failure(result->outcome) && !result_is_forgiven(result);
}

/* Nothing but doing it all again gives a member the page that it began on. One of those before it
 * that fails this time has that as its verdict. Returns: whether they all got through. */
static gboolean start_over(JobRun *run, const PbTestResult *failed)
{
    tear_down_suite(run);
    remote_browser_release(&run->session, failed);
    session_close(run->runner, &run->session);
    variables_forget_lasting(run->job.variables);
    trace_retries(run->job.spec);
    page_clock_clear(&run->job.clock);
    run->job.clock = page_clock_new(run->job.spec->browser->timezone);
    for (guint i = 0; i < run->finished->n_results; i++) {
        PbTestResult **first = &run->finished->results[i];
        if ((*first)->outcome == PB_OUTCOME_SKIPPED)
            continue;
        g_autoptr(PbTestResult) again = try_test(run, i);
        if (again->outcome == PB_OUTCOME_CANCELLED)
            return FALSE;
        if (!breaks_suite(again) && !run->unprepared)
            continue;
        set_textf(&again->failure->hint,
                  "It failed only when its suite started over, to try \"%s\" again. Let it run "
                  "twice, or give that test no retries.",
                  failed->info->name);
        message_free(*first);
        *first = g_steal_pointer(&again);
        run->broken = TRUE;
        return FALSE;
    }
    return TRUE;
}

/* The coordinator queues a lone test again, but a suite retries its members by itself. */
static PbTestResult *run_test(JobRun *run, guint index)
{
    const PbJob *job = run->job.spec;
    guint retries = job->suite != NULL ? job->tests[index]->retries : 0;
    for (guint tries = 0;; tries++) {
        g_autoptr(PbTestResult) result = try_test(run, index);
        if (tries > 0 && outcome_is_pass(result->outcome))
            result->outcome = PB_OUTCOME_FLAKY;
        if (!outcome_is_failure(result->outcome) || tries == retries || run->unprepared ||
            g_cancellable_is_cancelled(run->job.port->cancellable) || !start_over(run, result))
            return g_steal_pointer(&result);
    }
}

static PbTestResult *leave_out(const PbTest *test, PbOutcome outcome, const char *reason)
{
    PbTestResult *result = pb_test_result_new();
    result->info = message_copy(test->info);
    result->outcome = outcome;
    result->failure = failure_new(PB_CAUSE_UNSPECIFIED, "%s", reason);
    return result;
}

static void run_tests(JobRun *run)
{
    const PbJob *job = run->job.spec;
    for (guint i = 0; i < job->n_tests; i++) {
        const PbTest *test = job->tests[i];
        PbTestResult *result = NULL;
        if (*test->skip_reason != '\0')
            result = leave_out(test, PB_OUTCOME_SKIPPED, test->skip_reason);
        else if (g_cancellable_is_cancelled(run->job.port->cancellable))
            result = leave_out(test, PB_OUTCOME_CANCELLED, "The run was cancelled.");
        else if (run->broken)
            result = leave_out(test, PB_OUTCOME_SKIPPED, "An earlier test of its suite failed.");
        else
            result = run_test(run, i);
        run->broken |= breaks_suite(result);
        APPEND(run->finished, results, result);
    }
    tear_down_suite(run);
}

static void interact_from_start(JobRun *run)
{
    RunningJob *job = &run->job;
    const PbTest *spec = job->spec->n_tests > 0 ? job->spec->tests[0] : NULL;
    g_auto(RunningTest) test = test_begin(&run->session, 0, spec);
    g_autoptr(PbFailure) failure = spec != NULL ? prepare_job(run) : hooks_fetch(job);
    if (failure == NULL)
        failure = steps_prepare(&test);
    if (failure == NULL && spec != NULL)
        failure = hooks_run(job, spec->setup, spec->n_setup, HOOK_SETUP);
    if (failure == NULL)
        failure = session_open(run->runner, &test);
    interaction_run(&test, failure);
    users_dismiss(&test, NULL);
    if (spec != NULL && !run->unprepared)
        hooks_run(job, spec->teardown, spec->n_teardown, HOOK_TEARDOWN);
}

void runner_run_job(Runner *runner, PbJob *job, const JobPort *port)
{
    if (job->browser == NULL)
        job->browser = pb_browser_new();
    g_clear_pointer(&job->browser->endpoint, message_free);
    if (port->is_retry)
        trace_retries(job);
    g_autoptr(PbAttemptFinished) finished = pb_attempt_finished_new();
    JobRun run = {runner, job_begin(job, port), .finished = finished};
    run.session.job = &run.job;
    auth_state_take_over(&run.job);
    if (job->interaction == PB_INTERACTION_AT_START)
        interact_from_start(&run);
    run_tests(&run);
    /* First, since the next job may take its place among the remote's maxSessions. */
    remote_browser_close(&run.session, finished);
    job_report(&run.job, PB_EVENT__KIND_ATTEMPT_FINISHED, finished);
    session_close(runner, &run.session);
    job_end(&run.job);
}
