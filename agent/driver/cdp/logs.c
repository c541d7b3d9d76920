/* The events that become console and network entries. */
#include "agent/driver/cdp/browser.h"

static void add_console(Web *web, const char *level, const char *text, const json_t *place)
{
    logs_add_console(web, level, text, json_text_at(place, "url"),
                     json_number_at(place, "lineNumber"));
}

static void log_console_call(Web *web, const json_t *params)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const json_t *arguments = json_at(params, "args");
    for (gsize i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const json_t *value = json_at(argument, "value");
        g_autofree char *written = value != NULL ? json_write(value) : NULL;
        const char *description = json_text_at(argument, "description");
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "",
                               json_is_string(value)  ? json_string_value(value)
                               : *description != '\0' ? description
                               : written != NULL      ? written
                                                      : "undefined");
    }
    add_console(web, json_text_at(params, "type"), text->str,
                json_array_get(json_at(params, "stackTrace.callFrames"), 0));
}

static void log_request(Web *web, const char *method, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    if (cdp_is_socket_signal(json_text_at(params, "request.url")))
        return;
    if (g_str_equal(method, "Network.requestWillBeSent")) {
        logs_note_status(web, id, json_number_at(params, "redirectResponse.status"));
        logs_end_request(web, id, "");
        logs_begin_request(web, id, json_text_at(params, "request.method"),
                           json_text_at(params, "request.url"), json_text_at(params, "type"));
    } else if (g_str_equal(method, "Network.responseReceived")) {
        logs_note_status(web, id, json_number_at(params, "response.status"));
        logs_note_headers(web, id, json_at(params, "response.headers"));
    } else if (g_str_has_prefix(method, "Network.loadingF")) {
        logs_end_request(web, id, json_text_at(params, "errorText"));
    }
}

static void trace_request(Web *web, const char *session, const char *event, const json_t *params)
{
    Traffic *traffic = web->traffic;
    const char *id = json_text_at(params, "requestId");
    if (g_str_equal(event, "requestWillBeSent")) {
        traffic_note_headers(traffic, id, SIDE_REQUEST, json_at(params, "request.headers"));
        traffic_note_body(traffic, id, SIDE_REQUEST, json_text_at(params, "request.postData"),
                          FALSE);
    } else if (g_str_has_suffix(event, "ExtraInfo")) {
        /* Only these have the cookies. */
        traffic_note_headers(traffic, id,
                             g_str_has_prefix(event, "request") ? SIDE_REQUEST : SIDE_RESPONSE,
                             json_at(params, "headers"));
    } else if (g_str_equal(event, "responseReceived")) {
        traffic_note_response(traffic, id, json_number_at(params, "response.status"),
                              json_at(params, "response.headers"));
    } else if (g_str_equal(event, "loadingFinished") &&
               traffic_wants_body(traffic, id, json_number_at(params, "encodedDataLength"))) {
        traffic_expect_body(
            traffic, id, SIDE_RESPONSE,
            cdp_send(web, session, "Network.getResponseBody", json_pack("{ss}", "requestId", id)));
    }
}

void cdp_handle_log_event(Web *web, const char *session, const char *method, const json_t *params)
{
    if (g_str_has_prefix(method, "Network.")) {
        log_request(web, method, params);
        trace_request(web, session, method + strlen("Network."), params);
    } else if (g_str_equal(method, "Runtime.consoleAPICalled")) {
        log_console_call(web, params);
    } else if (g_str_equal(method, "Runtime.exceptionThrown")) {
        const json_t *details = json_at(params, "exceptionDetails");
        const char *text = json_text_at(details, "exception.description");
        add_console(web, "error", *text != '\0' ? text : json_text_at(details, "text"), details);
    }
}
