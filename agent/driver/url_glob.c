#include "agent/driver/url_glob.h"

#include <string.h>

#include "common/net/origin.h"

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

static gboolean has_whole_part(const char *url, const char *part)
{
    gboolean has_path =
        strchr(strstr(part, "://") != NULL ? url_after_host(part) : part, '/') != NULL;
    for (const char *at = url; (at = strstr(at, part)) != NULL; at++) {
        char next = at[strlen(part)];
        if ((at == url || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(*at)) &&
            (has_path ? strchr("?#&", next) != NULL : !g_ascii_isalnum(next)))
            return TRUE;
    }
    return FALSE;
}

gboolean url_has_address(const char *url, const char *address)
{
    if (*address == '\0' || strchr(address, '*') != NULL)
        return url_matches_glob(url, address);
    if (*address != '/')
        return has_whole_part(url, address);
    g_autofree char *path = NULL, *query = NULL;
    g_uri_split(url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, &path,
                &query, NULL, NULL);
    g_autofree char *whole = g_strjoin("?", path != NULL ? path : "", query, NULL);
    return g_strcmp0(path, address) == 0 || g_str_equal(whole, address);
}

gboolean url_is_under(const char *url, const char *address)
{
    if (*address == '\0' || strpbrk(address, "*?") != NULL || g_str_equal(address, "/"))
        return url_has_address(url, address) ||
               (strchr(address, '?') != NULL && url_matches_glob(url, address));
    g_autofree char *stem = g_strndup(address, strlen(address) - g_str_has_suffix(address, "/"));
    for (const char *at = url; (at = strstr(at, stem)) != NULL; at++)
        if (*address != '/' || !g_ascii_isalnum(at[strlen(stem)]))
            return TRUE;
    return FALSE;
}
