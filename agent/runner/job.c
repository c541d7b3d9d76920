#include "agent/runner/interaction.h"
#include "agent/runner/step.h"
#include "common/clock.h"

static void run_steps(Session *session, PbTestResult *result)
{
    for (guint i = 0; result->failure == NULL && i < session->test->n_steps; i++) {
        g_autoptr(PbStepResult) step = step_run(session, session->test->steps[i], i);
        if (step->failure != NULL) {
            result->failure = message_copy(step->failure);
            result->failed_step = g_steal_pointer(&step);
        }
    }
}

static PbTestResult *run_test(Session *session, guint index)
{
    const PbTest *test = session->job->tests[index];
    gint64 started_us = g_get_monotonic_time();
    session_begin_test(session, index, test);
    session_report(session, PB_EVENT__KIND_TEST_STARTED, test->info);

    PbTestResult *result = pb_test_result_new();
    result->info = message_copy(test->info);
    if (session->driver == NULL) {
        result->failure = session_open(session);
        session_report_logs(session, -1);
    }
    run_steps(session, result);
    result->outcome = outcome_of_failure(result->failure);
    result->duration_ms = elapsed_ms(started_us);
    session_report(session, PB_EVENT__KIND_TEST_FINISHED, result);
    if (result->failed_step != NULL && session->job->interaction == PB_INTERACTION_AT_FAILURE)
        interaction_run(session, NULL);
    return result;
}

static PbTestResult *skip_test(const PbTest *test, const char *reason)
{
    PbTestResult *result = pb_test_result_new();
    result->info = message_copy(test->info);
    result->outcome = PB_OUTCOME_SKIPPED;
    result->failure = failure_new(PB_CAUSE_UNSPECIFIED, "%s", reason);
    return result;
}

void runner_run_job(Runner *runner, PbJob *job, const JobPort *port)
{
    if (job->browser == NULL)
        job->browser = pb_browser_new();
    Session session = {.runner = runner, .job = job, .port = port};
    if (job->interaction == PB_INTERACTION_AT_START) {
        session_begin_test(&session, 0, NULL);
        g_autoptr(PbFailure) failure = session_open(&session);
        interaction_run(&session, failure);
    }

    g_autoptr(PbAttemptFinished) finished = pb_attempt_finished_new();
    gboolean broken = FALSE;
    for (guint i = 0; i < job->n_tests; i++) {
        const PbTest *test = job->tests[i];
        const char *reason = broken ? "An earlier test of its suite failed." : test->skip_reason;
        PbTestResult *result = *reason != '\0' ? skip_test(test, reason) : run_test(&session, i);
        broken |= !outcome_is_pass(result->outcome) && result->outcome != PB_OUTCOME_SKIPPED;
        APPEND(finished, results, result);
    }
    session_report(&session, PB_EVENT__KIND_ATTEMPT_FINISHED, finished);
    session_close(&session);
}
