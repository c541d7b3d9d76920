/* What is done to requests: the target's headers, credentials and proxy, mocks, and outages. */
#include "agent/driver/url_glob.h"
#include "agent/driver/web/web.h"
#include "common/net/origin.h"

GUri *requests_proxy(const Web *web, GError **error)
{
    const char *given = web->target->proxy;
    if (*given == '\0')
        return NULL;
    g_autofree char *url = g_strconcat(strstr(given, "://") ? "" : "http://", given, NULL);
    GUri *proxy = g_uri_parse(url, G_URI_FLAGS_HAS_PASSWORD, NULL);
    if (proxy == NULL)
        fail(error, QA_ERROR_INVALID, "the target's proxy is not a URL such as http://proxy:3128");
    return proxy;
}

static gboolean is_for_target(const Web *web, const char *url)
{
    g_autofree char *own = origin_of(web->target->url);
    g_autofree char *as_http =
        g_str_has_prefix(url, "ws") ? g_strconcat("http", url + strlen("ws"), NULL) : g_strdup(url);
    g_autofree char *origin = origin_of(as_http);
    return own != NULL && g_strcmp0(own, origin) == 0;
}

gboolean requests_need_interception(const Web *web)
{
    const PbTarget *target = web->target;
    return web->routes->len > 0 || target->n_headers > 0 || *target->http_user != '\0' ||
           strchr(target->proxy, '@') != NULL;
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

static const char *find_header(const json_t *headers, const char *name)
{
    for (gsize i = 0; i < json_array_size(headers); i++)
        if (g_ascii_strcasecmp(json_text_at(json_array_get(headers, i), "name"), name) == 0)
            return json_text_at(json_array_get(headers, i), "value");
    return NULL;
}

/* A mock answers pages of any origin, and their preflight requests. */
static json_t *mock_response(const json_t *asked, gint64 status, const char *body)
{
    /* A Playwright server adds the first again unless it is in lower case. */
    static const char *const mirrored[][2] = {
        {"Origin", "access-control-allow-origin"},
        {"Access-Control-Request-Method", "Access-Control-Allow-Methods"},
        {"Access-Control-Request-Headers", "Access-Control-Allow-Headers"},
    };
    json_t *headers = json_array();
    add_header(headers, "Content-Type", content_type_of(body));
    add_header(headers, "Access-Control-Allow-Credentials", "true");
    for (gsize i = 0; i < G_N_ELEMENTS(mirrored); i++)
        if (find_header(asked, mirrored[i][0]) != NULL)
            add_header(headers, mirrored[i][1], find_header(asked, mirrored[i][0]));
    gboolean preflight = find_header(asked, mirrored[1][0]) != NULL;
    g_autofree char *encoded = g_base64_encode((const guchar *)body, strlen(body));
    return json_pack("{sI so ss}", "status", (json_int_t)(preflight || status == 0 ? 200 : status),
                     "headers", headers, "body", encoded);
}

static const char *option_of(const PbAction *route, const char *name)
{
    return pairs_find(route->pairs, route->n_pairs, name);
}

static json_t *answer_as(const PbAction *route, const json_t *headers)
{
    json_t *response =
        mock_response(headers, route->number, route->n_arguments > 0 ? route->arguments[0] : "");
    if (option_of(route, "location") != NULL)
        add_header(json_at(response, "headers"), "Location", option_of(route, "location"));
    if (option_of(route, "base64") != NULL) {
        json_object_set_new(response, "body", json_string(option_of(route, "base64")));
        json_object_set_new(json_array_get(json_at(response, "headers"), 0), "value",
                            json_string(option_of(route, "type")));
    }
    return response;
}

static void hold(Web *web, const Tab *tab, const char *url, gint64 delay_ms)
{
    for (guint i = 0; i < web->frames->len; i++) {
        const Frame *frame = web->frames->pdata[i];
        if ((tab == NULL || frame->tab == tab) && frame->context != NULL)
            json_decref(frame_run(frame, "noteHeldRequest", json_pack("[s]", url), NO_WAIT, NULL));
    }
    connection_delay_next(web->connection, delay_ms);
}

json_t *requests_find_mock(Web *web, const Tab *tab, const char *method, const char *url,
                           const json_t *headers)
{
    if (tab != NULL && tab->hidden)
        return mock_response(headers, 200, "<html>");
    const char *asked_for = find_header(headers, "Access-Control-Request-Method");
    for (guint i = web->routes->len; i-- > 0;) {
        PbAction *route = web->routes->pdata[i];
        const char *only = option_of(route, "method"), *delay = option_of(route, "delay");
        if (!url_matches_glob(url, route->text) || option_of(route, "spent") != NULL ||
            (only != NULL && !g_str_equal(only, asked_for != NULL ? asked_for : method)))
            continue;
        if (asked_for == NULL && option_of(route, "once") != NULL)
            APPEND(route, pairs, pair_new("spent", ""));
        if (asked_for == NULL && delay != NULL)
            hold(web, tab, url, g_ascii_strtoll(delay, NULL, 10));
        if (asked_for == NULL && option_of(route, "abort") != NULL)
            return json_pack("{sb}", "abort", TRUE);
        return option_of(route, "pass") == NULL ? answer_as(route, headers) : NULL;
    }
    return NULL;
}

json_t *requests_target_headers(const PbTarget *target)
{
    json_t *headers = json_array();
    for (gsize i = 0; i < target->n_headers; i++)
        add_header(headers, target->headers[i]->name, target->headers[i]->value);
    return headers;
}

json_t *requests_extend_headers(const Web *web, const char *url, const json_t *headers)
{
    const PbTarget *target = web->target;
    if (target->n_headers == 0)
        return NULL;
    g_autoptr(json_t) own = requests_target_headers(target);
    gboolean wanted = is_for_target(web, url);
    g_autoptr(json_t) changed = wanted ? json_copy(own) : json_array();
    for (gsize i = 0; i < json_array_size(headers); i++) {
        const char *name = json_text_at(json_array_get(headers, i), "name");
        const char *value = json_text_at(json_array_get(headers, i), "value");
        const char *own_value = find_header(own, name);
        /* A stranger's request may have been made while they were on for a socket. */
        if (own_value == NULL || (!wanted && !g_str_equal(own_value, value)))
            add_header(changed, name, value);
    }
    return wanted || json_array_size(changed) < json_array_size(headers) ? g_steal_pointer(&changed)
                                                                         : NULL;
}

json_t *requests_find_credentials(Web *web, const char *id, const char *url, gboolean for_proxy)
{
    g_autoptr(GUri) proxy = for_proxy ? requests_proxy(web, NULL) : NULL;
    const char *user = NULL, *password = NULL;
    if (proxy != NULL) {
        user = g_uri_get_user(proxy);
        password = g_uri_get_password(proxy);
    } else if (!for_proxy && *web->target->http_user != '\0' && is_for_target(web, url)) {
        user = web->target->http_user;
        password = web->target->http_password;
    }
    /* A second challenge means that the credentials are wrong. */
    if (user == NULL || !g_hash_table_add(web->challenged, g_strdup_printf("%d%s", for_proxy, id)))
        return NULL;
    return json_pack("{ss ss}", "username", user, "password", password != NULL ? password : "");
}

static gboolean change_routes(Web *web, const PbAction *action, GError **error)
{
    if (action->verb == PB_VERB_ROUTE && action->number != 0 &&
        (action->number < 200 || action->number > 599))
        return fail(error, QA_ERROR_INVALID, "a mock's status is from 200 to 599");
    guint before = web->routes->len;
    for (guint i = before; i-- > 0;)
        if (action->verb == PB_VERB_UNROUTE &&
            (*action->text == '\0' ||
             g_str_equal(((PbAction *)web->routes->pdata[i])->text, action->text)))
            g_ptr_array_remove_index(web->routes, i);
    if (action->verb == PB_VERB_ROUTE)
        g_ptr_array_add(web->routes, message_copy(action));
    else if (*action->text != '\0' && web->routes->len == before)
        return fail(error, QA_ERROR_INVALID, "\"%s\" is not being mocked", action->text);
    return TRUE;
}

gboolean requests_command(Web *web, const PbAction *action, gint64 deadline_us, GError **error)
{
    const WebProtocol *protocol = web->protocol;
    if (action->verb != PB_VERB_NETWORK)
        return protocol->apply_routes == NULL ? web_refuse(web, "mock requests", error)
                                              : change_routes(web, action, error) &&
                                                    protocol->apply_routes(web, deadline_us, error);
    web->offline = g_str_equal(action->text, "offline");
    web->latency_ms = g_str_equal(action->text, "throttled") ? action->number : 0;
    if (protocol->apply_conditions != NULL)
        return protocol->apply_conditions(web, deadline_us, error);
    return web_refuse(web, web->latency_ms > 0 ? "throttle the network" : "go offline", error);
}
