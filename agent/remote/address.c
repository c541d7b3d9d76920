#include "agent/remote/address.h"

#include "common/clock.h"
#include "common/net/http.h"
#include "common/net/origin.h"
#include "common/template.h"

#define PROBE_MS 3000
#define PORT_PROBE_S 2

json_t *remote_object(const char *text, const char *what, Refusal **refusal)
{
    g_autoptr(json_t) object =
        *text != '\0' ? json_parse_exactly(text, strlen(text), NULL) : json_object();
    if (json_is_object(object))
        return g_steal_pointer(&object);
    refuse(refusal, PB_REFUSAL_REFUSED, "its %s must be a JSON object", what);
    return NULL;
}

static const char *find_secret(const PbJob *job, const char *name, Refusal **refusal)
{
    for (gsize i = 0; i < job->n_secrets; i++)
        if (g_str_equal(job->secrets[i]->name, name))
            return job->secrets[i]->value;
    refuse(refusal, PB_REFUSAL_AUTH, "the secret %s is not set", name);
    (*refusal)->fix =
        g_strconcat("Add it to the secrets file, or set AGENT_QA_SECRET_", name, NULL);
    return NULL;
}

static char *expand(const char *text, const PbJob *job, gboolean in_url, Refusal **refusal)
{
    g_autoptr(GString) expanded = g_string_new(NULL);
    const char *rest = text;
    for (g_auto(Template) template = {0}; template_next(&template, text);) {
        const char *value = REMOTE_PLAYWRIGHT_VERSION;
        if (template.kind == TEMPLATE_SECRET)
            value = find_secret(job, template.argument, refusal);
        else if (!g_str_has_prefix(template.start, "{{playwright:version}}"))
            continue;
        if (value == NULL)
            return NULL;
        g_string_append_len(expanded, rest, template.start - rest);
        if (in_url)
            g_string_append_uri_escaped(expanded, value, NULL, FALSE);
        else
            g_string_append(expanded, value);
        rest = template.end;
    }
    return g_utf8_make_valid(g_string_append(expanded, rest)->str, -1);
}

json_t *remote_reveal(const json_t *value, const PbJob *job, Refusal **refusal)
{
    if (json_is_string(value)) {
        g_autofree char *text = expand(json_string_value(value), job, FALSE, refusal);
        return json_string(text);
    }
    g_autoptr(json_t) copy = json_copy((json_t *)value);
    for (gsize i = 0; *refusal == NULL && i < json_array_size(copy); i++)
        json_array_set_new(copy, i, remote_reveal(json_array_get(copy, i), job, refusal));
    for (void *at = json_object_iter(copy); *refusal == NULL && at != NULL;
         at = json_object_iter_next(copy, at))
        json_object_iter_set_new(copy, at, remote_reveal(json_object_iter_value(at), job, refusal));
    return *refusal == NULL ? g_steal_pointer(&copy) : NULL;
}

static gboolean set_url(PbEndpoint *endpoint, const PbJob *job, Refusal **refusal)
{
    g_autofree char *base = expand(job->remote->url, job, TRUE, refusal);
    g_autoptr(json_t) written =
        base != NULL ? remote_object(job->remote->query, "query", refusal) : NULL;
    g_autoptr(json_t) query = written != NULL ? remote_reveal(written, job, refusal) : NULL;
    if (query == NULL)
        return FALSE;
    g_autoptr(GString) url = g_string_new_len(base, (gssize)strcspn(base, "#"));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (query, name, value) {
        g_autofree char *text =
            json_is_string(value) ? g_strdup(json_string_value(value)) : json_write(value);
        g_string_append_c(url, strchr(url->str, '?') != NULL ? '&' : '?');
        g_string_append_c(g_string_append_uri_escaped(url, name, NULL, FALSE), '=');
        g_string_append_uri_escaped(url, text, NULL, FALSE);
    }
    set_text(&endpoint->url, url->str);
    return TRUE;
}

static gboolean set_headers(PbEndpoint *endpoint, const PbJob *job, Refusal **refusal)
{
    const PbRemote *remote = job->remote;
    for (gsize i = 0; i < remote->n_headers; i++) {
        g_autofree char *value = expand(remote->headers[i]->value, job, FALSE, refusal);
        if (value == NULL)
            return FALSE;
        APPEND(endpoint, headers, pair_new(remote->headers[i]->name, value));
    }
    if (*remote->user == '\0' && *remote->password == '\0')
        return TRUE;
    g_autofree char *written = g_strconcat(remote->user, ":", remote->password, NULL);
    g_autofree char *both = expand(written, job, FALSE, refusal);
    if (both == NULL)
        return FALSE;
    g_autofree char *encoded = g_base64_encode((const guchar *)both, strlen(both));
    g_autofree char *value = g_strconcat("Basic ", encoded, NULL);
    APPEND(endpoint, headers, pair_new("Authorization", value));
    return TRUE;
}

PbEndpoint *endpoint_of_url_remote(const PbJob *job, Refusal **refusal)
{
    g_autoptr(PbEndpoint) endpoint = pb_endpoint_new();
    set_text(&endpoint->protocol, job->remote->protocol);
    return set_url(endpoint, job, refusal) && set_headers(endpoint, job, refusal) &&
                   endpoint_check(endpoint, job, FALSE, refusal)
               ? g_steal_pointer(&endpoint)
               : NULL;
}

gboolean protocol_fits_job(const char *protocol, const PbJob *job, Refusal **refusal)
{
    const char *engine = *job->browser->name != '\0' ? job->browser->name : "chromium";
    if (job->device != NULL)
        return g_str_equal(protocol, "appium") ||
               refuse(refusal, PB_REFUSAL_REFUSED, "it serves %s, and a device needs appium",
                      protocol);
    if (g_str_equal(protocol, "cdp"))
        return g_str_equal(engine, "chromium") ||
               refuse(refusal, PB_REFUSAL_REFUSED, "it serves cdp, and %s needs playwright",
                      engine);
    return g_str_equal(protocol, "playwright") ||
           refuse(refusal, PB_REFUSAL_REFUSED,
                  "it serves %s, and a web test needs playwright or cdp", protocol);
}

gboolean endpoint_check(const PbEndpoint *endpoint, const PbJob *job, gboolean is_private,
                        Refusal **refusal)
{
    if (!protocol_fits_job(endpoint->protocol, job, refusal))
        return FALSE;
    g_autofree char *start =
        g_strndup(endpoint->url, url_after_host(endpoint->url) - endpoint->url);
    g_autoptr(GUri) uri = g_uri_parse(start, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
    gboolean is_socket = g_str_equal(scheme, "ws") || g_str_equal(scheme, "wss");
    gboolean is_http = g_str_equal(scheme, "http") || g_str_equal(scheme, "https");
    if (!(is_socket && !g_str_equal(endpoint->protocol, "appium")) &&
        !(is_http && !g_str_equal(endpoint->protocol, "playwright")))
        return refuse(refusal, PB_REFUSAL_REFUSED, "the session's URL has no scheme that fits %s",
                      endpoint->protocol);
    if (g_uri_get_userinfo(uri) != NULL)
        return refuse(refusal, PB_REFUSAL_REFUSED,
                      "the session's URL has a user name, which belongs in a header");
    if (is_private && !g_str_has_suffix(scheme, "ps") && !g_str_has_suffix(scheme, "ss") &&
        !url_is_loopback(start))
        return refuse(refusal, PB_REFUSAL_REFUSED,
                      "the session at %s would cross the network unencrypted", start);
    for (gsize i = 0; i < endpoint->n_headers; i++)
        if (strpbrk(endpoint->headers[i]->name, ": \r\n") != NULL ||
            strpbrk(endpoint->headers[i]->value, "\r\n") != NULL)
            return refuse(refusal, PB_REFUSAL_REFUSED,
                          "a header of the session has a line break or a bad name");
    return TRUE;
}

gboolean remotes_probe(const PbRemote *remote, long *status, GError **error)
{
    g_autofree char *origin = origin_to_show(remote->url);
    gboolean is_socket = g_str_has_prefix(origin, "ws");
    g_autoptr(GString) url = g_string_new(origin);
    if (is_socket)
        g_string_prepend(g_string_erase(url, 0, 2), "http");
    g_autofree char *path =
        g_strndup(url_after_host(remote->url), strcspn(url_after_host(remote->url), "?#"));
    const char *page = g_str_equal(remote->protocol, "playwright")          ? "json"
                       : g_str_equal(remote->protocol, "cdp") && !is_socket ? "json/version"
                                                                            : NULL;
    if (page != NULL && strstr(path, "{{") == NULL)
        g_string_append_printf(url, "%s%s%s", path, g_str_has_suffix(path, "/") ? "" : "/", page);
    g_autoptr(HttpReply) reply =
        http_send(&(HttpRequest){.url = url->str, .deadline_us = deadline_in_ms(PROBE_MS)}, error);
    *status = reply != NULL ? reply->status : 0;
    return reply != NULL;
}

gboolean address_accepts_connections(const char *url)
{
    g_autofree char *origin = origin_to_show(url);
    gboolean is_encrypted = g_str_has_prefix(origin, "wss") || g_str_has_prefix(origin, "https");
    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_socket_client_set_timeout(client, PORT_PROBE_S);
    g_socket_client_set_enable_proxy(client, FALSE);
    g_autoptr(GSocketConnection) connection =
        g_socket_client_connect_to_uri(client, origin, is_encrypted ? 443 : 80, NULL, NULL);
    return connection != NULL;
}
