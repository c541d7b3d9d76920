#include "agent/runner/step/step.h"
#include "agent/driver/watcher.h"

#include "agent/runner/act/page.h"
#include "agent/runner/hooks/hook.h"
#include "agent/runner/state/template.h"
#include "agent/runner/step/accessibility.h"
#include "agent/runner/step/appium_step.h"
#include "agent/runner/step/capture.h"
#include "agent/runner/step/executor.h"
#include "agent/runner/step/faults.h"
#include "agent/runner/step/sign_in_doubt.h"
#include "agent/runner/step/step_evidence.h"
#include "agent/runner/step/step_text.h"
#include "common/clock.h"

#define RETRY_PAUSE_MS 1000

static void explain_timeout(const RunningTest *test, const PbStep *step, PbFailure *failure)
{
    gboolean whole_test = deadline_passed(test->deadline_us);
    gint64 step_ms = step->timeout_ms > 0 ? step->timeout_ms : test->limits.step_ms;
    g_autofree char *limit = duration_format(whole_test ? test->limits.test_ms : step_ms);
    set_textf(&failure->hint, "The %s reached its limit of %s. Raise %s if it needs longer.",
              whole_test ? "test" : "step", limit,
              whole_test ? "meta.timeout" : "the step's timeout");
}

static PbFailure *run_inline_hooks(RunningStep *step)
{
    PbFailure *failure = NULL;
    for (g_auto(Template) template = {0};
         failure == NULL && template_next(&template, step->spec->text);) {
        if (template.kind != TEMPLATE_HOOK)
            continue;
        test_drop_look(step->test);
        g_autoptr(Watcher) watcher = watcher_start(step->test->session->driver);
        failure = hook_run_inline(step->job, template.argument, step->spec, step->result);
    }
    return failure;
}

static gboolean run_appium_script(RunningStep *step, const char *written, GError **error)
{
    if (g_str_equal(step->job->spec->target->platform, "web"))
        return fail(error, QA_ERROR_UNSUPPORTED, "{{appium:}} needs an android or ios target");
    g_autofree char *text = step_text_expand(step, written, error);
    g_autofree char *plain = text != NULL ? sentence_plain(text) : NULL;
    g_autoptr(PbAction) action = plain != NULL ? appium_step_read(plain, error) : NULL;
    g_autofree char *answer = NULL;
    return action != NULL && step_act(step, action, &answer, error);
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
static PbScreen *run_sentence(RunningStep *step, GError **error)
{
    const char *text = step->spec->text;
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        if (template.kind == TEMPLATE_APPIUM) {
            run_appium_script(step, template.argument, error);
            return NULL;
        }
    }
    g_autofree char *sentence = step_text_expand(step, text, error);
    if (sentence == NULL || !show_sentence(step->result, sentence))
        return NULL;
    g_autoptr(GPtrArray) phrases = step_text_expand_phrases(step, error);
    return phrases != NULL ? executor_run(step, sentence, phrases) : NULL;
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
static PbScreen *try_sentence(RunningStep *step)
{
    PbStepResult *result = step->result;
    for (int learned = (int)step->test->learned->len;; forget_try(result)) {
        g_ptr_array_set_size(step->test->learned, learned);
        g_autoptr(GError) error = NULL;
        g_autoptr(PbScreen) screen = run_sentence(step, &error);
        if (error != NULL)
            result->failure = failure_from_error(error);
        if (result->failure == NULL || step->delivered || !step_try_again(step, result->failure))
            return g_steal_pointer(&screen);
        Driver *driver = step->test->session->driver;
        if (driver != NULL)
            driver->ops->wait_for_change(driver, deadline_in_ms(RETRY_PAUSE_MS));
    }
}

static PbFailure *try_capture(RunningStep *step)
{
    for (;;) {
        g_autoptr(PbFailure) failure = capture_run(
            step, MIN(deadline_in_ms(step->limits.expect_ms), step->limits.deadline_us));
        if (failure == NULL || !step_try_again(step, failure))
            return g_steal_pointer(&failure);
    }
}

/* Sets the failure of @result. Returns: (transfer full) (nullable): the last Screen. */
static PbScreen *perform(RunningTest *test, const PbStep *spec, PbStepResult *result)
{
    g_autofree char *words = step_text_own_words(test->job->spec, spec->text);
    RunningStep step = {test->job, test, spec, result, step_secrets_new(test->job->spec, words)};
    result->failure = run_inline_hooks(&step);
    step_start_clock(&step);
    fault_before_step(&step);
    PbScreen *screen = result->failure == NULL ? try_sentence(&step) : NULL;
    if (result->failure == NULL && spec->capture != NULL) {
        result->failure = try_capture(&step);
        g_clear_pointer(&screen, message_free);
    }
    if (result->failure == NULL)
        result->failure = accessibility_after_step(test->accessibility, &step);
    fault_after_step(&step);
    step_secrets_free(step.secrets);
    return screen;
}

/* After an action that was not done, later steps would act on the wrong page. */
static gboolean goes_on_softly(const PbStep *spec, const PbFailure *failure)
{
    return spec->soft && failure != NULL &&
           (failure->cause == PB_CAUSE_CHECK ||
            (failure->cause == PB_CAUSE_NOT_UNDERSTOOD &&
             g_regex_match_simple("^(verify|assert|ensure|expect|check that)\\b", spec->text,
                                  G_REGEX_CASELESS, 0)));
}

static PbStepResult *run_once(RunningTest *test, const PbStep *spec, guint index)
{
    gint64 started_us = g_get_monotonic_time();
    g_autofree char *preview = template_preview(test->job, spec->text);
    PbStepStarted started = PB_STEP_STARTED__INIT;
    started.index = index;
    started.text = preview;
    job_report(test->job, PB_EVENT__KIND_STEP_STARTED, &started);

    PbStepResult *result = pb_step_result_new();
    result->index = index;
    result->line = spec->line;
    result->started_ms = wall_clock_ms();
    result->phase = spec->phase;
    set_text(&result->text, preview);
    g_autoptr(PbScreen) screen = perform(test, spec, result);
    result->outcome = outcome_of_step(result);
    result->duration_ms = elapsed_ms(started_us);
    if (result->outcome == PB_OUTCOME_TIMEOUT)
        explain_timeout(test, spec, result->failure);
    result->soft = goes_on_softly(spec, result->failure);
    doubt_sign_in(test->job, screen, result->failure);

    step_keep_evidence(test, spec, screen, result);
    job_report(test->job, PB_EVENT__KIND_STEP_FINISHED, result);
    return result;
}

/* Returns: (transfer full) (nullable): the step to run in place of one that has failed. */
static PbStep *await_mending(RunningTest *test)
{
    gint64 paused_us = g_get_monotonic_time();
    g_autoptr(PbCommand) command = job_await_command(test->job);
    test->deadline_us += g_get_monotonic_time() - paused_us;
    if (command != NULL && command->request != PB_REQUEST_END)
        job_reply(test->job, &(PbCommandReply)PB_COMMAND_REPLY__INIT);
    return command != NULL && command->request == PB_REQUEST_RUN_STEP
               ? g_steal_pointer(&command->step)
               : NULL;
}

PbStepResult *step_run(RunningTest *test, const PbStep *spec, guint index)
{
    PbStepResult *result = run_once(test, spec, index);
    while (result->failure != NULL && test->job->spec->interaction == PB_INTERACTION_TO_MEND) {
        g_autoptr(PbStep) mended = await_mending(test);
        if (mended == NULL)
            break;
        message_free(result);
        result = run_once(test, mended, index);
    }
    return result;
}
