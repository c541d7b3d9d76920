/* Chromium over the DevTools protocol: its own process, or one at an endpoint. */
#include "agent/driver/cdp/cdp_driver.h"

#include "agent/driver/cdp/browser.h"
#include "agent/driver/cdp/chromium.h"
#include "agent/driver/cdp/endpoint.h"
#include "agent/driver/web/slots.h"

#define TOOLBAR_PIXELS 100

static void handle_event(gpointer data, const json_t *message)
{
    Web *web = data;
    const char *session = json_text_at(message, "sessionId");
    const char *method = json_text_at(message, "method");
    const json_t *params = json_at(message, "params");
    GHashTable *sessions = CDP(web)->sessions;
    if (cdp_handle_spare_event(web, message))
        return;
    traffic_hear_reply(web->traffic, message, json_text_at(message, "result.body"),
                       json_flag_at(message, "result.base64Encoded"));
    if (sessions == NULL && g_str_equal(method, "Target.attachedToTarget"))
        cdp_release_target(web, params);
    if (sessions == NULL || *method == '\0' ||
        (*session != '\0' && !g_hash_table_contains(sessions, session)))
        return;
    Tab *tab = g_hash_table_lookup(sessions, session);
    if (tab != NULL)
        cdp_handle_frame_event(tab, session, method, params);
    if (tab == NULL || !tab->hidden)
        cdp_handle_log_event(web, session, method, params);
    if (tab != NULL && g_str_equal(method, "Runtime.bindingCalled"))
        frame_hear(tab->top, json_text_at(params, "payload"));
    cdp_handle_network_event(web, session, method, params);
    cdp_handle_transfer_event(web, session, method, params);
    cdp_handle_tab_event(web, tab, session, method, params);
}

static gboolean create_context(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(GUri) proxy = requests_proxy(web, error);
    if (*error != NULL)
        return FALSE;
    g_autofree char *server =
        proxy == NULL ? NULL
                      : g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(proxy), NULL,
                                   g_uri_get_host(proxy), g_uri_get_port(proxy), "", NULL, NULL);
    /* Chromium would otherwise go round the proxy for localhost. */
    g_autoptr(json_t) created =
        cdp_call(web, "Target.createBrowserContext",
                 json_pack("{sb ss* ss*}", "disposeOnDetach", TRUE, "proxyServer", server,
                           "proxyBypassList", server != NULL ? "<-loopback>" : NULL),
                 deadline_us, error);
    if (created != NULL)
        CDP(web)->context = g_strdup(json_text_at(created, "browserContextId"));
    return created != NULL;
}

static gboolean open_context(Web *web, gint64 deadline_us, GError **error)
{
    CDP(web)->sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (CDP(web)->reuses_context && *web->target->proxy != '\0')
        return web_refuse(web, "give the target's proxy to a reused context", error);
    if (!CDP(web)->reuses_context && !cdp_claim_spare(web) &&
        !create_context(web, deadline_us, error))
        return FALSE;
    cdp_allow_downloads(web);
    return TRUE;
}

/* Tabs are set up without waiting for replies, so the first is asked again about a setting. */
static gboolean check_setting(const Tab *tab, const char *method, const char *name,
                              const char *value, gint64 deadline_us, GError **error)
{
    if (*value == '\0' ||
        succeeded(cdp_tab_call(tab, method, json_pack("{ss}", name, value), deadline_us, error)))
        return TRUE;
    g_prefix_error(error, "the browser cannot use \"%s\": ", value);
    return FALSE;
}

/* The page has its size whatever the window's is, but a watcher should see all of it. */
static void fit_window(const Tab *tab, gint64 deadline_us)
{
    const PbBrowser *browser = tab->web->browser;
    g_autoptr(json_t) window =
        cdp_tab_call(tab, "Browser.getWindowForTarget", NULL, deadline_us, NULL);
    cdp_send(tab->web, NULL, "Browser.setWindowBounds",
             json_pack("{si s{si si}}", "windowId", (int)json_number_at(window, "windowId"),
                       "bounds", "width", browser->width, "height",
                       browser->height + TOOLBAR_PIXELS));
}

static gboolean confirm_context(Web *web, gint64 deadline_us, GError **error)
{
    if (web->browser->headed && CDP(web)->process != NULL)
        fit_window(web->tab, deadline_us);
    /* Not for a run of one test, nor where a second tab would be seen or paid for. */
    if (CDP(web)->has_served && CDP(web)->process != NULL && !web->browser->headed &&
        *web->target->proxy == '\0')
        cdp_prepare_spare(web, deadline_us);
    return check_setting(web->tab, "Emulation.setTimezoneOverride", "timezoneId",
                         web->browser->timezone, deadline_us, error) &&
           check_setting(web->tab, "Emulation.setLocaleOverride", "locale", web->browser->locale,
                         deadline_us, error);
}

/* The browser's own context is left with the tabs and the download folder that it had. */
static gboolean leave_context(Web *web, gint64 deadline_us)
{
    for (guint i = 0; i < web->tabs->len; i++)
        if (!((Tab *)web->tabs->pdata[i])->closed)
            cdp_close_tab(web->tabs->pdata[i], NO_WAIT, NULL);
    return succeeded(cdp_call(web, "Browser.setDownloadBehavior",
                              json_pack("{ss}", "behavior", "default"), deadline_us, NULL));
}

static gboolean close_context(Web *web, gint64 deadline_us)
{
    gboolean closed =
        CDP(web)->reuses_context
            ? leave_context(web, deadline_us)
            : CDP(web)->context != NULL &&
                  succeeded(cdp_call(web, "Target.disposeBrowserContext",
                                     cdp_in_context(web, json_object()), deadline_us, NULL));
    CDP(web)->has_served = TRUE;
    g_clear_pointer(&CDP(web)->first_tab, json_decref);
    g_clear_pointer(&CDP(web)->context, g_free);
    g_clear_pointer(&CDP(web)->sessions, g_hash_table_unref);
    return closed;
}

static const WebProtocol protocol = {
    .title = "Chromium",
    .open_context = open_context,
    .confirm_context = confirm_context,
    .close_context = close_context,
    .evaluate = cdp_evaluate,
    .find_element = cdp_find_element,
    .find_frame = cdp_find_frame,
    .run_script = cdp_run_script,
    .open_tab = cdp_open_tab,
    .close_tab = cdp_close_tab,
    .raise_tab = cdp_raise_tab,
    .read_title = cdp_read_title,
    .answer_dialog = cdp_answer_dialog,
    .navigate = cdp_navigate,
    .traverse = cdp_traverse,
    .pointer = cdp_pointer,
    .keys = cdp_keys,
    .insert_text = cdp_insert_text,
    .give_files = cdp_give_files,
    .capture = cdp_capture,
    .read_cookies = cdp_read_cookies,
    .write_cookies = cdp_write_cookies,
    .clear_cookies = cdp_clear_cookies,
    .emulate = cdp_emulate,
    .preload = cdp_preload,
    .read_body = cdp_read_body,
    .apply_routes = cdp_apply_routes,
    .apply_conditions = cdp_apply_conditions,
};

static gboolean probe(const PbBrowser *browser, GError **error)
{
    if (browser->endpoint != NULL)
        return TRUE;
    g_autoptr(GPtrArray) programs = chromium_find(browser->headed, error);
    return programs != NULL;
}

static void quit(Driver *driver)
{
    g_clear_pointer(&CDP(driver)->process, process_free);
    web_clear((Web *)driver);
    cdp_forget_spare((Web *)driver);
    g_free(driver);
}

static gboolean watch_targets(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = connection_lock(web->connection);
    connection_set_cancellable(web->connection, g_cancellable_get_current());
    return succeeded(
        cdp_call(web, "Target.setAutoAttach",
                 json_pack("{sb sb sb s[{ss} {ss} {ss}]}", "autoAttach", TRUE,
                           "waitForDebuggerOnStart", TRUE, "flatten", TRUE, "filter", "type",
                           "page", "type", "service_worker", "type", "shared_worker"),
                 deadline_us, error));
}

static gboolean start_process(Web *web, const char *program, gboolean headed, gint64 deadline_us,
                              GError **error)
{
    int read_fd = -1, write_fd = -1;
    CDP(web)->process = chromium_start(program, headed, web->scratch, &read_fd, &write_fd, error);
    if (CDP(web)->process == NULL)
        return FALSE;
    web->connection = connection_over_pipes(read_fd, write_fd, handle_event, web);
    if (watch_targets(web, deadline_us, error) || error_is(*error, QA_ERROR_CANCELLED))
        return *error == NULL;
    g_clear_error(error);
    scratch_explain_failed_start(web->scratch, program, "AGENT_QA_BROWSER_PATH", error);
    return FALSE;
}

static gboolean connect_to(Web *web, const PbEndpoint *given, gint64 deadline_us, GError **error)
{
    CDP(web)->reuses_context = given->reuse_context;
    g_autoptr(PbEndpoint) endpoint = cdp_find_socket(given, deadline_us, error);
    if (endpoint != NULL)
        web->connection =
            connection_over_websocket(endpoint, "{\"id\":0,\"method\":\"Browser.getVersion\"}",
                                      handle_event, web, deadline_us, error);
    return web->connection != NULL && watch_targets(web, deadline_us, error);
}

/* @program is NULL for a browser at an endpoint. */
static Driver *launch_one(const PbBrowser *browser, const char *program, gint64 deadline_us,
                          GError **error)
{
    Web *web = (Web *)g_new0(Cdp, 1);
    if (web_init(web, &cdp_driver_ops, &protocol, program, browser->headed, error) &&
        (program == NULL ? connect_to(web, browser->endpoint, deadline_us, error)
                         : start_process(web, program, browser->headed, deadline_us, error)))
        return &web->driver;
    quit(&web->driver);
    return NULL;
}

/* One may be unable to start where another can, as when AppArmor denies it its sandbox. */
static Driver *launch(const PbBrowser *browser, gint64 deadline_us, GError **error)
{
    if (browser->endpoint != NULL)
        return launch_one(browser, NULL, deadline_us, error);
    g_autoptr(GPtrArray) programs = chromium_find(browser->headed, error);
    Driver *driver =
        programs != NULL ? launch_one(browser, programs->pdata[0], deadline_us, error) : NULL;
    for (guint i = 1;
         programs != NULL && i < programs->len && error_is(*error, QA_ERROR_UNAVAILABLE); i++) {
        g_autoptr(GError) later = NULL;
        if ((driver = launch_one(browser, programs->pdata[i], deadline_us, &later)) != NULL)
            g_clear_error(error);
    }
    return driver;
}

const DriverOps cdp_driver_ops = {
    .name = "cdp",
    .probe = probe,
    .launch = launch,
    .quit = quit,
    WEB_DRIVER_SLOTS,
};
