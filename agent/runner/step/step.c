#include "agent/runner/step/step.h"

#include "agent/runner/evidence/audit.h"
#include "agent/runner/hooks/hook.h"
#include "agent/runner/step/appium_step.h"
#include "agent/runner/step/capture.h"
#include "agent/runner/step/executor.h"
#include "agent/runner/step/template.h"
#include "common/clock.h"
#include "common/template.h"

#define RETRY_PAUSE_MS 1000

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
        failed && screen != NULL
            ? NULL
            : session_look(session, deadline_in_ms(failed ? 0 : session->limits.expect_ms),
                           &ignored);
    screen = after != NULL ? after : screen;
    g_autofree char *screenshot = session_save_screenshot(session);
    g_autofree char *saved = screen != NULL ? session_save_screen(session, screen) : NULL;
    set_text(&result->screenshot, screenshot);
    set_text(&result->screen, saved);
}

gboolean step_try_again(Session *session, const PbFailure *failure)
{
    RunningStep *step = &session->step;
    guint allowed = step->spec->retries;
    if (failure->cause == PB_CAUSE_ACTION && step->spec->max_attempts > 0)
        allowed = MAX(allowed, step->spec->max_attempts - 1);
    if (step->retries_spent >= allowed || deadline_passed(session->test_deadline_us) ||
        g_cancellable_is_cancelled(session->port->cancellable))
        return FALSE;
    step->retries_spent++;
    step->limits = limits_of(session, step->spec);
    return TRUE;
}

static PbFailure *run_inline_hooks(Session *session, const char *text)
{
    PbFailure *failure = NULL;
    for (g_auto(Template) template = {0}; failure == NULL && template_next(&template, text);)
        if (template.kind == TEMPLATE_HOOK)
            failure = hooks_run(session, &template.argument, 1, HOOK_INLINE);
    return failure;
}

static gboolean run_appium_script(Session *session, const char *written, GError **error)
{
    if (g_str_equal(session->job->target->platform, "web"))
        return fail(error, QA_ERROR_UNSUPPORTED, "{{appium:}} needs an android or ios target");
    g_autofree char *text = template_expand_step(session, written, error);
    g_autofree char *plain = text != NULL ? sentence_plain(text) : NULL;
    g_autoptr(PbAction) action = plain != NULL ? appium_step_read(plain, error) : NULL;
    g_autofree char *answer = NULL;
    return action != NULL &&
           session_act(session, action, &answer, session->step.limits.deadline_us, error);
}

/* Returns: whether anything but a hook's mark and punctuation is left to read. */
static gboolean show_sentence(PbStepResult *result, const char *sentence)
{
    g_autoptr(GString) rest = g_string_new(sentence);
    g_string_replace(rest, " " SENTENCE_HOOK, "", 0);
    g_autofree char *shown = g_strstrip(sentence_plain(rest->str));
    if (strstr(sentence, SENTENCE_HOOK) != NULL && shown[strspn(shown, " .")] == '\0')
        return FALSE;
    set_text(&result->text, shown);
    return TRUE;
}

/* Returns: (transfer full) (nullable): the last Screen. */
static PbScreen *run_sentence(Session *session, GError **error)
{
    RunningStep *step = &session->step;
    const char *text = step->spec->text;
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        if (template.kind == TEMPLATE_APPIUM) {
            run_appium_script(session, template.argument, error);
            return NULL;
        }
    }
    g_autofree char *sentence = template_expand_step(session, text, error);
    if (sentence == NULL || !show_sentence(step->result, sentence))
        return NULL;
    g_autoptr(GPtrArray) phrases = step->phrases = template_expand_phrases(session, text, error);
    return phrases != NULL ? executor_run(session, sentence, step->result) : NULL;
}

/* A clause that cost tokens stays in the record. */
static void forget_try(PbStepResult *result)
{
    g_clear_pointer(&result->failure, message_free);
    gsize kept = 0;
    for (gsize i = 0; i < result->n_clauses; i++) {
        if (result->clauses[i]->model_calls > 0)
            result->clauses[kept++] = result->clauses[i];
        else
            message_free(result->clauses[i]);
    }
    result->n_clauses = kept;
}

static PbOutcome outcome_of_step(const PbStepResult *result)
{
    for (gsize i = 0; result->failure == NULL && i < result->n_clauses; i++)
        if (*result->clauses[i]->healed_to != '\0')
            return PB_OUTCOME_HEALED;
    return outcome_of_failure(result->failure);
}

/* Starts over only while nothing has been delivered. After that, the executor spends the retries
 * on the clause that it is at. */
static PbScreen *try_sentence(Session *session)
{
    PbStepResult *result = session->step.result;
    for (int learned = (int)session->learned->len;; forget_try(result)) {
        g_ptr_array_set_size(session->learned, learned);
        g_autoptr(GError) error = NULL;
        g_autoptr(PbScreen) screen = run_sentence(session, &error);
        if (error != NULL)
            result->failure = failure_from_error(error);
        if (result->failure == NULL || session->step.delivered ||
            !step_try_again(session, result->failure))
            return g_steal_pointer(&screen);
        session->driver->ops->wait_for_change(session->driver, deadline_in_ms(RETRY_PAUSE_MS));
    }
}

static PbFailure *try_capture(Session *session)
{
    const RunningStep *step = &session->step;
    for (;;) {
        g_autoptr(PbFailure) failure =
            capture_run(session, step->spec->capture,
                        MIN(deadline_in_ms(step->limits.expect_ms), step->limits.deadline_us));
        if (failure == NULL || !step_try_again(session, failure))
            return g_steal_pointer(&failure);
    }
}

PbStepResult *step_run(Session *session, const PbStep *step, guint index)
{
    gint64 started_us = g_get_monotonic_time();
    g_autofree char *preview = template_preview(session, step->text);
    PbStepStarted started = PB_STEP_STARTED__INIT;
    started.index = index;
    started.text = preview;
    session_report(session, PB_EVENT__KIND_STEP_STARTED, &started);

    PbStepResult *result = pb_step_result_new();
    result->index = index;
    result->line = step->line;
    set_text(&result->text, preview);
    g_autofree char *words = template_own_words(session->job, step->text);
    session->step = (RunningStep){step, result, .secrets = step_secrets_new(session->job, words)};
    result->failure = run_inline_hooks(session, step->text);
    session->step.limits = limits_of(session, step);
    g_autoptr(PbScreen) screen = result->failure == NULL ? try_sentence(session) : NULL;
    if (result->failure == NULL && step->capture != NULL) {
        result->failure = try_capture(session);
        g_clear_pointer(&screen, message_free);
    }
    if (result->failure == NULL)
        result->failure = audit_after_step(session->audit, result);
    result->outcome = outcome_of_step(result);
    result->duration_ms = elapsed_ms(started_us);
    if (result->outcome == PB_OUTCOME_TIMEOUT)
        explain_timeout(session, step, result->failure);
    step_secrets_free(session->step.secrets);
    session->step = (RunningStep){0};

    keep_evidence(session, step, screen, result);
    session_report_logs(session, (int)index);
    session_report(session, PB_EVENT__KIND_STEP_FINISHED, result);
    return result;
}
