#include "agent/driver/bidi/bidi_driver.h"

#include "agent/driver/bidi/firefox.h"
#include "agent/driver/bidi/session.h"
#include "agent/driver/page_script.h"
#include "agent/driver/web/slots.h"
#include "common/net/origin.h"

static void log_entry(Web *web, const json_t *entry)
{
    const char *level = json_text_at(entry, json_at(entry, "method") != NULL ? "method" : "level");
    const json_t *place = json_array_get(json_at(entry, "stackTrace.callFrames"), 0);
    logs_add_console(web, g_str_equal(level, "warn") ? "warning" : level,
                     json_text_at(entry, "text"), json_text_at(place, "url"),
                     json_number_at(place, "lineNumber"));
}

static void handle_event(gpointer data, const json_t *message)
{
    Web *web = data;
    const char *method = json_text_at(message, "method");
    const json_t *params = json_at(message, "params");
    if (BIDI(web)->user_context == NULL)
        return;
    traffic_hear_reply(web->traffic, message, json_text_at(message, "result.bytes.value"),
                       g_str_equal(json_text_at(message, "result.bytes.type"), "base64"));
    Frame *source = frame_find(web, json_text_at(params, "source.context"));
    if (g_str_has_prefix(method, "browsingContext."))
        bidi_handle_context_event(web, strchr(method, '.') + 1, params);
    else if (g_str_has_prefix(method, "network."))
        bidi_handle_network_event(web, strchr(method, '.') + 1, params);
    else if (g_str_equal(method, "input.fileDialogOpened"))
        transfers_note_chooser(web,
                               json_pack("{ss ss}", "context", json_text_at(params, "context"),
                                         "sharedId", json_text_at(params, "element.sharedId")),
                               json_flag_at(params, "multiple"));
    else if (source != NULL && g_str_equal(method, "script.message"))
        frame_hear(source, json_text_at(params, "data.value"));
    else if (source != NULL && g_str_equal(method, "log.entryAdded"))
        log_entry(web, params);
}

static json_t *describe_proxy(GUri *proxy)
{
    const char *scheme = g_uri_get_scheme(proxy);
    gboolean socks = g_str_has_prefix(scheme, "socks");
    int port = g_uri_get_port(proxy) > 0 ? g_uri_get_port(proxy) : socks ? 1080 : 80;
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_NONE, NULL, NULL, g_uri_get_host(proxy), port, "", NULL, NULL);
    const char *address = url + strlen("//");
    if (socks)
        return json_pack("{ss ss si}", "proxyType", "manual", "socksProxy", address, "socksVersion",
                         g_str_equal(scheme, "socks4") ? 4 : 5);
    return json_pack("{ss ss ss}", "proxyType", "manual", "httpProxy", address, "sslProxy",
                     address);
}

static gboolean emulate(Web *web, const char *method, const char *name, const char *value,
                        gint64 deadline_us, GError **error)
{
    if (*value == '\0' ||
        bidi_configure(web, method, json_pack("{ss}", name, value), deadline_us, error))
        return TRUE;
    g_prefix_error(error, "the browser cannot use \"%s\": ", value);
    return FALSE;
}

static gboolean set_position(Web *web, gint64 deadline_us, GError **error)
{
    g_autofree char *origin = origin_of(web->target->url);
    return succeeded(bidi_call(web, "permissions.setPermission",
                               json_pack("{s{ss} ss ss? ss}", "descriptor", "name", "geolocation",
                                         "state", "granted", "origin", origin, "userContext",
                                         BIDI(web)->user_context),
                               deadline_us, error)) &&
           bidi_configure(web, "emulation.setGeolocationOverride",
                          json_pack("{sO}", "coordinates", json_at(web->surroundings, "position")),
                          deadline_us, error);
}

static gboolean apply_setting(Web *web, const char *setting, gint64 deadline_us, GError **error)
{
    const PbBrowser *browser = web->browser;
    if (g_str_equal(setting, "viewport"))
        return bidi_configure(
            web, "browsingContext.setViewport",
            json_pack("{s{si si}}", "viewport", "width", browser->width, "height", browser->height),
            deadline_us, error);
    if (g_str_equal(setting, "locale"))
        return emulate(web, "emulation.setLocaleOverride", setting, browser->locale, deadline_us,
                       error);
    if (g_str_equal(setting, "timezone"))
        return emulate(web, "emulation.setTimezoneOverride", setting, browser->timezone,
                       deadline_us, error);
    return g_str_equal(setting, "position") ? set_position(web, deadline_us, error)
                                            : web_refuse(web, "change the colour scheme", error);
}

static gboolean preload(Web *web, const char *script, gint64 deadline_us, GError **error)
{
    g_autofree char *function = g_strdup_printf("() => { %s; }", script);
    return bidi_configure(web, "script.addPreloadScript",
                          json_pack("{ss}", "functionDeclaration", function), deadline_us, error);
}

static gboolean configure_context(Web *web, gint64 deadline_us, GError **error)
{
    const PbBrowser *browser = web->browser;
    return apply_setting(web, "viewport", deadline_us, error) &&
           bidi_configure(web, "browser.setDownloadBehavior",
                          json_pack("{s{ss ss}}", "downloadBehavior", "type", "allowed",
                                    "destinationFolder", web->driver.folder),
                          deadline_us, error) &&
           apply_setting(web, "locale", deadline_us, error) &&
           apply_setting(web, "timezone", deadline_us, error) &&
           emulate(web, "emulation.setUserAgentOverride", "userAgent", browser->user_agent,
                   deadline_us, error) &&
           bidi_send_headers(web, deadline_us, error);
}

static gboolean open_context(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(GUri) proxy = requests_proxy(web, error);
    if (*error != NULL)
        return FALSE;
    if (proxy != NULL && g_str_equal(g_uri_get_scheme(proxy), "https"))
        return web_refuse(web, "reach the target's proxy over https", error);
    g_autoptr(json_t) created =
        bidi_call(web, "browser.createUserContext",
                  json_pack("{sb so*}", "acceptInsecureCerts", web->target->ignore_https_errors,
                            "proxy", proxy != NULL ? describe_proxy(proxy) : NULL),
                  deadline_us, error);
    if (created == NULL)
        return FALSE;
    BIDI(web)->hops = json_object();
    BIDI(web)->user_context = g_strdup(json_text_at(created, "userContext"));
    /* A Firefox that cannot keep bodies still runs the test. */
    g_autoptr(GError) ignored = NULL;
    bidi_collect_bodies(web, deadline_us, &ignored);
    return configure_context(web, deadline_us, error);
}

static gboolean close_context(Web *web, gint64 deadline_us)
{
    g_autofree char *context = g_steal_pointer(&BIDI(web)->user_context);
    g_autofree char *intercept = g_steal_pointer(&BIDI(web)->intercept);
    g_autofree char *collector = g_steal_pointer(&BIDI(web)->collector);
    json_decref(g_steal_pointer(&BIDI(web)->hops));
    if (collector != NULL)
        bidi_send(web, "network.removeDataCollector", json_pack("{ss}", "collector", collector));
    if (intercept != NULL) {
        bidi_send(web, "network.removeIntercept", json_pack("{ss}", "intercept", intercept));
        bidi_send(web, "network.setCacheBehavior", json_pack("{ss}", "cacheBehavior", "default"));
    }
    return bidi_stop_headers(web, deadline_us) && context != NULL &&
           succeeded(bidi_call(web, "browser.removeUserContext",
                               json_pack("{ss}", "userContext", context), deadline_us, NULL));
}

static const WebProtocol protocol = {
    .title = "Firefox",
    .open_context = open_context,
    .close_context = close_context,
    .evaluate = bidi_evaluate,
    .find_element = bidi_find_element,
    .find_frame = bidi_find_frame,
    .open_tab = bidi_open_tab,
    .close_tab = bidi_close_tab,
    .raise_tab = bidi_raise_tab,
    .answer_dialog = bidi_answer_dialog,
    .navigate = bidi_navigate,
    .traverse = bidi_traverse,
    .pointer = bidi_pointer,
    .keys = bidi_keys,
    .give_files = bidi_give_files,
    .capture = bidi_capture,
    .read_cookies = bidi_read_cookies,
    .write_cookies = bidi_write_cookies,
    .clear_cookies = bidi_clear_cookies,
    .emulate = apply_setting,
    .preload = preload,
    .read_body = bidi_read_body,
    .apply_routes = bidi_apply_routes,
    .apply_conditions = bidi_apply_conditions,
};

static gboolean probe(G_GNUC_UNUSED const PbBrowser *browser, GError **error)
{
    g_autofree char *path = firefox_find(error);
    return path != NULL;
}

static void quit(Driver *driver)
{
    g_clear_pointer(&BIDI(driver)->process, process_free);
    web_clear((Web *)driver);
    g_free(driver);
}

static json_t *describe_preload(void)
{
    g_autofree char *source = page_script_announcing_source();
    g_autofree char *function = g_strdup_printf(
        "(tell) => { window.__agentQaTell = tell; %s __agentQa('imitateDrags', []); }", source);
    return json_pack("{ss s[{ss s{ss}}]}", "functionDeclaration", function, "arguments", "type",
                     "channel", "value", "channel", "page");
}

/* Dialogs wait for a step, the machine's file chooser never shows, and a password is asked of us.
 */
static gboolean start_session(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = connection_lock(web->connection);
    connection_set_cancellable(web->connection, g_cancellable_get_current());
    g_autoptr(json_t) commands =
        json_pack("{s{s{s{s{ss ss ss}}}} s{s[sssss]} so s{s[s]}}", "session.new", "capabilities",
                  "alwaysMatch", "unhandledPromptBehavior", "default", "ignore", "beforeUnload",
                  "ignore", "file", "dismiss", "session.subscribe", "events", "browsingContext",
                  "network", "log", "input", "script.message", "script.addPreloadScript",
                  describe_preload(), "network.addIntercept", "phases", "authRequired");
    const char *method = NULL;
    json_t *params = NULL;
    json_object_foreach (commands, method, params) {
        if (!succeeded(bidi_call(web, method, json_incref(params), deadline_us, error))) {
            g_prefix_error(error, "Firefox did not start a session: ");
            return FALSE;
        }
    }
    return TRUE;
}

static Driver *launch(const PbBrowser *browser, gint64 deadline_us, GError **error)
{
    g_autofree char *program = firefox_find(error);
    if (program == NULL)
        return NULL;
    Web *web = (Web *)g_new0(Bidi, 1);
    g_autofree char *url = NULL;
    if (web_init(web, &bidi_driver_ops, &protocol, program, browser->headed, error))
        BIDI(web)->process =
            firefox_start(program, browser->headed, web->scratch, &url, deadline_us, error);
    PbEndpoint endpoint = PB_ENDPOINT__INIT;
    endpoint.url = url;
    if (url != NULL)
        web->connection =
            connection_over_websocket(&endpoint, NULL, handle_event, web, deadline_us, error);
    if (web->connection != NULL && start_session(web, deadline_us, error))
        return &web->driver;
    quit(&web->driver);
    return NULL;
}

const DriverOps bidi_driver_ops = {
    .name = "bidi",
    .probe = probe,
    .launch = launch,
    .quit = quit,
    WEB_DRIVER_SLOTS,
};
