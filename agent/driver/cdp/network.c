/* What is done to requests: the target's headers, credentials and proxy, mocks, and outages. */
#include "agent/driver/cdp/browser.h"
#include "agent/driver/url_glob.h"
#include "common/origin.h"

/* Returns: (transfer full) (nullable) */
static GUri *parse_proxy(const PbTarget *target)
{
    if (*target->proxy == '\0')
        return NULL;
    g_autofree char *url =
        g_strconcat(strstr(target->proxy, "://") ? "" : "http://", target->proxy, NULL);
    return g_uri_parse(url, G_URI_FLAGS_HAS_PASSWORD, NULL);
}

json_t *network_context_options(const PbTarget *target, GError **error)
{
    if (*target->proxy == '\0')
        return json_object();
    g_autoptr(GUri) proxy = parse_proxy(target);
    if (proxy == NULL) {
        fail(error, QA_ERROR_INVALID, "the target's proxy is not a URL such as http://proxy:3128");
        return NULL;
    }
    g_autofree char *server =
        g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(proxy), NULL, g_uri_get_host(proxy),
                   g_uri_get_port(proxy), "", NULL, NULL);
    /* Chromium would otherwise go round the proxy for localhost. */
    return json_pack("{ss ss}", "proxyServer", server, "proxyBypassList", "<-loopback>");
}

static gboolean is_for_target(const CdpDriver *cdp, const char *url)
{
    g_autofree char *own = origin_of(cdp->target->url);
    g_autofree char *origin = origin_of(url);
    return own != NULL && g_strcmp0(own, origin) == 0;
}

static gboolean is_hidden(const CdpDriver *cdp, const char *session)
{
    const Tab *tab = g_hash_table_lookup(cdp->sessions, session);
    return tab != NULL && tab->hidden;
}

static gboolean needs_interception(const CdpDriver *cdp)
{
    const PbTarget *target = cdp->target;
    return cdp->routes->len > 0 || target->n_headers > 0 || *target->http_user != '\0' ||
           strchr(target->proxy, '@') != NULL;
}

static int send_interception(CdpDriver *cdp, const char *session)
{
    session_send(cdp, session, "Network.setCacheDisabled",
                 json_pack("{sb}", "cacheDisabled", cdp->routes->len > 0));
    if (!needs_interception(cdp))
        return session_send(cdp, session, "Fetch.disable", NULL);
    return session_send(cdp, session, "Fetch.enable",
                        json_pack("{sb}", "handleAuthRequests", TRUE));
}

static int send_conditions(CdpDriver *cdp, const char *session)
{
    return session_send(cdp, session, "Network.emulateNetworkConditions",
                        json_pack("{sb sI si si}", "offline", cdp->offline, "latency",
                                  (json_int_t)cdp->latency_ms, "downloadThroughput", -1,
                                  "uploadThroughput", -1));
}

void network_prepare(CdpDriver *cdp, const char *session)
{
    session_send(cdp, session, "Network.enable", NULL);
    if (is_hidden(cdp, session)) {
        session_send(cdp, session, "Network.setBypassServiceWorker",
                     json_pack("{sb}", "bypass", TRUE));
        session_send(cdp, session, "Fetch.enable", NULL);
        return;
    }
    if (cdp->target->ignore_https_errors)
        session_send(cdp, session, "Security.setIgnoreCertificateErrors",
                     json_pack("{sb}", "ignore", TRUE));
    if (needs_interception(cdp))
        send_interception(cdp, session);
    if (cdp->offline || cdp->latency_ms > 0)
        send_conditions(cdp, session);
}

static void add_header(json_t *headers, const char *name, const char *value)
{
    json_array_append_new(headers, json_pack("{ss ss}", "name", name, "value", value));
}

static const char *content_type_of(const char *body)
{
    g_autoptr(json_t) parsed = json_parse(body, strlen(body), NULL);
    if (parsed != NULL)
        return "application/json";
    return *body == '<' ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
}

/* A mock answers pages of any origin, and their preflight requests. */
static json_t *mock_response(const json_t *request, gint64 status, const char *body)
{
    static const char *const mirrored[][2] = {
        {"headers.Origin", "Access-Control-Allow-Origin"},
        {"headers.Access-Control-Request-Method", "Access-Control-Allow-Methods"},
        {"headers.Access-Control-Request-Headers", "Access-Control-Allow-Headers"},
    };
    json_t *headers = json_array();
    add_header(headers, "Content-Type", content_type_of(body));
    add_header(headers, "Access-Control-Allow-Credentials", "true");
    for (gsize i = 0; i < G_N_ELEMENTS(mirrored); i++)
        if (json_at(request, mirrored[i][0]) != NULL)
            add_header(headers, mirrored[i][1], json_text_at(request, mirrored[i][0]));
    gboolean preflight = json_at(request, mirrored[1][0]) != NULL;
    g_autofree char *encoded = g_base64_encode((const guchar *)body, strlen(body));
    return json_pack("{sI ss so ss}", "responseCode",
                     (json_int_t)(preflight || status == 0 ? 200 : status), "responsePhrase",
                     "Mocked", "responseHeaders", headers, "body", encoded);
}

static json_t *find_mock(const CdpDriver *cdp, const json_t *request)
{
    for (guint i = cdp->routes->len; i-- > 0;) {
        const PbAction *route = cdp->routes->pdata[i];
        if (url_matches_glob(json_text_at(request, "url"), route->text))
            return mock_response(request, route->number,
                                 route->n_arguments > 0 ? route->arguments[0] : "");
    }
    return NULL;
}

/* These hold for one hop, so a redirect to another origin does not carry them. */
static json_t *with_target_headers(const PbTarget *target, const json_t *request)
{
    json_t *headers = json_array();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_at(request, "headers"), name, value) {
        gboolean replaced = FALSE;
        for (gsize i = 0; i < target->n_headers; i++)
            replaced |= g_ascii_strcasecmp(target->headers[i]->name, name) == 0;
        if (!replaced)
            add_header(headers, name, json_string_value(value));
    }
    for (gsize i = 0; i < target->n_headers; i++)
        add_header(headers, target->headers[i]->name, target->headers[i]->value);
    return headers;
}

static void answer_request(CdpDriver *cdp, const char *session, const json_t *params)
{
    const json_t *request = json_at(params, "request");
    json_t *answer =
        is_hidden(cdp, session) ? mock_response(request, 200, "<html>") : find_mock(cdp, request);
    const char *method = answer != NULL ? "Fetch.fulfillRequest" : "Fetch.continueRequest";
    if (answer == NULL) {
        gboolean extended =
            cdp->target->n_headers > 0 && is_for_target(cdp, json_text_at(request, "url"));
        answer = json_pack("{so*}", "headers",
                           extended ? with_target_headers(cdp->target, request) : NULL);
    }
    json_object_set(answer, "requestId", json_at(params, "requestId"));
    session_send(cdp, session, method, answer);
}

static void answer_challenge(CdpDriver *cdp, const char *session, const json_t *params)
{
    const char *id = json_text_at(params, "requestId");
    const char *source = json_text_at(params, "authChallenge.source");
    g_autoptr(GUri) proxy = parse_proxy(cdp->target);
    const char *user = NULL, *password = NULL;
    if (g_str_equal(source, "Proxy")) {
        user = proxy != NULL ? g_uri_get_user(proxy) : NULL;
        password = proxy != NULL ? g_uri_get_password(proxy) : NULL;
    } else if (*cdp->target->http_user != '\0' &&
               is_for_target(cdp, json_text_at(params, "request.url"))) {
        user = cdp->target->http_user;
        password = cdp->target->http_password;
    }
    /* A second challenge means that the credentials are wrong. */
    gboolean give =
        user != NULL && g_hash_table_add(cdp->challenged, g_strconcat(source, id, NULL));
    json_t *response = give ? json_pack("{ss ss ss*}", "response", "ProvideCredentials", "username",
                                        user, "password", password)
                            : json_pack("{ss}", "response", "CancelAuth");
    session_send(cdp, session, "Fetch.continueWithAuth",
                 json_pack("{ss so}", "requestId", id, "authChallengeResponse", response));
}

void network_handle_event(CdpDriver *cdp, const char *session, const char *method,
                          const json_t *params)
{
    if (g_str_equal(method, "Fetch.requestPaused"))
        answer_request(cdp, session, params);
    else if (g_str_equal(method, "Fetch.authRequired"))
        answer_challenge(cdp, session, params);
}

static gboolean change_routes(CdpDriver *cdp, const PbAction *action, GError **error)
{
    if (action->verb == PB_VERB_ROUTE && action->number != 0 &&
        (action->number < 200 || action->number > 599))
        return fail(error, QA_ERROR_INVALID, "a mock's status is from 200 to 599");
    guint before = cdp->routes->len;
    for (guint i = before; i-- > 0;)
        if (g_str_equal(((PbAction *)cdp->routes->pdata[i])->text, action->text) ||
            (action->verb == PB_VERB_UNROUTE && *action->text == '\0'))
            g_ptr_array_remove_index(cdp->routes, i);
    if (action->verb == PB_VERB_ROUTE)
        g_ptr_array_add(cdp->routes, message_copy(action));
    else if (*action->text != '\0' && cdp->routes->len == before)
        return fail(error, QA_ERROR_INVALID, "\"%s\" is not being mocked", action->text);
    return TRUE;
}

gboolean network_command(CdpDriver *cdp, const PbAction *action, gint64 deadline_us, GError **error)
{
    gboolean conditions = action->verb == PB_VERB_NETWORK;
    if (conditions) {
        cdp->offline = g_str_equal(action->text, "offline");
        cdp->latency_ms = g_str_equal(action->text, "throttled") ? action->number : 0;
    } else if (!change_routes(cdp, action, error)) {
        return FALSE;
    }
    int (*send)(CdpDriver *, const char *) = conditions ? send_conditions : send_interception;
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, cdp->sessions);
    for (gpointer session; g_hash_table_iter_next(&sessions, &session, NULL);)
        if (!g_str_equal(session, cdp->tab->session))
            send(cdp, session);
    return tab_await_input(cdp->tab, send(cdp, cdp->tab->session), deadline_us, error);
}
