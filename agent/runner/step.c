#include "agent/runner/step.h"

#include "agent/runner/executor.h"
#include "agent/runner/template.h"
#include "common/clock.h"

static StepLimits limits_of(const Session *session, const PbStep *step)
{
    const PbLimits *limits = &session->limits;
    gboolean own = step->timeout_ms > 0;
    return (StepLimits){
        .deadline_us = MIN(deadline_in_ms(own ? step->timeout_ms : limits->step_ms),
                           session->test_deadline_us),
        .expect_ms = own ? step->timeout_ms : limits->expect_ms,
        .wait_ms = own ? step->timeout_ms : limits->wait_ms,
    };
}

static void explain_timeout(const Session *session, const PbStep *step, PbFailure *failure)
{
    gboolean whole_test = deadline_passed(session->test_deadline_us);
    gint64 step_ms = step->timeout_ms > 0 ? step->timeout_ms : session->limits.step_ms;
    g_autofree char *limit = duration_format(whole_test ? session->limits.test_ms : step_ms);
    set_textf(&failure->hint, "The %s reached its limit of %s. Raise %s if it needs longer.",
              whole_test ? "test" : "step", limit,
              whole_test ? "meta.timeout" : "the step's timeout");
}

static void keep_evidence(Session *session, const PbStep *step, const PbScreen *screen,
                          PbStepResult *result)
{
    const PbEvidence *evidence = session->test != NULL ? session->test->evidence : NULL;
    gboolean failed = outcome_is_failure(result->outcome);
    if (!failed && !step->screenshot && (evidence == NULL || !evidence->screenshot_every_step))
        return;
    /* A passed step's last look came before its last action. */
    g_autoptr(GError) ignored = NULL;
    g_autoptr(PbScreen) after =
        failed ? NULL : session_look(session, deadline_in_ms(session->limits.expect_ms), &ignored);
    screen = failed ? screen : after;
    g_autofree char *screenshot = session_save_screenshot(session);
    g_autofree char *saved = screen != NULL ? session_save_screen(session, screen) : NULL;
    set_text(&result->screenshot, screenshot);
    set_text(&result->screen, saved);
}

PbStepResult *step_run(Session *session, const PbStep *step, guint index)
{
    gint64 started_us = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autofree char *sentence = template_expand_step(session, step->text, &error);
    g_autofree char *shown = sentence != NULL ? sentence_plain(sentence) : g_strdup(step->text);

    PbStepStarted started = PB_STEP_STARTED__INIT;
    started.index = index;
    started.text = shown;
    session_report(session, PB_EVENT__KIND_STEP_STARTED, &started);

    PbStepResult *result = pb_step_result_new();
    result->index = index;
    result->line = step->line;
    set_text(&result->text, shown);
    g_autoptr(PbScreen) screen = NULL;
    if (sentence != NULL)
        screen = executor_run(session, sentence, limits_of(session, step), result);
    else
        result->failure = failure_from_error(error);
    result->outcome = outcome_of_failure(result->failure);
    result->duration_ms = elapsed_ms(started_us);
    if (result->outcome == PB_OUTCOME_TIMEOUT)
        explain_timeout(session, step, result->failure);

    keep_evidence(session, step, screen, result);
    session_report_logs(session, (int)index);
    session_report(session, PB_EVENT__KIND_STEP_FINISHED, result);
    return result;
}
