/* The Appium driver's sessions. */
#include <unistd.h>

#include "agent/driver/appium/appium.h"
#include "agent/driver/appium/appium_driver.h"
#include "agent/driver/appium/capabilities.h"
#include "agent/driver/appium/local/local.h"
#include "common/clock.h"

/* An emulator may have to boot, and the app to be installed. */
#define LOCAL_START_MS (10 * 60 * 1000)
/* WebDriverAgent's own limit, which Appium's settings leave out. */
#define UNSTATED_IOS_DEPTH 50

typedef struct {
    Appium appium;
    /* Our own server, which stays warm from one session to the next. */
    Process *server;
    char *server_url;
    int claim;
} AppiumDriver;

static gboolean probe(const PbBrowser *browser, GError **error)
{
    return browser->endpoint != NULL || local_server_probe(browser->name, error);
}

static Driver *launch(const PbBrowser *browser, G_GNUC_UNUSED gint64 deadline_us, GError **error)
{
    if (!probe(browser, error))
        return NULL;
    AppiumDriver *self = g_new0(AppiumDriver, 1);
    self->appium.driver.ops = &appium_driver_ops;
    self->claim = -1;
    return &self->appium.driver;
}

/* Returns: (transfer full): the device, which is now ours. */
static LocalDevice *claim_device(AppiumDriver *self, const PbJob *job, GCancellable *cancellable,
                                 GError **error)
{
    const char *platform = job->target->platform;
    g_autoptr(LocalDevice) local = local_device_find(platform, job->device, error);
    if (local == NULL || (self->claim = local_device_claim(local, cancellable, error)) < 0)
        return NULL;
    return g_steal_pointer(&local);
}

static WebDriver *connect_locally(AppiumDriver *self, GCancellable *cancellable, gint64 deadline_us,
                                  GError **error)
{
    const char *given = local_server_given();
    if (given == NULL && self->server == NULL &&
        (self->server = local_server_start(&self->server_url, cancellable, deadline_us, error)) ==
            NULL)
        return NULL;
    return webdriver_new("Appium", given != NULL ? given : self->server_url, NULL, 0);
}

static gboolean enter_native_context(Appium *appium, gint64 deadline_us, GError **error)
{
    appium->web_context = webdriver_text(appium->client, "/context", NULL, deadline_us, error);
    return appium->web_context != NULL &&
           webdriver_do(appium->client, "/context", json_pack("{ss}", "name", "NATIVE_APP"),
                        deadline_us, error);
}

/* A capability may have changed what was asked for, or a hub ignored it. */
static gboolean read_settings(Appium *appium, gint64 deadline_us, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_t) settings =
        webdriver_call(appium->client, "/appium/settings", NULL, deadline_us, &cause);
    if (settings == NULL && !error_is(cause, QA_ERROR_UNSUPPORTED) &&
        !error_is(cause, QA_ERROR_INVALID)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    appium->misses_popups = !appium->is_ios && !json_flag_at(settings, "enableMultiWindows");
    double depth = json_number_at(settings, "snapshotMaxDepth");
    appium->depth_limit = depth > 0        ? (int)MIN(depth, G_MAXINT)
                          : appium->is_ios ? UNSTATED_IOS_DEPTH
                                           : 0;
    return TRUE;
}

static gboolean start_session(Appium *appium, const PbJob *job, json_t *capabilities,
                              gint64 deadline_us, GError **error)
{
    WebDriver *client = appium->client;
    if (!webdriver_start(client, capabilities, deadline_us, error))
        return FALSE;
    appium->driver.session_id = g_strdup(client->session);
    appium->is_ios = g_str_equal(job->target->platform, "ios");
    /* Appium reads it from a build that it installs. */
    const char *granted =
        json_text_at(client->capabilities, appium->is_ios ? "bundleId" : "appPackage");
    appium->app = g_strdup(*job->target->app->id != '\0' ? job->target->app->id : granted);
    appium->titles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    appium->keep_alive =
        keep_alive_start(client, json_number_at(capabilities, "appium:newCommandTimeout"));
    appium_acted(appium, TRUE);
    gboolean started = *json_text_at(capabilities, "browserName") != '\0'
                           ? enter_native_context(appium, deadline_us, error)
                           : appium_prepare_app(appium, capabilities, deadline_us, error);
    return started && read_settings(appium, deadline_us, error);
}

static gboolean open_session(Driver *driver, const PbJob *job, GCancellable *cancellable,
                             gint64 deadline_us, GError **error)
{
    AppiumDriver *self = (AppiumDriver *)driver;
    const PbEndpoint *endpoint = job->browser->endpoint;
    if (job->device == NULL || job->target->app == NULL)
        return fail(error, QA_ERROR_INVALID, "the job names no device or no app");
    g_autoptr(LocalDevice) local = NULL;
    if (endpoint == NULL) {
        if ((local = claim_device(self, job, cancellable, error)) == NULL)
            return FALSE;
        deadline_us = deadline_in_ms(LOCAL_START_MS);
    }
    g_autoptr(json_t) capabilities = capabilities_for(job, local, error);
    if (capabilities == NULL)
        return FALSE;
    self->appium.client = endpoint != NULL ? webdriver_new("Appium", endpoint->url,
                                                           endpoint->headers, endpoint->n_headers)
                                           : connect_locally(self, cancellable, deadline_us, error);
    if (self->appium.client == NULL)
        return FALSE;
    self->appium.client->cancellable = cancellable;
    /* From 2.18, Appium then keeps what is typed out of its log. */
    if (job->n_secrets > 0)
        webdriver_add_header(self->appium.client, "X-Appium-Is-Sensitive: true");
    return start_session(&self->appium, job, capabilities, deadline_us, error);
}

static gboolean close_session(Driver *driver)
{
    AppiumDriver *self = (AppiumDriver *)driver;
    Appium *appium = &self->appium;
    g_clear_pointer(&appium->keep_alive, keep_alive_stop);
    gboolean ended = appium->client == NULL || webdriver_end(appium->client);
    g_clear_pointer(&appium->client, webdriver_free);
    g_clear_pointer(&appium->snapshot, snapshot_free);
    g_clear_pointer(&appium->strips, g_ptr_array_unref);
    g_clear_pointer(&appium->messages, messages_free);
    g_clear_pointer(&appium->titles, g_hash_table_unref);
    json_decref(appium->stroke);
    g_free(appium->app);
    g_free(appium->web_context);
    g_free(appium->field);
    g_free(appium->typed);
    g_free(driver->session_id);
    *appium = (Appium){.driver.ops = &appium_driver_ops};
    if (self->claim >= 0)
        close(self->claim);
    self->claim = -1;
    return ended;
}

static DriverLink link_state(Driver *driver)
{
    const WebDriver *client = ((Appium *)driver)->client;
    return client->forgotten ? LINK_CLOSED : client->broken ? LINK_SILENT : LINK_OPEN;
}

static void quit(Driver *driver)
{
    AppiumDriver *self = (AppiumDriver *)driver;
    close_session(driver);
    g_clear_pointer(&self->server, process_free);
    g_free(self->server_url);
    g_free(self);
}

/* An app has no console or network log to keep. */
static void begin_test(G_GNUC_UNUSED Driver *driver)
{
}

static void take_logs(G_GNUC_UNUSED Driver *driver, G_GNUC_UNUSED PbLogs *logs)
{
}

static char *save_state(Driver *driver, G_GNUC_UNUSED gint64 deadline_us, GError **error)
{
    appium_refuse((Appium *)driver, "save an auth state. Use appState: preserve", error);
    return NULL;
}

const DriverOps appium_driver_ops = {
    .name = "appium",
    .probe = probe,
    .launch = launch,
    .quit = quit,
    .open_session = open_session,
    .close_session = close_session,
    .link = link_state,
    .begin_test = begin_test,
    .save_state = save_state,
    .look = appium_look,
    .wait_for_change = appium_wait_for_change,
    .watch = appium_watch,
    .screenshot = appium_screenshot,
    .take_logs = take_logs,
    .aim = appium_aim,
    .pointer = appium_pointer,
    .focus = appium_focus,
    .key = appium_key,
    .type = appium_type,
    .read_value = appium_read_value,
    .command = appium_command,
};
