#include "common/origin.h"

#include <string.h>

char *origin_of(const char *url)
{
    const char *slashes = strstr(url, "://");
    if (slashes == NULL)
        return NULL;
    /* What follows the host may hold templates, which are not valid in a URI. */
    g_autofree char *start = g_strndup(url, slashes + 3 + strcspn(slashes + 3, "/?#") - url);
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
