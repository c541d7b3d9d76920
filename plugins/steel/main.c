/* Steel (steel.dev), in its cloud or self-hosted, where it takes no key. */
#include "plugins/kit/cdp.h"

#define MINUTE_MS 60000

/* The longest sessions of the plans below the largest, in minutes. */
static const int plan_limits[] = {60, 15};

static const Vendor steel = {"Steel", "steel-api-key: "};

static gboolean is_self_hosted(const Call *call)
{
    return json_at(call->options, "apiKey") == NULL;
}

static json_int_t minutes_as_ms(const Call *call, const char *setting)
{
    return (json_int_t)(json_number_at(call->settings, setting) * MINUTE_MS);
}

static gboolean check_settings(Call *call)
{
    gboolean has_own_proxy = json_at(call->settings, "proxyUrl") != NULL;
    if (has_own_proxy && !json_is_false(json_at(call->settings, "proxy")))
        return call_fail(call, "refused", "settings.proxyUrl",
                         "proxyUrl and proxy are two proxies; set only one");
    return json_at(call->settings, "extra.sessionId") == NULL ||
           call_fail(call, "refused", "settings.extra.sessionId",
                     "the plugin picks each session's ID, so that it can always release it");
}

static json_t *create_body(const Call *call, const char *id)
{
    gboolean skip_fingerprint = !json_flag_at(call->settings, "fingerprint");
    json_t *body = json_pack("{ss sI sI s{sb}}", "sessionId", id, "timeout",
                             minutes_as_ms(call, "timeoutMinutes"), "inactivityTimeout",
                             minutes_as_ms(call, "idleMinutes"), "stealthConfig",
                             "skipFingerprintInjection", skip_fingerprint);
    if (is_self_hosted(call))
        json_object_set_new(body, "skipFingerprintInjection", json_boolean(skip_fingerprint));
    cdp_copy_settings(call, body, "solveCaptcha", "solveCaptcha", "blockAds", "blockAds",
                      "proxyUrl", "proxyUrl", "dimensions", "dimensions", "region", "region",
                      "profile", "profileId", "extensions", "extensionIds", NULL);
    if (json_at(body, "proxyUrl") == NULL)
        cdp_copy_settings(call, body, "proxy", "useProxy", NULL);
    cdp_add_extra(call, body);
    return body;
}

static gboolean refuses_lifetime(const ApiReply *reply)
{
    return (reply->status == 400 || reply->status == 402 || reply->status == 403 ||
            reply->status == 422) &&
           g_regex_match_simple("^$|timeout|lifetime|duration|length|minute|plan|limit",
                                api_reason(reply), G_REGEX_CASELESS, 0);
}

/* No call tells an account's plan, so each smaller limit is tried. Changes @body to suit. */
static ApiReply create_within_plan(Call *call, json_t *body)
{
    const ApiRequest request = {"POST", "/v1/sessions", .body = body};
    ApiReply reply = api_send(call, &steel, &request);
    for (gsize i = 0; i < G_N_ELEMENTS(plan_limits) && refuses_lifetime(&reply); i++) {
        json_int_t limit_ms = (json_int_t)plan_limits[i] * MINUTE_MS;
        if (json_number_at(body, "timeout") <= (double)limit_ms)
            continue;
        kit_log("Steel refused so long a session; asking for %d minutes", plan_limits[i]);
        g_free(call_recover(call));
        api_reply_clear(&reply);
        json_object_set_new(body, "timeout", json_integer(limit_ms));
        if (json_number_at(body, "inactivityTimeout") > (double)limit_ms)
            json_object_set_new(body, "inactivityTimeout", json_integer(limit_ms));
        reply = api_send(call, &steel, &request);
    }
    return reply;
}

/* A self-hosted Steel names the address that it listens on, which is where its API is. */
static char *socket_url(const Call *call, const char *given)
{
    g_autoptr(GUri) uri = g_uri_parse(given, G_URI_FLAGS_ENCODED, NULL);
    g_autoptr(GUri) api =
        g_uri_parse(json_text_at(call->options, "apiUrl"), G_URI_FLAGS_ENCODED, NULL);
    if (uri == NULL)
        return g_strdup(given);
    g_autoptr(GString) query = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit(g_uri_get_query(uri) ? g_uri_get_query(uri) : "", "&", -1);
    for (char **part = parts; *part != NULL; part++)
        if (is_self_hosted(call) || !g_str_has_prefix(*part, "apiKey="))
            g_string_append_printf(query, "&%s", *part);
    if (!is_self_hosted(call))
        g_string_append_uri_escaped(g_string_append(query, "&apiKey="),
                                    json_text_at(call->options, "apiKey"), NULL, FALSE);
    gboolean is_wildcard = g_strcmp0(g_uri_get_host(uri), "0.0.0.0") == 0;
    const char *scheme = !is_wildcard                                  ? g_uri_get_scheme(uri)
                         : g_str_equal(g_uri_get_scheme(api), "https") ? "wss"
                                                                       : "ws";
    GUri *server = is_wildcard ? api : uri;
    return g_uri_join(G_URI_FLAGS_ENCODED, scheme, g_uri_get_userinfo(uri), g_uri_get_host(server),
                      g_uri_get_port(server), g_uri_get_path(uri),
                      query->len > 0 ? query->str + 1 : NULL, NULL);
}

static json_t *acquire(Call *call)
{
    if (!cdp_accepts_session(call, &steel) || !check_settings(call))
        return NULL;
    g_autofree char *id = g_uuid_string_random();
    g_autoptr(json_t) body = create_body(call, id);
    g_auto(ApiReply) reply = create_within_plan(call, body);
    /* Short of a clear no, the session may exist. */
    if (reply.status / 100 != 4)
        call->handle = json_pack("{ss}", "sessionId", id);
    json_t *result = reply.ok ? cdp_session(call, &steel, reply.json, "id", "websocketUrl") : NULL;
    if (result == NULL)
        return NULL;
    g_autofree char *url = socket_url(call, json_text_at(result, "url"));
    json_object_set_new(result, "url", json_string(url));
    cdp_mask(result, url);
    cdp_mask(result, json_text_at(reply.json, "debugUrl"));
    cdp_link(result, json_text_at(reply.json, "sessionViewerUrl"));
    double granted_ms = json_number_at(reply.json, "timeout");
    if (granted_ms > 0 && granted_ms < json_number_at(body, "timeout"))
        kit_log("Steel granted a session of %.0f minutes, less than was asked for",
                granted_ms / MINUTE_MS);
    return result;
}

static gboolean release(Call *call, const json_t *handle)
{
    const char *id = cdp_session_id(call, handle);
    if (id == NULL)
        return FALSE;
    g_auto(ApiReply) reply =
        api_send(call, &steel, &(ApiRequest){"POST", "/v1/sessions/{id}/release", id});
    if (reply.ok || reply.status == 404 || reply.status == 0)
        return reply.status != 0;
    /* Steel refuses to release a session that has already ended. */
    const char *kind = call->failure.kind;
    g_autofree char *refusal = call_recover(call);
    g_auto(ApiReply) session =
        api_send(call, &steel, &(ApiRequest){"GET", "/v1/sessions/{id}", id});
    const char *status = json_text_at(session.json, "status");
    return session.status == 404 ||
           (session.ok && *status != '\0' && !g_str_equal(status, "live")) ||
           call_fail(call, kind, NULL, "%s", refusal);
}

static json_t *check_account(Call *call)
{
    json_t *check = check_new();
    g_auto(ApiReply) reply =
        api_send(call, &steel, &(ApiRequest){"GET", "/v1/sessions?limit=1", .abortable = TRUE});
    if (is_self_hosted(call) && reply.status == 401)
        check_add(check, FALSE, "Steel wants a key, so options.apiKey is needed");
    else if (is_self_hosted(call) && reply.ok)
        check_add(check, TRUE, "Steel answers, and needs no key");
    else
        api_check_key(call, &reply, check);
    return check;
}

int main(void)
{
    kit_main(&(PluginOps){
        .initialize = cdp_initialize,
        .acquire = acquire,
        .release = release,
        .check = check_account,
    });
}
