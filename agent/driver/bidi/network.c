/* The logging, holding and answering of requests. */
#include "agent/driver/bidi/session.h"

/* BiDi wraps each header's value with its type. */
static json_t *unwrap_headers(const json_t *wrapped)
{
    json_t *headers = json_array(), *header = NULL;
    gsize i = 0;
    json_array_foreach (wrapped, i, header) {
        json_array_append_new(headers, json_pack("{ss ss}", "name", json_text_at(header, "name"),
                                                 "value", json_text_at(header, "value.value")));
    }
    return headers;
}

static json_t *wrap_headers(const json_t *headers)
{
    json_t *wrapped = json_array(), *header = NULL;
    gsize i = 0;
    json_array_foreach (headers, i, header) {
        json_array_append_new(wrapped, json_pack("{ss s{ss ss}}", "name",
                                                 json_text_at(header, "name"), "value", "type",
                                                 "string", "value", json_text_at(header, "value")));
    }
    return wrapped;
}

static void answer_request(Web *web, const Tab *tab, const json_t *request)
{
    const char *id = json_text_at(request, "request"), *url = json_text_at(request, "url");
    g_autoptr(json_t) headers = unwrap_headers(json_at(request, "headers"));
    g_autoptr(json_t) mock =
        requests_find_mock(web, tab, json_text_at(request, "method"), url, headers);
    if (json_flag_at(mock, "abort")) {
        bidi_send(web, "network.failRequest", json_pack("{ss}", "request", id));
        return;
    }
    if (mock != NULL) {
        bidi_send(web, "network.provideResponse",
                  json_pack("{ss sO ss so s{ss sO}}", "request", id, "statusCode",
                            json_at(mock, "status"), "reasonPhrase", "Mocked", "headers",
                            wrap_headers(json_at(mock, "headers")), "body", "type", "base64",
                            "value", json_at(mock, "body")));
        return;
    }
    bidi_send(web, "network.continueRequest", json_pack("{ss}", "request", id));
}

static void note_hop(Web *web, const char *event, const json_t *params)
{
    const char *id = json_text_at(params, "request.request");
    double status = json_number_at(params, "response.status");
    if (g_str_equal(event, "beforeRequestSent") || g_str_equal(event, "responseStarted"))
        json_object_set_new(
            BIDI(web)->hops, id,
            json_pack("{ss sf}", "url", json_text_at(params, "request.url"), "status", status));
    else if (g_str_equal(event, "fetchError") ||
             (g_str_equal(event, "responseCompleted") && status < 300))
        json_object_del(BIDI(web)->hops, id);
}

/* After a redirect, Firefox describes the first hop as the one that asks. Believing it would give
 * the target's password to wherever the target redirects. */
static void answer_challenge(Web *web, const json_t *params)
{
    const char *id = json_text_at(params, "request.request");
    const json_t *hop = json_object_get(BIDI(web)->hops, id);
    const char *url = json_text_at(hop, "url");
    double status = json_number_at(hop, "status");
    if (status == 0 && g_str_equal(url, json_text_at(params, "response.url")))
        status = json_number_at(params, "response.status");
    json_t *credentials = status == 401 || status == 407
                              ? requests_find_credentials(web, id, url, status == 407)
                              : NULL;
    if (credentials != NULL)
        json_object_set_new(credentials, "type", json_string("password"));
    bidi_send(web, "network.continueWithAuth",
              json_pack("{ss ss so*}", "request", id, "action",
                        credentials != NULL ? "provideCredentials" : "cancel", "credentials",
                        credentials));
}

/* In the words that Chromium uses. */
static const char *kind_of(const json_t *params)
{
    const char *destination = json_text_at(params, "request.destination");
    if (*json_text_at(params, "navigation") != '\0')
        return "document";
    if (g_str_equal(destination, "style"))
        return "stylesheet";
    if (*destination != '\0')
        return destination;
    const char *initiator = json_text_at(params, "request.initiatorType");
    return g_str_equal(initiator, "xmlhttprequest") ? "xhr"
           : g_str_equal(initiator, "fetch")        ? "fetch"
                                                    : "other";
}

static void ask_for_body(Web *web, const char *id, Side side, const json_t *request)
{
    traffic_expect_body(
        web->traffic, id, side,
        bidi_send(web, "network.getData",
                  json_pack("{ss ss}", "request", json_text_at(request, "request"), "dataType",
                            side == SIDE_REQUEST ? "request" : "response")));
}

static void trace_request(Web *web, const char *id, const char *event, const json_t *params)
{
    const json_t *request = json_at(params, "request"), *response = json_at(params, "response");
    g_autoptr(json_t) headers =
        unwrap_headers(json_at(response != NULL ? response : request, "headers"));
    if (response != NULL)
        traffic_note_response(web->traffic, id, json_number_at(response, "status"), headers);
    else
        traffic_note_headers(web->traffic, id, SIDE_REQUEST, headers);
    if (g_str_equal(event, "beforeRequestSent") && json_number_at(request, "bodySize") > 0)
        ask_for_body(web, id, SIDE_REQUEST, request);
    if (g_str_equal(event, "responseCompleted") &&
        traffic_wants_body(web->traffic, id, json_number_at(response, "bodySize")))
        ask_for_body(web, id, SIDE_RESPONSE, request);
}

gboolean bidi_collect_bodies(Web *web, gint64 deadline_us, GError **error)
{
    g_autoptr(json_t) added = bidi_call(
        web, "network.addDataCollector",
        json_pack("{s[ss] si s[s]}", "dataTypes", "request", "response", "maxEncodedDataSize",
                  MAX_FETCHED_BYTES, "userContexts", BIDI(web)->user_context),
        deadline_us, error);
    if (added != NULL)
        BIDI(web)->collector = g_strdup(json_text_at(added, "collector"));
    return added != NULL;
}

char *bidi_read_body(Web *web, G_GNUC_UNUSED const char *id, const json_t *entry,
                     gboolean of_response, gint64 deadline_us, GError **error)
{
    if (!of_response && json_flag_at(entry, "hasNoBody"))
        return g_strdup("");
    g_autoptr(json_t) result =
        bidi_call(web, "network.getData",
                  json_pack("{ss ss}", "request", json_text_at(entry, "request"), "dataType",
                            of_response ? "response" : "request"),
                  deadline_us, error);
    const json_t *value = json_at(result, "bytes.value");
    if (result == NULL)
        return NULL;
    return g_str_equal(json_text_at(result, "bytes.type"), "base64")
               ? g_strdup(json_text_at(result, "bytes.value"))
               : g_base64_encode((const guchar *)json_string_value(value),
                                 json_string_length(value));
}

static void note_sent(Web *web, const char *id, const json_t *params)
{
    const json_t *request = json_at(params, "request");
    logs_begin_request(web, id, json_text_at(request, "method"), json_text_at(request, "url"),
                       kind_of(params));
    sent_note(web, id, "request", json_string(json_text_at(request, "request")));
    sent_note(web, id, "hasNoBody", json_boolean(json_number_at(request, "bodySize") == 0));
    g_autofree char *former = g_strdup_printf("%s/%.0f", json_text_at(request, "request"),
                                              json_number_at(params, "redirectCount") - 1);
    sent_note(web, former, "redirected", json_true());
}

static void log_request(Web *web, const char *event, const json_t *params)
{
    const json_t *request = json_at(params, "request");
    /* Each hop of a redirect has the same ID, and they may overlap. */
    g_autofree char *id = g_strdup_printf("%s/%.0f", json_text_at(request, "request"),
                                          json_number_at(params, "redirectCount"));
    if (g_str_equal(event, "beforeRequestSent"))
        note_sent(web, id, params);
    if (web->traffic != NULL)
        trace_request(web, id, event, params);
    if (json_at(params, "response") != NULL) {
        logs_note_status(web, id, json_number_at(params, "response.status"));
        logs_note_headers(web, id, json_at(params, "response.headers"));
    }
    if (g_str_equal(event, "responseCompleted") || g_str_equal(event, "fetchError"))
        logs_end_request(web, id, json_text_at(params, "errorText"));
}

void bidi_handle_network_event(Web *web, const char *event, const json_t *params)
{
    const char *context = json_text_at(params, "context");
    const Frame *frame = frame_find(web, context);
    /* A worker's requests have no context. */
    if (frame != NULL ? !frame->tab->hidden : *context == '\0')
        log_request(web, event, params);
    note_hop(web, event, params);
    if (!json_flag_at(params, "isBlocked"))
        return;
    if (g_str_equal(event, "authRequired"))
        answer_challenge(web, params);
    else
        answer_request(web, frame != NULL ? frame->tab : NULL, json_at(params, "request"));
}

gboolean bidi_apply_routes(Web *web, gint64 deadline_us, GError **error)
{
    if (BIDI(web)->intercept != NULL)
        return TRUE;
    g_autoptr(json_t) added =
        bidi_call(web, "network.addIntercept", json_pack("{s[s]}", "phases", "beforeRequestSent"),
                  deadline_us, error);
    if (added != NULL)
        BIDI(web)->intercept = g_strdup(json_text_at(added, "intercept"));
    /* What comes from the cache cannot be held. */
    return added != NULL &&
           succeeded(bidi_call(web, "network.setCacheBehavior",
                               json_pack("{ss}", "cacheBehavior", "bypass"), deadline_us, error));
}

gboolean bidi_apply_conditions(Web *web, gint64 deadline_us, GError **error)
{
    if (web->latency_ms > 0)
        return web_refuse(web, "throttle the network", error);
    json_t *conditions = web->offline ? json_pack("{ss}", "type", "offline") : json_null();
    return bidi_configure(web, "emulation.setNetworkConditions",
                          json_pack("{so}", "networkConditions", conditions), deadline_us, error);
}
