#include "common/net/origin.h"

#include <gio/gio.h>
#include <string.h>

const char *url_after_host(const char *url)
{
    const char *slashes = strstr(url, "://");
    return slashes != NULL ? slashes + 3 + strcspn(slashes + 3, "/?#") : url;
}

char *origin_to_show(const char *url)
{
    g_autofree char *start = g_strndup(url, url_after_host(url) - url);
    g_autoptr(GUri) uri = g_uri_parse(start, G_URI_FLAGS_ENCODED, NULL);
    return uri != NULL ? g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO) : g_strdup("");
}

/* What follows the host may hold templates, which are not valid in a URI. */
static char *start_of(const char *url)
{
    const char *end = url_after_host(url);
    return end != url ? g_strndup(url, end - url) : NULL;
}

char *origin_of(const char *url)
{
    g_autofree char *start = start_of(url);
    if (start == NULL)
        return NULL;
    g_autoptr(GUri) uri = g_uri_parse(start, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
    int usual_port = g_str_equal(scheme, "http") ? 80 : g_str_equal(scheme, "https") ? 443 : 0;
    if (usual_port == 0 || g_uri_get_host(uri) == NULL || *g_uri_get_host(uri) == '\0')
        return NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    int port = g_uri_get_port(uri);
    return g_uri_join(G_URI_FLAGS_ENCODED, scheme, NULL, host, port == usual_port ? -1 : port, "",
                      NULL, NULL);
}

static gboolean continues_origin(const char *rest)
{
    return g_ascii_isalnum(*rest) ||
           (*rest != '\0' && strchr(".:-@", *rest) != NULL && g_ascii_isalnum(rest[1]));
}

char *origin_replace(const char *text, const char *from, const char *to)
{
    GString *replaced = g_string_new(NULL);
    for (const char *at; *from != '\0' && (at = strstr(text, from)) != NULL;) {
        g_string_append_len(replaced, text, at - text);
        text = at + strlen(from);
        g_string_append(replaced, continues_origin(text) ? from : to);
    }
    return g_string_free(g_string_append(replaced, text), FALSE);
}

gboolean host_is_loopback(const char *host)
{
    g_autoptr(GInetAddress) ip = g_inet_address_new_from_string(host);
    return ip != NULL ? g_inet_address_get_is_loopback(ip)
                      : g_ascii_strcasecmp(host, "localhost") == 0;
}

gboolean url_is_loopback(const char *url)
{
    g_autofree char *start = start_of(url);
    g_autoptr(GUri) uri = start != NULL ? g_uri_parse(start, G_URI_FLAGS_ENCODED, NULL) : NULL;
    return uri != NULL && g_uri_get_host(uri) != NULL && host_is_loopback(g_uri_get_host(uri));
}
