#include "agent/remote/remote.h"

#include <sys/stat.h>

#include "agent/remote/address.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/net/origin.h"
#include "common/plugin_protocol.h"
#include "common/processes/lines.h"

#define DEFAULT_CONNECT_MS (5 * 60000)
#define DEFAULT_UPLOAD_MS (10 * 60000)
#define LEAST_CONNECT_MS 1000
/* So that an `end` that hangs leaves a cancelled job's `release` some time. */
#define HURRIED_END_MS 1500
#define MAX_LINK_CHARACTERS 2000
#define MAX_FAILURE_CHARACTERS 1000

struct RemoteSession {
    RemoteRequest request;
    Caller caller;
    /* A bad request concerns only the jobs that ask for the same, any other refusal all of them. */
    char *wish;
    PbEndpoint *endpoint;

    /* With a plugin. */
    PluginRun *plugin;
    json_t *settings, *handle;
    const PbFile *app;
    char *last_progress, *last_link;
};

static const PluginSetup *setup_of(const RemoteSession *session)
{
    return plugin_run_setup(session->plugin);
}

static gboolean has_method(const RemoteSession *session, const char *method)
{
    return session->plugin != NULL &&
           manifest_lists(setup_of(session)->manifest, "methods", method);
}

/* Takes @text. Returns: whether it is news. */
static gboolean replace_if_new(char **last, char *text)
{
    gboolean is_new = g_strcmp0(*last, text) != 0;
    g_free(*last);
    *last = text;
    return is_new;
}

static int count_in(const json_t *params, const char *key)
{
    return json_at(params, key) != NULL ? (int)json_number_at(params, key) : -1;
}

static void tell(const RemoteSession *session, const char *text, const json_t *counts,
                 const char *link)
{
    PbRemoteUpdate update = PB_REMOTE_UPDATE__INIT;
    update.remote = session->request.job->remote->name;
    update.text = (char *)text;
    update.queued = count_in(counts, "queued");
    update.percent = count_in(counts, "percent");
    update.link = (char *)link;
    session->request.tell(session->request.data, &update);
}

static void tell_progress(gpointer data, const json_t *params)
{
    RemoteSession *session = data;
    g_autofree char *text = plugin_text_line(
        setup_of(session)->text, json_text_at(params, "message"), PLUGIN_MAX_TEXT_CHARACTERS);
    if (replace_if_new(&session->last_progress, json_write(params)) && *text != '\0')
        tell(session, text, params, "");
}

static void tell_link(RemoteSession *session, const json_t *result)
{
    g_autofree char *link = plugin_text_line(setup_of(session)->text, json_text_at(result, "link"),
                                             MAX_LINK_CHARACTERS);
    g_autofree char *origin = origin_of(link);
    if (origin != NULL && replace_if_new(&session->last_link, g_strdup(link)))
        tell(session, "", NULL, link);
}

RemoteSession *remote_session_new(const RemoteRequest *request)
{
    RemoteSession *session = g_new0(RemoteSession, 1);
    session->request = *request;
    session->caller = (Caller){request->cancellable, .progress = tell_progress, .data = session};
    return session;
}

static char *send_app_from(RemoteSession *session, const char *path, Refusal **refusal)
{
    const PbJob *job = session->request.job;
    g_autoptr(GError) error = NULL;
    struct stat status = {0};
    if (!session->request.get_file(session->request.data, session->app->digest, path, &error) ||
        stat(path, &status) != 0) {
        refuse(refusal, PB_REFUSAL_REFUSED, "the app did not reach the agent: %s",
               error != NULL ? error->message : "its file is gone");
        return NULL;
    }
    gint64 limit_ms = job->remote->upload_timeout_ms;
    const PluginCall call = {"uploadApp",
                             json_pack("{ss sO ss ss ss sI}", "remote", job->remote->name,
                                       "settings", session->settings, "platform",
                                       job->target->platform, "path", path, "sha256",
                                       session->app->digest, "size", (json_int_t)status.st_size),
                             deadline_in_ms(limit_ms > 0 ? limit_ms : DEFAULT_UPLOAD_MS)};
    g_autoptr(json_t) result = plugin_run_call(session->plugin, &call, &session->caller, refusal);
    g_autofree char *ref = g_strstrip(g_strdup(json_text_at(result, "ref")));
    if (result != NULL && *ref == '\0')
        refuse(refusal, PB_REFUSAL_REFUSED, "the plugin's answer to uploadApp has no ref");
    return *refusal == NULL ? g_steal_pointer(&ref) : NULL;
}

/* The plugin is given a copy of what was submitted, so no path of the job is opened here. */
static char *send_app(gpointer data, Refusal **refusal)
{
    RemoteSession *session = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = make_temporary_folder("agent-qa-app-XXXXXX", &error);
    if (folder == NULL && !refuse(refusal, PB_REFUSAL_REFUSED, "%s", error->message))
        return NULL;
    g_autofree char *name = g_path_get_basename(session->app->path);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *ref = send_app_from(session, path, refusal);
    remove_temporary_folder(folder);
    return ref;
}

/* Puts the app's reference in @added, if the job brings an app. */
static gboolean upload_app(RemoteSession *session, json_t *added, Refusal **refusal)
{
    const PbJob *job = session->request.job;
    if (job->target->app == NULL || *job->target->app->file == '\0')
        return TRUE;
    for (gsize i = 0; i < job->n_files; i++)
        if (g_str_equal(job->files[i]->path, job->target->app->file))
            session->app = job->files[i];
    if (session->app == NULL)
        return refuse(refusal, PB_REFUSAL_REFUSED, "the app did not come with the job");
    if (!has_method(session, "uploadApp"))
        return refuse(refusal, PB_REFUSAL_REFUSED,
                      "its plugin cannot upload an app, so the target needs app.ref");
    g_autofree char *key = g_strjoin("\n", "", job->remote->plugin->name, job->target->platform,
                                     session->app->digest, NULL);
    g_autofree char *ref = run_remotes_upload_once(session->request.run, key, send_app, session,
                                                   session->request.cancellable, refusal);
    return ref != NULL && json_object_set_new(added, "appium:app", json_string(ref)) == 0;
}

static gint64 connect_deadline(const PbRemote *remote)
{
    return deadline_in_ms(remote->connect_timeout_ms > 0 ? remote->connect_timeout_ms
                                                         : DEFAULT_CONNECT_MS);
}

static void conceal_masks(const RemoteSession *session)
{
    g_autoptr(GPtrArray) masks = plugin_text_recent_masks(setup_of(session)->text);
    for (guint i = 0; i < masks->len; i++)
        session->request.conceal(session->request.data, masks->pdata[i]);
}

static PbEndpoint *acquire_from_plugin(RemoteSession *session, const json_t *capabilities,
                                       gint64 *deadline_us, Refusal **refusal)
{
    const PbJob *job = session->request.job;
    g_autoptr(json_t) added = json_object();
    if ((session->plugin = run_remotes_plugin(session->request.run, job, refusal)) == NULL ||
        !plugin_serves_job(setup_of(session)->manifest, job, refusal) ||
        (session->settings = plugin_settings(
             setup_of(session), run_remotes_places(session->request.run), job, refusal)) == NULL ||
        !upload_app(session, added, refusal))
        return NULL;
    g_autoptr(json_t) wanted = json_deep_copy(capabilities);
    json_object_update(wanted, added);
    *deadline_us = connect_deadline(job->remote);
    g_autoptr(json_t) result = plugin_run_acquire(
        session->plugin, plugin_acquire_params(setup_of(session), job, session->settings, wanted),
        *deadline_us, &session->caller, &session->handle, refusal);
    conceal_masks(session);
    PbEndpoint *endpoint =
        result != NULL ? plugin_endpoint(setup_of(session), job, result, refusal) : NULL;
    if (endpoint == NULL)
        return NULL;
    json_object_update_missing(added, json_at(result, "capabilities"));
    g_autofree char *written = json_write(added);
    set_text(&endpoint->capabilities, written);
    tell_link(session, result);
    return endpoint;
}

static gboolean file_refusal(const RemoteSession *session, const Refusal *refusal)
{
    gboolean is_particular = refusal->kind == PB_REFUSAL_REFUSED;
    run_remotes_file_refusal(session->request.run,
                             is_particular ? session->wish : session->request.job->remote->name,
                             refusal);
    return FALSE;
}

PbEndpoint *remote_session_acquire(RemoteSession *session, const json_t *capabilities,
                                   gint64 *connect_by_us, Refusal **refusal)
{
    const PbJob *job = session->request.job;
    g_autofree char *device = capabilities != NULL ? json_write(capabilities) : NULL;
    session->wish =
        g_strjoin("\n", job->remote->name, job->target->name, job->browser->name, device, NULL);
    if ((*refusal = run_remotes_find_refusal(session->request.run, job->remote->name)) != NULL ||
        (*refusal = run_remotes_find_refusal(session->request.run, session->wish)) != NULL)
        return NULL;
    gint64 deadline_us = connect_deadline(job->remote);
    session->endpoint = job->remote->plugin != NULL
                            ? acquire_from_plugin(session, capabilities, &deadline_us, refusal)
                            : endpoint_of_url_remote(job, refusal);
    if (session->endpoint == NULL && !file_refusal(session, *refusal))
        return NULL;
    session->endpoint->reuse_context = job->remote->reuse_context;
    *connect_by_us = MAX(deadline_us, deadline_in_ms(LEAST_CONNECT_MS));
    return message_copy(session->endpoint);
}

static PbRefusal kind_of(const GError *error)
{
    switch (error->domain == QA_ERROR ? error->code : QA_ERROR_UNAVAILABLE) {
    case QA_ERROR_CANCELLED:
        return PB_REFUSAL_UNSPECIFIED;
    case QA_ERROR_UNAUTHENTICATED:
    case QA_ERROR_DENIED:
        return PB_REFUSAL_AUTH;
    case QA_ERROR_EXHAUSTED:
        return PB_REFUSAL_CAPACITY;
    case QA_ERROR_PRECONDITION:
        return PB_REFUSAL_VERSION;
    case QA_ERROR_DEADLINE:
        return PB_REFUSAL_TIMEOUT;
    case QA_ERROR_INVALID:
    case QA_ERROR_UNSUPPORTED:
        return PB_REFUSAL_REFUSED;
    default:
        return PB_REFUSAL_UNREACHABLE;
    }
}

gboolean remote_session_failed(RemoteSession *session, const GError *error, Refusal **refusal)
{
    if (session->plugin == NULL || plugin_run_is_sound(session->plugin, refusal))
        refuse(refusal, kind_of(error), "%s", error->message);
    return file_refusal(session, *refusal);
}

void remote_session_started(RemoteSession *session, const char *id)
{
    if (!has_method(session, "started"))
        return;
    const char *key = *session->endpoint->identify != '\0' ? "identity" : "sessionId";
    const PluginCall call = {"started", json_pack("{sO ss*}", "handle", session->handle, key, id),
                             deadline_in_ms(SHORT_CALL_MS), .patience_ms = 1};
    g_autoptr(Refusal) refusal = NULL;
    g_autoptr(json_t) result = plugin_run_call(session->plugin, &call, &session->caller, &refusal);
    if (result == NULL)
        plugin_text_log(setup_of(session)->text, refusal->reason);
    tell_link(session, result);
    g_autofree char *version = plugin_text_line(
        setup_of(session)->text, json_text_at(result, "appiumVersion"), PLUGIN_MAX_TEXT_CHARACTERS);
    g_autofree char *text = g_strconcat("Appium ", version, NULL);
    if (*version != '\0')
        tell(session, text, NULL, "");
}

void remote_session_repeat_link(RemoteSession *session)
{
    if (session->last_link != NULL)
        tell(session, "", NULL, session->last_link);
}

gboolean remote_session_is_held(RemoteSession *session, DriverLink link, Refusal **refusal)
{
    if (session->plugin != NULL && !plugin_run_is_sound(session->plugin, refusal))
        return FALSE;
    if (link == LINK_CLOSED && address_accepts_connections(session->endpoint->url))
        return refuse(refusal, PB_REFUSAL_ENDED, "it ended the session during the test");
    return link == LINK_OPEN ||
           refuse(refusal, PB_REFUSAL_LOST, "the connection was lost during the test");
}

void remote_session_end(RemoteSession *session, PbOutcome outcome, const char *reason)
{
    if (session->endpoint == NULL || !has_method(session, "end"))
        return;
    const char *word = outcome_is_pass(outcome)          ? "passed"
                       : outcome == PB_OUTCOME_CANCELLED ? "cancelled"
                       : outcome == PB_OUTCOME_ERROR     ? "error"
                                                         : "failed";
    g_autofree char *line =
        reason != NULL && outcome_is_failure(outcome) &&
                manifest_lists(setup_of(session)->manifest, "runFacts", "failure")
            ? plain_line(reason, MAX_FAILURE_CHARACTERS)
            : NULL;
    const PluginCall call = {
        "end", json_pack("{sO ss ss*}", "handle", session->handle, "outcome", word, "reason", line),
        deadline_in_ms(SHORT_CALL_MS), .is_cleanup = TRUE, .patience_ms = HURRIED_END_MS};
    g_autoptr(Refusal) refusal = NULL;
    g_autoptr(json_t) result = plugin_run_call(session->plugin, &call, &session->caller, &refusal);
    if (result == NULL)
        plugin_text_log(setup_of(session)->text, refusal->reason);
}

void remote_session_free(RemoteSession *session)
{
    if (session->handle != NULL)
        plugin_run_release(session->plugin, session->handle, &session->caller);
    json_decref(session->handle);
    json_decref(session->settings);
    message_free(session->endpoint);
    g_free(session->wish);
    g_free(session->last_progress);
    g_free(session->last_link);
    g_free(session);
}
