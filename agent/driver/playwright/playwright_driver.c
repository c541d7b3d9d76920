#include "agent/driver/playwright/playwright_driver.h"

#include "agent/driver/page_script.h"
#include "agent/driver/playwright/server.h"
#include "agent/driver/web/slots.h"
#include "common/clock.h"
#include "common/net/origin.h"

#define IDENTIFY_MS 15000

/* Any call is answered, if only with an error. */
#define HEARTBEAT "{\"id\":0,\"guid\":\"\",\"method\":\"ping\",\"params\":{},\"metadata\":{}}"

static void note_object(Web *web, const json_t *created)
{
    static const char *const kept[] = {
        "Playwright", "Browser", "Page",        "Frame",         "Request", "Response",
        "Route",      "Dialog",  "BindingCall", "ElementHandle", NULL,
    };
    if (g_strv_contains(kept, json_text_at(created, "type")))
        json_object_set(PLAYWRIGHT(web)->objects, json_text_at(created, "guid"),
                        json_at(created, "initializer"));
}

static void handle_message(gpointer data, const json_t *message)
{
    Web *web = data;
    const char *guid = json_text_at(message, "guid"), *method = json_text_at(message, "method");
    const json_t *params = json_at(message, "params");
    if (g_str_equal(method, "__create__")) {
        note_object(web, params);
    } else if (g_str_equal(method, "__dispose__")) {
        json_object_del(PLAYWRIGHT(web)->objects, guid);
    } else if (PLAYWRIGHT(web)->context != NULL && json_at(message, "id") != NULL) {
        g_autofree char *id = g_strdup_printf("%.0f", json_number_at(message, "id"));
        traffic_hear_reply(web->traffic, message, json_text_at(message, "result.binary"), TRUE);
        transfers_end_download(
            web, id, json_at(message, "error") == NULL && json_at(message, "result.error") == NULL,
            NULL);
    } else if (PLAYWRIGHT(web)->context != NULL) {
        playwright_handle_network_event(web, guid, method, params);
        playwright_handle_page_event(web, guid, method, params);
    }
}

static const char *if_given(const char *text)
{
    return *text != '\0' ? text : NULL;
}

static json_t *describe_proxy(GUri *proxy)
{
    g_autofree char *server =
        g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(proxy), NULL, g_uri_get_host(proxy),
                   g_uri_get_port(proxy), "", NULL, NULL);
    return json_pack("{ss ss* ss*}", "server", server, "username", g_uri_get_user(proxy),
                     "password", g_uri_get_password(proxy));
}

static json_t *describe_credentials(const PbTarget *target, gboolean as_list)
{
    g_autofree char *origin = origin_of(target->url);
    if (*target->http_user == '\0' || origin == NULL)
        return NULL;
    return json_pack(as_list ? "[{ss ss ss}]" : "{ss ss ss}", "username", target->http_user,
                     "password", target->http_password, "origin", origin);
}

static json_t *create_context(Web *web, GUri *proxy, gboolean credentials_as_list,
                              gint64 deadline_us, GError **error)
{
    const PbBrowser *browser = web->browser;
    json_t *params = json_pack(
        "{s{si si} ss sb ss* ss* ss* so* so*}", "viewport", "width", browser->width, "height",
        browser->height, "acceptDownloads", "accept", "ignoreHTTPSErrors",
        web->target->ignore_https_errors, "locale", if_given(browser->locale), "timezoneId",
        if_given(browser->timezone), "userAgent", if_given(browser->user_agent), "proxy",
        proxy != NULL ? describe_proxy(proxy) : NULL, "httpCredentials",
        describe_credentials(web->target, credentials_as_list));
    return playwright_call(web, PLAYWRIGHT(web)->browser, "newContext", params, deadline_us, error);
}

static gboolean prepare_context(Web *web, gint64 deadline_us, GError **error)
{
    static const char *const events[] = {"console",  "dialog",          "request",
                                         "response", "requestFinished", "requestFailed"};
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++)
        playwright_call_context(web, "updateSubscription",
                                json_pack("{ss sb}", "event", events[i], "enabled", TRUE), NO_WAIT,
                                NULL);
    g_autofree char *source = page_script_announcing_source();
    return playwright_call_context(web, "exposeBinding", json_pack("{ss}", "name", "__agentQaTell"),
                                   deadline_us, error) &&
           playwright_call_context(web, "addInitScript", json_pack("{ss}", "source", source),
                                   deadline_us, error);
}

static gboolean open_context(Web *web, gint64 deadline_us, GError **error)
{
    /* The server would send them on to wherever a request is redirected. */
    if (web->target->n_headers > 0)
        return web_refuse(web, "keep the target's headers from other origins", error);
    g_autoptr(GUri) proxy = requests_proxy(web, error);
    if (*error != NULL)
        return FALSE;
    g_autoptr(json_t) created = create_context(web, proxy, FALSE, deadline_us, error);
    /* Newer servers take a list. */
    if (error_is(*error, QA_ERROR_INTERNAL) && strstr((*error)->message, "httpCredentials")) {
        g_clear_error(error);
        created = create_context(web, proxy, TRUE, deadline_us, error);
    }
    if (created == NULL)
        return FALSE;
    PLAYWRIGHT(web)->context = g_strdup(json_text_at(created, "context.guid"));
    return prepare_context(web, deadline_us, error);
}

/* A service that names its sessions answers this script itself. Any other runs it, to no effect. */
static gboolean ask_for_session_id(Web *web, gint64 deadline_us, G_GNUC_UNUSED GError **error)
{
    const char *question = web->browser->endpoint->identify;
    if (*question == '\0')
        return TRUE;
    const Frame *frame = web->frames->pdata[0];
    g_autoptr(json_t) result =
        playwright_call(web, frame->id, "evaluateExpression",
                        json_pack("{ss sb s{s{ss} s[]}}", "expression", "_ => {}", "isFunction",
                                  TRUE, "arg", "value", "s", question, "handles"),
                        MIN(deadline_us, deadline_in_ms(IDENTIFY_MS)), NULL);
    replace_text(&web->driver.session_id, json_string_value(json_at(result, "value.s")));
    return TRUE;
}

static gboolean close_context(Web *web, gint64 deadline_us)
{
    g_autofree char *context = g_steal_pointer(&PLAYWRIGHT(web)->context);
    gboolean closed = context != NULL &&
                      succeeded(playwright_call(web, context, "close", NULL, deadline_us, NULL));
    json_object_clear(PLAYWRIGHT(web)->objects);
    return closed;
}

static const WebProtocol protocol = {
    .title = "a Playwright server",
    .open_context = open_context,
    .confirm_context = ask_for_session_id,
    .close_context = close_context,
    .evaluate = playwright_evaluate,
    .find_element = playwright_find_element,
    .find_frame = playwright_find_frame,
    .open_tab = playwright_open_tab,
    .close_tab = playwright_close_tab,
    .raise_tab = playwright_raise_tab,
    .answer_dialog = playwright_answer_dialog,
    .navigate = playwright_navigate,
    .traverse = playwright_traverse,
    .pointer = playwright_pointer,
    .keys = playwright_keys,
    .insert_text = playwright_insert_text,
    .give_files = playwright_give_files,
    .capture = playwright_capture,
    .read_cookies = playwright_read_cookies,
    .write_cookies = playwright_write_cookies,
    .clear_cookies = playwright_clear_cookies,
    .read_body = playwright_read_body,
    .apply_routes = playwright_apply_routes,
    .apply_conditions = playwright_apply_conditions,
};

static gboolean probe(G_GNUC_UNUSED const PbBrowser *browser, G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

static void quit(Driver *driver)
{
    web_clear((Web *)driver);
    json_decref(PLAYWRIGHT(driver)->objects);
    g_free(PLAYWRIGHT(driver)->browser);
    g_free(driver->session_id);
    g_free(driver);
}

static void add_default_header(PbEndpoint *endpoint, const char *name, const char *value)
{
    for (gsize i = 0; i < endpoint->n_headers; i++)
        if (g_ascii_strcasecmp(endpoint->headers[i]->name, name) == 0)
            return;
    APPEND(endpoint, headers, pair_new(name, value));
}

static gboolean find_browser(Web *web, const char *engine, gint64 deadline_us, GError **error)
{
    g_autoptr(GMutexLocker) locker = connection_lock(web->connection);
    connection_set_cancellable(web->connection, g_cancellable_get_current());
    g_autoptr(json_t) result = playwright_call(
        web, "", "initialize", json_pack("{ss}", "sdkLanguage", "javascript"), deadline_us, error);
    if (result == NULL)
        return FALSE;
    const json_t *root = playwright_object_at(web, result, "playwright");
    const json_t *browser = playwright_object_at(web, root, "preLaunchedBrowser");
    if (browser == NULL)
        return fail(error, QA_ERROR_UNAVAILABLE, "the server has started no browser");
    const char *served =
        json_text_at(browser, json_at(browser, "browserName") ? "browserName" : "name");
    if (!g_str_equal(served, engine))
        return fail(error, QA_ERROR_UNSUPPORTED,
                    "it serves %s, not %s. Change use.browser.name, or the remote", served, engine);
    PLAYWRIGHT(web)->browser = g_strdup(json_text_at(root, "preLaunchedBrowser.guid"));
    return TRUE;
}

static Driver *launch(const PbBrowser *browser, gint64 deadline_us, GError **error)
{
    /* A server that starts a browser for each client reads these. */
    const char *engine = *browser->name != '\0' ? browser->name : "chromium";
    g_autoptr(PbEndpoint) endpoint = message_copy(browser->endpoint);
    add_default_header(endpoint, "x-playwright-browser", engine);
    add_default_header(endpoint, "x-playwright-launch-options",
                       browser->headed ? "{\"headless\":false}" : "{}");
    Web *web = (Web *)g_new0(Playwright, 1);
    PLAYWRIGHT(web)->objects = json_object();
    if (web_init(web, &playwright_driver_ops, &protocol, NULL, FALSE, error))
        web->connection =
            connection_over_websocket(endpoint, HEARTBEAT, handle_message, web, deadline_us, error);
    if (web->connection != NULL && find_browser(web, engine, deadline_us, error))
        return &web->driver;
    quit(&web->driver);
    return NULL;
}

const DriverOps playwright_driver_ops = {
    .name = "playwright",
    .probe = probe,
    .launch = launch,
    .quit = quit,
    WEB_DRIVER_SLOTS,
};
