#include "agent/driver/url_glob.h"

#include <string.h>

gboolean url_matches_glob(const char *url, const char *glob)
{
    if (strchr(glob, '*') == NULL)
        return strstr(url, glob) != NULL;
    g_autofree char *escaped = g_regex_escape_string(glob, -1);
    g_autoptr(GString) pattern = g_string_new(escaped);
    g_string_replace(pattern, "\\*\\*", "\\*", 0);
    g_string_replace(pattern, "\\*", ".*", 0);
    g_string_prepend(pattern, "^(\\w+://([^/]++/?)?)?");
    g_string_append(pattern, "(\\?.*)?$");
    return g_regex_match_simple(pattern->str, url, 0, 0);
}

char *url_origin(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED, NULL);
    if (uri == NULL || g_uri_get_host(uri) == NULL ||
        !g_str_has_prefix(g_uri_get_scheme(uri), "http"))
        return NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    int usual_port = g_str_equal(g_uri_get_scheme(uri), "https") ? 443 : 80;
    int port = g_uri_get_port(uri) != usual_port ? g_uri_get_port(uri) : -1;
    return g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, host, port, "", NULL, NULL);
}
