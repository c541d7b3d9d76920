#include "agent/runner/act/page.h"

#include "agent/runner/act/actions.h"
#include "agent/runner/evidence/keeper.h"
#include "agent/runner/evidence/screen_recorder.h"
#include "agent/runner/evidence/trace.h"
#include "common/clock.h"

#define PASSED_LOOK_MS 50
#define NOTABLE_WAIT_MS 1000
/* How much of a wait may pass between two frames of a video or a live view. */
#define FRAME_MS 500

static PbScreen *look_once(RunningTest *test, const Masker *masker, gint64 settle_by_us,
                           GError **error)
{
    Driver *driver = test->session->driver;
    if (driver == NULL) {
        fail(error, QA_ERROR_NOT_FOUND, "this step needs a page, and none is open yet");
        return NULL;
    }
    test_forget_outline(test);
    PbScreen *screen = driver->ops->look(driver, settle_by_us, error);
    g_autofree char *today = page_clock_today(&test->job->clock);
    if (screen != NULL)
        set_text(&screen->today, today);
    if (screen != NULL)
        sightings_note_look(test->job->sightings, screen);
    masker_apply_to_message(masker, screen);
    recorder_see(test->recorder, screen);
    return screen;
}

/* Looks from time to time while the page settles, if a video or a watcher wants to see it. */
static PbScreen *look_in_frames(RunningTest *test, const Masker *masker, gint64 settle_by_us,
                                GError **error)
{
    while (recorder_is_wanted(test->recorder) && deadline_in_ms(FRAME_MS) < settle_by_us) {
        g_autoptr(PbScreen) screen = look_once(test, masker, deadline_in_ms(FRAME_MS), error);
        if (screen == NULL || *screen->pending == '\0')
            return g_steal_pointer(&screen);
        /* Only an unbroken wait tells an animation that will end from a decoration. */
        if (strstr(screen->pending, "animation") != NULL)
            break;
    }
    return look_once(test, masker, settle_by_us, error);
}

static PbScreen *look(RunningTest *test, const Masker *masker, gint64 settle_by_us, GError **error)
{
    test_drop_look(test);
    PbScreen *screen = look_in_frames(test, masker, settle_by_us, error);
    if (screen == NULL)
        return NULL;
    trace_see(test->trace);
    keeper_see(test->keeper, screen);
    start_page_note_look(&test->session->start_page, screen);
    return screen;
}

PbScreen *test_look(RunningTest *test, gint64 settle_by_us, GError **error)
{
    return look(test, test->job->masker, settle_by_us, error);
}

PbScreen *test_look_as_step(RunningTest *test, gint64 settle_by_us, GError **error)
{
    StepSecrets *secrets = step_secrets_new(test->job->spec, "");
    PbScreen *screen = look(test, step_secrets_masker(secrets), settle_by_us, error);
    step_secrets_free(secrets);
    return screen;
}

static void tell_of_wait(const RunningStep *step, gint64 since_us, const char *what)
{
    gint64 waited_ms = elapsed_ms(since_us);
    if (*what == '\0' || waited_ms <= NOTABLE_WAIT_MS || step->test->spec == NULL)
        return;
    g_autofree char *length = duration_format(waited_ms / 100 * 100);
    job_notice(step->job, "Step %u of \"%s\" waited %s: %s.", step->result->index + 1,
               step->test->spec->info->name, length, what);
}

/* A check waits for what is expected by looking again and again. */
static void note_expecting(RunningStep *step, const char *expecting)
{
    if (*expecting == '\0')
        tell_of_wait(step, step->expecting_since_us, step->expecting);
    if (*step->expecting == '\0')
        step->expecting_since_us = g_get_monotonic_time();
    g_autofree char *masked = masker_apply(step->job->masker, expecting);
    g_utf8_strncpy(step->expecting, masked, sizeof step->expecting / 4 - 1);
}

PbScreen *step_look(RunningStep *step, gint64 settle_by_us, GError **error)
{
    gint64 began_us = g_get_monotonic_time();
    PbScreen *screen = look(step->test, step_secrets_masker(step->secrets), settle_by_us, error);
    if (screen == NULL)
        return NULL;
    tell_of_wait(step, began_us, screen->awaited);
    note_expecting(step, screen->expecting);
    return screen;
}

void step_free_look(RunningStep *step, PbScreen *screen)
{
    Driver *driver = step->test->session->driver;
    /* Masking changes nodes. */
    if (screen != NULL && driver->ops->take_back != NULL && step->job->spec->n_secrets == 0 &&
        masker_is_empty(step_secrets_masker(step->secrets)))
        driver->ops->take_back(driver, screen);
    else
        message_free(screen);
}

void step_pass_look(RunningStep *step, PbScreen *screen, gboolean follows_action)
{
    test_drop_look(step->test);
    step->test->passed = (PassedLook){screen, follows_action, g_get_monotonic_time()};
}

PbScreen *step_take_passed_look(RunningStep *step)
{
    RunningTest *test = step->test;
    if (elapsed_ms(test->passed.passed_us) > PASSED_LOOK_MS ||
        step_secrets_any_spelled(step->secrets))
        test_drop_look(test);
    recorder_see(test->recorder, test->passed.screen);
    return g_steal_pointer(&test->passed.screen);
}

/* Lets time pass, but not unseen by a video or a watcher. */
static gboolean delay(RunningStep *step, const PbAction *action, GError **error)
{
    const Masker *masker = step_secrets_masker(step->secrets);
    gint64 until_us = MIN(step->limits.deadline_us, deadline_in_ms(action->number));
    while (action_perform(step->test, masker, action, NULL, MIN(until_us, deadline_in_ms(FRAME_MS)),
                          error)) {
        g_autoptr(GError) ignored = NULL;
        if (deadline_passed(until_us))
            return TRUE;
        if (recorder_is_wanted(step->test->recorder))
            message_free(look_once(step->test, masker, deadline_in_ms(0), &ignored));
    }
    return FALSE;
}

/* @revealed is @action with the values of its secrets. */
static gboolean perform(RunningStep *step, const PbAction *action, const PbAction *revealed,
                        char **found, GError **error)
{
    RunningTest *test = step->test;
    Trace *trace = action->verb != PB_VERB_INSPECT ? test->trace : NULL;
    if (action->verb != PB_VERB_INSPECT)
        keeper_note_action(test->keeper);
    trace_begin_action(trace, step->result->index, action);
    gboolean done = action->verb == PB_VERB_DELAY
                        ? delay(step, action, error)
                        : action_perform(test, step_secrets_masker(step->secrets), revealed, found,
                                         step->limits.deadline_us, error);
    trace_end_action(trace, *error);
    return done;
}

gboolean step_act(RunningStep *step, const PbAction *action, char **answer, GError **error)
{
    if (action->verb == PB_VERB_SET_VARIABLE) {
        step_keep_capture(step, action->text, action->n_arguments > 0 ? action->arguments[0] : "");
        return TRUE;
    }
    g_autoptr(PbAction) revealed = message_copy(action);
    if (!step_secrets_reveal(step->secrets, revealed, error))
        return FALSE;
    g_autofree char *found = NULL;
    gboolean done = perform(step, action, revealed, &found, error);
    sightings_note_action(step->job->sightings, revealed);
    recorder_cue(step->test->recorder);
    start_page_note_action(&step->test->session->start_page, action);
    step->delivered |= action->verb != PB_VERB_INSPECT && !error_is(*error, QA_ERROR_ABORTED);
    step->test->deeds += action->verb != PB_VERB_INSPECT && action->verb != PB_VERB_SCROLL &&
                         action->verb != PB_VERB_DELAY;
    *answer = found != NULL ? masker_apply(step_secrets_masker(step->secrets), found) : NULL;
    return done;
}

char *step_run_script(RunningStep *step, const char *code, GError **error)
{
    PbAction action = PB_ACTION__INIT;
    action.verb = PB_VERB_INSPECT;
    action.text = "script";
    action.arguments = (char **)&code;
    action.n_arguments = 1;
    char *answer = NULL;
    action_perform(step->test, step_secrets_masker(step->secrets), &action, &answer,
                   step->limits.deadline_us, error);
    return answer;
}
