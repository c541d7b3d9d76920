#include "agent/driver/wire/websocket_address.h"

#include <gio/gio.h>

#include "common/error.h"
#include "common/net/origin.h"

/* libwebsockets cuts each of these short without a word, whatever its buffers are. */
#define LONGEST_TARGET 2000
#define LONGEST_HOST 120
#define LONGEST_PROXY_LOGIN 90
#define MOST_HEADER_BYTES 30000

void websocket_address_free(WebSocketAddress *address)
{
    g_free(address->host);
    g_free(address->authority);
    g_free(address->target);
    g_free(address->proxy);
    g_free(address);
}

static const char *setting(const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *value = g_getenv(name) != NULL ? g_getenv(name) : g_getenv(upper);
    return value != NULL ? value : "";
}

static gboolean bypasses_proxy(const WebSocketAddress *address)
{
    g_auto(GStrv) hosts = g_regex_split_simple("[\\s,]+", setting("no_proxy"), 0, 0);
    if (host_is_loopback(address->host) || g_strv_contains((const char *const *)hosts, "*"))
        return TRUE;
    g_autoptr(GProxyResolver) resolver = g_simple_proxy_resolver_new("http://proxy", hosts);
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_NONE, "ws", NULL, address->host, address->port, "", NULL, NULL);
    g_auto(GStrv) chosen = g_proxy_resolver_lookup(resolver, url, NULL, NULL);
    return chosen != NULL && g_str_has_prefix(chosen[0], "direct");
}

static char *find_proxy(const WebSocketAddress *address, GError **error)
{
    const char *name = address->secure ? "https_proxy" : "http_proxy";
    if (*setting(name) == '\0')
        name = "all_proxy";
    const char *given = setting(name);
    if (*given == '\0' || bypasses_proxy(address))
        return g_strdup("");
    g_autofree char *url = g_strconcat(strstr(given, "://") ? "" : "http://", given, NULL);
    g_autoptr(GUri) proxy = g_uri_parse(url, G_URI_FLAGS_NONE, NULL);
    const char *login = proxy != NULL ? g_uri_get_userinfo(proxy) : NULL;
    if (proxy == NULL || !g_str_equal(g_uri_get_scheme(proxy), "http") ||
        strlen(g_uri_get_host(proxy)) > LONGEST_HOST)
        fail(error, QA_ERROR_INVALID,
             "%s must be a URL such as http://proxy:3128 to carry a WebSocket. Correct it, or add "
             "the host to no_proxy",
             name);
    else if (login != NULL && strlen(login) > LONGEST_PROXY_LOGIN)
        fail(error, QA_ERROR_INVALID, "the user and password in %s are longer than %d bytes", name,
             LONGEST_PROXY_LOGIN);
    else
        return g_strdup_printf("%s%s%s:%d", login != NULL ? login : "", login != NULL ? "@" : "",
                               g_uri_get_host(proxy),
                               g_uri_get_port(proxy) > 0 ? g_uri_get_port(proxy) : 80);
    return NULL;
}

static gboolean check_headers(const PbEndpoint *endpoint, GError **error)
{
    gsize size = 0;
    for (gsize i = 0; i < endpoint->n_headers; i++) {
        const PbPair *header = endpoint->headers[i];
        if (!g_regex_match_simple("^[-!#$%&'*+.^_`|~0-9A-Za-z]+\\z", header->name, 0, 0))
            return fail(error, QA_ERROR_INVALID, "\"%s\" cannot be a header's name", header->name);
        if (strpbrk(header->value, "\r\n") != NULL)
            return fail(error, QA_ERROR_INVALID, "the header %s holds a line break", header->name);
        size += strlen(header->name) + strlen(header->value) + strlen(": \r\n");
    }
    return size <= MOST_HEADER_BYTES ||
           fail(error, QA_ERROR_INVALID, "the headers come to %zu bytes, and only %d can be sent",
                size, MOST_HEADER_BYTES);
}

static char *target_of(GUri *uri)
{
    const char *path = g_uri_get_path(uri), *query = g_uri_get_query(uri);
    g_autofree char *target =
        g_strconcat(*path != '\0' ? path : "/", query != NULL ? "?" : NULL, query, NULL);
    return g_uri_escape_string(
        target,
        "%" G_URI_RESERVED_CHARS_GENERIC_DELIMITERS G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS,
        FALSE);
}

WebSocketAddress *websocket_address_new(const PbEndpoint *endpoint, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(endpoint->url, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri != NULL && g_uri_get_host(uri) != NULL ? g_uri_get_scheme(uri) : "";
    gboolean secure = g_str_equal(scheme, "wss");
    if ((!secure && !g_str_equal(scheme, "ws")) ||
        !g_regex_match_simple("^[-\\w.:]{1," G_STRINGIFY(LONGEST_HOST) "}\\z", g_uri_get_host(uri),
                              0, 0)) {
        fail(error, QA_ERROR_INVALID, "the address is not a ws or wss URL");
        return NULL;
    }
    int port = g_uri_get_port(uri);
    g_autofree char *origin =
        g_uri_join(G_URI_FLAGS_NONE, "ws", NULL, g_uri_get_host(uri), port, "", NULL, NULL);
    g_autoptr(WebSocketAddress) address = g_new(WebSocketAddress, 1);
    *address = (WebSocketAddress){
        .host = g_strdup(g_uri_get_host(uri)),
        .port = port > 0 ? port
                : secure ? 443
                         : 80,
        .secure = secure,
        .authority = g_strdup(origin + strlen("ws://")),
        .target = target_of(uri),
    };
    if (strlen(address->target) > LONGEST_TARGET) {
        fail(
            error, QA_ERROR_INVALID,
            "the URL's path and query come to %zu bytes, and only %d can be sent. Shorten them, or "
            "move long values to headers",
            strlen(address->target), LONGEST_TARGET);
        return NULL;
    }
    if (!check_headers(endpoint, error) || (address->proxy = find_proxy(address, error)) == NULL)
        return NULL;
    return g_steal_pointer(&address);
}
