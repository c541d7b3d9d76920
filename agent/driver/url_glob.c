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
