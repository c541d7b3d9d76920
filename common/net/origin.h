/* The scheme, host and port of a web address. */
#pragma once

#include <glib.h>

/* Returns: (transfer full) (nullable): as a browser writes it, such as "https://shop.test:8443".
 * NULL unless @url starts with http:// or https:// and a host. */
char *origin_of(const char *url);

/* Returns: (transfer full): the scheme, host and port of a URL of any scheme, without its user. */
char *origin_to_show(const char *url);

/* Returns: (transfer none): where the path starts, or @url if it has no host. */
const char *url_after_host(const char *url);

/* Returns: (transfer full): @text with @to wherever it has the whole origin @from. */
char *origin_replace(const char *text, const char *from, const char *to);

gboolean host_is_loopback(const char *host);
gboolean url_is_loopback(const char *url);
