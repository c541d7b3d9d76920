/* The holding and answering of requests, and outages. */
#include "agent/driver/cdp/browser.h"

static gboolean is_hidden(const Web *web, const char *session)
{
    const Tab *tab = g_hash_table_lookup(CDP(web)->sessions, session);
    return tab != NULL && tab->hidden;
}

static int send_interception(Web *web, const char *session)
{
    cdp_send(web, session, "Network.setCacheDisabled",
             json_pack("{sb}", "cacheDisabled", web->routes->len > 0));
    if (!requests_need_interception(web))
        return cdp_send(web, session, "Fetch.disable", NULL);
    return cdp_send(web, session, "Fetch.enable", json_pack("{sb}", "handleAuthRequests", TRUE));
}

static int send_conditions(Web *web, const char *session)
{
    return cdp_send(web, session, "Network.emulateNetworkConditions",
                    json_pack("{sb sI si si}", "offline", web->offline, "latency",
                              (json_int_t)web->latency_ms, "downloadThroughput", -1,
                              "uploadThroughput", -1));
}

void cdp_prepare_network(Web *web, const char *session)
{
    cdp_send(web, session, "Network.enable", NULL);
    if (is_hidden(web, session)) {
        cdp_send(web, session, "Network.setBypassServiceWorker", json_pack("{sb}", "bypass", TRUE));
        cdp_send(web, session, "Fetch.enable", NULL);
        return;
    }
    if (web->target->ignore_https_errors)
        cdp_send(web, session, "Security.setIgnoreCertificateErrors",
                 json_pack("{sb}", "ignore", TRUE));
    if (requests_need_interception(web))
        send_interception(web, session);
    if (web->offline || web->latency_ms > 0)
        send_conditions(web, session);
}

static json_t *list_headers(json_t *by_name)
{
    json_t *headers = json_array(), *value = NULL;
    const char *name = NULL;
    json_object_foreach (by_name, name, value) {
        json_array_append_new(headers, json_pack("{ss sO}", "name", name, "value", value));
    }
    return headers;
}

static void answer_request(Web *web, const char *session, const json_t *params)
{
    const char *id = json_text_at(params, "requestId"), *url = json_text_at(params, "request.url");
    g_autoptr(json_t) headers = list_headers(json_at(params, "request.headers"));
    if (cdp_is_socket_signal(url)) {
        cdp_obey_socket_signal(web, url);
        cdp_send(web, session, "Fetch.fulfillRequest",
                 json_pack("{ss si}", "requestId", id, "responseCode", 204));
        return;
    }
    g_autoptr(json_t) mock =
        requests_find_mock(web, g_hash_table_lookup(CDP(web)->sessions, session),
                           json_text_at(params, "request.method"), url, headers);
    if (json_flag_at(mock, "abort")) {
        cdp_send(web, session, "Fetch.failRequest",
                 json_pack("{ss ss}", "requestId", id, "errorReason", "Failed"));
        return;
    }
    if (mock != NULL) {
        cdp_send(web, session, "Fetch.fulfillRequest",
                 json_pack("{ss sO ss sO sO}", "requestId", id, "responseCode",
                           json_at(mock, "status"), "responsePhrase", "Mocked", "responseHeaders",
                           json_at(mock, "headers"), "body", json_at(mock, "body")));
        return;
    }
    /* These hold for one hop, so a redirect to another origin does not carry them. */
    cdp_send(web, session, "Fetch.continueRequest",
             json_pack("{ss so*}", "requestId", id, "headers",
                       requests_extend_headers(web, url, headers)));
}

static void answer_challenge(Web *web, const char *session, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    json_t *response = requests_find_credentials(
        web, id, json_text_at(params, "request.url"),
        g_str_equal(json_text_at(params, "authChallenge.source"), "Proxy"));
    if (response != NULL)
        json_object_set_new(response, "response", json_string("ProvideCredentials"));
    else
        response = json_pack("{ss}", "response", "CancelAuth");
    cdp_send(web, session, "Fetch.continueWithAuth",
             json_pack("{ss so}", "requestId", id, "authChallengeResponse", response));
}

/* The browser may drop a body when the page is left, as after a form. */
static void note_sent(Web *web, const char *session, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    sent_note(web, id, "session", json_string(session));
    sent_note(web, id, "sent",
              json_flag_at(params, "request.hasPostData")
                  ? json_incref(json_at(params, "request.postData"))
                  : json_string(""));
}

char *cdp_read_body(Web *web, const char *id, const json_t *entry, gboolean of_response,
                    gint64 deadline_us, GError **error)
{
    const json_t *text = of_response ? NULL : json_at(entry, "sent");
    g_autoptr(json_t) result = NULL;
    if (text == NULL) {
        int call = cdp_send(web, json_text_at(entry, "session"),
                            of_response ? "Network.getResponseBody" : "Network.getRequestPostData",
                            json_pack("{ss}", "requestId", id));
        if ((result = web_await(web, call, deadline_us, error)) == NULL)
            return NULL;
        text = json_at(result, of_response ? "body" : "postData");
    }
    return json_flag_at(result, "base64Encoded")
               ? g_strdup(json_string_value(text))
               : g_base64_encode((const guchar *)json_string_value(text), json_string_length(text));
}

void cdp_handle_network_event(Web *web, const char *session, const char *method,
                              const json_t *params)
{
    if (g_str_equal(method, "Fetch.requestPaused"))
        answer_request(web, session, params);
    else if (g_str_equal(method, "Network.requestWillBeSent"))
        note_sent(web, session, params);
    else if (g_str_equal(method, "Fetch.authRequired"))
        answer_challenge(web, session, params);
}

static gboolean tell_sessions(Web *web, int (*send)(Web *, const char *), gint64 deadline_us,
                              GError **error)
{
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, CDP(web)->sessions);
    for (gpointer session; g_hash_table_iter_next(&sessions, &session, NULL);)
        if (!g_str_equal(session, web->tab->handle))
            send(web, session);
    return tab_await_input(web->tab, send(web, web->tab->handle), deadline_us, error);
}

gboolean cdp_apply_routes(Web *web, gint64 deadline_us, GError **error)
{
    return tell_sessions(web, send_interception, deadline_us, error);
}

gboolean cdp_apply_conditions(Web *web, gint64 deadline_us, GError **error)
{
    return tell_sessions(web, send_conditions, deadline_us, error);
}
