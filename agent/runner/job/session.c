#include "agent/runner/job/session.h"

#include "agent/runner/act/actions.h"
#include "agent/runner/evidence/camera.h"
#include "agent/runner/job/device.h"
#include "agent/runner/job/remote_browser.h"
#include "agent/runner/job/target.h"
#include "agent/runner/step/variables.h"
#include "common/clock.h"
#include "common/files.h"
#include "proto/limits.h"

#define LAUNCH_TIMEOUT_MS 60000
/* A browser grows with use, so it is replaced after this many. */
#define SESSIONS_PER_BROWSER 200
#define SCREENSHOT_TIMEOUT_MS 5000
#define PASSED_LOOK_MS 50
#define NOTABLE_WAIT_MS 1000

PbFailure *failure_from_error(const GError *error)
{
    PbCause cause = PB_CAUSE_ENVIRONMENT;
    if (error_is(error, QA_ERROR_CANCELLED))
        cause = PB_CAUSE_CANCELLED;
    else if (error_is(error, QA_ERROR_INVALID) || error_is(error, QA_ERROR_ABORTED))
        cause = PB_CAUSE_ACTION;
    else if (error_is(error, QA_ERROR_NOT_FOUND) || error_is(error, QA_ERROR_UNSUPPORTED) ||
             error_is(error, QA_ERROR_DENIED))
        cause = PB_CAUSE_TEST;
    return failure_new(cause, "%c%s.", g_ascii_toupper(*error->message),
                       error->message + (*error->message != '\0'));
}

PbOutcome outcome_of_failure(const PbFailure *failure)
{
    if (failure == NULL)
        return PB_OUTCOME_PASSED;
    switch (failure->cause) {
    case PB_CAUSE_CANCELLED:
        return PB_OUTCOME_CANCELLED;
    case PB_CAUSE_TIMEOUT:
        return PB_OUTCOME_TIMEOUT;
    case PB_CAUSE_ENVIRONMENT:
        return PB_OUTCOME_ERROR;
    default:
        return PB_OUTCOME_FAILED;
    }
}

static gint64 or_default(gint64 limit_ms, gint64 default_ms)
{
    return limit_ms > 0 ? limit_ms : default_ms;
}

void session_init(Session *session, Runner *runner, const PbJob *job, const JobPort *port)
{
    *session = (Session){.runner = runner, .job = job, .port = port};
    session->masker = secrets_masker(job);
    session->lasting = g_ptr_array_new_with_free_func(message_free);
    session->learned = g_ptr_array_new_with_free_func(message_free);
    session->variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void session_begin_test(Session *session, guint index, const PbTest *test)
{
    static const PbLimits none = PB_LIMITS__INIT;
    const PbLimits *given = test != NULL ? test->limits : session->job->limits;
    given = given != NULL ? given : &none;
    session->limits = none;
    session->limits.test_ms = or_default(given->test_ms, 30 * 60000);
    session->limits.step_ms = or_default(given->step_ms, 3 * 60000);
    session->limits.expect_ms = or_default(given->expect_ms, 10000);
    session->limits.wait_ms = or_default(given->wait_ms, 60000);
    session->limits.navigation_ms = or_default(given->navigation_ms, 2 * 60000);
    session->test_deadline_us = deadline_in_ms(session->limits.test_ms);
    session_drop_look(session);
    session->test_index = index;
    session->test = test;
    session->console_count = session->network_count = 0;
    if (session->driver != NULL)
        session->driver->ops->begin_test(session->driver);

    g_clear_pointer(&session->memory, memory_free);
    session->memory = memory_new();
    g_ptr_array_set_size(session->learned, 0);
    variables_reset(session);
}

void runner_clear(Runner *runner)
{
    if (runner->driver != NULL)
        runner->driver->ops->quit(runner->driver);
    *runner = (Runner){0};
}

static gboolean open_browser(Session *session, GError **error)
{
    Runner *runner = session->runner;
    const PbBrowser *browser = session->job->browser;
    const DriverOps *ops = driver_for(browser, error);
    if (ops == NULL)
        return FALSE;
    if (runner->driver != NULL &&
        (runner->driver->ops != ops || runner->headed != browser->headed ||
         runner->sessions >= SESSIONS_PER_BROWSER))
        runner_clear(runner);
    gboolean warm = runner->driver != NULL;
    gint64 deadline = deadline_in_ms(LAUNCH_TIMEOUT_MS);
    if (!warm && (runner->driver = ops->launch(browser, deadline, error)) == NULL)
        return FALSE;
    runner->headed = browser->headed;
    runner->sessions++;
    if (ops->open_session(runner->driver, session->driver_job, session->port->cancellable, deadline,
                          error)) {
        session->driver = runner->driver;
        return TRUE;
    }
    ops->close_session(runner->driver);
    runner_clear(runner);
    if (!warm || error_is(*error, QA_ERROR_CANCELLED))
        return FALSE;
    /* It died while idle, through no fault of this job. */
    g_clear_error(error);
    return open_browser(session, error);
}

/* A remote's refusal is a @refusal, and anything else an @error. */
static gboolean open_target(Session *session, PbFailure **refusal, GError **error)
{
    g_autoptr(PbTarget) target = target_expand(session, error);
    if (target == NULL || !target_wait(target, session->port->cancellable, error))
        return FALSE;
    if (session->driver == NULL) {
        message_free(session->driver_job);
        PbJob given = *session->job;
        given.target = target;
        given.auth_state = session->auth_state;
        session->driver_job = message_copy(&given);
        if (!device_prepare(session, error) ||
            (session->job->remote != NULL ? !remote_browser_open(session, refusal)
                                          : !open_browser(session, error)))
            return FALSE;
    }
    PbAction navigate = PB_ACTION__INIT;
    navigate.verb = PB_VERB_NAVIGATE;
    navigate.text = target->url;
    session->start_page = (StartPage){.unseen = *target->url != '\0'};
    return *target->url == '\0' ||
           action_perform(session, &navigate, NULL, session->test_deadline_us, error);
}

PbFailure *session_open(Session *session)
{
    g_autoptr(GError) error = NULL;
    PbFailure *failure = NULL;
    session->opened = open_target(session, &failure, &error);
    if (session->opened || failure != NULL)
        return failure;
    failure = failure_from_error(error);
    if (failure->cause != PB_CAUSE_CANCELLED)
        failure->cause = PB_CAUSE_ENVIRONMENT;
    remote_browser_check(session, &failure);
    return failure;
}

void session_close(Session *session)
{
    if (session->driver != NULL && !session->driver->ops->close_session(session->driver))
        runner_clear(session->runner);
    if (session->folder != NULL)
        remove_tree(session->folder);
    g_free(session->folder);
    session_drop_look(session);
    message_free(session->driver_job);
    message_free(session->auth_state);
    g_clear_pointer(&session->memory, memory_free);
    g_hash_table_unref(session->variables);
    g_ptr_array_unref(session->lasting);
    g_ptr_array_unref(session->learned);
    masker_free(session->masker);
}

/* Every message that leaves the session passes through here. Returns: (transfer full) */
static gpointer masked_copy(const Session *session, gconstpointer message)
{
    gpointer copy = message_copy(message);
    masker_apply_to_message(session->masker, copy);
    return copy;
}

void session_report(Session *session, PbEvent__KindCase kind, gconstpointer message)
{
    g_autoptr(PbEvent) event = pb_event_new();
    event->time_ms = wall_clock_ms();
    event->test_index = session->test_index;
    event->kind_case = kind;
    event->notice = masked_copy(session, message); /* Every member of the union is a message. */
    session->port->report(session->port->data, event);
}

void session_notice(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(PbNotice) notice = pb_notice_new();
    set_text(&notice->text, text);
    session_report(session, PB_EVENT__KIND_NOTICE, notice);
}

void session_reply(Session *session, const PbCommandReply *reply)
{
    g_autoptr(PbCommandReply) masked = masked_copy(session, reply);
    session->port->reply(session->port->data, masked);
}

/* Frees the entries that the test has no room for. Returns: how many those were. */
static gsize keep_entries(gpointer *entries, gsize *count, gsize *kept_so_far, gboolean omit)
{
    gsize kept = omit ? 0 : MIN(*count, MAX_LOG_ENTRIES - *kept_so_far);
    gsize dropped = *count - kept;
    while (*count > kept)
        message_free(entries[--*count]);
    *kept_so_far += kept;
    return omit ? 0 : dropped;
}

void session_report_logs(Session *session, int step_index)
{
    if (session->driver == NULL)
        return;
    const PbEvidence *evidence = session->test != NULL ? session->test->evidence : NULL;
    g_autoptr(PbLogs) logs = pb_logs_new();
    logs->step_index = step_index;
    session->driver->ops->take_logs(session->driver, logs);
    logs->dropped += keep_entries((gpointer *)logs->console, &logs->n_console,
                                  &session->console_count, evidence && evidence->omit_console);
    logs->dropped += keep_entries((gpointer *)logs->network, &logs->n_network,
                                  &session->network_count, evidence && evidence->omit_network);
    if (logs->n_console + logs->n_network + logs->dropped > 0)
        session_report(session, PB_EVENT__KIND_LOGS, logs);
}

void session_drop_look(Session *session)
{
    g_clear_pointer(&session->passed_look, message_free);
}

void session_pass_look(Session *session, PbScreen *screen, gboolean follows_action)
{
    session_drop_look(session);
    session->passed_look = screen;
    session->passed_look_follows_action = follows_action;
    session->passed_us = g_get_monotonic_time();
}

PbScreen *session_take_passed_look(Session *session)
{
    if (elapsed_ms(session->passed_us) > PASSED_LOOK_MS ||
        step_secrets_any_spelled(session->step.secrets))
        session_drop_look(session);
    camera_see(session->camera, session->passed_look);
    return g_steal_pointer(&session->passed_look);
}

static void tell_of_wait(Session *session, gint64 since_us, const char *what)
{
    gint64 waited_ms = elapsed_ms(since_us);
    if (*what == '\0' || waited_ms <= NOTABLE_WAIT_MS || session->test == NULL ||
        session->step.result == NULL)
        return;
    g_autofree char *length = duration_format(waited_ms / 100 * 100);
    session_notice(session, "Step %u of \"%s\" waited %s: %s.", session->step.result->index + 1,
                   session->test->info->name, length, what);
}

/* A check waits for what is expected by looking again and again. */
static void note_expecting(Session *session, const char *expecting)
{
    RunningStep *step = &session->step;
    if (*expecting == '\0')
        tell_of_wait(session, step->expecting_since_us, step->expecting);
    if (*step->expecting == '\0')
        step->expecting_since_us = g_get_monotonic_time();
    g_autofree char *masked = masker_apply(session->masker, expecting);
    g_utf8_strncpy(step->expecting, masked, sizeof step->expecting / 4 - 1);
}

PbScreen *session_look(Session *session, gint64 settle_by_us, GError **error)
{
    session_drop_look(session);
    gint64 began_us = g_get_monotonic_time();
    PbScreen *screen = session->driver->ops->look(session->driver, settle_by_us, error);
    const StepSecrets *secrets = session->step.secrets;
    masker_apply_to_message(secrets != NULL ? step_secrets_masker(secrets) : session->masker,
                            screen);
    camera_see(session->camera, screen);
    if (screen == NULL)
        return NULL;
    start_page_note_look(&session->start_page, screen);
    tell_of_wait(session, began_us, screen->awaited);
    note_expecting(session, screen->expecting);
    return screen;
}

gboolean session_act(Session *session, const PbAction *action, char **answer, gint64 deadline_us,
                     GError **error)
{
    RunningStep *step = &session->step;
    if (action->verb == PB_VERB_SET_VARIABLE) {
        variables_set(session, action->text, action->n_arguments > 0 ? action->arguments[0] : "",
                      "capture", TRUE);
        return TRUE;
    }
    g_autoptr(PbAction) revealed = message_copy(action);
    if (!step_secrets_reveal(step->secrets, revealed, error))
        return FALSE;
    g_autofree char *found = NULL;
    gboolean done = action_perform(session, revealed, &found, deadline_us, error);
    camera_cue(session->camera);
    start_page_note_action(&session->start_page, action);
    step->delivered |= action->verb != PB_VERB_INSPECT && !error_is(*error, QA_ERROR_ABORTED);
    *answer = found != NULL ? masker_apply(step_secrets_masker(step->secrets), found) : NULL;
    return done;
}

char *session_run_script(Session *session, const char *code, GError **error)
{
    PbAction action = PB_ACTION__INIT;
    action.verb = PB_VERB_INSPECT;
    action.text = "script";
    action.arguments = (char **)&code;
    action.n_arguments = 1;
    char *answer = NULL;
    action_perform(session, &action, &answer, session->step.limits.deadline_us, error);
    return answer;
}

/* Takes @bytes, which is NULL if @error says why there are none. */
static char *save_evidence(Session *session, const char *what, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) owned = bytes;
    char *digest =
        owned != NULL ? session->port->put_blob(session->port->data, owned, error) : NULL;
    if (digest == NULL && owned != NULL)
        session_notice(session, "A %s was not kept: %s.", what, (*error)->message);
    return digest;
}

GBytes *session_take_screenshot(Session *session, GError **error)
{
    g_autoptr(GPtrArray) covered = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (gsize i = 0; i < session->job->n_secrets; i++)
        if (*session->job->secrets[i]->value != '\0')
            g_ptr_array_add(covered, session->job->secrets[i]->value);
    return session->driver->ops->screenshot(session->driver, (const char *const *)covered->pdata,
                                            deadline_in_ms(SCREENSHOT_TIMEOUT_MS), error);
}

char *session_save_screenshot(Session *session)
{
    g_autoptr(GError) error = NULL;
    GBytes *png = session_take_screenshot(session, &error);
    return save_evidence(session, "screenshot", png, &error);
}

char *session_save_screen(Session *session, const PbScreen *screen)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PbScreen) masked = masked_copy(session, screen);
    return save_evidence(session, "Screen", message_pack(masked), &error);
}
