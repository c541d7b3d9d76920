#include "agent/driver/cdp/endpoint.h"

#include "agent/driver/wire/websocket.h"
#include "common/error.h"
#include "common/net/http.h"
#include "common/net/origin.h"

static GUri *ask_for_socket(const PbEndpoint *given, GUri *base, gint64 deadline_us, GError **error)
{
    g_autoptr(GPtrArray) headers = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (gsize i = 0; i < given->n_headers; i++)
        g_ptr_array_add(
            headers, g_strdup_printf("%s: %s", given->headers[i]->name, given->headers[i]->value));
    g_autofree char *path = g_build_path("/", "/", g_uri_get_path(base), "json/version", NULL);
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(base), NULL, g_uri_get_host(base),
                   g_uri_get_port(base), path, g_uri_get_query(base), NULL);
    const HttpRequest request = {.url = url,
                                 .headers = (const char *const *)headers->pdata,
                                 .deadline_us = deadline_us,
                                 .cancellable = g_cancellable_get_current()};
    g_autoptr(HttpReply) reply = http_send(&request, error);
    if (reply == NULL || (reply->status != 200 && !websocket_refusal(reply->status, error)))
        return NULL;
    g_autoptr(json_t) version = http_reply_json(reply);
    g_autoptr(GUri) socket =
        g_uri_parse(json_text_at(version, "webSocketDebuggerUrl"), G_URI_FLAGS_ENCODED, NULL);
    if (socket != NULL && g_uri_get_host(socket) != NULL)
        return g_steal_pointer(&socket);
    fail(error, QA_ERROR_UNAVAILABLE, "its /json/version names no WebSocket");
    return NULL;
}

PbEndpoint *cdp_find_socket(const PbEndpoint *given, gint64 deadline_us, GError **error)
{
    g_autoptr(GUri) base = g_uri_parse(given->url, G_URI_FLAGS_ENCODED, NULL);
    if (base == NULL || g_uri_get_host(base) == NULL ||
        !g_str_has_prefix(g_uri_get_scheme(base), "http"))
        return message_copy(given);
    g_autoptr(GUri) named = ask_for_socket(given, base, deadline_us, error);
    if (named == NULL)
        return NULL;
    /* A browser behind a proxy or in a container knows neither its public name nor its TLS. */
    const char *host = g_uri_get_host(named);
    gboolean secure = g_str_equal(g_uri_get_scheme(base), "https");
    gboolean same_host = g_ascii_strcasecmp(host, g_uri_get_host(base)) == 0;
    gboolean private = (secure && !g_str_equal(g_uri_get_scheme(named), "wss")) ||
                       (!same_host && (host_is_loopback(host) || g_str_equal(host, "0.0.0.0")));
    GUri *place = private ? base : named;
    /* Credentials go only to the host that they were meant for. */
    gboolean trusted = private || same_host;
    const char *query =
        g_uri_get_query(named) != NULL || !trusted ? g_uri_get_query(named) : g_uri_get_query(base);
    g_autofree char *url = g_uri_join(G_URI_FLAGS_ENCODED,
                                      secure    ? "wss"
                                      : private ? "ws"
                                                : g_uri_get_scheme(named),
                                      NULL, g_uri_get_host(place), g_uri_get_port(place),
                                      g_uri_get_path(named), query, NULL);
    PbEndpoint *endpoint = trusted ? message_copy(given) : pb_endpoint_new();
    set_text(&endpoint->url, url);
    return endpoint;
}
