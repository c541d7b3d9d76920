#include "agent/runner/job/steps.h"

#include "agent/runner/act/page.h"
#include "agent/runner/errands/mail/mail.h"
#include "agent/runner/evidence/screen_recorder.h"
#include "agent/runner/job/open_session.h"
#include "agent/runner/job/remote_browser.h"
#include "agent/runner/job/users.h"
#include "agent/runner/state/template.h"
#include "agent/runner/step/accessibility.h"
#include "agent/runner/step/step.h"
#include "agent/runner/step/step_text.h"
#include "common/clock.h"

#define LAST_FRAME_SETTLE_MS 2000
#define TEARDOWN_AFTER_CANCEL_MS 60000

static gboolean is_from_command_line(const PbJob *job, const char *name)
{
    for (gsize i = 0; i < job->n_variables; i++)
        if (g_str_equal(job->variables[i]->name, name) &&
            g_str_equal(job->variables[i]->source, "cli"))
            return TRUE;
    return FALSE;
}

PbFailure *steps_prepare(RunningTest *test)
{
    RunningJob *job = test->job;
    test->become = users_become;
    for (gsize i = 0; test->spec != NULL && i < test->spec->n_variables; i++) {
        const PbVariable *own = test->spec->variables[i];
        if (g_str_equal(own->source, "test") && is_from_command_line(job->spec, own->name))
            continue;
        g_autoptr(GError) error = NULL;
        g_autofree char *value = template_expand_values(job, own->value, &error);
        if (value == NULL)
            return failure_from_error(error);
        variables_set(job->variables, own->name, value, own->source, FALSE);
    }
    mail_begin_test(test);
    return NULL;
}

/* Setup comes before the target is loaded, and so does a clock or a viewport that a test begins
 * by setting. */
static PbFailure *open_for(Runner *runner, RunningTest *test, const PbStep *step)
{
    const PbJob *job = test->job->spec;
    if (test->session->opened || job->pageless)
        return NULL;
    g_autoptr(PbStepNeeds) needs = step_text_needs(step->text, job->phrases, job->n_phrases);
    gboolean prepares = step->phase != PB_PHASE_UNSPECIFIED || (needs->browser && !needs->service);
    if (needs->page || step->capture != NULL || !prepares)
        return session_open(runner, test);
    return needs->browser ? session_open_blank(runner, test) : NULL;
}

/* The test's failure is its first, unless a later one stops it. The others are told with it. */
static void note_failure(PbTestResult *result, PbStepResult *step, GString *others)
{
    g_autoptr(PbStepResult) lesser = step;
    if (result->failure == NULL || (!step->soft && step->phase < PB_PHASE_TEARDOWN)) {
        message_free(result->failure);
        result->failure = message_copy(step->failure);
        lesser = result->failed_step;
        result->failed_step = step;
    }
    if (lesser != NULL)
        g_string_append_printf(others, "\nStep %u (line %u) also failed: %s", lesser->index + 1,
                               lesser->line, lesser->failure->message);
}

static void tell_of_others(PbTestResult *result, const GString *others)
{
    if (others->len > 0)
        set_textf(&result->failure->hint, "%s%s", result->failure->hint,
                  others->str + (*result->failure->hint == '\0'));
}

/* Returns: whether the test goes on. */
static gboolean run_step(RunningTest *test, guint index, PbTestResult *result, GString *others)
{
    g_autoptr(PbStepResult) step = step_run(test, test->spec->steps[index], index);
    if (step->outcome == PB_OUTCOME_HEALED)
        result->outcome = PB_OUTCOME_HEALED;
    PbFailure *no_app = start_page_judge(&test->session->start_page, step);
    if (no_app != NULL) {
        message_free(step->failure);
        step->failure = no_app;
    }
    remote_browser_check(test->session, &step->failure);
    if (step->failure == NULL)
        return TRUE;
    step->outcome = outcome_of_failure(step->failure);
    gboolean goes_on = step->soft = step->soft && step->outcome == PB_OUTCOME_FAILED;
    note_failure(result, g_steal_pointer(&step), others);
    return goes_on;
}

static PbVideo *finish_video(RunningTest *test, gboolean failed)
{
    g_autoptr(GError) ignored = NULL;
    if (recorder_cue_last_frame(test->recorder, failed))
        message_free(test_look(test, deadline_in_ms(failed ? 0 : LAST_FRAME_SETTLE_MS), &ignored));
    return recorder_finish(test->recorder, failed);
}

static void begin_watching(RunningTest *test, guint steps_done)
{
    test->recorder = recorder_new(test->session, test->spec->evidence);
    test->accessibility = accessibility_new(test->spec->evidence);
    for (guint i = 0; i < steps_done; i++)
        recorder_begin_step(test->recorder);
}

void steps_run(Runner *runner, RunningTest *test, PbTestResult *result)
{
    const PbTest *spec = test->spec;
    g_autoptr(GString) others = g_string_new(NULL);
    gboolean watching = FALSE;
    test->deadline_us = deadline_in_ms(test->limits.test_ms);
    remote_browser_begin_test(test->session);
    for (guint i = 0; i < spec->n_steps && spec->steps[i]->phase < PB_PHASE_TEARDOWN; i++) {
        PbFailure *failure = open_for(runner, test, spec->steps[i]);
        if (failure != NULL) {
            message_free(result->failure);
            result->failure = failure;
            break;
        }
        if (!watching && (watching = test->session->opened))
            begin_watching(test, i);
        if (watching)
            recorder_begin_step(test->recorder);
        if (!run_step(test, i, result, others))
            break;
    }
    tell_of_others(result, others);
    g_clear_pointer(&test->accessibility, accessibility_free);
    result->video = watching ? finish_video(test, result->failure != NULL) : NULL;
    g_clear_pointer(&test->recorder, recorder_free);
}

void steps_tear_down(Runner *runner, RunningTest *test, gboolean is_last, PbTestResult *result)
{
    const PbTest *spec = test->spec;
    g_autoptr(GString) others = g_string_new(NULL);
    if (spec->steps[spec->n_steps - 1]->phase < PB_PHASE_TEARDOWN)
        return;
    gboolean cancelled = g_cancellable_is_cancelled(test->job->port->cancellable);
    test->deadline_us = deadline_in_ms(cancelled ? TEARDOWN_AFTER_CANCEL_MS : test->limits.test_ms);
    message_free(users_become(test, NULL));
    for (guint i = 0; i < spec->n_steps && !g_cancellable_is_cancelled(test->job->port->teardown);
         i++) {
        PbPhase phase = spec->steps[i]->phase;
        gboolean ends_suite =
            is_last || cancelled || (result->failure != NULL && !spec->info->quarantined);
        if (phase < PB_PHASE_TEARDOWN || (phase == PB_PHASE_SUITE_TEARDOWN && !ends_suite))
            continue;
        /* If no page opens, the step says so. */
        message_free(open_for(runner, test, spec->steps[i]));
        run_step(test, i, result, others);
    }
    tell_of_others(result, others);
}
