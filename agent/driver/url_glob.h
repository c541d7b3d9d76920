#pragma once

#include <glib.h>

/* In @glob, only "*" is special. One without it matches any part of the URL; one with it matches
 * the whole URL or its path, with or without the query. */
gboolean url_matches_glob(const char *url, const char *glob);

/* The same, but that a path with no * is the whole path, with or without its query. Any
 * other address is whole words of the URL, which reach to the end of its path if they have a "/".
 */
gboolean url_has_address(const char *url, const char *address);

/* The same, but a path also stands for those below it, and a last "/" does not matter. */
gboolean url_is_under(const char *url, const char *address);
