/* Requests, the console and cookies. */
#include "agent/driver/playwright/server.h"
#include "common/clock.h"

/* A popup is announced only once its server has answered. */
#define POPUP_ANSWER_MS 8000

static void begin_request(Web *web, const char *id, const json_t *request)
{
    Frame *frame = frame_find(web, json_text_at(request, "frame.guid"));
    if (json_flag_at(request, "isNavigationRequest") && frame != NULL) {
        frame_note_loading(frame);
        replace_text(&frame->navigation, id);
    } else if (json_flag_at(request, "isNavigationRequest")) {
        web->popup_expected_until = deadline_in_ms(POPUP_ANSWER_MS);
    }
    if (frame == NULL || !frame->tab->hidden)
        logs_begin_request(web, id, json_text_at(request, "method"), json_text_at(request, "url"),
                           json_text_at(request, "resourceType"));
    sent_note(web, id, "sent", json_string(json_text_at(request, "postData")));
    traffic_note_headers(web->traffic, id, SIDE_REQUEST, json_at(request, "headers"));
    traffic_note_body(web->traffic, id, SIDE_REQUEST, json_text_at(request, "postData"), TRUE);
}

static void end_request(Web *web, const char *id, const char *problem)
{
    const json_t *request = json_object_get(PLAYWRIGHT(web)->objects, id);
    Frame *frame = frame_find(web, json_text_at(request, "frame.guid"));
    if (*problem != '\0' && frame != NULL && g_strcmp0(frame->navigation, id) == 0)
        frame_note_loaded(frame);
    if (*problem != '\0' && frame == NULL && json_flag_at(request, "isNavigationRequest"))
        tabs_expect_popup(web);
    logs_end_request(web, id, problem);
    json_object_del(PLAYWRIGHT(web)->objects, id);
}

static void answer_route(Web *web, const Tab *tab, const char *guid)
{
    const json_t *request =
        playwright_object_at(web, json_object_get(PLAYWRIGHT(web)->objects, guid), "request");
    const char *url = json_text_at(request, "url");
    json_t *mock = requests_find_mock(web, tab, json_text_at(request, "method"), url,
                                      json_at(request, "headers"));
    json_t *params =
        json_pack("{ss sb sb}", "requestUrl", url, "isFallback", FALSE, "isBase64", TRUE);
    const char *method = json_flag_at(mock, "abort") ? "abort"
                         : mock != NULL              ? "fulfill"
                                                     : "continue";
    json_object_update_new(params, mock);
    playwright_send(web, guid, method, params);
    json_object_del(PLAYWRIGHT(web)->objects, guid);
}

static void log_error(Web *web, const json_t *params)
{
    const json_t *thrown = json_at(params, "error.error");
    g_autofree char *text = g_strdup_printf("%s%s%s", json_text_at(thrown, "name"),
                                            *json_text_at(thrown, "name") != '\0' ? ": " : "",
                                            json_text_at(thrown, "message"));
    logs_add_console(web, "error", text, json_text_at(params, "location.url"),
                     json_number_at(params, "location.line"));
}

static void log_message(Web *web, const json_t *params)
{
    const char *text = json_text_at(params, "text");
    /* The browser's own remarks, which no other driver reports: failures are network entries. */
    if (json_array_size(json_at(params, "args")) > 0)
        logs_add_console(web, json_text_at(params, "type"), text,
                         json_text_at(params, "location.url"),
                         json_number_at(params, "location.lineNumber"));
}

void playwright_handle_network_event(Web *web, const char *guid, const char *method,
                                     const json_t *params)
{
    const char *id = json_text_at(params, "request.guid");
    const json_t *response = playwright_object_at(web, params, "response");
    if (g_str_equal(method, "request")) {
        begin_request(web, id, playwright_object_at(web, params, "request"));
    } else if (g_str_equal(method, "response")) {
        logs_note_status(web, json_text_at(response, "request.guid"),
                         json_number_at(response, "status"));
        sent_note(web, json_text_at(response, "request.guid"), "response",
                  json_string(json_text_at(params, "response.guid")));
        logs_note_headers(web, json_text_at(response, "request.guid"),
                          json_at(response, "headers"));
        traffic_note_response(web->traffic, json_text_at(response, "request.guid"),
                              json_number_at(response, "status"), json_at(response, "headers"));
        json_object_del(PLAYWRIGHT(web)->objects, json_text_at(params, "response.guid"));
    } else if (g_str_equal(method, "requestFinished")) {
        if (traffic_wants_body(web->traffic, id, 0))
            traffic_expect_body(
                web->traffic, id, SIDE_RESPONSE,
                playwright_send(web, json_text_at(params, "response.guid"), "body", json_object()));
        end_request(web, id, "");
    } else if (g_str_equal(method, "requestFailed")) {
        const char *problem = json_text_at(params, "failureText");
        end_request(web, id, *problem != '\0' ? problem : "failed");
    } else if (g_str_equal(method, "route")) {
        answer_route(web, tab_find(web, guid), json_text_at(params, "route.guid"));
    } else if (g_str_equal(method, "console")) {
        log_message(web, params);
    } else if (g_str_equal(method, "pageError")) {
        log_error(web, params);
    }
}

char *playwright_read_body(Web *web, G_GNUC_UNUSED const char *id, const json_t *entry,
                           gboolean of_response, gint64 deadline_us, GError **error)
{
    if (!of_response)
        return g_strdup(json_text_at(entry, "sent"));
    g_autoptr(json_t) result =
        playwright_call(web, json_text_at(entry, "response"), "body", NULL, deadline_us, error);
    return result != NULL ? g_strdup(json_text_at(result, "binary")) : NULL;
}

json_t *playwright_interception(gboolean enabled)
{
    return enabled ? json_pack("{s[{ss}]}", "patterns", "glob", "**/*")
                   : json_pack("{s[]}", "patterns");
}

gboolean playwright_apply_routes(Web *web, gint64 deadline_us, GError **error)
{
    return playwright_call_context(web, "setNetworkInterceptionPatterns",
                                   playwright_interception(web->routes->len > 0), deadline_us,
                                   error);
}

gboolean playwright_apply_conditions(Web *web, gint64 deadline_us, GError **error)
{
    if (web->latency_ms > 0)
        return web_refuse(web, "throttle the network", error);
    return playwright_call_context(web, "setOffline", json_pack("{sb}", "offline", web->offline),
                                   deadline_us, error);
}

json_t *playwright_read_cookies(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) result = playwright_call(web, PLAYWRIGHT(web)->context, "cookies",
                                               json_pack("{s[]}", "urls"), deadline_us, error);
    if (result == NULL)
        return NULL;
    json_t *cookies = json_array();
    json_array_extend(cookies, json_at(result, "cookies"));
    return cookies;
}

gboolean playwright_write_cookies(Web *web, const json_t *cookies, gint64 deadline_us,
                                  GError **error)
{
    return playwright_call_context(web, "addCookies", json_pack("{sO}", "cookies", cookies),
                                   deadline_us, error);
}

gboolean playwright_clear_cookies(Web *web, gint64 deadline_us, GError **error)
{
    return playwright_call_context(web, "clearCookies", NULL, deadline_us, error);
}
