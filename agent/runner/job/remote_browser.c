#include "agent/runner/job/remote_browser.h"

#include "agent/driver/appium/capabilities.h"
#include "agent/remote/remote.h"

/* As a secret of the job, it is also kept from models and covered in screenshots. */
static void conceal(gpointer data, const PbSecret *secret)
{
    const RunningJob *running = data;
    PbJob *job = (PbJob *)running->spec;
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->value, secret->value))
            return;
    APPEND(job, secrets, message_copy(secret));
    g_autofree char *placeholder = secret_placeholder(secret);
    masker_add(running->masker, secret->value, placeholder);
}

static void tell(gpointer job, const PbRemoteUpdate *update)
{
    job_report(job, PB_EVENT__KIND_REMOTE_UPDATE, update);
}

static gboolean get_file(gpointer data, const char *digest, const char *path, GError **error)
{
    const JobPort *port = ((RunningJob *)data)->port;
    return port->get_file(port->data, digest, path, error);
}

static gboolean connect_driver(Session *session, gint64 deadline_us, GError **error)
{
    const PbBrowser *browser = session->driver_job->browser;
    GCancellable *cancellable = session->job->port->cancellable;
    const DriverOps *ops = driver_for(browser, error);
    if (ops == NULL)
        return FALSE;
    g_cancellable_push_current(cancellable);
    session->driver = ops->launch(browser, deadline_us, error);
    g_cancellable_pop_current(cancellable);
    return session->driver != NULL &&
           ops->open_session(session->driver, session->driver_job, cancellable, deadline_us, error);
}

static void give_back(Session *session, PbOutcome outcome, const PbFailure *failure)
{
    g_autofree char *reason =
        failure != NULL ? masker_apply(session->job->masker, failure->message) : NULL;
    remote_session_end(session->remote, outcome, reason);
    Driver *driver = g_steal_pointer(&session->driver);
    if (driver != NULL) {
        driver->ops->close_session(driver);
        driver->ops->quit(driver);
    }
    g_clear_pointer(&session->remote, remote_session_free);
}

static gboolean get_session(Session *session, Refusal **refusal)
{
    PbBrowser *browser = session->driver_job->browser;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) capabilities = NULL;
    if (session->job->spec->device != NULL && session->job->spec->target->app != NULL &&
        (capabilities = capabilities_for(session->driver_job, NULL, &error)) == NULL)
        return refuse(refusal, PB_REFUSAL_REFUSED, "%s", error->message);
    gint64 deadline_us = 0;
    browser->endpoint =
        remote_session_acquire(session->remote, capabilities, &deadline_us, refusal);
    if (browser->endpoint == NULL)
        return FALSE;
    if (!connect_driver(session, deadline_us, &error))
        return remote_session_failed(session->remote, error, refusal);
    remote_session_started(session->remote, session->driver->session_id);
    return TRUE;
}

gboolean remote_browser_open(Session *session, gint64 *test_deadline_us, PbFailure **failure)
{
    const JobPort *port = session->job->port;
    gint64 started_us = g_get_monotonic_time();
    session->remote =
        remote_session_new(&(RemoteRequest){port->remotes, session->job->spec, port->cancellable,
                                            session->job, conceal, tell, get_file});
    g_autoptr(Refusal) refusal = NULL;
    if (get_session(session, &refusal)) {
        *test_deadline_us += g_get_monotonic_time() - started_us;
        return TRUE;
    }
    *failure = refusal_to_failure(refusal, session->job->spec->remote);
    give_back(session, outcome_of_failure(*failure), *failure);
    return FALSE;
}

void remote_browser_begin_test(Session *session)
{
    if (session->remote != NULL)
        remote_session_repeat_link(session->remote);
}

void remote_browser_check(Session *session, PbFailure **failure)
{
    if (session->remote == NULL || g_cancellable_is_cancelled(session->job->port->cancellable))
        return;
    Driver *driver = session->driver;
    /* A step that passed has had all it needed of the connection. */
    DriverLink link =
        *failure != NULL && driver->ops->link != NULL ? driver->ops->link(driver) : LINK_OPEN;
    g_autoptr(Refusal) refusal = NULL;
    if (remote_session_is_held(session->remote, link, &refusal))
        return;
    message_free(*failure);
    *failure = refusal_to_failure(refusal, session->job->spec->remote);
}

void remote_browser_release(Session *session, const PbTestResult *result)
{
    if (session->remote != NULL)
        give_back(session, result->outcome, result->failure);
}

void remote_browser_close(Session *session, const PbAttemptFinished *finished)
{
    if (session->remote == NULL)
        return;
    for (gsize i = 0; i < finished->n_results; i++) {
        const PbTestResult *result = finished->results[i];
        if (!outcome_is_pass(result->outcome) && result->outcome != PB_OUTCOME_SKIPPED) {
            give_back(session, result->outcome, result->failure);
            return;
        }
    }
    /* An interactive session has no verdict to mark. */
    give_back(session, finished->n_results > 0 ? PB_OUTCOME_PASSED : PB_OUTCOME_CANCELLED, NULL);
}
