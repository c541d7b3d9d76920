#include "agent/runner/job/open_session.h"

#include "agent/runner/act/actions.h"
#include "agent/runner/job/device.h"
#include "agent/runner/job/remote_browser.h"
#include "agent/runner/state/target.h"
#include "common/clock.h"

#define LAUNCH_TIMEOUT_MS 60000
/* A browser grows with use, so it is replaced after this many. */
#define SESSIONS_PER_BROWSER 200

void runner_clear(Runner *runner)
{
    if (runner->driver != NULL)
        runner->driver->ops->quit(runner->driver);
    *runner = (Runner){0};
}

static gboolean open_browser(Runner *runner, Session *session, GError **error)
{
    const PbBrowser *browser = session->job->spec->browser;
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
    if (ops->open_session(runner->driver, session->driver_job, session->job->port->cancellable,
                          deadline, error)) {
        session->driver = runner->driver;
        return TRUE;
    }
    ops->close_session(runner->driver);
    runner_clear(runner);
    if (!warm || error_is(*error, QA_ERROR_CANCELLED))
        return FALSE;
    /* It died while idle, through no fault of this job. */
    g_clear_error(error);
    return open_browser(runner, session, error);
}

/* A remote's refusal is a @refusal, and anything else an @error. */
static gboolean open_target(Runner *runner, RunningTest *test, gboolean loads, PbFailure **refusal,
                            GError **error)
{
    Session *session = test->session;
    g_autoptr(PbTarget) target = target_expand(session->job, error);
    if (target == NULL || !target_wait(target, session->job->port->cancellable, error))
        return FALSE;
    if (session->driver == NULL) {
        message_free(session->driver_job);
        PbJob given = *session->job->spec;
        given.target = target;
        given.auth_state =
            session->user != NULL ? (PbAuthState *)session->user : session->job->auth_state;
        given.n_users = 0;
        session->driver_job = message_copy(&given);
        if (!device_prepare(session->job, session->driver_job, error) ||
            (session->job->spec->remote != NULL
                 ? !remote_browser_open(session, &test->deadline_us, refusal)
                 : !open_browser(runner, session, error)))
            return FALSE;
    }
    if (g_str_equal(target->platform, "web") && !test_give_cookies(test, error))
        return FALSE;
    if (!loads)
        return TRUE;
    PbAction navigate = PB_ACTION__INIT;
    navigate.verb = PB_VERB_NAVIGATE;
    navigate.text = target->url;
    session->start_page = (StartPage){.unseen = *target->url != '\0'};
    return *target->url == '\0' ||
           action_perform(test, test->job->masker, &navigate, NULL, test->deadline_us, error);
}

static PbFailure *open_session(Runner *runner, RunningTest *test, gboolean loads)
{
    Session *session = test->session;
    g_autoptr(GError) error = NULL;
    PbFailure *failure = NULL;
    gboolean done = open_target(runner, test, loads, &failure, &error);
    session->opened = done && loads;
    if (done || failure != NULL)
        return failure;
    failure = failure_from_error(error);
    if (failure->cause != PB_CAUSE_CANCELLED)
        failure->cause = PB_CAUSE_ENVIRONMENT;
    remote_browser_check(session, &failure);
    return failure;
}

PbFailure *session_open(Runner *runner, RunningTest *test)
{
    return open_session(runner, test, TRUE);
}

PbFailure *session_open_blank(Runner *runner, RunningTest *test)
{
    return open_session(runner, test, FALSE);
}

void session_close(Runner *runner, Session *session)
{
    if (session->driver != NULL && !session->driver->ops->close_session(session->driver))
        runner_clear(runner);
    message_free(session->driver_job);
    json_decref(session->cookies);
    g_datalist_clear(&session->settings);
    *session = (Session){session->job};
}
